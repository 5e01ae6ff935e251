"""Contours of J over two θs, with the path that descent takes across them."""

import math
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QEvent, QPointF
from PySide6.QtGui import QMouseEvent

from gui import theme
from gui.plots.axis import SUFFIXES
from gui.plots.cost_surface import CostSurface
from gui.plots.plane import Plane
from gui.plots.relief import Relief
from gui.plots.sketch import Sketch
from gui.plots.start_plot import StartPlot
from gui.plots.step_arrow import StepArrow
from model.arrays import Floats
from model.display import lowered, number, rounded

LEVELS = 9
_EVEN = np.linspace(-1, 1, 49)
GRID = Relief(_EVEN * (0.35 + 0.65 * np.abs(_EVEN)))
MOST_DOTS = 80
EMPTY = "The cost of every possible θ appears here."
UNEQUAL = "The axes have different scales,\nso right angles look bent.", "different scales"
"""The second is for a map with no room for the first."""


class CostMap(StartPlot):
    def __init__(self, cost_surface: CostSurface) -> None:
        super().__init__("Cost map", cost_surface)
        self._numbers: dict[bool, list[tuple[str, list[QPointF]]]] = {}
        """The contours' Js, by whether they are an export's. The screen keeps its own contours."""
        self._pointer: QPointF | None = None
        self._probed: tuple[object, bytes] = None, b""
        self.setToolTip(
            "Each place is one choice of the parameters. Click or drag to start from it."
        )
        self.follow(cost_surface.paired)

    def refresh(self) -> None:
        plane = self._cost_surface.plane
        self.show_axes(plane is not None)
        if plane and not self._dragging:
            across, up, worth = self._cost_surface.words(plane)
            self.set_titles(across, up)
            if worth != self.up.worth:
                self.up.worth = worth
                self.arrange()
            # A new view can change the room that the ticks need, and so the plot's shape.
            for _ in range(2):
                aspect = self.frame.width / self.frame.height
                self.set_view(self._cost_surface.view(plane, aspect, self.view))
        self.redraw()

    def draw(self, sketch: Sketch) -> None:
        plane, moment = self._cost_surface.plane, self._player.moment
        if plane is None or moment is None:
            sketch.note(EMPTY)
            return
        sketch.still("contours", self._relief(plane), lambda still: self._contours(still, plane))
        paths = self._cost_surface.paths(plane)
        for place, (thetas, colour, shape, _) in enumerate(paths):
            x, y = thetas.T
            sketch.curve(x, y, colour, 1.2 if shape else 1.8, shape, (place + 1) / len(paths))
            if shape:
                sketch.dots(x[-1], y[-1], colour, 8, shape)
            elif colour == theme.now.model:
                sketch.dots(x[:MOST_DOTS], y[:MOST_DOTS], colour, 4)
        if (best := plane.best) is not None:
            sketch.names.keep_clear(self.frame.point(*best), 6)
        x, y = self._cost_surface.here(plane)
        if (then := self._player.upcoming()) is not None:
            next_x, next_y = plane.from_user(then)
            if self._player.playing:
                sketch.arrow(x, y, next_x, next_y, theme.now.text)
            elif arrow := StepArrow.of(self.frame, plane, x, y, next_x, next_y):
                arrow.draw(sketch)
        if best is not None:
            sketch.dots(best[0], best[1], theme.now.best, 14, "plus")
        sketch.dots(x, y, theme.now.model, 9, edge=theme.now.card)
        if best is not None:
            away = self.frame.point(*best) - self.frame.point(*paths[-1].thetas[0])
            sketch.names.write(self.frame.point(*best), "optimum", theme.now.best, away)
        if self._cost_surface.stretch(plane) != 1:
            self._note_scales(sketch)
        for thetas, colour, shape, name in paths:
            if name and len(thetas) > 1 and not sketch.names.crowded:
                x, y = thetas[-1 if shape else 0]
                sketch.name(x, y, name, colour if shape else theme.now.muted)
        for text, places in self._numbers[sketch.exporting]:
            if not sketch.names.crowded:
                any(sketch.names.centre(at, text, theme.now.muted, 0.55) for at in places)
        if self._pointer is not None and not sketch.exporting:
            self._tell_theta(sketch, plane, self._pointer)

    def start_at(self, at: QPointF) -> Floats | None:
        theta = np.clip(self.frame.data(at), self.view[::2], self.view[1::2])
        return plane.to_user(theta) if (plane := self._cost_surface.plane) else None

    def pointed(self, at: QPointF, event: QMouseEvent) -> None:
        self._pointer = at if self.frame.rect.contains(at) else None
        self.redraw()
        super().pointed(at, event)

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self.redraw()

    def _note_scales(self, sketch: Sketch) -> None:
        rect = self.frame.rect
        for text in UNEQUAL[rect.height() < theme.px(150) :]:
            for corner in (rect.bottomLeft(), rect.topLeft(), rect.bottomRight(), rect.topRight()):
                if sketch.names.write(corner, text, theme.now.muted, gap=2):
                    return

    def _tell_theta(self, sketch: Sketch, plane: Plane, at: QPointF) -> None:
        """Of a line, the numbers that the equation would have. Otherwise, those of the axes."""
        place = np.array(self.frame.data(at))
        names = [f"θ{lowered(j)}" for j in plane.indices]
        if len(plane.descent.start) == 2:
            place = plane.to_user(place)
        elif plane.descent.settings.scaling:
            names = [name.replace("θ", "θ′") for name in names]
        sketch.tag(at, ", ".join(f"{a} = {number(b)}" for a, b in zip(names, place, strict=True)))

    def _relief(self, plane: Plane) -> bytes:
        """The cost at some places, too coarsely to notice one point moving among thousands."""
        if self._probed[0] != (asked := (plane.key, self.view)):
            grid = np.meshgrid(np.linspace(*self.view[:2], 7), np.linspace(*self.view[2:], 7))
            costs = plane.cost(*grid)
            heights = np.sqrt(costs - costs.min())
            heights *= self.frame.height / (heights.max() or 1)
            before = np.frombuffer(self._probed[1])
            moved = before.size != heights.size or np.abs(heights.ravel() - before).max() > 0.5
            self._probed = asked, heights.tobytes() if moved else self._probed[1]
        return self._probed[1]

    def _contours(self, sketch: Sketch, plane: Plane) -> None:
        """The grid is slanted along the valley and finest there, so a narrow one stays smooth."""
        from contourpy import FillType, contour_generator  # Not needed for an empty window.

        view, best = self.view, plane.best
        centre = (
            (view.left + view.width / 2, view.bottom + view.height / 2) if best is None else best
        )
        mean, size = self._cost_surface.feature(plane)
        slant = mean / size / size
        reach_0 = 1.02 * max(abs(edge - centre[0]) for edge in view[:2])
        reach_1 = 1.02 * max(abs(edge - centre[1]) for edge in view[2:]) + abs(slant) * reach_0
        theta_0 = centre[0] + GRID.along * reach_0
        theta_1 = centre[1] + GRID.across * reach_1 - slant * GRID.along * reach_0
        costs = GRID.costs(plane.cost, theta_0, theta_1)
        heights = np.sqrt(costs - costs.min())
        seen = heights[(theta_1 >= view.bottom) & (theta_1 <= view.top)]
        shares = np.linspace(0, 1, LEVELS + 2)[1:-1] ** (
            1 if plane.descent.settings.scaling else 1.7
        )
        regions = contour_generator(
            theta_0, theta_1, heights, fill_type=FillType.ChunkCombinedOffset
        )
        fill = theme.faded(theme.now.point, 0.055)
        sketch.painter.fillRect(self.frame.rect, fill)
        lowest, outlines = float(costs.min()), []
        for cost in _round(lowest + (shares * seen.max(initial=0)) ** 2, lowest):
            (points,), (ends,) = regions.filled(-1, math.sqrt(cost - lowest))  # type: ignore[misc]
            if points is not None and ends is not None:
                rings = [points[a:b] for a, b in pairwise(ends)]
                sketch.area(rings, fill, theme.now.card, smooth=False)
                outlines.append((cost, points))
        self._numbers[sketch.exporting] = self._numbered(plane, outlines[1::2])

    def _numbered(
        self, plane: Plane, outlines: list[tuple[float, Floats]]
    ) -> list[tuple[str, list[QPointF]]]:
        """Each contour's J, and places for it, first on the side away from the start."""
        frame, middle = self.frame, self.frame.rect.center()
        start = frame.point(*plane.from_user(plane.descent.start)) - middle
        way = complex(-math.copysign(0.2, start.x()), -math.copysign(1, start.y()))
        largest, numbers = max((cost for cost, _ in outlines), default=0), []
        for cost, points in outlines:
            x, y = frame.px(points[:, 0]), frame.py(points[:, 1])
            turns = np.abs(np.angle((x - middle.x() + 1j * (y - middle.y())) / way))
            places = [QPointF(x[i], y[i]) for i in turns.argsort()[:48:8]]
            numbers.append((f"J = {_short(cost, largest)}", places))
        return numbers


def _round(costs: Floats, lowest: float) -> list[float]:
    """The roundest costs near these that are still well apart."""
    gaps = np.diff(costs, prepend=lowest)
    steps = 10.0 ** np.floor(np.log10(np.maximum(gaps / 3, 1e-300)))
    return [
        rounded(cost, 15) for cost in np.round(costs / steps) * steps if lowest < cost < math.inf
    ]


def _short(cost: float, largest: float) -> str:
    """As the cost plot's ticks are written, and with one suffix for all the contours."""
    for size, suffix in SUFFIXES:
        if max(size, 2e4) <= largest < 1e15:
            return number(cost / size, 8) + suffix
    return number(cost, 8)
