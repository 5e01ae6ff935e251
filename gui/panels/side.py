"""The card of the side panel, and its pages. Only the page on show follows a new theme at once."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame

from gui import theme
from gui.tasks import give_turn
from gui.widgets.guard import guarded
from gui.widgets.lazy import Lazy


class SideCard(QFrame):
    """It paints itself, since a style sheet on it would be one on all its pages."""

    def __init__(self) -> None:
        super().__init__()
        self.setContentsMargins(1, 1, 1, 1)

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.rect().adjusted(4, 4, -4, -4).contains(event.rect()):
                painter.fillRect(event.rect(), QColor(theme.now.card))
                return
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(theme.now.text if self.property("focused") else theme.now.border))
            painter.setBrush(QColor(theme.now.card))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 7.5, 7.5)


class Page(Lazy):
    @guarded
    def setVisible(self, visible: bool) -> None:
        if visible and (holder := self.parentWidget()) and holder.isVisible():
            theme.dress(self)
            if self._column.isEmpty():  # To build it is one turn's work, and to show it another's.
                self.setGeometry(holder.contentsRect())
                self.refresh()
                give_turn(holder)
        super().setVisible(visible)
