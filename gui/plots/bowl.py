"""The cost as a surface that can be turned, painted back to front with no OpenGL."""

import math

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter

from gui import theme
from gui.plots.cost_map import EMPTY
from gui.plots.cost_surface import CostSurface
from gui.plots.plot import ARROWS, Plot
from gui.plots.sketch import Sketch
from gui.widgets.guard import guarded
from gui.widgets.notation import written
from model.arrays import Floats
from model.data.points import Box
from model.descent.descent import Descent

MESH = 20
TALL = 1.25


class Bowl(Plot):
    def __init__(self, cost_surface: CostSurface) -> None:
        super().__init__("3D bowl", with_axes=False)
        self._cost_surface, self._player = cost_surface, cost_surface.player
        self.turn, self.tilt = 0.6, 0.55
        self._grip: QPointF | None = None
        self._ground: Box | None = None
        self._surveyed: object = None
        self._heights = np.zeros((MESH + 1, MESH + 1))
        self._lowest, self._rise = 0.0, 1.0
        self.setToolTip("Height is cost, and descent rolls to the bottom. Drag to turn it.")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.viewport().setCursor(Qt.CursorShape.OpenHandCursor)
        self.follow(self._player.moved, cost_surface.comparison.changed)

    def refresh(self) -> None:
        aspect = self.frame.width / self.frame.height
        wide, high = 1.5 * max(aspect, 1), 1.5 * max(1 / aspect, 1)
        self.set_view(Box(-wide, wide, -high, high))
        self.redraw()

    def draw(self, sketch: Sketch) -> None:
        descent, moment = self._cost_surface.descent, self._player.moment
        if descent is None or moment is None:
            sketch.note(EMPTY)
            return
        self._survey(descent)
        sketch.still("surface", (self._surveyed, self.turn, self.tilt), self._surface)
        objective = descent.objective
        if objective.best is not None:
            sketch.dots(*self._on_surface(descent, objective.best), theme.now.best, 11, "plus")
        for thetas, colour, shape in self._cost_surface.paths(descent):
            x, y = self._on_surface(descent, thetas)
            sketch.curve(x, y, colour, 2)
            if shape:
                sketch.dots(x[-1], y[-1], colour, 8, shape)
        here = self._on_surface(descent, objective.from_user(moment.position))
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

    def _survey(self, descent: Descent) -> None:
        ground = self._ground = self._cost_surface.view(descent, 1, self._ground)
        if self._surveyed != (descent.objective, ground):
            self._surveyed = descent.objective, ground
            grid = np.meshgrid(
                np.linspace(*ground[:2], MESH + 1), np.linspace(*ground[2:], MESH + 1)
            )
            costs = self._cost_surface.cost(descent, *grid)
            self._lowest, self._rise = costs.min(), np.ptp(costs) or 1.0
            self._heights = (costs - self._lowest) / self._rise

    def _project(self, u: Floats, v: Floats, height: Floats) -> tuple[Floats, Floats, Floats]:
        """From ground coordinates between −1 and 1 to the view's x and y, and the distance."""
        x = u * math.cos(self.turn) - v * math.sin(self.turn)
        away = u * math.sin(self.turn) + v * math.cos(self.turn)
        return x, away * math.sin(self.tilt) + (height - 0.5) * TALL * math.cos(self.tilt), away

    def _on_surface(self, descent: Descent, thetas: Floats) -> tuple[Floats, Floats]:
        assert self._ground
        theta_0, theta_1 = np.atleast_2d(thetas).T
        with np.errstate(all="ignore"):
            heights = (
                self._cost_surface.cost(descent, theta_0, theta_1) - self._lowest
            ) / self._rise
            u = 2 * (theta_0 - self._ground.left) / self._ground.width - 1
            v = 2 * (theta_1 - self._ground.bottom) / self._ground.height - 1
            return self._project(u, v, heights)[:2]

    def _surface(self, sketch: Sketch) -> None:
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
        self._name_axes(sketch)

    def _name_axes(self, sketch: Sketch) -> None:
        """Write each name beside the nearer of its two edges."""
        sketch.painter.setFont(theme.font())
        sketch.painter.setPen(QColor(theme.now.muted))
        sides = np.array([1.25, -1.25])
        for name, (u, v) in (("θ₀", (0 * sides, sides)), ("θ₁", (sides, 0 * sides))):
            x, y, away = self._project(u, v, 0 * sides)
            at = self.frame.point(x[away.argmin()], y[away.argmin()])
            sketch.painter.drawText(at + QPointF(-6, 6), written(name))
        sketch.painter.drawText(QPointF(4, theme.px(16)), written("Height: J(θ)"))


def _corners(grid: Floats) -> Floats:
    """The four corners of each face, a face to a row."""
    corners = grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]
    return np.stack(corners, axis=-1).reshape(-1, 4)
