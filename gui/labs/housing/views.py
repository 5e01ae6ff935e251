"""The lower card of the housing lab: the cost over θ, and the residuals."""

from PySide6.QtWidgets import QStackedWidget

from gui.labs.housing.residuals import Predicted, Residuals
from gui.plots.bowl import Bowl
from gui.plots.cards import ChoiceCard, View
from gui.plots.cost_map import CostMap
from gui.plots.cost_surface import CostSurface
from gui.plots.pair_choice import WithPairChoice
from gui.plots.parabola import Parabola
from gui.state.comparison import Comparison
from gui.state.document import Document
from gui.state.player import Player
from gui.widgets.lazy import Lazy
from gui.widgets.notation import put, tip_of
from model.labs.housing.problem import Fit


class HousingViews(ChoiceCard):
    """While θ₁ is all that can change, the cost is a curve, in place of the map and the bowl."""

    def __init__(self, document: Document, player: Player[Fit], comparison: Comparison) -> None:
        surface, first = CostSurface(document, player, comparison), QStackedWidget()
        contours = WithPairChoice(surface, CostMap(surface))
        self._firsts = (
            View("Contours", "Cost map", contours),
            View("Curve", "Cost of each slope", Lazy(lambda: Parabola(surface), Parabola.TIP)),
        )
        for view in self._firsts:
            first.addWidget(view.plot)
        put(first, "toolTip", tip_of(contours))
        bowl = Lazy(lambda: WithPairChoice(surface, Bowl(surface)), "The cost as a surface.")
        residuals = Lazy(lambda: Residuals(document, player), Residuals.TIP)
        predicted = Lazy(lambda: Predicted(document, player), Predicted.TIP)
        super().__init__(
            {
                "contours": self._firsts[0]._replace(plot=first),
                "bowl": View("3D bowl", "Cost map", bowl),
                "residuals": View("Residuals", "Residuals", residuals),
                "predicted": View("Predicted", "Predicted", predicted),
            }
        )
        self._document, self._first = document, first
        self._surface, self._several = surface, False
        self.switch.buttons[self.ids.index("predicted")].hide()
        document.changed.connect(self._suit_intercept)
        player.launched.connect(self._suit_intercept)
        document.changed.connect(self._suit_features)
        self.switch.switched.connect(self._suit_title)

    def _suit_features(self) -> None:
        """Predicted against actual comes with the second feature, in place of the opening view."""
        several, place = (
            len(self._document.settings.roles.features) > 1,
            self.ids.index("predicted"),
        )
        if several != self._several:
            self._several = several
            self.switch.buttons[place].setVisible(several)
            if self.switch.chosen == (0 if several else place):
                self.switch.choose(place if several else 0)
            self._suit_title()

    def _suit_title(self) -> None:
        """Four buttons leave it no room, and the one that is down says the same."""
        self.title.setVisible(not self._several or self.switch.chosen > self.ids.index("predicted"))

    def _suit_intercept(self) -> None:
        held = not self._document.settings.intercept
        if self._surface.player.descent:
            held = self._surface.slope_alone is not None
        if held != self._first.currentIndex():
            self._first.setCurrentIndex(held)
            self.rename(0, self._firsts[held])
            self.switch.buttons[1].setVisible(not held)
            if held:
                self.switch.choose(0)
