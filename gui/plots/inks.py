"""Pens and brushes. A frame asks for the same few again and again, so each is made once."""

from functools import cache, lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QBrush, QColor, QPen

Colour = str | QColor


def argb(colour: Colour | None) -> int:
    """A colour as a number, which is 0 for none."""
    if isinstance(colour, str):
        return _named(colour)
    return 0 if colour is None else colour.rgba()


@cache
def _named(colour: str) -> int:
    return QColor(colour).rgba() if colour else 0


@lru_cache(maxsize=256)
def pen(ink: int, width: float = 1, flat: bool = False, dashed: bool = False) -> QPen:
    """A `flat` line stops short at its ends."""
    if not ink:
        return QPen(Qt.PenStyle.NoPen)
    made = QPen(QColor.fromRgba(ink), width)
    if flat:
        made.setCapStyle(Qt.PenCapStyle.FlatCap)
    if dashed:
        made.setDashPattern([4, 3])
    return made


@lru_cache(maxsize=256)
def brush(ink: int) -> QBrush:
    return QBrush(QColor.fromRgba(ink)) if ink else QBrush()
