"""Text on screen. It is always plain, because it may hold the user's words."""

import html

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QSizePolicy, QWidget

from gui import theme
from gui.widgets.layout import styled
from gui.widgets.notation import put, written

SMALLEST = 11
"""Type is never made smaller than this many pixels."""


class _Label(QLabel):
    def setText(self, text: str) -> None:
        put(self, "text", text)


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    made = styled(_Label(textFormat=Qt.TextFormat.PlainText), role)
    made.setText(text)
    if wrap:
        made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        made.setWordWrap(True)  # After the policy, to which it adds a height for each width.
    return made


def remark(name: str) -> QLabel:
    """Small words under a result, on as many lines as they need."""
    made = label(role="small", wrap=True)
    made.setAccessibleName(name)
    return made


def as_tip(text: str) -> str:
    """A tooltip that wraps, and shows its words as they are."""
    return f"<p>{html.escape(text)}</p>" if text else ""


def explain(widget: QWidget, name: str, tip: str = "") -> None:
    """Name a control for screen readers, and give it a tooltip that wraps."""
    widget.setAccessibleName(name)
    put(widget, "accessibleDescription", tip)
    put(widget, "toolTip", as_tip(tip))


class Readout(QWidget):
    """One line that may change at every frame without the window being laid out again.

    A text that is too long gets smaller type, and is cut only when that is not enough.
    """

    def __init__(self, name: str, role: str = "", right: bool = False, room: str = "") -> None:
        """It takes the width on offer, or that of the text `room` if there is one."""
        super().__init__()
        self._given, self._text, self._room = "", "", room
        self._type = self.font()
        self._measures: dict[float, QFontMetrics] = {}
        styled(self, role)
        self._label = label(role=role)
        self._label.setParent(self)
        side = Qt.AlignmentFlag.AlignRight if right else Qt.AlignmentFlag.AlignLeft
        self._label.setAlignment(side | Qt.AlignmentFlag.AlignVCenter)
        wide = QSizePolicy.Policy.Fixed if room else QSizePolicy.Policy.Expanding
        self.setSizePolicy(wide, QSizePolicy.Policy.Fixed)
        self.setAccessibleName(name)
        theme.events.changed.connect(self._rewrite)

    def text(self) -> str:
        return self._text

    def setText(self, text: str) -> None:
        if text != self._given:
            self._given = text
            self._rewrite()

    def _rewrite(self) -> None:
        if (text := written(self._given)) != self._text:
            self._text = text
            self._fit()

    def sizeHint(self) -> QSize:
        self.ensurePolished()
        metrics = self.fontMetrics()
        return QSize(metrics.horizontalAdvance(self._room) + 4, metrics.height() + 2)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._label.resize(event.size())
        self._fit()

    def changeEvent(self, event: QEvent) -> None:
        """A new style sheet tells of a new font several times, even if it is the same font."""
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange and self.font() != self._type:
            self._type = self.font()
            self._measures.clear()
            if self._text:
                self._fit()

    def _fit(self) -> None:
        text, shown, width = self._text, self._text, self.width()
        for share in (1, 0.92, 0.84, 0.76, 0.68, 0.6):
            if self._metrics(share).horizontalAdvance(text) < width:
                break
        else:
            shown = self._metrics(share).elidedText(text, Qt.TextElideMode.ElideRight, width)
        self._write(shown, share)
        if (tip := "" if shown == text else as_tip(text)) != self._label.toolTip():
            self._label.setToolTip(tip)

    def _pixels(self, share: float) -> int:
        usual = self.font().pixelSize()
        return max(round(usual * share), min(usual, SMALLEST), 1)

    def _metrics(self, share: float) -> QFontMetrics:
        if share not in self._measures:
            font = self.font()
            font.setPixelSize(self._pixels(share))
            self._measures[share] = QFontMetrics(font)
        return self._measures[share]

    def _write(self, text: str, share: float) -> None:
        """`share` is of the usual size of type."""
        sheet = f"QLabel {{ font-size: {self._pixels(share)}px; }}" if share < 1 else ""
        if sheet != self._label.styleSheet():
            self._label.setStyleSheet(sheet)
        QLabel.setText(self._label, text)


class Facts(QWidget):
    """Names down the left and values down the right."""

    def __init__(self, tips: dict[str, str]) -> None:
        """`tips` gives each row's name and what it means."""
        super().__init__()
        self.names = [label(name, "muted") for name in tips]
        self.values = [Readout(name, right=True) for name in tips]
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(3)
        for place, (name, tip) in enumerate(tips.items()):
            explain(self.names[place], f"{name} label", tip)
            explain(self.values[place], name, tip)
            grid.addWidget(self.names[place], place, 0)
            grid.addWidget(self.values[place], place, 1)

    def fill(self, *texts: str) -> None:
        for value, text in zip(self.values, texts, strict=True):
            value.setText(text)
