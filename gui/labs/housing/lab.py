"""The housing lab, put together."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from gui.canvas.stage import Stage
from gui.document import Document
from gui.labs.housing.explore import explore_page
from gui.labs.housing.hand import Hand
from gui.labs.housing.residuals import Residuals
from gui.labs.housing.scenery import LineScenery
from gui.labs.housing.train import train_page
from gui.labs.lab import stored
from gui.labs.point_lab import PointLab
from gui.panels.maths import MathsPanel, Shares
from gui.panels.points import PointsPanel
from gui.plots.bowl import Bowl
from gui.plots.cards import ChoiceCard
from gui.plots.cost_map import CostMap
from gui.plots.landscape import Landscape
from gui.widgets.lazy import Lazy
from model.points import Box, Points
from model.regression import notation
from model.regression.fit import Fit, FitSettings
from model.regression.hypothesis import equation
from model.status import State, Status
from model.words import HOUSES

HOME = Box(0, 5000, 0, 800_000)
SAMPLES = {
    "A neighbourhood (synthetic)": stored("neighbourhood"),
    "Ames, Iowa: 2,930 sales": stored("ames"),
    "One mansion (synthetic)": stored("one-mansion"),
    "Two markets (synthetic)": stored("two-markets"),
    **{f"Anscombe’s set {n}": stored(f"anscombe-{n}") for n in range(1, 5)},
}


class HousingLab(PointLab):
    samples = SAMPLES

    def __init__(self) -> None:
        document = Document("housing", Points.of(), HOUSES, FitSettings())
        super().__init__(document, Fit, lambda: HOME)
        player, comparison = self.player, self.comparison
        self.hand = Hand(self.canvas, player)
        self.canvas.scenery = self.scenery = LineScenery(self.canvas, player, comparison, self.hand)
        stage = Stage(self.canvas)
        self.equation = stage.headline
        landscape = Landscape(document, player, comparison)
        views: dict[str, QWidget] = {
            "Contours": CostMap(landscape),
            "3D bowl": Lazy(lambda: Bowl(landscape), "The cost as a surface."),
            "Residuals": Lazy(
                lambda: Residuals(document, player), "What the line leaves unexplained."
            ),
        }
        shares = Shares(notation.SHARE_HEADERS, notation.shares)
        self.arrange(
            stage,
            ChoiceCard("Cost map", views, {"Residuals": "Residuals"}),
            {
                "Train": lambda: train_page(document, player, comparison, self.scenery),
                "Explore": lambda: explore_page(document, player, comparison, self.hand),
                "Maths": lambda: MathsPanel(document, player, notation.sections, shares),
                "Points": lambda: PointsPanel(self.canvas),
            },
        )
        player.moved.connect(self._show_line)
        self.hand.changed.connect(self.status_bar.refresh)
        self._show_line()

    def status(self) -> Status:
        status = super().status()
        if self.hand.on and status.state is State.PAUSED:
            sentence = "Drag the two handles to make the errors small, then let descent go on."
            return replace(status, sentence=sentence, fix=None)
        return status

    def _show_line(self) -> None:
        moment, text = self.player.moment, "h(x) = θ₀ + θ₁x"
        if moment and isinstance(moment.problem, Fit):
            text = equation(moment.position, moment.problem.objective.points)
        self.equation.setText(text)
        self.canvas.redraw()
