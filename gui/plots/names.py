"""Names written beside marks, where they cover no other name."""

import math
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QFont, QFontMetrics, QFontMetricsF, QPainter, QStaticText

from gui import theme
from gui.plots import inks, marks
from gui.widgets.notation import written

SIDES = (1, -1), (1, 1), (-1, -1), (-1, 1), (0, -1), (0, 1), (1, 0), (-1, 0)
"""Where a name may go, in pixels' directions: first above and to the right."""
MOST_COVERED = 0.15
SIZE = 11


class _Text(NamedTuple):
    """A name, laid out."""

    size: QSizeF
    font: QFont
    lines: list[tuple[QPointF, QStaticText]]
    """Each with the way to its corner from the middle of the whole."""


class Names:
    def __init__(self, painter: QPainter, room: QRectF) -> None:
        self._painter, self._room = painter, room.adjusted(1, 1, -1, -1)
        self.taken: list[QRectF] = []

    @property
    def crowded(self) -> bool:
        """Whether so much is covered that names which can be spared should be."""
        covered = sum(box.width() * box.height() for box in self.taken)
        return covered > MOST_COVERED * self._room.width() * self._room.height()

    def keep_clear(self, at: QPointF, radius: float = 7) -> None:
        reach = QPointF(1, 1) * theme.px(radius)
        self.taken.append(QRectF(at - reach, at + reach))

    def keep_upright_clear(self, x: float) -> None:
        self.taken.append(QRectF(x - 1, self._room.top(), 2, self._room.height()))

    def write(
        self,
        at: QPointF,
        text: str,
        colour: str,
        toward: QPointF | None = None,
        bold: bool = False,
        gap: float = 7,
        insist: bool = False,
    ) -> bool:
        """Name the pixel `at`, on the free side that is most nearly `toward`, if it has one.

        With `insist`, the side that covers least will do.
        """
        if not self._room.adjusted(-2, -2, 2, 2).contains(at):
            return False
        laid_out = _laid_out(written(text), bold, theme.now.scale)
        box, way = QRectF(QPointF(), laid_out.size), toward or QPointF()
        reach = box.width() / 2 + theme.px(gap), box.height() / 2 + theme.px(gap)
        x, y = way.x(), way.y()
        sides = sorted(SIDES, key=lambda s: -(s[0] * x + s[1] * y) / abs(complex(*s)))
        covering = []
        for dx, dy in sides:
            box.moveCenter(at + QPointF(dx * reach[0], dy * reach[1]))
            box.moveRight(min(box.right(), self._room.right()))
            box.moveLeft(max(box.left(), self._room.left()))
            if not box.contains(at) and self._put(box, laid_out, colour, 0.82):
                return True
            if insist and not box.contains(at) and self._room.contains(box):
                covering.append(QRectF(box))
        if covering:
            least = min(covering, key=lambda box: sum(map(box.intersects, self.taken)))
            self._paint(least, laid_out, colour, 0.82)
        return bool(covering)

    def centre(self, at: QPointF, text: str, colour: str, backing: float = 0.0) -> bool:
        """Write on the pixel `at`, if there is room."""
        laid_out = _laid_out(written(text), False, theme.now.scale)
        box = QRectF(at, laid_out.size)
        box.moveCenter(at)
        return self._put(box, laid_out, colour, backing)

    def _put(self, box: QRectF, text: _Text, colour: str, backing: float) -> bool:
        if not self._room.contains(box.adjusted(1, 1, -1, -1)) or any(
            map(box.intersects, self.taken)
        ):
            return False
        self._paint(box, text, colour, backing)
        return True

    def _paint(self, box: QRectF, text: _Text, colour: str, backing: float) -> None:
        self.taken.append(QRectF(box))
        if backing:
            marks.dress(self._painter, theme.faded(theme.now.card, backing).rgba(), 0, 0)
            self._painter.drawRoundedRect(box, 3, 3)
        self._painter.setPen(inks.pen(inks.argb(colour)))
        self._painter.setFont(text.font)
        for way, line in text.lines:
            self._painter.drawStaticText(box.center() + way, line)


@lru_cache(maxsize=1024)
def _laid_out(text: str, bold: bool, scale: float) -> _Text:
    """The same names are written at every frame, until the theme's `scale` changes."""
    font = theme.font(SIZE, bold)
    metrics, lines = QFontMetricsF(font), []
    top = -metrics.size(0, text).height() / 2
    for place, words in enumerate(text.split("\n")):
        line = QStaticText(words)
        line.setTextFormat(Qt.TextFormat.PlainText)
        down = top + place * math.ceil(metrics.lineSpacing())
        lines.append((QPointF(-metrics.horizontalAdvance(words) / 2, down), line))
    return _Text(QSizeF(QFontMetrics(font).size(0, text) + QSize(6, 0)), font, lines)
