"""A pair of axes around a drawing. Every plot is one of these with its own `draw`."""

import math

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import (
    QColor,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QResizeEvent,
    QShowEvent,
    QWheelEvent,
)

from gui import theme
from gui.plots.axis import PlotAxis
from gui.plots.frame import Frame
from gui.plots.sketch import Sketch, Stills
from gui.widgets.guard import guarded
from gui.widgets.live import Live
from gui.widgets.notation import put
from model.data.points import Box

ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}


class Plot(Live, pg.GraphicsView):
    """The view is only ever set on purpose: auto-ranging is slow, and moves under the pointer."""

    def __init__(self, name: str, with_axes: bool = True) -> None:
        super().__init__()
        self.name = name
        self.view = Box(0, 1, 0, 1)
        self.frame = Frame(self.view, 0, 0, 1, 1)
        self.across, self.up = PlotAxis("bottom"), PlotAxis("left")
        self._with_axes = with_axes
        self._grid: list[QLineF] | None = None
        self._stills: Stills = {}
        for axis in (self.across, self.up):
            self.addItem(axis)
        self.setCacheMode(self.CacheModeFlag.CacheNone)
        # The scene would ask for a second paint, after the one that `arrange` has asked for.
        self.setViewportUpdateMode(self.ViewportUpdateMode.NoViewportUpdate)
        self.viewport().setAutoFillBackground(False)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.show_axes(with_axes)
        self.setAccessibleName(name)
        self.setMinimumSize(140, 90)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAcceptDrops(False)
        self._dressed: theme.Theme | None = None
        theme.events.changed.connect(self._dress)

    def draw(self, sketch: Sketch) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        self.redraw()

    def setToolTip(self, tip: str) -> None:
        put(self, "toolTip", tip)

    def redraw(self) -> None:
        """Paint what is between the axes again."""
        self.viewport().update(self.frame.rect.toAlignedRect())

    def set_view(self, view: Box) -> None:
        if view != self.view and _drawable(*view[:2]) and _drawable(*view[2:]):
            self.view = Box._make(map(float, view))
            self.arrange()

    def set_titles(self, across: str, up: str) -> None:
        if (across, up) != (self.across.title, self.up.title):
            self.across.set_title(across)
            self.up.set_title(up)
            self.arrange()

    def set_origins(self, across: str, up: str = "") -> None:
        """An axis that is given the date at its 0 shows dates."""
        if (across, up) != (self.across.origin, self.up.origin):
            self.across.origin, self.up.origin = across, up
            self.arrange()

    def name_ticks(self, words: tuple[str, ...]) -> None:
        """Write words at 0, 1, … along the bottom. With none, write numbers again."""
        names = {float(place): word[:12] for place, word in enumerate(words)}
        if names != self.across.names:
            self.across.names = names
            self.arrange()

    def show_axes(self, shown: bool) -> None:
        if (shown, shown) == (self._with_axes, self.across.isVisible()) and self.frame.width > 1:
            return
        self._with_axes = shown
        for axis in (self.across, self.up):
            # setVisible would leave no room for the ticks of an axis that was named while hidden.
            (axis.show if shown else axis.hide)()
        self.arrange()

    def arrange(self) -> None:
        """Place the axes. Call it after changing how one writes its ticks."""
        view, left, top, below, beside = self.view, 0, 0, 0, 0
        if self._with_axes:
            top, beside = theme.px(8), theme.px(20)
            self.across.make_room(view.left, view.right, self.width() - self.frame.left)
            below = self.across.fixedHeight
            self.up.make_room(view.bottom, view.top, self.height() - top - below)
            left = self.up.fixedWidth
        width, height = max(self.width() - left - beside, 1), max(self.height() - top - below, 1)
        self.frame = Frame(view, left, top, width, height)
        self._grid = None
        self.across.setGeometry(left, top + height, width, below)
        self.up.setGeometry(0, top, left, height)
        self.across.setRange(view.left, view.right)
        self.up.setRange(view.bottom, view.top)
        self.viewport().update()

    def grid(self, sketch: Sketch) -> None:
        if self._grid is None:
            left, right, bottom, top = self.view
            point, width, height = self.frame.point, self.frame.width, self.frame.height
            self._grid = [
                *(
                    QLineF(point(x, bottom), point(x, top))
                    for x in self.across.ticks(left, right, width)
                ),
                *(
                    QLineF(point(left, y), point(right, y))
                    for y in self.up.ticks(bottom, top, height)
                ),
            ]
        sketch.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        sketch.painter.setPen(theme.now.grid)
        sketch.painter.drawLines(self._grid)
        sketch.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def paint_drawing(self, painter: QPainter, stills: Stills | None = None) -> None:
        """All but the axes. An export has no `stills`."""
        painter.setClipRect(self.frame.rect, Qt.ClipOperation.IntersectClip)
        with np.errstate(all="ignore"):
            self.draw(Sketch(painter, self.frame, stills))

    @guarded
    def rehearse(self) -> None:
        """Draw where nobody sees it, so that the first paint finds its stills ready."""
        nowhere = QPixmap(1, 1)
        nowhere.setDevicePixelRatio(self.devicePixelRatio())
        with QPainter(nowhere) as painter:
            self.paint_drawing(painter, self._stills)

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        """The scene holds only the axes, so most frames do without it."""
        inside = self.frame.rect.toRect()
        if not inside.contains(event.rect()):
            super().paintEvent(event)
        if event.region().intersects(inside):
            with QPainter(self.viewport()) as painter:
                painter.fillRect(inside, QColor(theme.now.card))
                self.paint_drawing(painter, self._stills)

    def pressed(self, at: QPointF, event: QMouseEvent) -> None:
        """The pointer's position is in pixels, which `frame.data` turns into the data's units."""

    def pointed(self, at: QPointF, event: QMouseEvent) -> None:
        """The pointer moved, with or without a button down."""

    def released(self, at: QPointF, event: QMouseEvent) -> None:
        pass

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.pressed(event.position(), event)

    @guarded
    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.pressed(event.position(), event)

    @guarded
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.pointed(event.position(), event)

    @guarded
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.released(event.position(), event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if "_stills" in vars(self):
            self.arrange()
            self.refresh_if_shown()

    @guarded
    def showEvent(self, event: QShowEvent) -> None:
        self._dress()
        super().showEvent(event)

    def _dress(self) -> None:
        if not self.isVisible() or self._dressed == theme.now:
            return
        self._dressed = theme.now
        self.setBackground(theme.now.card)
        self.across.dress()
        self.up.dress()
        self.arrange()


def _drawable(low: float, high: float) -> bool:
    span = high - low
    return math.isfinite(span) and span > max(1e-13 * max(abs(low), abs(high)), 1e-290)
