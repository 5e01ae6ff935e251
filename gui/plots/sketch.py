"""Drawing in the data's units. Whatever lies outside the view is cut off before Qt sees it."""

import math
from collections.abc import Callable

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen, QPixmap, QPolygonF

from gui import theme
from gui.plots import marks
from gui.plots.frame import Frame
from gui.plots.names import Names
from gui.widgets.notation import written
from model.arrays import Floats
from model.data.points import Box

Colour = str | QColor
Stills = dict[str, tuple[object, QPixmap]]

MOST_INK = 6000
"""Pixels of line beyond which a stroke is drawn thin: a wide pen is far slower."""
MARGIN = 20
FAR = 1e9
BEADS_APART = 46
MOST_BEADS = 14


class Sketch:
    """Sizes are in pixels, and grow with the theme's scale. Whoever draws silences overflow."""

    def __init__(self, painter: QPainter, frame: Frame, stills: Stills | None = None) -> None:
        """Without `stills` nothing is drawn from a cache, as an export needs."""
        self.painter, self.frame, self.view = painter, frame, frame.view
        self._stills = stills
        self._ratio = painter.device().devicePixelRatioF()
        self.names = Names(painter, frame.rect)
        self.exporting = stills is None
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def still(self, name: str, key: object, draw: Callable[["Sketch"], None]) -> None:
        """Draw something that stays the same for as long as `key`, the view and the theme do."""
        if self._stills is None:
            draw(self)
            return
        frame, key = self.frame, (key, self.frame, theme.now, self._ratio)
        if name not in self._stills or self._stills[name][0] != key:
            picture = QPixmap((frame.rect.size() * self._ratio).toSize())
            picture.setDevicePixelRatio(self._ratio)
            picture.fill(Qt.GlobalColor.transparent)
            with QPainter(picture) as painter:
                painter.translate(-frame.left, -frame.top)
                draw(Sketch(painter, frame, {}))
            self._stills[name] = key, picture
        self.painter.drawPixmap(frame.rect.topLeft(), self._stills[name][1])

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
        ends[:, 0], ends[:, 1] = self._pixels(x0, y0)
        ends[:, 2], ends[:, 3] = self._pixels(x1, y1)
        self._lines(self._clipped(ends), colour, width, smooth)

    def _lines(self, ends: Floats, colour: Colour, width: float, smooth: bool = True) -> None:
        if not len(ends):
            return
        ink = float(np.abs(ends[:, 2:] - ends[:, :2]).sum()) * self._ratio
        ink /= 8 if self.exporting else 1  # A picture can take longer than a frame.
        lines = PrimitiveArray(QLineF, 4)
        lines.resize(len(ends))
        lines.ndarray()[:] = ends
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, smooth and ink < 8 * MOST_INK)
        self.painter.setPen(self._pen(colour, width if ink < MOST_INK else 0))
        self.painter.drawLines(*lines.drawargs())
        if ink >= MOST_INK and width * self._ratio > 3:
            # Hairlines side by side stand in for a wide pen on a sharp screen.
            for shift in ([1, 0, 1, 0], [-1, 1, -1, 1]):
                lines.ndarray()[:] += np.divide(shift, self._ratio)
                self.painter.drawLines(*lines.drawargs())
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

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
            ends = _dashes(ends, 7 * width * theme.now.scale)
        if len(ends):
            lines = PrimitiveArray(QLineF, 4)
            lines.resize(len(ends))
            lines.ndarray()[:] = ends
            pen = self._pen(colour, width)
            if dashed:
                pen.setCapStyle(Qt.PenCapStyle.FlatCap)
            self.painter.setPen(pen)
            self.painter.drawLines(*lines.drawargs())

    def beads(self, x: Floats, y: Floats, colour: Colour, shape: str, phase: float) -> None:
        """String a shape along a curve, so that it can be told from others without colour."""
        self._beads(self._joined(x, y), colour, shape, phase)

    def _beads(self, ends: Floats, colour: Colour, shape: str, phase: float) -> None:
        ways = ends[:, 2:] - ends[:, :2]
        lengths = np.hypot(ways[:, 0], ways[:, 1])
        reached = lengths.cumsum()
        whole = float(reached[-1]) if len(ends) else 0.0
        apart = max(theme.px(BEADS_APART), whole / MOST_BEADS)
        if len(along := np.arange(phase * apart, whole * 0.999, apart)):
            part = reached.searchsorted(along, "right")
            short = (reached[part] - along) / lengths[part]
            px, py = ends[part, 2:].T - short * ways[part].T
            self._marks(px, py, shape, theme.px(6), (QColor(colour).rgba(), 0), 0)

    def name(self, x: float, y: float, text: str, colour: str) -> None:
        """Say what the mark at (x, y) is."""
        if self.view.holds(x, y):
            self.names.write(self.frame.point(x, y), text, colour)

    def name_curve(self, x: Floats, y: Floats, text: str, colour: str, share: float = 0.9) -> None:
        """Name a curve, this share of the way through the points of it that are in view."""
        left, right, bottom, top = self.view
        seen = np.flatnonzero((x >= left) & (x <= right) & (y >= bottom) & (y <= top))
        for tried in share + (0.5 - share) * np.array([0, 0.25, 0.5, 0.8]) if len(seen) else ():
            here = seen[int(tried * (len(seen) - 1))]
            before, after = max(here - 1, seen[0]), min(here + 1, seen[-1])
            rising = (y[after] > y[before]) == (x[after] > x[before])
            clear = QPointF(-1 if rising else 1, -1)
            if self.names.write(self.frame.point(x[here], y[here]), text, colour, clear, gap=3):
                return

    def name_line(
        self, theta_0: float, theta_1: float, text: str, colour: str, share: float = 0.9
    ) -> None:
        x = np.linspace(self.view.left, self.view.right, 200)
        with np.errstate(all="ignore"):
            self.name_curve(x, theta_0 + theta_1 * x, text, colour, share)

    def line(
        self, theta_0: float, theta_1: float, colour: Colour, width: float = 1, dashed: bool = False
    ) -> None:
        """Draw y = θ₀ + θ₁x across the view."""
        left, right, bottom, top = self.view
        theta_0, theta_1 = float(theta_0), float(theta_1)
        if theta_1:
            spare = (top - bottom) / 20
            reach = sorted((y - theta_0) / theta_1 for y in (bottom - spare, top + spare))
            left, right = max(left, reach[0]), min(right, reach[1])
        if left < right and (theta_1 or bottom <= theta_0 <= top):
            ends = (self.frame.point(x, theta_0 + theta_1 * x) for x in (left, right))
            self.painter.setPen(self._pen(colour, width, dashed))
            self.painter.drawLine(*ends)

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
        px, py = self._pixels(x, y)
        left, top, right, bottom = self._bounds()
        seen = (px > left) & (px < right) & (py > top) & (py < bottom)
        inks = QColor(fill).rgba() if fill else 0, QColor(edge).rgba() if edge else 0
        self._marks(px[seen], py[seen], shape, size * theme.now.scale, inks, edge_width)

    def _marks(
        self,
        px: Floats,
        py: Floats,
        shape: str,
        size: float,
        inks: tuple[int, int],
        edge_width: float,
    ) -> None:
        if len(px) < 4 or self.exporting:
            marks.dress(self.painter, *inks, edge_width)
            for at in map(QPointF, px.tolist(), py.tolist()):
                marks.paint(self.painter, at, shape, size)
            return
        stamp = marks.stamp(shape, size, *inks, edge_width, self._ratio)
        side, shrink = stamp.width(), 1 / self._ratio
        copies = PrimitiveArray(QPainter.PixmapFragment, 10)
        copies.resize(len(px))
        places = copies.ndarray()
        places[:, 0], places[:, 1] = (np.rint(p * self._ratio) * shrink for p in (px, py))
        places[:, 2:] = 0, 0, side, side, shrink, shrink, 0, 1
        self.painter.drawPixmapFragments(*copies.drawargs(), stamp)  # type: ignore[call-arg]

    def area(self, outlines: list[Floats], fill: Colour, edge: Colour | None = None) -> None:
        """Fill closed outlines, each an array of (x, y) rows. One inside another is a hole."""
        path = QPainterPath()
        for outline in outlines:
            px, py = (np.clip(p, -1e5, 1e5) for p in self._pixels(*outline.T))
            path.addPolygon(pg.functions.arrayToQPolygonF(px, py))
            path.closeSubpath()
        self.painter.setPen(self._pen(edge, 1) if edge else Qt.PenStyle.NoPen)
        self.painter.setBrush(QColor(fill))
        self.painter.drawPath(path)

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
        tail, tip = (np.array(self._pixels(x, y)) for x, y in ((x0, y0), (x1, y1)))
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
                rgba = QColor(ink).rgba()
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
        pen = QPen(QColor(colour), width * theme.now.scale)
        pen.setCapStyle(Qt.PenCapStyle.FlatCap if dashed else Qt.PenCapStyle.SquareCap)
        if dashed:
            pen.setDashPattern([4, 3])
        return pen

    def _pixels(self, x: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
        return self.frame.px(np.asarray(x, float)), self.frame.py(np.asarray(y, float))

    def _joined(self, x: Floats, y: Floats) -> Floats:
        """The segments from each point to the next, in pixels and cut to the plot."""
        corners = np.empty((len(x), 2))
        corners[:, 0], corners[:, 1] = self._pixels(x, y)
        return self._clipped(np.concatenate([corners[:-1], corners[1:]], axis=1))

    def _bounds(self) -> tuple[float, float, float, float]:
        _, left, top, width, height = self.frame
        return left - MARGIN, top - MARGIN, left + width + MARGIN, top + height + MARGIN

    def _clipped(self, ends: Floats) -> Floats:
        """Cut segments to the plot (Liang and Barsky, 1984)."""
        left, top, right, bottom = self._bounds()
        low, high = np.array([[[left], [top]], [[right], [bottom]]])
        start, end = both = ends.T.copy().reshape(2, 2, len(ends))
        if ((both >= low) & (both <= high)).all():
            return ends
        # Measured from the nearer end, a far one costs no precision.
        swap = np.maximum(*np.abs(start)) > np.maximum(*np.abs(end))
        start, end = np.where(swap, both[::-1], both)
        way = end - start
        to_low, to_high = (low - start) / way, (high - start) / way
        enter = np.minimum(to_low, to_high).max(axis=0, initial=0)
        leave = np.maximum(to_low, to_high).min(axis=0, initial=1)
        cut = np.array([start + enter * way, start + leave * way])
        cut = np.where(swap, cut[::-1], cut).reshape(4, -1)
        kept: Floats = cut.T[(enter <= leave) & (np.abs(cut).max(axis=0) < FAR)]
        return kept


def _dashes(ends: Floats, period: float) -> Floats:
    """The parts of some segments that a dashed pen would ink, if it went along them in turn."""
    ways = ends[:, 2:] - ends[:, :2]
    lengths = np.hypot(*ways.T)
    reached = np.r_[0, lengths.cumsum()]
    starts = np.arange(0, reached[-1], period)
    cuts = np.unique(np.r_[reached, starts, (starts + period * 4 / 7).clip(max=reached[-1])])
    middles = (cuts[:-1] + cuts[1:]) / 2
    inked = np.flatnonzero((middles % period < period * 4 / 7) & (middles < reached[-1]))
    part = reached.searchsorted(middles[inked], "right") - 1
    shares = ((cuts[at] - reached[part]) / lengths[part] for at in (inked, inked + 1))
    return np.hstack([ends[part, :2] + share[:, np.newaxis] * ways[part] for share in shares])
