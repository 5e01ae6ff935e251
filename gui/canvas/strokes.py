"""What a press, a drag and a release do with each tool. One stroke is one step of undo."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, QTimer

from gui import theme
from gui.canvas import picking, views
from gui.canvas.cloud import ROOMY
from gui.canvas.lens import Lens
from gui.plots.plot import Plot
from gui.plots.sketch import Sketch
from model.arrays import Floats, Ints
from model.data.change import NO_ROWS
from model.data.points import Box, Points

BRUSH = 22
"""The radius of the spray and of the eraser, in pixels."""
TWITCH = 3
"""A pointer that moves less than this many pixels has clicked, not dragged."""


class Handle(NamedTuple):
    """Something of the lab's own that can be dragged on the canvas."""

    x: float
    y: float
    drag: Callable[[float, float], None]
    drop: Callable[[], None] | None = None
    solid: bool = True
    """Otherwise a click that is not a drag goes through it, to the tool."""


class Stroke:
    def __init__(self, plot: Plot, lens: Lens, at: QPointF) -> None:
        self.plot, self.lens, self.document = plot, lens, lens.document
        self.began = self.at = at
        self.dragged = False

    def press(self) -> None:
        pass

    def drag(self, before: QPointF) -> None:
        """The pointer has gone from `before` to `at`."""

    def release(self) -> None:
        pass

    def draw(self, sketch: Sketch) -> None:
        pass

    def move_to(self, at: QPointF) -> None:
        self.dragged |= (at - self.began).manhattanLength() > TWITCH
        if self.dragged:
            before, self.at = self.at, at
            self.drag(before)

    def place(self, x: Floats, y: Floats) -> None:
        self.lens.add(Points.of(*self.plot.frame.resolved(x, y)), self)

    def point(self) -> Ints:
        return picking.nearest(self.lens.points, self.plot.frame, self.at)

    def inside(self) -> tuple[float, float]:
        """Where the pointer is, kept within the view so that nothing is dragged out of sight."""
        (x, y), view = self.plot.frame.data(self.at), self.plot.view
        return min(max(x, view.left), view.right), min(max(y, view.bottom), view.top)


class Carry(Stroke):
    """Moves `rows` with the pointer."""

    rows: Ints = NO_ROWS

    def pick_up(self, rows: Ints) -> None:
        self.rows, self._held = rows, self.lens.points[rows]

    def grab(self) -> bool:
        """Pick up the point under the pointer, with the rest of the selection if it is in it."""
        row, selection = self.point(), self.document.selection
        self.pick_up(selection if len(row) and row[0] in selection else row)
        return bool(len(row))

    def drag(self, before: QPointF) -> None:
        frame, held = self.plot.frame, self._held
        dx, dy = np.subtract(self.inside(), frame.data(self.began))
        if len(held) == 1:
            x, y = frame.resolved(held.x + dx, held.y + dy)
        else:
            # Several points keep their exact distances from each other.
            step_x, step_y = frame.resolved(dx, dy)
            x, y = held.x + step_x, held.y + step_y
        self.lens.move(self.rows, x, y, self)


class Add(Carry):
    def press(self) -> None:
        self._grabbed = self.grab()
        if not self._grabbed:
            self._add()

    def release(self) -> None:
        """In a crowd every click lands on some point, and still means a new one."""
        if self._grabbed and not self.dragged:
            if len(self.document.points) > ROOMY:
                self._add()
            else:
                self.document.select(self.rows)

    def _add(self) -> None:
        self.place(*np.array([self.inside()]).T)
        self.pick_up(np.array([len(self.document.points) - 1]))


