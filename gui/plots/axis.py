"""An axis with round ticks, written as people write numbers."""

import html
import math
from itertools import count, pairwise

import pyqtgraph as pg
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QFontMetrics, QFontMetricsF, QPainter
from PySide6.QtWidgets import QStyleOptionGraphicsItem, QWidget

from gui import theme
from gui.plots.date_ticks import date_ticks
from gui.plots.frame import round_step
from gui.widgets.guard import guarded
from gui.widgets.notation import written
from model.data.dates import in_calendar
from model.display import fixed, number, raised

SUFFIXES = ((1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k"))
TICK = 3
OVERHANG = 20
"""Pixels by which a tick's text may pass the axis's end."""


class PlotAxis(pg.AxisItem):
    def __init__(self, side: str) -> None:
        super().__init__(side, maxTickLength=TICK)
        self.logarithmic = False
        """Whether a position is the power of ten of its value."""
        self.whole = False
        """Whether only whole numbers make sense."""
        self.least = -math.inf
        """Below this there are no ticks."""
        self.names: dict[float, str] = {}
        """Ticks to show in place of numbers."""
        self.origin = ""
        """If positions are dates, the one at 0."""
        self.title = ""
        self.verbatim = False
        """Whether its title is kept from the choice of notation."""
        self.worth = 1.0
        """What one unit of position is in the units that the ticks are written in."""
        self.cut = False
        """Whether there is too little room for all of its title."""
        self._length = math.inf
        self._written: object = None
        self.enableAutoSIPrefix(False)
        self.setStyle(autoExpandTextSpace=False, hideOverlappingLabels=OVERHANG)

    def set_title(self, title: str) -> None:
        if title != self.title:
            self.title = title
            self._write_title()

    def dress(self) -> None:
        self.setPen(theme.now.border)
        self.setTextPen(theme.now.muted)
        self._written = None
        self._write_title()

    def ticks(self, low: float, high: float, pixels: float) -> dict[float, str]:
        """Where the ticks between `low` and `high` go, and what they say."""
        if self.names:
            seen = [(at, name) for at, name in self.names.items() if low <= at <= high]
            letter = 0 if self.orientation == "left" else theme.px(7) / max(pixels, 1)
            thinned = (seen[::every] for every in count(1))
            return dict(next(some for some in thinned if _apart(some, letter * (high - low))))
        if self.origin and in_calendar([low, high], self.origin):
            room = 44 if self.orientation == "left" else 125 if high - low < 8 else 90
            return date_ticks(low, high, pixels / theme.px(room), self.origin)
        apart = theme.px(44 if self.orientation == "left" else 72)
        if self.orientation != "left":
            usual = self._numbered(low, high, pixels / apart).values()
            longest = max(map(len, usual), default=0)
            # In a narrow plot, short ticks stand closer, or one alone might be left.
            crowded = pixels < 4 * apart or len(usual) < 2
            apart = max(apart // 2 if crowded else apart, theme.px(9 * longest + 8 * crowded))
        return self._numbered(low, high, pixels / apart)

    def make_room(self, low: float, high: float, pixels: float) -> None:
        """Be as thick as the title and the ticks need."""
        if pixels != self._length:
            self._length = pixels
            self._write_title()
        metrics = QFontMetrics(theme.font(12))
        title = theme.px(21) if self.title else 0
        if self.orientation == "left":
            texts = ["0000", *self.ticks(low, high, pixels).values()]
            width = max(metrics.size(0, text).width() for text in texts) + title + 9
            if self.fixedWidth != width:
                self.setWidth(width)
        elif self.fixedHeight != (height := metrics.height() + title + 6):
            self.setHeight(height)

    @guarded
    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        """A drag can change the ticks at every frame, and pyqtgraph takes long to draw them."""
        (low, high), (wide, tall) = self.range, self.size().toTuple()
        upright, align = self.orientation == "left", Qt.AlignmentFlag
        ends = (wide - 1, -1, wide - 1, tall + 1) if upright else (-1, 1, wide + 1, 1)
        lines = [QLineF(*ends)]
        painter.setFont(theme.font(12))
        painter.setPen(self.textPen())
        metrics, room = QFontMetricsF(painter.font()), self.boundingRect()
        for value, text in self.ticks(low, high, tall if upright else wide).items():
            share, (width, height) = (value - low) / (high - low), metrics.size(0, text).toTuple()
            if upright:
                y, flags = tall - share * tall, align.AlignRight | align.AlignVCenter
                lines.append(QLineF(wide, y, wide - TICK, y))
                box = QRectF(wide - TICK - 5 - width, y - 0.4 * height, width, 0.8 * height)
            else:
                x, flags = share * wide, align.AlignHCenter | align.AlignTop
                lines.append(QLineF(x, 0, x, TICK))
                box = QRectF(x - width / 2, TICK + 2, width, 0.8 * height)
            if room.contains(box):
                painter.drawText(box, flags | Qt.TextFlag.TextDontClip, text)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(self.pen())
        painter.drawLines(lines)

    def few_ticks(self, low: float, high: float, most: int) -> dict[float, str]:
        return self._numbered(low, high, most)

    def _numbered(self, low: float, high: float, most: float) -> dict[float, str]:
        low, high = low * self.worth, high * self.worth
        step = round_step((high - low) / max(most, 2))
        if self.whole or self.logarithmic:
            step = max(step, 1)
        places = [n * step for n in range(math.ceil(low / step), math.floor(high / step) + 1)]
        places = [at for at in places if at >= self.least]
        if self.logarithmic:
            return {at: _power_of_ten(round(at)) for at in places}
        return {at / self.worth: tick_text(at, step, max(abs(low), abs(high))) for at in places}

    def _write_title(self) -> None:
        """A long title gets smaller type, and is cut only when that is not enough."""
        title = self.title if self.verbatim else written(self.title)
        room = int(min(self._length - 4, 10_000))
        for size in (13, 12, 11, 10):
            metrics = QFontMetrics(font := theme.font(size))
            if metrics.horizontalAdvance(title) <= room:
                break
        short = metrics.elidedText(title, Qt.TextElideMode.ElideRight, room)
        self.cut = short != title
        if self._written != (written_as := (short, font, theme.now.muted)):
            self._written = written_as
            self.label.setFont(font)
            self.setLabel(html.escape(short), color=theme.now.muted)
            self.label.setHtml(self.labelString())
            self.resizeEvent()

    def _updateLabel(self) -> None:
        """pyqtgraph would set the title's text again at every change of pen, ten times at first."""

    def resizeEvent(self, event: object = None) -> None:
        """Centre the title, and keep the tails of its letters inside the plot."""
        super().resizeEvent(event)
        if self.orientation == "bottom" and self.label:
            self.label.moveBy(0, -2)


def tick_text(value: float, step: float, largest: float) -> str:
    """Write 1,500 or 600k or 2 × 10⁻⁷, with the digits that tell it from the next tick."""
    if abs(value) < step / 2:
        return "0"
    power = math.floor(math.log10(step) + 1e-9)
    if not 1e-4 <= largest < 1e15:
        return number(value, math.floor(math.log10(abs(value)) + 1e-9) - power + 1)
    for size, suffix in SUFFIXES:
        if largest >= max(size, 2e4) and step >= size / 20:
            return fixed(value / size, 2) + suffix
    return fixed(value, -power)


def _apart(ticks: list[tuple[float, str]], letter: float) -> bool:
    """Whether there is a space between each two, if a letter is so wide."""
    return all(
        abs(there - here) >= letter * (1 + len(one + other) / 2)
        for (here, one), (there, other) in pairwise(ticks)
    )


def _power_of_ten(power: int) -> str:
    if -3 <= power < 15:
        return tick_text(10.0**power, 10.0**power, 10.0**power)
    return f"10{raised(power)}"
