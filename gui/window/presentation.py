"""Presentation mode: the whole screen, large type and marks, and no side panel."""

from PySide6.QtCore import QObject, QSize, Qt, Signal
from PySide6.QtWidgets import QMainWindow

from gui.labs.lab_tabs import LabTabs

ROOM = 1020, 570
"""The least width and height, at the usual type size, that suit a lab without its side panel."""
LARGEST = 2.5


def scale_for(screen: QSize) -> float:
    fitting = min(screen.width() / ROOM[0], screen.height() / ROOM[1], LARGEST)
    return max(round(fitting, 2), 1.0)


class Presentation(QObject):
    changed = Signal()
    """`on`, and so `scale`, has changed."""

    def __init__(self, window: QMainWindow, lab_tabs: LabTabs) -> None:
        super().__init__(window)
        self._window, self._lab_tabs = window, lab_tabs
        self.on = False
        self._sides = True

    @property
    def scale(self) -> float:
        return scale_for(self._window.screen().size()) if self.on else 1.0

    def toggle(self) -> None:
        if self.on:
            self.leave()
            return
        window, self.on = self._window, True
        self._sides = self._lab_tabs.sides
        window.setWindowState(window.windowState() | Qt.WindowState.WindowFullScreen)
        self._arrange(sides=False)

    def leave(self) -> None:
        if self.on:
            window, self.on = self._window, False
            self._arrange(self._sides)
            window.setWindowState(window.windowState() & ~Qt.WindowState.WindowFullScreen)

    def _arrange(self, sides: bool) -> None:
        self._window.menuBar().setVisible(not self.on)
        self._lab_tabs.show_sides(sides)
        self.changed.emit()
