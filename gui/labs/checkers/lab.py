"""The checkers lab, put together."""

from collections.abc import Mapping

from gui.labs.checkers.opponent import Opponent
from gui.labs.checkers.pages import UpdatePanel, opponent_page, train_page
from gui.labs.checkers.score_plot import ScorePlot
from gui.labs.checkers.stage import CheckersStage
from gui.labs.checkers.value_plot import ValuePlot
from gui.labs.checkers.watcher import Watcher
from gui.labs.checkers.weight_bars import WeightBars
from gui.labs.lab import AskToSave, Lab, Measure
from gui.plots.cards import ChoiceCard, ProgressCard, View
from gui.plots.legend import Legend
from gui.state.document import Document
from gui.state.player import Player
from gui.widgets.labels import explain, label
from model.labs.checkers.games import Weights
from model.labs.checkers.problem import Practice, standing_at
from model.labs.checkers.spec import SPEC


class CheckersLab(Lab):
    player: Player[Practice]
    has_weights = False
    least_width = 960

    def __init__(self, ask_to_save: AskToSave) -> None:
        document = Document(SPEC)
        super().__init__(document, ask_to_save)
        player = self.player
        player.play(False)
        document.replaced.connect(lambda runs: None if runs.present else player.play(False))
        self.watcher = watcher = Watcher(player, self)
        self.opponent = opponent = Opponent(document, player, self.transport.isHidden, self)
        opponent.seat(True)
        explain(self.transport.new_start, "New start", "Forget all, and practise afresh. (N)")
        self.bars = WeightBars(
            document, self._weights, player.moved, watcher.changed, opponent.changed
        )
        views = {
            "weights": View("Weights", "What it has learnt", self.bars),
            "game": View("Game", "Value and surprise", ValuePlot(watcher, opponent)),
        }
        self.arrange(
            CheckersStage(player, watcher, opponent),
            ChoiceCard(views),
            {
                "Train": lambda: train_page(document, player, self.comparison),
                "Opponent": lambda: opponent_page(opponent),
                "Maths": lambda: UpdatePanel(watcher, opponent),
            },
        )

    def progress_card(self, cost: str) -> ProgressCard:
        runs = self.player, self.comparison
        heading = label("Score against a piece counter", "heading")
        return ProgressCard(heading, ScorePlot(*runs), Legend(*runs))

    def measures(self) -> Mapping[str, Measure]:
        return {
            "moves": Measure(lambda: self.opponent.match.users_moves),
            "opinions": Measure(lambda: len(self.opponent.worths), self.opponent.changed),
        }

    def catch_up(self) -> None:
        self.watcher.catch_up()

    def stop(self) -> None:
        self.watcher.stop()
        self.opponent.stop()
        super().stop()

    def _weights(self) -> Weights:
        seated = self.opponent.seated
        return standing_at(self.player.moment).weights if seated else self.watcher.weights
