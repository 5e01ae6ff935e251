"""Contours of J(θ₀, θ₁), with the path that descent takes across them."""

from itertools import pairwise

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QMouseEvent

from gui import theme
from gui.plots.cost_surface import CostSurface
from gui.plots.plot import Plot
from gui.plots.sketch import Sketch
from model.descent.descent import Descent

LEVELS = 9
MOST_DOTS = 80
EMPTY = "The cost of every possible θ appears here."


class CostMap(Plot):
    def __init__(self, cost_surface: CostSurface) -> None:
        super().__init__("Cost map")
        self._cost_surface, self._player = cost_surface, cost_surface.player
        self._dragging = False
        self._probed: tuple[object, bytes] = None, b""
        self.setToolTip(
            "Each place is one choice of the parameters. Click or drag to start from it."
        )
        self.viewport().setCursor(Qt.CursorShape.CrossCursor)
        self.set_titles("θ₀", "θ₁")
        self.follow(self._player.moved, cost_surface.comparison.changed)

    def refresh(self) -> None:
        if (descent := self._cost_surface.descent) and not self._dragging:
            scaled = " (scaled)" if descent.settings.scaling else ""
            self.set_titles(f"θ₀{scaled}", f"θ₁{scaled}")
            # A new view can change the room that the ticks need, and so the plot's shape.
            for _ in range(2):
                aspect = self.frame.width / self.frame.height
                self.set_view(self._cost_surface.view(descent, aspect, self.view))
        self.redraw()

    def draw(self, sketch: Sketch) -> None:
        descent, moment = self._cost_surface.descent, self._player.moment
        if descent is None or moment is None:
            sketch.note(EMPTY)
            return
        objective = descent.objective
        sketch.still(
            "contours", self._relief(descent), lambda still: self._contours(still, descent)
        )
        if objective.best is not None:
            sketch.dots(objective.best[0], objective.best[1], theme.now.best, 14, "plus")
        for thetas, colour, shape in self._cost_surface.paths(descent):
            x, y = thetas.T
            sketch.curve(x, y, colour, 1.8)
            if shape:
                sketch.dots(x[-1], y[-1], colour, 8, shape)
            elif colour == theme.now.model:
                sketch.dots(x[:MOST_DOTS], y[:MOST_DOTS], colour, 4)
        x, y = objective.from_user(moment.position)
        if (
            not moment.rewound
            and not moment.ending
            and (then := self._player.upcoming()) is not None
        ):
            next_x, next_y = objective.from_user(then)
            sketch.arrow(x, y, next_x, next_y, theme.now.text)
        sketch.dots(x, y, theme.now.model, 9, edge=theme.now.card)

    def pressed(self, at: QPointF, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.frame.rect.contains(at):
            self._dragging = True
            self._player.hold(True)
            self.pointed(at, event)

    def pointed(self, at: QPointF, event: QMouseEvent) -> None:
        if self._dragging and (descent := self._cost_surface.descent):
            theta = np.clip(self.frame.data(at), self.view[::2], self.view[1::2])
            self._player.start_from(descent.objective.to_user(theta))

    def released(self, at: QPointF, event: QMouseEvent) -> None:
        self._dragging = False
        self._player.hold(False)
        self.refresh()

    def _relief(self, descent: Descent) -> bytes:
        """The cost at some places, too coarsely to notice one point moving among thousands."""
        if self._probed[0] != (asked := (descent.objective, self.view)):
            grid = np.meshgrid(np.linspace(*self.view[:2], 7), np.linspace(*self.view[2:], 7))
            costs = self._cost_surface.cost(descent, *grid)
            heights = np.sqrt(costs - costs.min())
            heights *= self.frame.height / (heights.max() or 1)
            before = np.frombuffer(self._probed[1])
            moved = before.size != heights.size or np.abs(heights.ravel() - before).max() > 0.5
            self._probed = asked, heights.tobytes() if moved else self._probed[1]
        return self._probed[1]

    def _contours(self, sketch: Sketch, descent: Descent) -> None:
        """The grid is slanted along the valley and finest there, so a narrow one stays smooth."""
        from contourpy import FillType, contour_generator  # Not needed for an empty window.

        view, best = self.view, descent.objective.best
        centre = (
            (view.left + view.width / 2, view.bottom + view.height / 2) if best is None else best
        )
        mean, size = self._cost_surface.feature(descent)
        slant = mean / size / size
        reach_0 = 1.02 * max(abs(edge - centre[0]) for edge in view[:2])
        reach_1 = 1.02 * max(abs(edge - centre[1]) for edge in view[2:]) + abs(slant) * reach_0
        even = np.linspace(-1, 1, 51)
        along, across = np.meshgrid(*[even * (0.35 + 0.65 * np.abs(even))] * 2)
        theta_0 = centre[0] + along * reach_0
        theta_1 = centre[1] + across * reach_1 - slant * along * reach_0
        costs = self._cost_surface.cost(descent, theta_0, theta_1)
        heights = np.sqrt(costs - costs.min())
        seen = heights[(theta_1 >= view.bottom) & (theta_1 <= view.top)]
        shares = np.linspace(0, 1, LEVELS + 2)[1:-1] ** (1 if descent.settings.scaling else 1.7)
        regions = contour_generator(
            theta_0, theta_1, heights, fill_type=FillType.ChunkCombinedOffset
        )
        fill = theme.faded(theme.now.point, 0.055)
        sketch.painter.fillRect(self.frame.rect, fill)
        for level in shares * seen.max(initial=0):
            (points,), (ends,) = regions.filled(-1, level)  # type: ignore[misc]
            if points is not None and ends is not None:
                sketch.area([points[a:b] for a, b in pairwise(ends)], fill, theme.now.card)
