"""A prediction from a value for every feature."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gui import theme
from gui.labs.housing.overlay import LineOverlay
from gui.panels.other_features import OtherFeatures
from gui.panels.predict_field import PredictField
from gui.state.document import Document
from gui.state.player import Player
from gui.widgets.fields import Combo
from gui.widgets.labels import Readout, explain, label, remark
from gui.widgets.layout import column, group, row
from gui.widgets.live import Live
from model.data.points import shown
from model.display import denoised
from model.labs.housing.band import band
from model.labs.housing.explain import doubt, predicted
from model.labs.housing.problem import Fit
from model.running.timeline import Moment


class PredictPanel(Live, QWidget):
    """The other features are those that the canvas holds still, so the answer is on its curve."""

    def __init__(self, document: Document, player: Player[Fit], overlay: LineOverlay) -> None:
        super().__init__()
        self.setObjectName("predict")
        self._document, self._player, self._overlay = document, player, overlay
        self.field = PredictField(document, "Predict", "Type an x, and the model gives its y.")
        self.field.changed.connect(self._ask)
        self.word = Combo()
        explain(self.word, "Predict for", "Choose a word, and the model gives its y.")
        self.word.setSizeAdjustPolicy(Combo.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.word.setMinimumContentsLength(8)
        self.word.activated.connect(self._ask)
        self.unit = label(role="muted")
        self.answer = Readout("Prediction", "result", right=True)
        self.caution = remark("About the prediction")
        self._asking: tuple[int, tuple[str, ...]] | None = None
        parts = column(
            label("Predict", "heading"),
            row(self.field, self.word, self.unit, self.answer),
            OtherFeatures(document),
            self.caution,
            spacing=2,
        )
        self._body = group(parts)
        self.setLayout(column(self._body))
        self.follow(player.moved, document.changed, document.sliced)
        document.changed.connect(self._suit_feature)
        self._suit_feature()

    def refresh(self) -> None:
        document, moment = self._document, self._player.moment
        x = document.axes.x
        self.field.take_dates(x.origin)
        self.field.setPlaceholderText(x.origin or x.name)
        unit = self.unit.fontMetrics().elidedText(x.unit, Qt.TextElideMode.ElideRight, theme.px(50))
        self.unit.setText(f"{unit}  →")
        self._body.setVisible(moment is not None)
        answer, about = "", self.field.trouble
        if (asked := self._overlay.asked) is not None and moment:
            answer, about = self._answer(moment, asked)
        self.answer.setText(answer)
        self.caution.setText(about)

    def _answer(self, moment: Moment[Fit], x: float) -> tuple[str, str]:
        fit, axes = moment.problem, self._document.axes
        profile, cost = self._overlay.profile(fit), fit.objective
        y = denoised(profile.at(fit.theta_at(moment), x), cost.scale)
        values = {place: float(np.max(v)) for place, v in profile.columns(np.array([x])).items()}
        about = doubt(fit, values, y)
        if not np.isfinite(y):
            return "", about
        if not about and "band" in self._overlay.shown and (ends := band(fit, values)):
            low, high = (
                predicted(denoised(float(end[0]), cost.scale), cost.points, axes, 4) for end in ends
            )
            about = f"95% band: {low} to {high}"
        return predicted(y, cost.points, axes), about

    def _suit_feature(self) -> None:
        """What was typed for one feature means nothing for another."""
        document = self._document
        words = document.axes.x.classes
        asking = shown(document.columns, document.settings.roles)[0], words
        if asking != self._asking:
            self._asking = asking
            self.word.clear()
            self.word.addItems(words)
            self.word.setVisible(bool(words))
            self.field.setVisible(not words)
            self.field.setText("")
            self._ask()

    def _ask(self) -> None:
        word = self.word.currentIndex()
        self._overlay.asked = self.field.asked if word < 0 else float(word)
        self._overlay.redraw()
        self.refresh()
