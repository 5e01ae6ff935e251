"""The shapes that points are drawn with, so that colour is never the only cue."""

import math
from functools import lru_cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPixmap, QPolygonF

from gui.plots import inks


def _star(*radii: float, corners: int, turn: float = 0.0) -> list[tuple[float, float]]:
    angles = (2 * math.pi * (n / corners + turn) for n in range(corners))
    return [
        (radii[n % len(radii)] * math.sin(angle), -radii[n % len(radii)] * math.cos(angle))
        for n, angle in enumerate(angles)
    ]


def _plus(turn: float) -> list[tuple[float, float]]:
    arm = [(-0.3, -1.2), (0.3, -1.2), (0.3, -0.3)]
    angles = [math.pi * (quarter / 2 + turn) for quarter in range(4)]
    return [
        (x * math.cos(a) - y * math.sin(a), x * math.sin(a) + y * math.cos(a))
        for a in angles
        for x, y in arm
    ]


OUTLINES = {
    "circle": [],
    "triangle": _star(1.35, corners=3),
    "square": _star(1.25, corners=4, turn=1 / 8),
    "diamond": _star(1.3, corners=4),
    "cross": _plus(1 / 4),
    "wedge": _star(1.35, corners=3, turn=1 / 2),
    "star": _star(1.45, 0.7, corners=10),
    "plus": _plus(0),
    "pentagon": _star(1.15, corners=5),
    "arrow": _star(1.35, corners=3, turn=1 / 4),
}
SHAPES = tuple(OUTLINES)
"""One for each colour of the theme's series."""


def paint(painter: QPainter, at: QPointF, shape: str, size: float) -> None:
    """Draw one mark with the painter's pen and brush."""
    if OUTLINES[shape]:
        painter.drawPolygon(_outline(shape, size).translated(at))
    else:
        painter.drawEllipse(at, size / 2, size / 2)


@lru_cache(maxsize=128)
def _outline(shape: str, size: float) -> QPolygonF:
    return QPolygonF([QPointF(x, y) * (size / 2) for x, y in OUTLINES[shape]])


def dress(painter: QPainter, fill: int, edge: int, edge_width: float) -> None:
    """Colours are given as ARGB numbers, and 0 is none."""
    painter.setBrush(inks.brush(fill))
    painter.setPen(inks.pen(edge, edge_width))


@lru_cache(maxsize=128)
def stamp(
    shape: str, size: float, fill: int, edge: int, edge_width: float, ratio: float
) -> QPixmap:
    """One mark as a picture, which is many times quicker to repeat."""
    side = 2 * math.ceil((size * 0.75 + edge_width) * ratio)
    picture = QPixmap(side, side)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        dress(painter, fill, edge, edge_width * ratio)
        paint(painter, QPointF(side / 2, side / 2), shape, size * ratio)
    return picture
