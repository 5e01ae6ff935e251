"""P against the games of practice, with its uncertainty."""

import numpy as np

from gui import theme
from gui.plots.marks import SHAPES
from gui.plots.plot import Plot
from gui.plots.sketch import Sketch
from gui.state.comparison import Comparison
from gui.state.player import Player
from gui.widgets.labels import explain
from model.arrays import Floats
from model.data.points import Box
from model.display import fixed
from model.labs.checkers.explain import MEASURE
from model.labs.checkers.problem import Practice, rows_of
from model.labs.checkers.score import margin
from model.labs.checkers.standing import GAMES, scores

TICKS = 0, 1, 5, 20, 100, 500, 2000
MOST_VERTICES = 70


class ScorePlot(Plot):
    """Most is learnt in the first games, so the axis gives them the most room."""

    def __init__(self, player: Player[Practice], comparison: Comparison) -> None:
        super().__init__("Score plot")
        self._player, self._comparison = player, comparison
        self.across.names = {float(np.log1p(games)): fixed(games, 0) for games in TICKS}
        self.up.names = {share: fixed(share, 2) for share in (0, 0.25, 0.5, 0.75, 1)}
        self.set_titles("Games of practice (E)", "Score (P)")
        explain(self, self.name, f"{MEASURE} The band is a 95% interval.")
        self._reach(500)
        self.follow(player.moved, comparison.changed)

    def refresh(self) -> None:
        planned = self._player.moment.problem.settings.games if self._player.moment else 0
        kept = [run.curve.last for run in self._comparison.runs]
        self._reach(max(planned, self._player.furthest, 20, *kept))
        self.redraw()

    def draw(self, sketch: Sketch) -> None:
        now, moment = theme.now, self._player.moment
        sketch.still("behind", self._comparison.runs, self._draw_behind)
        x, share, spread = _curve(rows_of(moment)) if moment else np.empty((3, 0))
        if not moment or not len(x):
            if not self._comparison.runs:
                sketch.name(0, 0.85, "Its score appears here as it practises.", now.muted)
            return
        edges = np.clip(np.concatenate([share + spread, (share - spread)[::-1]]), 0, 1)
        outline = np.column_stack([np.concatenate([x, x[::-1]]), edges])
        sketch.area([outline], theme.faded(now.model, 0.16))
        sketch.curve(x, share, now.model, 1.8)
        if moment.earlier.size and not moment.rewound:
            sketch.upright(np.log1p(moment.record.states[0, GAMES]), now.faint, dashed=True)
        sketch.dots(x[-1], share[-1], now.model, 8, edge=now.card)

    def _draw_behind(self, sketch: Sketch) -> None:
        self.grid(sketch)
        sketch.line(0.5, 0, theme.now.best, 1.2, dashed=True)
        sketch.name_line(0.5, 0, "equally good", theme.now.best, 1)
        for place, (_, trace, colour) in enumerate(self._comparison.shown(), start=1):
            x, share, _ = _curve(trace.states)
            if len(x):
                sketch.curve(x, share, colour, 1.3, SHAPES[place], place / 7)

    def _reach(self, games: int) -> None:
        end = float(np.log1p(games))
        self.set_view(Box(-end / 40, end * 1.03, -0.04, 1.04))


def _curve(rows: Floats) -> Floats:
    """Places along the axis, scores and margins: few enough to draw at every frame."""
    found = scores(rows)
    if len(found) > MOST_VERTICES:
        found = found[np.unique(np.geomspace(1, len(found), MOST_VERTICES).round().astype(int)) - 1]
    games, tests, wins, draws = found.T
    return np.array([np.log1p(games), (wins + draws / 2) / tests, margin(tests, wins, draws)])
