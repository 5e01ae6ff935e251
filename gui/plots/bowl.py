"""The cost as a surface that can be turned, painted back to front with no OpenGL."""

import math
import textwrap

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter

from gui import theme
from gui.plots.cost_map import EMPTY
from gui.plots.cost_surface import CostSurface, Words
from gui.plots.plane import Plane
from gui.plots.plot import ARROWS, Plot
from gui.plots.sketch import Sketch
from gui.widgets.guard import guarded
from gui.widgets.notation import written
from model.arrays import Floats
from model.data.points import Box

MESH = 20
TALL = 1.25


class Bowl(Plot):
    def __init__(self, cost_surface: CostSurface) -> None:
        super().__init__("3D bowl", with_axes=False)
        self._cost_surface, self._player = cost_surface, cost_surface.player
        self.turn, self.tilt = 0.6, 0.55  # So the usual path is seen from the side.
        self._grip: QPointF | None = None
        self._ground: Box | None = None
        self._surveyed: object = None
        self._heights = np.zeros((MESH + 1, MESH + 1))
        self._lowest, self._rise = 0.0, 1.0
        self.setToolTip("Height is cost, and descent rolls to the bottom. Drag to turn it.")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.viewport().setCursor(Qt.CursorShape.OpenHandCursor)
        self.follow(self._player.moved, cost_surface.comparison.changed, cost_surface.paired)

    def refresh(self) -> None:
        aspect = self.frame.width / self.frame.height
        wide, high = 1.65 * max(aspect, 1), 1.65 * max(1 / aspect, 1)
        self.set_view(Box(-wide, wide, -high - 0.2, high - 0.2))
        self.redraw()

    def draw(self, sketch: Sketch) -> None:
        plane, moment = self._cost_surface.plane, self._player.moment
        if plane is None or moment is None:
            sketch.note(EMPTY)
            return
        self._survey(plane)
        words = self._cost_surface.words(plane)
        key = self._surveyed, self.turn, self.tilt, words
        sketch.still("surface", key, lambda still: self._surface(still, words))
        if plane.best is not None:
            x, y = self._on_surface(plane, plane.best)
            sketch.dots(x, y, theme.now.best, 11, "plus")
            sketch.names.write(
                self.frame.point(x[0], y[0]), "optimum", theme.now.best, QPointF(0, 1)
            )
        for thetas, colour, shape, _ in self._cost_surface.paths(plane):
            x, y = self._on_surface(plane, thetas)
            sketch.curve(x, y, colour, 2, shape)
            if shape:
                sketch.dots(x[-1], y[-1], colour, 8, shape)
        here = self._on_surface(plane, self._cost_surface.here(plane))
        sketch.dots(*here, theme.now.model, 10, edge=theme.now.card)

    def pressed(self, at: QPointF, event: QMouseEvent) -> None:
        self._grip = at

    def pointed(self, at: QPointF, event: QMouseEvent) -> None:
        if self._grip is not None:
            self._rotate((at.x() - self._grip.x()) / 100, (at.y() - self._grip.y()) / 100)
            self._grip = at

    def released(self, at: QPointF, event: QMouseEvent) -> None:
        self._grip = None

    @guarded
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if arrow := ARROWS.get(Qt.Key(event.key())):
            self._rotate(arrow[0] / 8, -arrow[1] / 8)
        else:
            event.ignore()

    def _rotate(self, turn: float, tilt: float) -> None:
        self.turn, self.tilt = self.turn + turn, min(max(self.tilt + tilt, 0.05), math.pi / 2)
        self.redraw()

    def _survey(self, plane: Plane) -> None:
        ground = self._ground = self._cost_surface.view(plane, 1, self._ground)
        if self._surveyed != (plane.key, ground):
            self._surveyed = plane.key, ground
            grid = np.meshgrid(
                np.linspace(*ground[:2], MESH + 1), np.linspace(*ground[2:], MESH + 1)
            )
            costs = plane.cost(*grid)
            self._lowest, self._rise = costs.min(), np.ptp(costs) or max(costs.min(), 1.0)
            self._heights = (costs - self._lowest) / self._rise

    def _project(self, u: Floats, v: Floats, height: Floats) -> tuple[Floats, Floats, Floats]:
        """From ground coordinates between −1 and 1 to the view's x and y, and the distance."""
        x = u * math.cos(self.turn) - v * math.sin(self.turn)
        away = u * math.sin(self.turn) + v * math.cos(self.turn)
        return x, away * math.sin(self.tilt) + (height - 0.5) * TALL * math.cos(self.tilt), away

    def _on_surface(self, plane: Plane, thetas: Floats) -> tuple[Floats, Floats]:
        assert self._ground
        theta_0, theta_1 = np.atleast_2d(thetas).T
        heights = (plane.cost(theta_0, theta_1) - self._lowest) / self._rise
        u = 2 * (theta_0 - self._ground.left) / self._ground.width - 1
        v = 2 * (theta_1 - self._ground.bottom) / self._ground.height - 1
        return self._project(u, v, heights)[:2]

    def _surface(self, sketch: Sketch, words: Words) -> None:
        u, v = np.array([[-1.0, 1, 1, -1, -1], [-1, -1, 1, 1, -1]])
        sketch.curve(*self._project(u, v, np.zeros(5))[:2], theme.now.edge)
        even = np.linspace(-1, 1, MESH + 1)
        x, y, away = self._project(*np.meshgrid(even, even), self._heights)
        px, py = _corners(self.frame.px(x)), _corners(self.frame.py(y))
        corners = pg.functions.arrayToQPolygonF(px.ravel(), py.ravel())
        low, high = (np.array(QColor(c).getRgb()) for c in (theme.now.point, theme.now.card))
        share = 0.35 + 0.55 * np.sqrt(_corners(self._heights).mean(axis=1, keepdims=True))
        colours = (low + (high - low) * share).astype(int).tolist()
        painter = sketch.painter
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, self._grip is None)
        mesh = painter.pen()
        mesh.setWidth(0)
        mesh.setColor(theme.faded(theme.now.point, 0.4))
        painter.setPen(mesh)
        for face in np.argsort(-_corners(away).sum(axis=1)).tolist():
            painter.setBrush(QColor(*colours[face]))
            painter.drawConvexPolygon(corners.mid(4 * face, 4))
        self._mark_ground(sketch, words)
        self._mark_heights(sketch)

    def _pixel(self, u: float, v: float, height: float = 0) -> QPointF:
        x, y, _ = self._project(np.array(u), np.array(v), np.array(height))
        return self.frame.point(float(x), float(y))

    def _mark_ground(self, sketch: Sketch, words: Words) -> None:
        """Each axis has its ticks and its name beside the nearer of its two edges."""
        assert self._ground
        near_v, near_u = (-math.copysign(1, way(self.turn)) for way in (math.cos, math.sin))
        self.up.worth = words.worth
        for axis, title, (low, high), along_edge, out_of_edge in (
            (self.across, words.across, self._ground[:2], (1, 0), (0, near_v)),
            (self.up, words.up, self._ground[2:], (0, 1), (near_u, 0)),
        ):
            ways = np.array([along_edge, out_of_edge])
            middle = self._pixel(*(0, 1) @ ways)
            outward = self._pixel(*(0, 2) @ ways) - middle
            for value, text in axis.few_ticks(low, high, 4).items():
                along = 2 * (value - low) / (high - low) - 1
                foot, end = (self._pixel(*(along, out) @ ways) for out in (1, 1.06))
                sketch.painter.setPen(QColor(theme.now.edge))
                sketch.painter.drawLine(foot, end)
                sketch.names.centre(self._pixel(*(along, 1.28) @ ways), text, theme.now.muted)
            corner = (
                self.frame.rect.bottomRight() if outward.x() > 0 else self.frame.rect.bottomLeft()
            )
            lines = "\n".join(textwrap.wrap(written(title), 18, max_lines=3, placeholder="…"))
            sketch.names.write(corner, lines, theme.now.text, QPointF(0, -1), gap=1)

    def _mark_heights(self, sketch: Sketch) -> None:
        """A post stands at the corner that is farthest to the left."""
        u, v = min(((u, v) for u in (-1, 1) for v in (-1, 1)), key=lambda c: self._pixel(*c).x())
        sketch.painter.setPen(QColor(theme.now.edge))
        sketch.painter.drawLine(self._pixel(u, v), top := self._pixel(u, v, 1))
        sketch.names.write(top, "Cost J", theme.now.text, QPointF(0, -1))
        for cost, text in self.across.few_ticks(self._lowest, self._lowest + self._rise, 4).items():
            at = self._pixel(u, v, (cost - self._lowest) / self._rise)
            sketch.painter.setPen(QColor(theme.now.edge))
            sketch.painter.drawLine(at, at - QPointF(4, 0))
            sketch.names.write(at, text, theme.now.muted, QPointF(-1, 0), gap=4)


def _corners(grid: Floats) -> Floats:
    """The four corners of each face, a face to a row."""
    corners = grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]
    return np.stack(corners, axis=-1).reshape(-1, 4)
