"""The Model page: the terms, λ, the threshold, the held-out points and the features in use."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from gui.labs.tumours.held_panel import ClassHeldPanel
from gui.labs.tumours.overlay import ClassOverlay
from gui.labs.tumours.threshold import ThresholdPanel
from gui.panels.columns import ColumnsPanel
from gui.panels.held_out import SweepsPanel
from gui.panels.penalty import PenaltyPanel
from gui.panels.terms import DegreePanel, TermsPanel
from gui.plots.cards import ChoiceCard
from gui.state.player import Player
from gui.widgets.labels import label
from gui.widgets.layout import column, group, page
from gui.widgets.live import Live
from model.arrays import Floats
from model.data.settings import Roles
from model.labs.tumours.logistic import Logistic
from model.labs.tumours.problem import Classifier

NOT_FOR_SVM = "The SVM has no degree or λ. Its kernel and C are on the Train page."


class ModelPage(Live, QWidget):
    def __init__(
        self, overlay: ClassOverlay, player: Player[Classifier], views: ChoiceCard
    ) -> None:
        super().__init__()
        self._document = document = overlay.canvas.document
        self._player = player
        logistic = (
            DegreePanel(document),
            TermsPanel(document),
            PenaltyPanel(document, player, self._weights),
            ThresholdPanel(overlay, player),
        )
        self._logistic = group(column(*logistic, spacing=8))
        self._svm = label(NOT_FOR_SVM, "small", wrap=True)
        self._sweeps = group(column(SweepsPanel(views)))
        testing = column(ClassHeldPanel(document, player), self._sweeps, spacing=8)
        parts = page(column(self._logistic, self._svm), testing, ClassColumns(document), None)
        self.setLayout(column(parts))
        self.follow(document.adjusted, document.replaced)

    def refresh(self) -> None:
        svm = self._document.settings.learner == "svm"
        self._logistic.setVisible(not svm)
        self._sweeps.setVisible(not svm)
        self._svm.setVisible(svm)

    def _weights(self) -> Floats | None:
        """Every θ of every class. Each class's θ₀, which λ leaves alone, is a gap between them."""
        moment = self._player.moment
        if not moment or not isinstance(problem := moment.problem, Logistic):
            return None
        thetas = problem.theta_at(moment).reshape(len(problem.learnt), -1).copy()
        thetas[:, 0] = 0
        return thetas.ravel()[1:]


class ClassColumns(ColumnsPanel):
    def changes(self, roles: Roles) -> dict[str, object]:
        """A lone feature keeps a second in reserve, for the switch above the canvas."""
        listed = dict.fromkeys([*roles.features, *self._document.settings.roles.features])
        count = len(roles.features)
        return {"features": count, "roles": replace(roles, features=(*listed,)[: max(count, 2)])}
