"""Drawing in the data's units. Whatever lies outside the view is cut off before Qt sees it."""

import math
from collections.abc import Callable

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen, QPixmap, QPolygonF

from gui import theme
from gui.plots import inks, marks, segments
from gui.plots.batch import Batch
from gui.plots.frame import Frame
from gui.plots.inks import Colour, argb
from gui.plots.names import Names
from gui.widgets.notation import written
from model.arrays import Floats
from model.data.points import Box

Stills = dict[str, tuple[object, QPixmap]]

MOST_INK = 6000
"""Pixels of line beyond which a stroke is drawn thin: a wide pen is far slower."""
BEADS_APART = 46
MOST_BEADS = 14
SMOOTH = QPainter.RenderHint.Antialiasing

_LINES, _COPIES = Batch(QLineF, 4), Batch(QPainter.PixmapFragment, 10)


class Sketch:
    """Sizes are in pixels, and grow with the theme's scale. Whoever draws silences overflow."""

    def __init__(self, painter: QPainter, frame: Frame, stills: Stills | None = None) -> None:
        """Without `stills` nothing is drawn from a cache, as an export needs."""
        self.painter, self.frame, self.view = painter, frame, frame.view
        self._stills = stills
        self._ratio = painter.device().devicePixelRatioF()
        self.names = Names(painter, frame.rect)
        self.exporting = stills is None
        painter.setRenderHint(SMOOTH)

    def still(self, name: str, key: object, draw: Callable[["Sketch"], None]) -> None:
        """Draw something that stays the same for as long as `key`, the view and the theme do."""
        if self._stills is None:
            draw(self)
            return
        frame, key = self.frame, (key, self.frame, theme.now, self._ratio)
        shown, picture = self._stills.get(name) or (None, QPixmap())
        if shown != key:
            if picture.size() != (size := (frame.rect.size() * self._ratio).toSize()):
                picture = QPixmap(size)
            self._stills[name] = None, picture
            picture.setDevicePixelRatio(self._ratio)
            picture.fill(Qt.GlobalColor.transparent)
            with QPainter(picture) as painter:
                painter.translate(-frame.left, -frame.top)
                draw(Sketch(painter, frame, {}))
            self._stills[name] = key, picture
        self.painter.drawPixmap(QPointF(frame.left, frame.top), picture)

    def segments(
        self,
        x0: ArrayLike,
        y0: ArrayLike,
        x1: ArrayLike,
        y1: ArrayLike,
        colour: Colour,
        width: float = 1,
        smooth: bool = True,
    ) -> None:
        ends = np.empty((np.broadcast(x0, y0, x1, y1).size, 4))
        ends[:, :2], ends[:, 2:] = self.frame.places(x0, y0), self.frame.places(x1, y1)
        self._lines(segments.clipped(ends, *self.frame.bounds), colour, width, smooth)

    def _lines(self, ends: Floats, colour: Colour, width: float, smooth: bool = True) -> None:
        if not len(ends):
            return
        ink = float(np.add.reduce(np.abs(ends[:, 2:] - ends[:, :2]), None)) * self._ratio
        ink /= 8 if self.exporting else 1  # A picture can take longer than a frame.
        if rough := not smooth or ink >= 8 * MOST_INK:
            self.painter.setRenderHint(SMOOTH, False)
        self.painter.setPen(self._pen(colour, width if ink < MOST_INK else 0))
        self.painter.drawLines(*_LINES.of(ends))
        if ink >= MOST_INK and width * self._ratio > 3:
            # Hairlines side by side stand in for a wide pen on a sharp screen.
            for shift in ([1, 0, 1, 0], [0, 1, 0, 1]):
                self.painter.drawLines(*_LINES.of(ends + np.divide(shift, self._ratio)))
        if rough:
            self.painter.setRenderHint(SMOOTH)

    def curve(
        self,
        x: Floats,
        y: Floats,
        colour: Colour,
        width: float = 1,
        shape: str = "",
        phase: float = 0.5,
    ) -> None:
        """Join points in order, with `beads` of any shape. A NaN leaves a gap."""
        self._lines(ends := self._joined(x, y), colour, width)
        if shape:
            self._beads(ends, colour, shape, phase)

    def stroke(
        self, x: Floats, y: Floats, colour: Colour, width: float, dashed: bool = False
    ) -> None:
        """A smooth curve that keeps its width, and its dashes, all the way. A NaN leaves a gap."""
        ends = self._joined(x, y)
        if dashed:
            ends = segments.dashes(ends, 7 * width * theme.now.scale)
        if len(ends):
            self.painter.setPen(inks.pen(argb(colour), width * theme.now.scale, flat=dashed))
            self.painter.drawLines(*_LINES.of(ends))

    def beads(self, x: Floats, y: Floats, colour: Colour, shape: str, phase: float) -> None:
        """String a shape along a curve, so that it can be told from others without colour."""
        self._beads(self._joined(x, y), colour, shape, phase)

    def _beads(self, ends: Floats, colour: Colour, shape: str, phase: float) -> None:
        places = segments.spaced(ends, theme.px(BEADS_APART), MOST_BEADS, phase)
        self._marks(places, shape, theme.px(6), argb(colour), 0, 0)

    def name(self, x: float, y: float, text: str, colour: str) -> None:
        """Say what the mark at (x, y) is."""
        if self.view.holds(x, y):
            self.names.write(self.frame.point(x, y), text, colour)

    def remark(self, text: str, colour: str, left: bool = False) -> None:
        """Write in a corner at the top, or else in whichever has room."""
        rect = self.frame.rect
        first = rect.topLeft() if left else rect.topRight()
        for at in (first, rect.bottomLeft(), rect.bottomRight(), rect.center()):
            if self.names.write(at, text, colour, rect.center() - at):
                break

    def name_curve(self, x: Floats, y: Floats, text: str, colour: str, share: float = 0.9) -> None:
        """Name a curve, this share of the way through the points of it that are in view."""
        left, right, bottom, top = self.view
        (seen,) = ((x >= left) & (x <= right) & (y >= bottom) & (y <= top)).nonzero()
        for inward in (0, 0.25, 0.5, 0.8) if len(seen) else ():
            here = seen.item(int((share + (0.5 - share) * inward) * (len(seen) - 1)))
            before, after = max(here - 1, seen.item(0)), min(here + 1, seen.item(-1))
            rising = (y[after] > y[before]) == (x[after] > x[before])
            clear = QPointF(-1 if rising else 1, -1)
            if self.names.write(self.frame.point(x[here], y[here]), text, colour, clear, gap=3):
                return

    def name_line(
        self, theta_0: float, theta_1: float, text: str, colour: str, share: float = 0.9
    ) -> None:
        x = self.frame.across
        self.name_curve(x, theta_0 + theta_1 * x, text, colour, share)

    def line(
        self, theta_0: float, theta_1: float, colour: Colour, width: float = 1, dashed: bool = False
    ) -> None:
        """Draw y = θ₀ + θ₁x across the view."""
        left, right, bottom, top = self.view
        theta_0, theta_1 = float(theta_0), float(theta_1)
        if theta_1:
            spare = (top - bottom) / 20
            first, last = (bottom - spare - theta_0) / theta_1, (top + spare - theta_0) / theta_1
            left, right = max(left, min(first, last)), min(right, max(first, last))
        if left < right and (theta_1 or bottom <= theta_0 <= top):
            px, py = self.frame.px, self.frame.py
            y0, y1 = py(theta_0 + theta_1 * left), py(theta_0 + theta_1 * right)
            self.painter.setPen(self._pen(colour, width, dashed))
            self.painter.drawLine(QLineF(px(left), y0, px(right), y1))

    def upright(self, x: float, colour: Colour, width: float = 1, dashed: bool = False) -> None:
        if self.view.left <= x <= self.view.right:
            self.painter.setPen(self._pen(colour, width, dashed))
            self.painter.drawLine(*(self.frame.point(x, y) for y in self.view[2:]))

    def dots(
        self,
        x: ArrayLike,
        y: ArrayLike,
        fill: Colour | None,
        size: float = 10,
        shape: str = "circle",
        edge: Colour | None = None,
        edge_width: float = 1,
    ) -> None:
        places, (middle, reach) = self.frame.places(x, y), self.frame.bounds
        seen = np.abs(places - middle) < reach
        if np.count_nonzero(seen) < seen.size:
            places = places[seen[:, 0] & seen[:, 1]]
        self._marks(places, shape, size * theme.now.scale, argb(fill), argb(edge), edge_width)

    def _marks(
        self, places: Floats, shape: str, size: float, fill: int, edge: int, edge_width: float
    ) -> None:
        if len(places) < 4 or self.exporting:
            marks.dress(self.painter, fill, edge, edge_width)
            for x, y in places.tolist():
                marks.paint(self.painter, QPointF(x, y), shape, size)
            return
        stamp = marks.stamp(shape, size, fill, edge, edge_width, self._ratio)
        side, shrink = stamp.width(), 1 / self._ratio
        copies = _COPIES.rows(len(places))
        copies[:, :2] = np.rint(places * self._ratio) * shrink
        copies[:, 2:] = 0, 0, side, side, shrink, shrink, 0, 1
        self.painter.drawPixmapFragments(_COPIES.first, len(places), stamp)

    def area(
        self, outlines: list[Floats], fill: Colour, edge: Colour | None = None, smooth: bool = True
    ) -> None:
        """Fill closed outlines, each an array of (x, y) rows. One inside another is a hole.

        A large area is slow to make `smooth`, and need not be if a line goes round it.
        """
        path = QPainterPath()
        for outline in outlines:
            corners = self.frame.places(*outline.T).clip(-1e5, 1e5)
            path.addPolygon(pg.functions.arrayToQPolygonF(*corners.T))
            path.closeSubpath()
        self.painter.setRenderHint(SMOOTH, smooth)
        self.painter.fillPath(path, inks.brush(argb(fill)))
        self.painter.setRenderHint(SMOOTH)
        if edge:
            self.painter.strokePath(path, self._pen(edge, 1))

    def image(self, image: QImage, box: Box, smooth: bool = True) -> None:
        """Stretch a picture over `box`, its first row at the top."""
        corners = self.frame.point(box.left, box.top), self.frame.point(box.right, box.bottom)
        self.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, smooth)
        self.painter.drawImage(QRectF(*corners), image)
        self.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)

    def arrow(
        self,
        x0: float,
        y0: float,
        x1: float,
        y1: float,
        colour: Colour,
        width: float = 1.5,
        edge: Colour | None = None,
    ) -> None:
        tail, tip = self.frame.places((x0, x1), (y0, y1))
        length = math.hypot(*(tip - tail))
        if not 3 < length < math.inf:
            return
        head = min(theme.px(5 + 3 * width), length)
        shaft = 1 - 0.8 * head / length
        neck = x0 + shaft * (x1 - x0), y0 + shaft * (y1 - y0)
        along_x, along_y = (tip - tail) / length * head
        at, back = QPointF(*tip), QPointF(along_x, along_y)
        aside = QPointF(-along_y, along_x) * 0.48
        for ink, rim in [(edge, 1.5), (colour, 0)] if edge else [(colour, 0)]:
            self.segments(x0, y0, *neck, ink, width + rim)
            if self.frame.rect.contains(at):
                rgba = argb(ink)
                marks.dress(self.painter, rgba, rgba if rim else 0, rim)
                self.painter.drawPolygon(QPolygonF([at, at - back + aside, at - back - aside]))

    def tag(self, at: QPointF, text: str) -> None:
        """Write on a small card beside the pixel `at`, and inside the plot."""
        text = written(text)
        self.painter.setFont(theme.font(12))
        rect, size = self.frame.rect, self.painter.fontMetrics().size(0, text)
        box = QRectF(0, 0, size.width() + 12, size.height() + 6)
        box.moveBottomLeft(at + QPointF(10, -10))
        box.moveRight(min(box.right(), rect.right() - 2))
        box.moveLeft(max(box.left(), rect.left() + 2))
        box.moveTop(at.y() + 12 if box.top() < rect.top() else box.top())
        marks.dress(self.painter, theme.faded(theme.now.card, 0.92).rgba(), 0, 0)
        self.painter.setPen(QColor(theme.now.border))
        self.painter.drawRoundedRect(box, 4, 4)
        self.painter.setPen(QColor(theme.now.text))
        self.painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)

    def note(self, text: str, size: float = 13, top: bool = False) -> None:
        """Write a quiet message in the middle, or at the top."""
        self.painter.setFont(theme.font(size))
        self.painter.setPen(QColor(theme.now.muted))
        height = Qt.AlignmentFlag.AlignTop if top else Qt.AlignmentFlag.AlignVCenter
        flags = height | Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap
        self.painter.drawText(self.frame.rect.adjusted(16, 0, -16, 0), flags, written(text))

    def _pen(self, colour: Colour, width: float, dashed: bool = False) -> QPen:
        return inks.pen(argb(colour), width * theme.now.scale, dashed, dashed)

    def _joined(self, x: Floats, y: Floats) -> Floats:
        """The segments from each point to the next, in pixels and cut to the plot."""
        corners = self.frame.places(x, y)
        ends = np.concatenate((corners[:-1], corners[1:]), axis=1)
        return segments.clipped(ends, *self.frame.bounds)