class Select(Carry):
    def press(self) -> None:
        crowded = len(self.document.points) > ROOMY
        if self.grab() and crowded and self.rows is not self.document.selection:
            self.rows = NO_ROWS
        self.document.select(self.rows)

    def drag(self, before: QPointF) -> None:
        if len(self.rows):
            super().drag(before)

    def release(self) -> None:
        if not self.dragged:
            self.document.select(self.point())
        elif not len(self.rows):
            corners = [self.plot.frame.data(at) for at in (self.began, self.at)]
            xs, ys = map(sorted, zip(*corners, strict=True))
            self.document.select(picking.inside(self.lens.points, Box(*xs, *ys)))

    def draw(self, sketch: Sketch) -> None:
        if self.dragged and not len(self.rows):
            sketch.painter.setPen(theme.now.accent)
            sketch.painter.setBrush(theme.faded(theme.now.accent, 0.1))
            sketch.painter.drawRect(QRectF(self.began, self.at).normalized())


class Spray(Stroke):
    def press(self) -> None:
        self._chance = np.random.default_rng()
        self._timer = QTimer(interval=70)
        self._timer.timeout.connect(self._puff)
        self._timer.start()
        self._puff(3)

    def drag(self, before: QPointF) -> None:
        self._puff()

    def release(self) -> None:
        self._timer.stop()

    def _puff(self, count: int = 1) -> None:
        frame = self.plot.frame
        spread = self._chance.normal(size=(2, count)).clip(-2, 2) * theme.px(BRUSH) / 2
        x, y = (np.array(frame.data(self.at)) + spread.T * frame.pixel).T
        rows = picking.inside(Points(x, y), frame.view)
        self.place(x[rows], y[rows])


class Erase(Stroke):
    def press(self) -> None:
        self.drag(self.at)

    def drag(self, before: QPointF) -> None:
        """A quick hand jumps between events, so the whole way is rubbed."""
        frame, points, radius = self.plot.frame, self.lens.points, theme.px(BRUSH)
        swept = QRectF(before, self.at).normalized().adjusted(-radius, -radius, radius, radius)
        (left, top), (right, bottom) = frame.data(swept.topLeft()), frame.data(swept.bottomRight())
        rows = picking.inside(points, Box(left, right, bottom, top))
        x, y = frame.px(points.x[rows]) - before.x(), frame.py(points.y[rows]) - before.y()
        dx, dy = self.at.x() - before.x(), self.at.y() - before.y()
        along = ((x * dx + y * dy) / (dx * dx + dy * dy or 1)).clip(0, 1)
        self.document.remove(rows[np.hypot(x - along * dx, y - along * dy) <= radius], self)


class Remove(Stroke):
    def press(self) -> None:
        self.document.remove(self.point())


class Pan(Stroke):
    def drag(self, before: QPointF) -> None:
        frame = self.plot.frame
        dx, dy = np.subtract(frame.data(before), frame.data(self.at))
        self.plot.set_view(views.shifted(frame.view, dx, dy))


class Pull(Stroke):
    def __init__(self, handle: Handle, click: Stroke) -> None:
        """`click` is what the tool would do here."""
        super().__init__(click.plot, click.lens, click.at)
        self._handle, self._click = handle, click

    def drag(self, before: QPointF) -> None:
        self._handle.drag(*self.inside())

    def release(self) -> None:
        if self._handle.drop:
            self._handle.drop()
        if not (self.dragged or self._handle.solid):
            self._click.press()
            self._click.release()


class Tool(NamedTuple):
    name: str
    key: str
    icon: str
    tip: str
    stroke: type[Stroke]
    cursor: Qt.CursorShape = Qt.CursorShape.CrossCursor
    brush: bool = False


TOOLS = (
    Tool(
        "Add",
        "A",
        "plus-circle",
        "Click to add a point, drag to move it, right-click to remove it.",
        Add,
    ),
    Tool(
        "Select",
        "S",
        "selection",
        "Drag a box round points, then move them or press Delete.",
        Select,
    ),
    Tool("Spray", "B", "paint-brush", "Hold the button to spray many points.", Spray, brush=True),
    Tool("Erase", "E", "eraser", "Rub points out.", Erase, brush=True),
    Tool(
        "Pan", "H", "hand", "Drag the view, and scroll to zoom.", Pan, Qt.CursorShape.OpenHandCursor
    ),
)
