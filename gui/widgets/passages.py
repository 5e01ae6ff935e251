"""Text that is never cut: it wraps to a few lines, and scrolls if those are too few."""

import re

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QFontMetrics, QWheelEvent
from PySide6.QtWidgets import QApplication, QScrollBar

from gui import theme
from gui.widgets.labels import Readout

MOST_LINES = 3
_SIGN = re.compile(r" (?=[+−] )")


class Passage(Readout):
    """As high as its text needs, so it suits text that seldom changes."""

    def __init__(self, name: str, role: str = "") -> None:
        super().__init__(name, role)
        self._bar = QScrollBar(Qt.Orientation.Vertical, self)
        self._bar.valueChanged.connect(lambda down: self._label.move(0, -down))
        self._bar.hide()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self._bar.isVisible():
            QApplication.sendEvent(self._bar, event.clone())
        else:
            event.ignore()

    def _fit(self) -> None:
        metrics = self.fontMetrics()

        def height(width: int) -> int:
            room = QRect(0, 0, width, 0)
            return metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, self._text).height()

        self._label.setWordWrap(True)
        self._label.setText(self._text)
        self.setFixedHeight(min(height(self.width()), MOST_LINES * metrics.lineSpacing()) + 2)
        scrolls = height(self.width()) > self.height()
        self._scroll(height(self._beside_bar) if scrolls else 0)

    @property
    def _beside_bar(self) -> int:
        return self.width() - self._bar.sizeHint().width()

    def _scroll(self, needed: int) -> None:
        hidden = max(needed - self.height(), 0)
        self._bar.setRange(0, hidden)
        self._bar.setPageStep(self.height())
        self._bar.setSingleStep(theme.px(6))
        self._bar.setGeometry(self._beside_bar, 0, self.width() - self._beside_bar, self.height())
        self._bar.setVisible(hidden > 0)
        self._label.resize(self._beside_bar if hidden else self.width(), self.height() + hidden)


class Headline(Passage):
    """An equation. Its height follows the number of its terms, and never their digits, so that
    nothing below it moves during a run. Longer digits make the type smaller instead."""

    lengthened = Signal()
    """`usual_width` has changed."""

    def __init__(self, name: str, role: str = "equation") -> None:
        super().__init__(name, role)
        self._share, self._usual = 1.0, 0

    @property
    def usual_width(self) -> int:
        """What this many terms take on one line, with numbers of the usual length."""
        return round(self.font().pixelSize() * (2.5 + 6 * max(len(_SIGN.split(self._text)), 2)))

    def _fit(self) -> None:
        if self._usual != self.usual_width:
            self._usual = self.usual_width
            self.lengthened.emit()
        lines = min(-(-self.usual_width * 4 // 5 // max(self.width(), 1)), MOST_LINES)
        shares = [1.0, 0.9, 0.8, 0.7, 0.6] if lines == 1 else [0.8, 0.7, 0.6]
        least = 2 * self._metrics(0.6).lineSpacing()
        self.setFixedHeight(max(lines * self._metrics(shares[0]).lineSpacing() + 2, least))
        for share in shares:
            # Type grows again only with room to spare, or it would flicker between two sizes.
            room = self.width() * (0.93 if share > self._share else 1)
            metrics = self._metrics(share)
            rows = _wrapped(self._text, metrics, room - 2)
            if (needed := len(rows) * metrics.lineSpacing()) <= self.height():
                break
        else:
            rows = _wrapped(self._text, metrics, self._beside_bar - 2)
            needed = len(rows) * metrics.lineSpacing()
        self._share = share
        self._label.setWordWrap(len(rows) > 1)
        self._write("\n".join(rows), share)
        self._scroll(needed)


def _wrapped(text: str, metrics: QFontMetrics, width: float) -> list[str]:
    """Break between terms, and inside one only if it is wider than a whole row."""
    rows: list[str] = []
    for term in _SIGN.split(text):
        for piece in [term] if metrics.horizontalAdvance(term) <= width else term.split(" "):
            if rows and metrics.horizontalAdvance(f"{rows[-1]} {piece}") <= width:
                rows[-1] += f" {piece}"
            else:
                rows.append(piece)
    return rows
