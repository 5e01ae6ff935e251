"""Keeping a student's homework: in their own file, and until then in a recovery copy."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from gui import dialogs
from gui.labs.lab_tabs import LabTabs
from gui.state.copy_writer import CopyWriter, Job
from gui.tasks import run_task
from gui.widgets.buttons import button
from gui.widgets.labels import Readout, explain
from gui.widgets.layout import column, row
from model.errors import Refusal
from model.files.draft import Stamp, stamp
from model.files.kinds import HOMEWORK
from model.files.recovery_files import RecoveryFiles
from model.homework import archive
from model.homework.answers import Homework, Work


class HomeworkFile(QWidget):
    """The student's name, the Save button, and whether all is saved. It is a lab's `Keeper`."""

    saved = Signal()

    def __init__(
        self, lab_tabs: LabTabs, present: Callable[[], Homework], copy: RecoveryFiles
    ) -> None:
        """`present` gives the homework as it is now."""
        super().__init__()
        self._lab_tabs, self._present, self._copy = lab_tabs, present, copy
        self.path: Path | None = None
        self.origin = ""
        """The file of answers that have come back after a crash. Save suggests it."""
        self._stamp: Stamp = None
        self._saved: Homework | None = None
        self.name = QLineEdit(maxLength=100, placeholderText="Your name")
        explain(self.name, "Your name", "It is saved with your answers, for your teacher.")
        self.name.textChanged.connect(self.note_change)
        self.name.returnPressed.connect(self.name.clearFocus)  # Space then plays again.
        tip = "Save your name, answers and work in one file, to hand in or to go on later."
        self._state = Readout("Homework file", "muted")
        save = button("Save homework", tip, self.save)
        self.setLayout(column(row(self.name, save), self._state, spacing=2))
        self.writer = CopyWriter(self)
        self._copied: Homework | None = None
        """What the recovery copy holds. Only the writer's thread sets it."""

    @property
    def outdated(self) -> bool:
        """Whether the file has been written since it was read or written here."""
        return self.path is not None and stamp(self.path) not in (None, self._stamp)

    def mark_opened(self, path: Path) -> None:
        self.path, self._stamp, self._saved = path, stamp(path), self._present()

    def note_change(self) -> None:
        self.writer.note_edit(self, self._capture)

    def save(self) -> None:
        self._need_name()
        if self.path and (not self.outdated or dialogs.may_replace_changed(self, self.path)):
            self._save_in(self.path)
        else:
            self.save_as()

    def save_as(self) -> None:
        self._need_name()
        answers = self._present().answers
        stem = re.sub(r'[\0-\x1f<>:"/\\|?*]', "", f"{answers.lesson[:40]} - {answers.student[:40]}")
        suggestion = Path(self.path or self.origin or dialogs.usual_folder() / f"{stem}{HOMEWORK}")
        kinds = {HOMEWORK: "Descent Lab homework"}
        self._save_in(dialogs.path_to_save(self, "Save Homework", suggestion, kinds, dialogs.WORK))

    def ask_to_save(self) -> None:
        if self._is_unsaved(homework := self._present()):
            self._lab_tabs.host(self._lab_tabs.guest)
            question = f"Save your answers to “{homework.answers.lesson}”?"
            if dialogs.ask(self, question, "Save", "Discard"):
                self.save()

    def end(self, keep_copy: bool) -> None:
        self.writer.close()
        if not keep_copy:
            self._copy.empty()

    def show_state(self) -> None:
        unsaved = self._is_unsaved(self._present())
        saved = f"Saved in “{self.path.name}”" if self.path else "Homework: save it to hand it in."
        self._state.setText("Your last changes are not saved yet." if unsaved else saved)

    def _is_unsaved(self, homework: Homework) -> bool:
        if self._saved is None:
            return homework.begun
        return not homework.is_like(self._saved, Work.plays_on_from)

    def _need_name(self) -> None:
        if not self.name.text().strip():
            self.name.setFocus()
            raise Refusal("Type your name at the top of the lesson, and then save.")

    def _save_in(self, path: Path) -> None:
        homework = self._present()
        run_task(self, f"Saving “{path.name}”…", lambda _: archive.save(path, homework))
        self.path, self._stamp, self._saved = path, stamp(path), homework
        self.writer.drop(self, self._remove_copy)
        self.show_state()
        self.note_change()
        self.saved.emit()

    def _capture(self) -> Job:
        self.show_state()
        homework = self._present()
        if not self._is_unsaved(homework):
            return self._remove_copy
        if self._copied and homework.is_like(self._copied):
            return lambda: None
        self.note_change()  # Look again, since a run that is playing tells of no change.
        return partial(self._write_copy, replace(homework, origin=str(self.path or self.origin)))

    def _write_copy(self, homework: Homework) -> None:
        archive.save(self._copy.ready(), homework)
        self._copied = homework

    def _remove_copy(self) -> None:
        self._copied = None
        self._copy.empty()
