"""A picture of the window's controls, behind which they can be changed over several turns."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap, QRegion
from PySide6.QtWidgets import QApplication, QSplitter, QWidget
from shiboken6 import delete, isValid

from gui.plots.finding import plots_in
from gui.tasks import give_turn
from gui.widgets.guard import guarded
from gui.widgets.layout import laid_out_once, lay_out_now


class Cover(QWidget):
    """It has a hole for each plot, so a run plays on."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        controls = QRegion(window.rect())
        for plot in (plot for plot in plots_in(window) if plot.window() is window):
            hole = plot.viewport().visibleRegion()
            for part in plot.children():
                if isinstance(part, QWidget) and part.isVisible() and part is not plot.viewport():
                    hole -= QRegion(part.geometry())
            controls -= hole.translated(plot.mapTo(window, QPoint()))
        self._picture = QPixmap(window.size() * window.devicePixelRatio())
        self._picture.setDevicePixelRatio(window.devicePixelRatio())
        window.render(self._picture, controls.boundingRect().topLeft(), controls)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setGeometry(window.rect())
        self.setMask(controls)
        self.show()

    def eventFilter(self, splitter: QObject, event: QEvent) -> bool:
        """A splitter has no layout that could be switched off."""
        return event.type() == QEvent.Type.LayoutRequest

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._picture)


def is_covered(window: QWidget) -> bool:
    return window.findChild(Cover, options=Qt.FindChildOption.FindDirectChildrenOnly) is not None


@contextmanager
def covered(window: QWidget) -> Iterator[None]:
    """Nothing moves meanwhile. At the end all is laid out, and shown at once."""
    if not window.isVisible():
        yield
        return
    parts = [window, *filter(QWidget.isVisible, window.findChildren(QWidget))]
    covers = [Cover(part) for part in parts if part.isWindow()]
    for part in parts:
        if isinstance(part, QSplitter):
            part.installEventFilter(covers[0])
    try:
        with laid_out_once(*parts):
            give_turn(window)
            yield
    finally:
        for cover in filter(isValid, covers):
            delete(cover)
        for part in filter(isValid, parts):
            part.updateGeometry()
        for part in filter(isValid, parts):  # From the outside in, so few are resized twice.
            QApplication.sendEvent(part, QEvent(QEvent.Type.LayoutRequest))
        lay_out_now()
