"""The Train page: the settings, how well the line fits, a prediction, and what to draw."""

from PySide6.QtWidgets import QWidget

from gui.labs.housing.overlay import LAYERS, LineOverlay
from gui.labs.housing.predict import PredictPanel
from gui.panels.compare import KeepPanel
from gui.panels.layers import layers_panel
from gui.panels.settings import ChoiceSetting, NumberSetting, ScalingBox
from gui.panels.training import MethodPanel, RatePanel
from gui.state.comparison import Comparison
from gui.state.document import Document
from gui.state.player import Player
from gui.widgets.labels import Facts, label
from gui.widgets.layout import column, group, page
from gui.widgets.live import Live
from model.data.held_out import split
from model.display import fixed
from model.labs.housing.explain import readouts
from model.labs.housing.losses import LOSSES
from model.labs.housing.problem import Fit

SCALING_TIP = "Descend on z = (x − mean) / deviation, which makes the cost a round bowl."


def train_page(
    document: Document, player: Player[Fit], comparison: Comparison, overlay: LineOverlay
) -> QWidget:
    settings = column(
        ScalingBox(document, "Scale the feature", SCALING_TIP),
        MethodPanel(document),
        LossPanel(document, player),
        KeepPanel(player, comparison),
        spacing=5,
    )
    return page(
        RatePanel(document, player),
        settings,
        FitPanel(document, player),
        PredictPanel(document, player, overlay),
        layers_panel(LAYERS, overlay.shown, player.on_moved),
        None,
    )


class LossPanel(Live, QWidget):
    def __init__(self, document: Document, player: Player[Fit]) -> None:
        super().__init__()
        self._document, self._player = document, player
        titles = {key: (loss.title, loss.about) for key, loss in LOSSES.items()}
        self.loss = ChoiceSetting(document, "loss", "Loss", titles)
        tip = "An error beyond this counts as an outlier. Leave it empty to suit the points."
        self.loss_width = NumberSetting(document, "width", "Width", tip, self._automatic)
        self.loss_width.follow(player.launched)
        self.setLayout(column(self.loss, self.loss_width))
        self.follow(document.adjusted, document.replaced)

    def refresh(self) -> None:
        self.loss_width.setVisible(LOSSES[self._document.settings.loss].widths is not None)

    def _automatic(self) -> float | None:
        moment = self._player.moment
        return moment.problem.objective.automatic_width if moment else None


class FitPanel(Live, QWidget):
    def __init__(self, document: Document, player: Player[Fit]) -> None:
        super().__init__()
        self.setObjectName("fit")
        self._document, self._player = document, player
        self.facts = Facts(
            {
                "m": "How many examples there are to learn from.",
                "Cost J": "How wrong the model is. Descent makes this as small as it can.",
                "Typical error, RMSE": "The root of the mean squared error, in the units of y.",
                "R²": "The share of the variation in y that the model explains: 1 is perfect.",
            }
        )
        self._body = group(column(label("Fit", "heading"), self.facts, spacing=3))
        self.setLayout(column(self._body))
        self.follow(player.moved, document.changed)

    def refresh(self) -> None:
        moment, document = self._player.moment, self._document
        self.facts.names[0].setText(f"{document.noun.title()}s, m")
        self._body.setVisible(moment is not None)
        if moment:
            m = len(split(document.table, document.settings.roles)[0])
            found = readouts(moment.problem, moment.position, moment.cost, document.axes)
            self.facts.fill(fixed(m, 0), found.cost, found.rmse, found.r_squared)
