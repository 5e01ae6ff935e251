"""How well the classifier does, and its answer for a typed tumour."""

import numpy as np
from PySide6.QtWidgets import QGridLayout, QWidget

from gui.canvas.canvas import shortened
from gui.labs.tumours.overlay import ClassOverlay
from gui.panels.predict_field import PredictField
from gui.state.player import Player
from gui.widgets.labels import Facts, Readout, explain, label, remark
from gui.widgets.layout import column, group, row
from gui.widgets.live import Live
from model.data.cautions import outside
from model.data.points import Points
from model.display import UNKNOWN, fixed, number
from model.labs.tumours.explain import WORDING
from model.labs.tumours.writing import accuracy, tally

LETTERS = 7
CELLS = {
    "True negatives": "Points of class 0 that are given class 0.",
    "False positives": "Points of class 0 that are given class 1: false alarms.",
    "False negatives": "Points of class 1 that are given class 0: missed cases.",
    "True positives": "Points of class 1 that are given class 1.",
}


class FitPanel(Live, QWidget):
    def __init__(self, overlay: ClassOverlay, player: Player) -> None:
        super().__init__()
        self.setObjectName("fit")
        self._overlay, self._document = overlay, overlay.canvas.document
        self.facts = Facts(
            {
                "Cost J": "What training makes as small as it can.",
                "Accuracy": "The share of these points that are given their own class.",
            }
        )
        self.cells = [Readout(name, "heading" * name.startswith("True"), True) for name in CELLS]
        self._truths = [label(role="muted") for _ in range(2)]
        self._answers = [Readout(f"Answer {n}", "small", right=True) for n in range(2)]
        matrix = QGridLayout()
        matrix.setSpacing(2)
        matrix.addWidget(label("Answered:", "small"), 0, 0)
        for n in range(2):
            matrix.addWidget(self._answers[n], 0, n + 1)
            matrix.addWidget(self._truths[n], n + 1, 0)
        for place, (name, tip) in enumerate(CELLS.items()):
            explain(self.cells[place], name, f"{name}. {tip}")
            matrix.addWidget(self.cells[place], 1 + place // 2, 1 + place % 2)
        self._body = group(column(label("Fit", "heading"), self.facts, 3, matrix, spacing=3))
        self.setLayout(column(self._body))
        self.follow(player.moved, self._document.adjusted)

    def refresh(self) -> None:
        for n, name in enumerate(map(shortened, self._document.axes.classes[:2])):
            self._truths[n].setText(f"Truly {name}")
            self._answers[n].setText(name)
        self._body.setVisible(self._overlay.current is not None)
        facts, counts = [UNKNOWN] * 2, [UNKNOWN] * 4
        if current := self._overlay.current:
            problem, moment = current
            confusion = problem.confusion(moment)
            facts = [number(moment.cost), f"{tally(confusion)}, {accuracy(confusion)}"]
            counts = [fixed(count, 0) for counts in confusion.counts for count in counts]
        self.facts.fill(*facts)
        for cell, count in zip(self.cells, counts, strict=True):
            cell.setText(count)


class PredictPanel(Live, QWidget):
    def __init__(self, overlay: ClassOverlay, player: Player) -> None:
        super().__init__()
        self.setObjectName("predict")
        self._overlay, self._document = overlay, overlay.canvas.document
        self.fields = [
            PredictField(
                self._document, name, f"Type {which} of a new case, to classify it.", LETTERS
            )
            for name, which in {"Predict": "the feature", "Predict x₂": "x₂"}.items()
        ]
        for field in self.fields:
            field.changed.connect(self._ask)
        self.answer = Readout("Prediction", "result", right=True)
        self.meaning = remark("About the prediction")
        asking = row(*self.fields, label("→", "muted"), self.answer, spacing=3)
        self._body = group(column(label("Predict", "heading"), asking, self.meaning, spacing=2))
        self.setLayout(column(self._body))
        self.follow(player.moved)
        self._document.adjusted.connect(self._ask)

    def refresh(self) -> None:
        axes, features = self._document.axes, self._document.settings.features
        self.fields[1].setVisible(features == 2)
        symbols = ("x₁", "x₂") if features == 2 else ("x", "")
        for field, axis, symbol in zip(self.fields, (axes.x, axes.y), symbols, strict=True):
            field.take_dates(axis.origin)
            hints = axis.name, axis.unit, symbol
            field.setPlaceholderText(next((hint for hint in hints if 0 < len(hint) <= LETTERS), ""))
        self._body.setVisible(self._overlay.current is not None)
        answer, meaning = "", " ".join(field.trouble for field in self.fields[:features]).strip()
        if (current := self._overlay.current) and len(self._overlay.asked) == features:
            problem, moment = current
            found = problem.scores_at(moment, np.array(self._overlay.asked))
            answer, meaning = WORDING[problem.settings.learner].prediction(problem, found)
            meaning = ". ".join(filter(None, [meaning, self._caution(problem.points)]))
        self.answer.setText(answer)
        self.meaning.setText(meaning)

    def _caution(self, points: Points) -> str:
        axes, box = self._document.axes, points.box
        columns = self._overlay.asked, (box[:2], box[2:]), points.bulks, (axes.x, axes.y)
        cautions = (
            outside(x, *ends, bulk, axis) for x, ends, bulk, axis in zip(*columns, strict=False)
        )
        return next(filter(None, cautions), "")

    def _ask(self) -> None:
        fields = self.fields[: self._document.settings.features]
        self._overlay.asked = [field.asked for field in fields if field.asked is not None]
        self._overlay.canvas.redraw()
        self.refresh()
