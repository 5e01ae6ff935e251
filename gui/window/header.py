"""The row across the top of the window: the labs' tabs, and the commonest commands."""

from PySide6.QtWidgets import QWidget

from gui.files.file_actions import FileActions
from gui.labs.lab_tabs import LabTabs
from gui.widgets.buttons import button, give_menu
from gui.widgets.layout import row
from gui.widgets.menu import Menu
from gui.window.lab_bar import LabBar
from gui.window.presentation import Presentation


class Header(QWidget):
    def __init__(
        self,
        lab_tabs: LabTabs,
        file_actions: FileActions,
        presentation: Presentation,
        samples: Menu,
        lessons: Menu,
    ) -> None:
        super().__init__()
        self._lab_tabs, self._presentation = lab_tabs, presentation
        tip = "Open a document, or a table of your own."
        self._open = button("Open", tip, file_actions.choose_and_open, "folder-open", "flat")
        tip = "Save the data, the settings and the run."
        self._save = button("Save", tip, file_actions.save, "floppy-disk", "flat")
        self._samples = button("Samples", "Open some ready-made data.", None, "database", "flat")
        give_menu(self._samples, samples)
        tip = "Be taken through an idea, a step at a time."
        self._learn = learn = button("Lessons", tip, None, "graduation-cap", "flat")
        give_menu(learn, lessons)
        tip = "Leave presentation mode. (Esc)"
        self._leave = button("Leave (Esc)", tip, presentation.leave, "corners-in", "flat")
        commands = self._open, self._save, self._samples, learn, self._leave
        self.lab_bar = LabBar(lab_tabs)
        self.setLayout(row(self.lab_bar, None, *commands))
        presentation.changed.connect(self._refresh)
        lab_tabs.changed.connect(self._refresh)

    def _refresh(self) -> None:
        presenting = self._presentation.on
        self._open.setVisible(not presenting)
        self._save.setVisible(not presenting)
        self._samples.setText("" if presenting else "Samples")
        self._learn.setText("" if presenting else "Lessons")
        self._leave.setVisible(presenting)
        self._samples.setEnabled(self._lab_tabs.at_own_work())
