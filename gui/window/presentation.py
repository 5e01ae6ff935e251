"""Presentation mode: the whole screen, large type and marks, and no side panel."""

from PySide6.QtCore import QObject, QSize, Qt, Signal
from PySide6.QtWidgets import QMainWindow

from gui.labs.lab import Lab
from gui.labs.lab_tabs import LabTabs
from gui.plots.plot import Plot
from gui.widgets.guard import soon
from gui.widgets.layout import lay_out_now
from gui.window.cover import covered
from gui.window.curtain import Curtain
from gui.window.spotlight import Spotlight

ROOM = 780, 570
"""The least width and height, at the usual type size, that suit a lab without its side panel."""
LARGEST = 2.5


def scale_for(screen: QSize, width: int = ROOM[0]) -> float:
    """`width` is what must fit across, at the usual type size."""
    fitting = min(screen.width() / width, screen.height() / ROOM[1], LARGEST)
    return max(round(fitting, 2), 1.0)


class Presentation(QObject):
    changed = Signal()
    """`on`, `scale`, the spotlight or the curtain has changed."""

    def __init__(self, window: QMainWindow, lab_tabs: LabTabs) -> None:
        super().__init__(window)
        self._window, self._lab_tabs = window, lab_tabs
        self.on = False
        self.spotlight, self.curtain = Spotlight(), Curtain()
        self._sides = True
        self._lab: Lab | None = None
        lab_tabs.changed.connect(self._follow_tabs)
        lab_tabs.opened.connect(lambda lab: lab.rearranging.connect(self._show_all))

    @property
    def scale(self) -> float:
        if not self.on:
            return 1.0
        tabs = self._lab_tabs
        with_sides = list(tabs.labs.values()) if tabs.sides else []
        if tabs.in_lesson and not self.spotlight.plot:
            with_sides.append(tabs.lab)
        width = max((lab.least_width for lab in with_sides), default=ROOM[0])
        return scale_for(self._window.screen().size(), width)

    def toggle(self) -> None:
        if self.on:
            self.leave()
            return
        window, self.on = self._window, True
        self._sides = self._lab_tabs.sides
        # Large type can need more than the screen for a moment. A window that grew for it would
        # drop out of full screen, or come back wider.
        window.setMinimumSize(1, 1)
        self._arrange(sides=False)
        window.setWindowState(window.windowState() | Qt.WindowState.WindowFullScreen)

    def leave(self) -> None:
        if self.on:
            window, self.on = self._window, False
            self._arrange(self._sides)
            window.setWindowState(window.windowState() & ~Qt.WindowState.WindowFullScreen)
            soon(window, self._restore_least_size)

    def escape(self) -> None:
        """Go back from one plot to all, and from there to the usual window."""
        if self.spotlight.plot:
            self.fill_with(None)
        else:
            self.leave()

    def toggle_sides(self) -> None:
        self._arrange(not self._lab_tabs.sides)

    def fill_with(self, plot: Plot | None) -> None:
        """Give the screen to one plot, or with None to all of them."""
        if plot:
            if not self.on:
                self.toggle()
            lab = self._lab_tabs.lab
            self.spotlight.turn_on(lab, plot, None if self._lab_tabs.in_lesson else lab.side)
        else:
            self.spotlight.turn_off()
        self.changed.emit()

    def fill_with_next(self) -> None:
        turns = [None, *self.spotlight.choices(self._lab_tabs.lab), None]
        self.fill_with(turns[turns.index(self.spotlight.plot) + 1])

    def toggle_curtain(self) -> None:
        if self.curtain.closed:
            self.curtain.open()
        else:
            self.curtain.close(self._lab_tabs.lab)
        self.changed.emit()

    def _arrange(self, sides: bool) -> None:
        """The type changes first, since that takes turns, in which no part may come or go."""
        self._lab_tabs.sides = sides
        with covered(self._window):
            self.changed.emit()
            if not self.on:
                self.spotlight.turn_off()
                self.curtain.open()
            self._window.menuBar().setVisible(not self.on)
            self._lab_tabs.show_sides()

    def _restore_least_size(self) -> None:
        """The layout decides it again, once it has shrunk to the usual type."""
        lay_out_now()
        if not self.on:
            self._window.setMinimumSize(0, 0)
            self._window.menuBar().updateGeometry()

    def _follow_tabs(self) -> None:
        if self._lab_tabs.lab is not self._lab:
            self._lab = self._lab_tabs.lab
            self._show_all()

    def _show_all(self) -> None:
        self.curtain.open()
        self.fill_with(None)
