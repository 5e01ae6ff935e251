"""What the housing lab draws on the canvas: the line, its errors and its companions."""

import numpy as np
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from gui import theme
from gui.canvas.canvas import Canvas, Overlay
from gui.canvas.strokes import Handle
from gui.labs.housing.hand import Hand
from gui.plots.marks import SHAPES
from gui.plots.sketch import Sketch
from gui.state.comparison import Comparison
from gui.state.player import Player
from model.arrays import Floats, sample
from model.labs.housing.band import half_width
from model.labs.housing.line import h
from model.labs.housing.problem import Fit
from model.labs.housing.sums import Sums
from model.running.timeline import Moment

MOST_ERRORS = 300
MOST_SQUARES = 60
"""A larger set shows the errors, or the squares, of this many of its points."""
TRAIL = 10

LAYERS = {
    "errors": ("Errors", "How far the line misses each point. A large set shows a sample of them."),
    "squares": ("Squares", "Each error, squared. Squared-error cost is half their mean area."),
    "best": ("Best line", "The exact answer, dashed. Descent never looks at it."),
    "trail": ("Earlier lines", "The last few lines, fading."),
    "band": ("95% band", "Where 19 in 20 new points should fall, round the least-squares line."),
    "words": ("In words", "Write the equation with the names of the axes."),
}


class LineOverlay(Overlay):
    def __init__(
        self, canvas: Canvas, player: Player[Fit], comparison: Comparison, hand: Hand
    ) -> None:
        self._canvas, self._player, self._comparison, self._hand = canvas, player, comparison, hand
        self.redraw = canvas.redraw
        self.shown = {"errors", "best", "trail"}
        self.asked: float | None = None
        """The x whose prediction is marked."""
        comparison.changed.connect(canvas.redraw)

    def handles(self) -> list[Handle]:
        return self._hand.handles()

    def grip(self, at: QPointF) -> Handle | None:
        return self._hand.grip(at)

    def under(self, sketch: Sketch) -> None:
        moment = self._player.moment
        if moment is None:
            return
        if "band" in self.shown and moment.problem.objective.m > 2:
            sums = moment.problem.objective.sums
            sketch.still("band", sums, lambda still: _band(still, sums))
        if "trail" in self.shown:
            for age, theta in enumerate(self._trail(moment)[::-1]):
                sketch.line(theta[0], theta[1], theme.faded(theme.now.model, 0.3 * 0.8**age))
        points = self._canvas.document.points
        if "squares" in self.shown:
            few = points[sample(len(points), MOST_SQUARES)]
            _squares(sketch, few.x, few.y, moment.position)
        if "errors" in self.shown:
            few = points[sample(len(points), MOST_ERRORS)]
            with np.errstate(all="ignore"):
                sketch.segments(
                    few.x, few.y, few.x, h(moment.position, few.x), theme.now.faint, smooth=False
                )

    def over(self, sketch: Sketch) -> None:
        moment = self._player.moment
        if moment is None:
            return
        ends = np.array(sketch.view[:2])
        for place, (_, trace, colour) in enumerate(self._comparison.shown(), start=1):
            for kept in trace.states[-1:]:
                sketch.line(kept[0], kept[1], colour, 1.3)
                with np.errstate(all="ignore"):
                    sketch.beads(ends, h(kept, ends), colour, SHAPES[place], place / 7)
        theta, cost = moment.position.tolist(), moment.problem.objective
        best = cost.to_user(cost.best)
        if with_best := self._hand.revealed if self._hand.on else "best" in self.shown:
            sketch.line(best[0], best[1], theme.now.best, 1.6, dashed=True)
        sketch.line(theta[0], theta[1], theme.now.model, 3)
        if with_best:
            sketch.name_line(best[0], best[1], "best line", theme.now.best, 0.97)
        if (x := self.asked) is not None:
            y, view = h(theta, x), sketch.view
            guide = theme.faded(theme.now.model, 0.5)
            sketch.segments([x, view.left], [view.bottom, y], x, y, guide, smooth=False)
            sketch.dots(x, y, theme.now.card, 11, "diamond", theme.now.model, 2)
        for handle in self.handles():
            sketch.dots(handle.x, handle.y, theme.now.card, 17, edge=theme.now.model, edge_width=3)

    def _trail(self, moment: Moment[Fit]) -> list[Floats]:
        if self._hand.on:
            return list(self._hand.tries)
        if moment.ending and not moment.problem.diverged(moment.record.rows(slice(-1, None))).any():
            return []
        return list(moment.trace(slice(-TRAIL - 1, -1)).states)


def _band(sketch: Sketch, sums: Sums) -> None:
    x = np.linspace(sketch.view.left, sketch.view.right, 40)
    with np.errstate(all="ignore"):
        middle, half = h(sums.line, x), half_width(sums, x)
        outline = np.column_stack([np.r_[x, x[::-1]], np.r_[middle + half, (middle - half)[::-1]]])
    sketch.area([np.nan_to_num(outline)], theme.faded(theme.now.best, 0.12))


def _squares(sketch: Sketch, x: Floats, y: Floats, theta: Floats) -> None:
    """Each stands on its error, on the side away from the line."""
    frame = sketch.frame
    with np.errstate(all="ignore"):
        px, py, guess = (
            p.clip(-1e4, 1e4) for p in (frame.px(x), frame.py(y), frame.py(h(theta, x)))
        )
    side = np.abs(guess - py)
    left = np.where((py < guess) == (theta[1] > 0), px - side, px)
    squares = PrimitiveArray(QRectF, 4)
    squares.resize(len(x))
    squares.ndarray()[:] = np.column_stack([left, np.minimum(py, guess), side, side])
    painter = sketch.painter
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setPen(theme.faded(theme.now.model, 0.35))
    painter.setBrush(theme.faded(theme.now.model, 0.07))
    painter.drawRects(*squares.drawargs())
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
