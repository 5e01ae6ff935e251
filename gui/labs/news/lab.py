"""The news lab, put together."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from gui.labs.lab import AskToSave, Lab, Measure
from gui.labs.news.desk import Desk
from gui.labs.news.grid import LikenessGrid
from gui.labs.news.stage import NewsStage
from gui.labs.news.train import train_page
from gui.panels.maths import MathsPanel
from gui.plots.cards import ChoiceCard, View
from gui.state.document import Document
from gui.state.player import Player
from gui.widgets.labels import explain as describe
from model.labs.news import explain
from model.labs.news.problem import Grouping
from model.labs.news.spec import SPEC, build
from model.labs.news.steps import Did
from model.spec import Build

if TYPE_CHECKING:
    from gui.labs.news.files import NewsFiles

PACE = 10
"""Steps a second."""
STEP_NAMES = {
    Did.ARRIVE: "Read on",
    Did.MERGE: "Join piles",
    Did.LOOK: "Look again",
    Did.ASSIGN: "Assign",
    Did.MOVE: "Move centres",
}


class NewsLab(Lab):
    player: Player[Grouping]
    has_weights = False
    takes_tables = True
    widths = 770, 270, 290
    first_sample = SPEC.samples["headlines"].titled

    def __init__(self, ask_to_save: AskToSave) -> None:
        document = Document(SPEC)
        super().__init__(document, ask_to_save, cost="1 − likeness", build=self._builder)
        self.desk = desk = Desk(document, self.player)
        stage = NewsStage(desk)
        self.board = stage.board
        self.arrange(
            stage,
            ChoiceCard({"grid": View("Grid", "Every two headlines", LikenessGrid(desk))}),
            {
                "Train": lambda: train_page(desk),
                "Maths": lambda: MathsPanel(document, self.player, explain.sections),
            },
        )
        describe(self.transport.new_start, "New start", "Begin again in another random order. (N)")
        self.player.moved.connect(self._name_step)
        self.player.set_speed(PACE)

    def measures(self) -> Mapping[str, Measure]:
        def shared() -> int:
            headline = self.desk.selected
            return 0 if headline is None else len(self.board.bold(headline))

        return {"shared": Measure(shared, self.desk.changed)}

    def importer(self) -> "NewsFiles":
        from gui.labs.news.files import NewsFiles

        return NewsFiles(self, self.desk, self.ask_to_save)

    def commands(self) -> Mapping[str, Callable[[], object]]:
        return {"Headlines with Their Stories…": lambda: self.importer().export()}

    def _builder(self) -> Build[Grouping]:
        desk: Desk | None = vars(self).get("desk")  # The first run comes before it.
        return partial(build, earlier=desk.grouping if desk else None)

    def _name_step(self) -> None:
        coming = self.desk.grouping.steps[self.desk.place + 1 :][:1] if self.desk.grouping else []
        self.transport.name_step(STEP_NAMES[coming[0].did] if coming else "Step")
