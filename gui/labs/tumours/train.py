"""The Train page: the learner and its settings, the results, and what to draw."""

from PySide6.QtWidgets import QWidget

from gui.labs.tumours.logistic_overlay import LOGISTIC_LAYERS
from gui.labs.tumours.overlay import ClassOverlay
from gui.labs.tumours.predict import PredictPanel
from gui.labs.tumours.results import FitPanel
from gui.labs.tumours.svm_overlay import SVM_LAYERS
from gui.panels.compare import KeepPanel
from gui.panels.layers import layers_panel
from gui.panels.settings import ChoiceSetting, LogSetting, ScalingBox, Span
from gui.panels.training import MethodPanel, RatePanel
from gui.state.comparison import Comparison
from gui.state.player import Player
from gui.widgets.labels import label
from gui.widgets.layout import column, group, page
from gui.widgets.live import Live
from model.display import fixed
from model.labs.tumours.problem import Classifier
from model.labs.tumours.settings import KERNELS, LEARNERS
from model.labs.tumours.svm import MOST_SVM_POINTS

ABOUT = {
    "logistic": "Learns the chance of each class by gradient descent. A higher degree curves it.",
    "svm": "Finds the boundary with the widest margin. With the RBF kernel it can curve.",
    "rbf": "Near points are alike. It acts as infinitely many features, so it can curve.",
    "linear": "Only the features themselves, so the boundary is straight.",
}
SCALING_TIP = "Learn from z = (x − mean) / deviation, so that the features’ units do not matter."
C_TIP = "The price of a point inside its margin. Small allows mistakes, and large allows few."
GAMMA_TIP = "How fast a point’s pull fades. Small is smooth, and large wraps round single points."


class TrainPage(Live, QWidget):
    def __init__(
        self, overlay: ClassOverlay, player: Player[Classifier], comparison: Comparison
    ) -> None:
        super().__init__()
        self._document = document = overlay.canvas.document
        self._player = player

        def choice(name: str, titles: dict[str, str]) -> ChoiceSetting:
            options = {key: (title, ABOUT[key]) for key, title in titles.items()}
            return ChoiceSetting(document, name, name.title(), options)

        self.gamma = LogSetting(
            document, "gamma", "Narrowness γ", GAMMA_TIP, self._gammas, player.launched
        )

        descent = (
            RatePanel(document, player),
            ScalingBox(document, "Scale the features", SCALING_TIP),
            MethodPanel(document),
            KeepPanel(player, comparison),
        )
        machine = (
            label(f"It takes at most {fixed(MOST_SVM_POINTS, 0)} points.", "small"),
            choice("kernel", KERNELS),
            LogSetting(document, "c", "Strictness C", C_TIP, lambda: Span(0.01, 1000, 1)),
            self.gamma,
            ScalingBox(document, "Scale the features", SCALING_TIP),
        )
        self._own = {
            learner: (
                group(column(*controls, spacing=5)),
                layers_panel(layers, overlay.shown, overlay.canvas.redraw),
            )
            for learner, controls, layers in (
                ("logistic", descent, LOGISTIC_LAYERS),
                ("svm", machine, SVM_LAYERS),
            )
        }
        settings, layers = zip(*self._own.values(), strict=True)
        parts = page(
            column(choice("learner", LEARNERS), *settings, spacing=5),
            FitPanel(overlay, player),
            column(PredictPanel(overlay, player), *layers, spacing=4),
            None,
        )
        self.setLayout(column(parts))
        self.follow(document.adjusted, document.replaced)

    def refresh(self) -> None:
        settings = self._document.settings
        for learner, parts in self._own.items():
            for part in parts:
                part.setVisible(learner == settings.learner)
        self.gamma.setVisible(settings.kernel == "rbf")

    def _gammas(self) -> Span:
        moment = self._player.moment
        usual = (moment and moment.problem.automatic_gamma) or 0.5
        return Span(usual / 100, usual * 400, usual)
