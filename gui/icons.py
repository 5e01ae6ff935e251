"""Icons, drawn from the bold weight of the Phosphor font. `Phosphor-Bold.json` lists them all."""

import json
from functools import cache
from importlib.resources import files

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFont, QFontDatabase, QIcon, QIconEngine, QPainter, QPixmap

FILLS = 0.875
"""How much of its square an icon takes."""


@cache
def icon(name: str, colour: str, greyed: str) -> QIcon:
    return QIcon(_Glyph(chr(_codes()[name]), colour, greyed))


@cache
def _codes() -> dict[str, int]:
    fonts = files("resources") / "fonts"
    QFontDatabase.addApplicationFont(str(fonts / "Phosphor-Bold.ttf"))
    return dict(json.loads((fonts / "Phosphor-Bold.json").read_bytes()))


class _Glyph(QIconEngine):
    """It is drawn afresh at each size, so it is sharp on any screen."""

    def __init__(self, letter: str, colour: str, greyed: str) -> None:
        super().__init__()
        self._letter, self._colour, self._greyed = letter, colour, greyed
        self._pictures: dict[tuple[int, int, QIcon.Mode], QPixmap] = {}

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        font = QFont("Phosphor")
        font.setPixelSize(max(round(FILLS * rect.height()), 1))
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        painter.save()
        painter.setFont(font)
        painter.setPen(self._greyed if mode == QIcon.Mode.Disabled else self._colour)
        painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, self._letter)
        painter.restore()

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        if (key := (size.width(), size.height(), mode)) not in self._pictures:
            self._pictures[key] = picture = QPixmap(size)
            picture.fill(Qt.GlobalColor.transparent)
            with QPainter(picture) as painter:
                self.paint(painter, picture.rect(), mode, state)
        return QPixmap(self._pictures[key])

    def clone(self) -> QIconEngine:
        return _Glyph(self._letter, self._colour, self._greyed)
