"""The lower card of the housing lab: the cost over θ, and the residuals."""

from PySide6.QtWidgets import QStackedWidget

from gui.labs.housing.residuals import Residuals
from gui.plots.bowl import Bowl
from gui.plots.cards import ChoiceCard, View
from gui.plots.cost_map import CostMap
from gui.plots.cost_surface import CostSurface
from gui.plots.parabola import Parabola
from gui.state.comparison import Comparison
from gui.state.document import Document
from gui.state.player import Player
from gui.widgets.lazy import Lazy
from gui.widgets.notation import put, tip_of
from model.labs.housing.problem import Fit


class HousingViews(ChoiceCard):
    """While θ₀ is held at 0 the cost is a curve, which takes the place of the map and the bowl."""

    def __init__(self, document: Document, player: Player[Fit], comparison: Comparison) -> None:
        surface, first = CostSurface(document, player, comparison), QStackedWidget()
        contours = CostMap(surface)
        self._firsts = (
            View("Contours", "Cost map", contours),
            View("Curve", "Cost of each slope", Lazy(lambda: Parabola(surface), Parabola.TIP)),
        )
        for view in self._firsts:
            first.addWidget(view.plot)
        put(first, "toolTip", tip_of(contours))
        bowl = Lazy(lambda: Bowl(surface), "The cost as a surface.")
        residuals = Lazy(lambda: Residuals(document, player), "What the line leaves unexplained.")
        super().__init__(
            {
                "contours": self._firsts[0]._replace(plot=first),
                "bowl": View("3D bowl", "Cost map", bowl),
                "residuals": View("Residuals", "Residuals", residuals),
            }
        )
        self._document, self._first = document, first
        document.changed.connect(self._suit_intercept)

    def _suit_intercept(self) -> None:
        held = not self._document.settings.intercept
        if held != self._first.currentIndex():
            self._first.setCurrentIndex(held)
            self.rename(0, self._firsts[held])
            self.switch.buttons[1].setVisible(not held)
            if held:
                self.switch.choose(0)
