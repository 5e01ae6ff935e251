"""What the line leaves unexplained, against x. A pattern here means that a line is too simple."""

import math

import numpy as np

from gui import theme
from gui.canvas import views
from gui.canvas.cloud import mark_size
from gui.plots.plot import Plot
from gui.plots.sketch import Sketch
from gui.state.document import Document
from gui.state.player import Player
from model.arrays import blocks, sample
from model.data.points import Points
from model.labs.housing.cost import FitCost
from model.labs.housing.line import h
from model.labs.housing.problem import Fit

MOST_DRAWN = 3000


class Residuals(Plot):
    def __init__(self, document: Document, player: Player[Fit]) -> None:
        super().__init__("Residuals")
        self._document, self._player = document, player
        self._source: Points | None = None
        self._drawn = self.residuals = Points.of()
        self.follow(player.moved, document.selected)

    def refresh(self) -> None:
        moment, axes = self._player.moment, self._document.axes
        self.set_origins(axes.x.origin)
        self.set_titles(axes.x.label, "y − h(x)" + (f" ({axes.y.unit})" if axes.y.unit else ""))
        self.residuals = Points.of()
        if moment:
            cost = moment.problem.objective
            if self._source is not cost.points:
                self._source, self._drawn = cost.points, _telling(cost)
            with np.errstate(all="ignore"):
                self.residuals = Points(
                    self._drawn.x, self._drawn.y - h(moment.position, self._drawn.x)
                )
            largest = min(max(np.abs(self.residuals.y).max(), 1e-6 * cost.scale), 1e300)
            reach = 1.1 * 2.0 ** math.ceil(math.log2(largest))
            self.set_view(views.around(cost.points.box)._replace(bottom=-reach, top=reach))
        self.redraw()

    def draw(self, sketch: Sketch) -> None:
        x, y = self.residuals.x, self.residuals.y
        if not len(x):
            sketch.note("How far each point is from the line appears here.")
            return
        size = mark_size(len(x)) * 0.7
        sketch.dots(x, y, theme.faded(theme.now.point, 1 if size > 5 else 0.5), size)
        sketch.line(0, 0, theme.now.model, 2)
        sketch.name_line(0, 0, "the line", theme.now.model_text, 1)
        if len(x) == len(self._document.points) <= MOST_DRAWN:
            rows = self._document.selection
            sketch.dots(x[rows], y[rows], None, size + 5, edge=theme.now.text, edge_width=1.5)


def _telling(cost: FitCost) -> Points:
    """All the points, or a sample together with the farthest of each stretch of them."""
    points = cost.points
    if cost.m <= MOST_DRAWN:
        return points
    farthest = [
        part.start + np.abs(h(cost.sums.line, points.x[part]) - points.y[part]).argmax()
        for part in blocks(cost.m, cost.m // 100)
    ]
    return points[np.union1d(sample(cost.m, MOST_DRAWN // 2), farthest)]
