"""Painting a card and a pile. A headline is only ever laid out as plain text."""

from collections.abc import Iterable
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen, QTextLayout, QTextOption

from gui import theme
from gui.labs.news.places import HEAD
from model.labs.news.spelling import Word, words_in

Spans = tuple[tuple[int, int], ...]
MOST_LETTERS = 300
RADIUS = 5
ALIGN = Qt.AlignmentFlag


@lru_cache(1000)
def wording(text: str) -> tuple[str, list[Word]]:
    """As much of a headline as a card could show, on one line, and its words."""
    line = " ".join(text[: MOST_LETTERS + 1].split())
    line = line[:MOST_LETTERS] + "…" * (len(text) > MOST_LETTERS)
    return line, list(words_in(line))


def spans_of(words: Iterable[Word]) -> Spans:
    return tuple((word.start, word.end) for word in words)


def paint_blank(painter: QPainter, rect: QRectF, edge: str | QColor, width: float = 1) -> None:
    painter.setPen(QPen(QColor(edge), width))
    painter.setBrush(QColor(theme.now.card))
    painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), RADIUS, RADIUS)


def paint_words(
    painter: QPainter, rect: QRectF, goal: QRectF, text: str, bold: Spans, size: float = 12
) -> None:
    """The words are laid out for the `goal`, so that they stay still as a card glides."""
    pad = theme.px(6)
    lines = max(int(goal.height() // theme.px(1.4 * size)), 1)
    layout, cut_at = _laid_out(
        text, bold, int(goal.width()) - 2 * pad, lines, theme.px(size), theme.now.text
    )
    top = rect.center().y() - layout.boundingRect().height() / 2
    painter.save()
    if rect.width() < goal.width() or rect.height() < goal.height():
        painter.setClipRect(rect, Qt.ClipOperation.IntersectClip)
    painter.setPen(QColor(theme.now.muted if bold else theme.now.text))
    layout.draw(painter, corner := QPointF(round(rect.left() + pad), round(top)))
    if cut_at is not None:
        painter.setFont(layout.font())
        painter.drawText(corner + cut_at, "…")
    painter.restore()


def paint_pile(painter: QPainter, rect: QRectF, colour: str, title: str, count: str) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.faded(colour, 0.14))
    painter.drawRoundedRect(rect, RADIUS + 2, RADIUS + 2)
    head = QRectF(rect.left(), rect.top(), rect.width(), theme.px(HEAD))
    painter.setBrush(QColor(colour))
    painter.drawEllipse(QPointF(head.left() + theme.px(12), head.center().y()), *[theme.px(4)] * 2)
    head.adjust(theme.px(21), 0, -theme.px(8), 0)
    painter.setFont(theme.font(12))
    painter.setPen(QColor(theme.now.muted))
    painter.drawText(head, ALIGN.AlignRight | ALIGN.AlignVCenter, count)
    room = int(head.width()) - painter.fontMetrics().horizontalAdvance(count) - theme.px(5)
    painter.setFont(theme.font(13, bold=True))
    painter.setPen(QColor(theme.now.text))
    title = painter.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, room)
    painter.drawText(head, ALIGN.AlignLeft | ALIGN.AlignVCenter, title)


@lru_cache(400)
def _laid_out(
    text: str, bold: Spans, width: int, lines: int, pixels: int, ink: str
) -> tuple[QTextLayout, QPointF | None]:
    """What does not fit on so many lines gives way to an ellipsis, whose place is given too."""
    font = QFont("Inter")
    font.setPixelSize(pixels)
    layout, option, top, cut_at = QTextLayout(text, font), QTextOption(), 0.0, None
    wrap = QTextOption.WrapMode
    option.setWrapMode(wrap.WrapAtWordBoundaryOrAnywhere if lines > 1 else wrap.WrapAnywhere)
    layout.setTextOption(option)
    layout.setFormats([_strong(_units(text[:a]), _units(text[a:b]), ink) for a, b in bold])
    layout.setCacheEnabled(True)
    layout.beginLayout()
    for left in reversed(range(lines)):
        if (line := layout.createLine()).isValid():
            line.setLineWidth(max(width, 1))
            line.setPosition(QPointF(0, top))
            if not left and line.textStart() + line.textLength() < _units(text):
                line.setLineWidth(max(width - pixels, 1))
                cut_at = QPointF(line.naturalTextRect().right(), top + line.ascent())
            top += line.height()
    layout.endLayout()
    return layout, cut_at


@lru_cache(400)
def _strong(start: int, length: int, ink: str) -> QTextLayout.FormatRange:
    span = QTextLayout.FormatRange()
    span.start, span.length = start, length
    span.format.setFontWeight(QFont.Weight.DemiBold)
    span.format.setForeground(QColor(ink))
    return span


def _units(text: str) -> int:
    """Qt counts in UTF-16."""
    return len(text.encode("utf-16-le", "replace")) // 2
