"""Mathematics set with real fractions and sums, quickly enough to change at every frame."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import (
    QAction,
    QColor,
    QFont,
    QFontMetricsF,
    QGuiApplication,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QWidget

from gui import theme
from gui.widgets.guard import guarded
from gui.widgets.notation import written
from model.descent.worked_step import Section

_WORD = re.compile(r"\[([^|\]]+)\|([^\]]+)\]|Σ|[^ \[Σ]+| ")
_SUBSCRIPT = re.compile(r"(?<=\b[a-z])_([wb])\b")
_GAP = 3


class TypeStyle(NamedTuple):
    size: float
    ink: str
    """A field of the theme."""
    bold: bool = False


TITLE, RULE = TypeStyle(13, "text", True), TypeStyle(14, "text")
WORKING, REMARK = TypeStyle(12, "model_text"), TypeStyle(12, "muted")


class Piece(NamedTuple):
    x: float
    text: str
    below: str = ""
    """The denominator, if this is a fraction."""


class Row(NamedTuple):
    pieces: tuple[Piece, ...]
    height: float


class Formulas(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._sections: list[Section] = []
        self._rows: list[tuple[float, TypeStyle, Row]] = []
        self.setAccessibleName("Worked mathematics")
        copy = QAction("Copy as text", self)
        copy.triggered.connect(lambda: QGuiApplication.clipboard().setText(self.text()))
        self.addAction(copy)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)

    def display(self, sections: list[Section]) -> None:
        self._sections = sections
        self.setAccessibleDescription(self.text())
        self._rows, y = [], 0.0
        for line, style in self._lines():
            y += theme.px(9) if style is TITLE and y else 0
            for row in _set(line, style, self.width(), theme.now.scale):
                self._rows.append((y + row.height / 2, style, row))
                y += row.height
        # Shrinking at once would make whatever is below jump as the numbers change length.
        if not self.minimumHeight() - theme.px(60) < y <= self.minimumHeight():
            self.setFixedHeight(round(y) + 1)
        self.update()

    def text(self) -> str:
        lines = "\n".join(line for line, _ in self._lines()).replace("\u00a0", " ")
        return re.sub(r"\[([^|\]]+)\|([^\]]+)\]", r"(\1)/(\2)", lines)

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.display(self._sections)

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for middle, style, row in self._rows:
                painter.setPen(QColor(getattr(theme.now, style.ink)))
                for piece in row.pieces:
                    _paint(painter, piece, middle, style)

    def _lines(self) -> Iterator[tuple[str, TypeStyle]]:
        return ((written(line), style) for line, style in self._lecture_lines())

    def _lecture_lines(self) -> Iterator[tuple[str, TypeStyle]]:
        for section in self._sections:
            yield section.title, TITLE
            yield from ((rule, RULE) for rule in section.rules)
            yield from ((working, WORKING) for working in section.workings)
            if section.remark:
                yield section.remark, REMARK


@lru_cache(maxsize=32)
def _type(style: TypeStyle, word: str, scale: float) -> tuple[QFont, QFontMetricsF]:
    font = theme.font(style.size * (1.55 if word == "Σ" else 1), style.bold)
    return font, QFontMetricsF(font)


@lru_cache(maxsize=128)
def _set(line: str, style: TypeStyle, width: int, scale: float) -> list[Row]:
    """Break a line at spaces to fit `width`."""
    plain = _type(style, "", scale)[1]
    rows: list[list[Piece]] = [[]]
    x, joinable = 0.0, False
    for match in _WORD.finditer(line):
        text, below = (match[1], match[2]) if match[1] else (match[0], "")
        metrics = _type(style, "Σ", scale)[1] if text == "Σ" else plain
        wide = max(map(metrics.horizontalAdvance, (text, below))) + (2 * _GAP if below else 0)
        if x + wide > width and text != " " and rows[-1]:
            rows.append([])
            x, joinable = (0 if style is REMARK else 16 * scale), False
        ordinary = not below and text != "Σ"
        if ordinary and joinable:
            rows[-1][-1] = rows[-1][-1]._replace(text=rows[-1][-1].text + text)
        else:
            rows[-1].append(Piece(x, text, below))
        x, joinable = x + wide, ordinary
    high = plain.height()
    return [Row(tuple(row), high * (2.2 if any(p.below for p in row) else 1.2)) for row in rows]


def _paint(painter: QPainter, piece: Piece, middle: float, style: TypeStyle) -> None:
    font, metrics = _type(style, "Σ" if piece.text == "Σ" else "", theme.now.scale)
    painter.setFont(font)
    baseline = middle + metrics.capHeight() * 0.42
    if not piece.below:
        x = piece.x
        for place, text in enumerate(_SUBSCRIPT.split(piece.text)):
            if low := place % 2:
                painter.setFont(theme.font(style.size * 0.75, style.bold))
            painter.drawText(QPointF(x, baseline + low * metrics.height() * 0.15), text)
            x += QFontMetricsF(painter.font()).horizontalAdvance(text)
            painter.setFont(font)
        return
    wide = max(map(metrics.horizontalAdvance, (piece.text, piece.below))) + 2 * _GAP
    painter.drawLine(QLineF(piece.x + 1, middle, piece.x + wide - 1, middle))
    for text, drop in ((piece.text, -0.55), (piece.below, 0.6)):
        left = piece.x + (wide - metrics.horizontalAdvance(text)) / 2
        painter.drawText(QPointF(left, baseline + drop * metrics.height()), text)
