"""The row across the top of the window: the labs' tabs, and the commonest commands."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from gui.widgets.buttons import button
from gui.widgets.layout import row
from gui.widgets.menu import Menu
from gui.window import menus

if TYPE_CHECKING:
    from gui.window.main import MainWindow


class Header(QWidget):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__()
        self._window, presentation = window, window.presentation
        tip = "Open a document, or a table of your own."
        self._open = button("Open", tip, window.file_actions.choose_and_open, "folder-open", "flat")
        tip = "Save the points, the settings and the run."
        self._save = button("Save", tip, window.file_actions.save, "floppy-disk", "flat")
        self._samples = button("Samples", "Open some ready-made data.", None, "database", "flat")
        self._samples.setMenu(Menu(menus.samples(window), window, window.settle))
        tip = "Be taken through an idea, a step at a time."
        lessons = button("Lessons", tip, None, "graduation-cap", "flat")
        lessons.setMenu(Menu(menus.lessons(window), window, window.settle))
        tip = "Leave presentation mode. (Esc)"
        self._leave = button("Leave (Esc)", tip, presentation.leave, "corners-in", "flat")
        commands = self._open, self._save, self._samples, lessons, self._leave
        self.setLayout(row(window.lab_tabs.tabs, None, *commands))
        presentation.changed.connect(self._refresh)
        window.lab_tabs.changed.connect(self._refresh)

    def _refresh(self) -> None:
        presenting = self._window.presentation.on
        self._open.setVisible(not presenting)
        self._save.setVisible(not presenting)
        self._leave.setVisible(presenting)
        self._samples.setEnabled(self._window.at_own_work())
