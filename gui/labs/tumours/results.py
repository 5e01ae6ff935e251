"""How well the classifier does."""

from PySide6.QtWidgets import QGridLayout, QWidget

from gui.canvas.canvas import shortened
from gui.labs.tumours.matrix import Matrix
from gui.labs.tumours.overlay import ClassOverlay
from gui.state.player import Player
from gui.widgets.labels import Facts, Readout, explain, label, remark
from gui.widgets.layout import column, group
from gui.widgets.live import Live
from model.display import UNKNOWN, fixed, number
from model.labs.tumours.explain import machine_weights
from model.labs.tumours.writing import accuracy, tally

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
                "Accuracy": "The share of the training points that are given their own class.",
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
        self._two, self.matrix = group(matrix), Matrix()
        self.weights = remark("w and b")
        self.weights.setToolTip("The score is f(x) = w · x + b, in your units.")
        parts = self.facts, 3, self._two, self.matrix, self.weights
        self._body = group(column(label("Fit", "heading"), *parts, spacing=3))
        self.setLayout(column(self._body))
        self.follow(player.moved, self._document.adjusted)

    def refresh(self) -> None:
        for n, name in enumerate(map(shortened, self._document.axes.classes[:2])):
            self._truths[n].setText(f"Truly {name}")
            self._answers[n].setText(name)
        self._body.setVisible(self._overlay.current is not None)
        classes = self._document.axes.classes
        self._two.setVisible(len(classes) == 2)
        self.matrix.setVisible(len(classes) > 2)
        facts, counts, weights = [UNKNOWN] * 2, [UNKNOWN] * 4, ""
        if current := self._overlay.current:
            problem, moment = current
            confusion = problem.confusion(moment)
            facts = [number(moment.cost), f"{tally(confusion)}, {accuracy(confusion)}"]
            if problem.many:
                self.matrix.display(classes, confusion.counts)
            else:
                counts = [fixed(count, 0) for counts in confusion.counts for count in counts]
            weights = machine_weights(moment)
        self.weights.setText(weights)
        self.weights.setVisible(bool(weights))
        self.facts.fill(*facts)
        for cell, count in zip(self.cells, counts, strict=True):
            cell.setText(count)
