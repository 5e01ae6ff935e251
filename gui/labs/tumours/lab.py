"""The tumours lab, put together."""

from dataclasses import replace

from gui.labs.lab import AskToSave
from gui.labs.point_lab import PointLab
from gui.labs.tumours.caution import Caution
from gui.labs.tumours.feature_bar import FeatureBar
from gui.labs.tumours.model_page import ModelPage
from gui.labs.tumours.overlay import ClassOverlay
from gui.labs.tumours.rows import HOME, Rows
from gui.labs.tumours.scores import Scores
from gui.labs.tumours.train import TrainPage
from gui.panels.compare import RacePanel
from gui.panels.held_out import add_sweeps
from gui.panels.maths import MathsPanel, Shares
from gui.panels.points import PointsPanel
from gui.panels.stage import Stage
from gui.panels.start import StartPanel
from gui.plots.bowl import Bowl
from gui.plots.cards import ChoiceCard, View
from gui.plots.cost_map import CostMap
from gui.plots.cost_surface import CostSurface
from gui.plots.pair_choice import WithPairChoice
from gui.state.document import Document
from gui.widgets.layout import page
from gui.widgets.lazy import Lazy
from model.content import Content
from model.data.dataset import Dataset
from model.data.terms import Form
from model.labs.tumours import explain, sweeps
from model.labs.tumours.problem import Classifier
from model.labs.tumours.spec import SPEC
from model.labs.tumours.svm import CRAWL


class TumoursLab(PointLab):
    least_width = 1060

    def __init__(self, ask_to_save: AskToSave) -> None:
        document = Document(SPEC)
        super().__init__(document, ask_to_save, lambda: HOME)
        player, comparison, canvas = self.player, self.comparison, self.canvas
        rows = Rows(document)
        canvas.look_through(rows)
        canvas.overlay = self.overlay = overlay = ClassOverlay(canvas, player, comparison)
        feature_bar = FeatureBar(rows)
        self._picker = feature_bar.picker
        feature_bar.noticed.connect(self.noticed)
        stage = Stage(canvas, feature_bar, overlay.note, role="result", under=[Caution(document)])
        self.equation = stage.headline
        cost_surface = CostSurface(document, player, comparison)
        bowl = Lazy(
            lambda: WithPairChoice(cost_surface, Bowl(cost_surface)), "The cost as a surface."
        )
        views = {
            "contours": View(
                "Contours", "Cost map", WithPairChoice(cost_surface, CostMap(cost_surface))
            ),
            "bowl": View("3D bowl", "Cost map", bowl),
            "scores": View("Scores", "Scores", Scores(overlay, player)),
        }
        self._views = ChoiceCard(views)
        add_sweeps(self._views, document, player, sweeps)
        shares = Shares(explain.share_headers, explain.shares)
        self.arrange(
            stage,
            self._views,
            {
                "Train": lambda: TrainPage(overlay, player, comparison),
                "Model": lambda: ModelPage(overlay, player, self._views),
                "Explore": lambda: page(StartPanel(player), 4, RacePanel(player, comparison), None),
                "Maths": lambda: MathsPanel(document, player, explain.sections, shares),
                "Points": lambda: PointsPanel(canvas),
            },
        )
        self._mode, self._mapped = self._present_mode(), True
        self._trained: Classifier | None = None
        """The last machine to be seen finished, until it is replayed or given up."""
        document.adjusted.connect(self._drop_unlike_runs)
        document.changed.connect(self._show_mode)
        document.replaced.connect(self._forget_machine)
        player.launched.connect(self._retrain)
        player.moved.connect(self._show_model)
        self._show_model()

    @property
    def features(self) -> int:
        return max(int(self.document.settings.features), 1 + self.document.points.has_y)

    def lock_points(self, locked: bool) -> None:
        super().lock_points(locked)
        self._picker.be_a_key(locked)

    def from_table(self, table: Dataset, features: int) -> Content:
        content = super().from_table(table, features)
        return replace(content, settings=content.settings | {"features": features})

    def _present_mode(self) -> tuple[str, tuple[int, ...], int, Form]:
        settings, classes = self.document.settings, self.document.axes.classes
        return settings.learner, settings.feature_places, len(classes), settings.form

    def _drop_unlike_runs(self) -> None:
        """Only a run with the same learner, features and classes has a cost to compare."""
        if self._present_mode()[:3] != self._mode[:3]:
            self.comparison.clear()

    def _show_mode(self) -> None:
        """The map comes first while it shows every θ. A machine has none."""
        mode = self._present_mode()
        if mode != self._mode:
            learner, places, classes, form = mode
            before, self._mode = self._mode, mode
            one = len(places) == 1 and not self.document.columns[places[0]].classes
            mapped = one and (learner, form, classes) == ("logistic", Form(), 2)
            self._forget_machine()
            sweeping = self._views.switch.chosen > 2 and learner == before[0]
            if not sweeping and (learner != before[0] or mapped != self._mapped):
                self._views.switch.choose(0 if mapped else 2)
            self._mapped = mapped
            self._views.switch.setVisible(learner == "logistic")
            self.cost.plot.set_titles("Iteration", "J" if learner == "svm" else "J(θ)")

    def _forget_machine(self) -> None:
        self._trained = None

    def _retrain(self) -> None:
        """A machine cannot go on from the last one, so a finished one is retrained at once."""
        player, old = self.player, self._trained
        new = player.moment and player.moment.problem
        if not old or not new or new.resumes or not player.playing:
            return
        if new.table is old.table and new.settings == old.settings:
            self._forget_machine()
        else:
            self._trained = new
            player.hurry(CRAWL)

    def _show_model(self) -> None:
        settings = self.document.settings
        text = explain.WORDING[settings.learner].untrained(settings.features)
        if current := self.overlay.current:
            problem, moment = current
            text = explain.WORDING[problem.settings.learner].headline(moment)
            if moment.ending and not problem.resumes:
                self._trained = problem
        self.equation.setText(text)
        self.canvas.redraw()
