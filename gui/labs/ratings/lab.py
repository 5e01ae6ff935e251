"""The ratings lab, put together."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from gui.labs.lab import AskToSave, Lab, Measure
from gui.labs.ratings.audience import Audience
from gui.labs.ratings.errors import ErrorPlot
from gui.labs.ratings.item_map import ItemMap
from gui.labs.ratings.pages import LikesPanel, train_page
from gui.labs.ratings.stage import RatingStage
from gui.panels.maths import MathsPanel
from gui.plots.cards import ChoiceCard, View
from gui.state.document import Document
from gui.state.player import Player
from gui.widgets.layout import page
from model.labs.ratings import explain
from model.labs.ratings.problem import Tastes
from model.labs.ratings.spec import SPEC
from model.spec import Build

if TYPE_CHECKING:
    from gui.labs.ratings.files import RatingFiles

SPEED = 5
HEIGHTS = 205, 375


class RatingsLab(Lab):
    player: Player[Tastes]
    has_weights = False
    takes_tables = True
    cost_plot = ErrorPlot
    first_sample = next(iter(SPEC.samples.values())).titled

    def __init__(self, ask_to_save: AskToSave) -> None:
        document = Document(SPEC)
        super().__init__(document, ask_to_save, cost="Typical error", build=self._builder)
        self.audience = audience = Audience(document, self.player)
        self.arrange(
            RatingStage(audience),
            ChoiceCard({"map": View("Map", "Map of the items", ItemMap(audience))}),
            {
                "Likes": lambda: page(LikesPanel(audience), None),
                "Train": lambda: train_page(audience, self.comparison),
                "Maths": self._maths,
            },
        )
        self.tabs.setTabToolTip(0, "What you may like, and why.")
        self.plots.setSizes(HEIGHTS)
        self.player.set_speed(SPEED)

    def measures(self) -> Mapping[str, Measure]:
        return {"rated": Measure(lambda: len(self.audience.mine))}

    def importer(self) -> "RatingFiles":
        from gui.labs.ratings.files import RatingFiles

        return RatingFiles(self, self.audience)

    def commands(self) -> Mapping[str, Callable[[], object]]:
        return {
            "The Whole List as CSV…": lambda: self.importer().save_guesses(),
            "Everyone’s Top Ten as CSV…": lambda: self.importer().save_lists(),
        }

    def _maths(self) -> MathsPanel:
        audience = self.audience
        panel = MathsPanel(
            self.document,
            self.player,
            lambda problem, moment: explain.sections(problem, moment, audience.person),
        )
        panel.follow(audience.turned)
        return panel

    def _builder(self) -> Build[Tastes]:
        """The old run stays on screen while the new one comes up to the same iteration."""
        moment = self.player.moment if "player" in vars(self) else None

        def build(*given: Any) -> Tastes:
            problem = SPEC.build(*given)
            problem.work_ahead(moment.iteration if moment else 0)
            return problem

        return build
