"""Copies of unsaved work, written as it is edited and brought back after a crash."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject

from gui.files.file_actions import FileActions
from gui.labs.lab import Lab
from gui.labs.lab_tabs import LabTabs
from gui.state.copy_writer import CopyWriter, Job
from gui.state.document import UNTITLED
from gui.tasks import run_task
from gui.widgets.notice import Notice
from model.content import Content
from model.display import series
from model.errors import Refusal
from model.files import draft
from model.files.recovery_files import RecoveryFiles, abandoned
from model.labs import LABS


class Recovery(QObject):
    def __init__(
        self, folder: Path, lab_tabs: LabTabs, file_actions: FileActions, notice: Notice
    ) -> None:
        super().__init__(lab_tabs)
        self._folder, self._notice = folder, notice
        self._lab_tabs, self._file_actions = lab_tabs, file_actions
        self._copies: dict[Lab, RecoveryFiles] = {}
        self._offered: list[RecoveryFiles] = []
        self._restored: list[Lab] = []
        """Labs that hold recovered work, and nothing that has been done since."""
        self._news = ""
        self._writer = CopyWriter(self)
        self._writer.warned.connect(notice.say)
        self._writer.mended.connect(notice.retract)
        lab_tabs.opened.connect(lambda lab: lab.document.filed.connect(partial(self._filed, lab)))

    def restore(self, in_use: Lab | None) -> None:
        """Bring back each lab's abandoned work. In the lab that has opened a file, offer to."""
        troubles = []
        for key in LABS:
            for copy in abandoned(self._folder, key):
                try:
                    self._consider(self._lab_tabs.get(key), copy, in_use)
                except Refusal as refusal:
                    troubles.append(copy.give_up(refusal))
        if self._restored and in_use is None:
            self._lab_tabs.bring(self._restored[0])
        if troubles:
            self._notice.say(" ".join(["Some unsaved work could not be recovered.", *troubles]))

    def close(self) -> None:
        """The user has saved or let go of everything open. Work only offered waits on."""
        self._writer.close()
        while self._copies:
            self._copies.popitem()[1].empty()
        while self._offered:
            self._offered.pop().release()

    def _consider(self, lab: Lab, copy: RecoveryFiles, in_use: Lab | None) -> None:
        content, origin = run_task(lab, "Recovering your work…", lambda _: draft.load(copy.path))
        lab.document.spec.settings_for(content.table, content.settings)
        document = lab.document
        free = lab is not in_use or (document.path and str(document.path) == origin.path)
        if free and not document.modified:
            self._adopt(lab, copy, content, origin)
        else:
            self._offered.append(copy)
            text = f"Unsaved work on “{origin.name}” was recovered, and is waiting."
            self._notice.say(text, "Restore", partial(self._swap, lab, copy, content, origin))

    def _swap(self, lab: Lab, copy: RecoveryFiles, content: Content, origin: draft.Origin) -> None:
        self._file_actions.ask_to_save(lab)
        self._offered.remove(copy)
        self._adopt(lab, copy, content, origin)
        self._lab_tabs.bring(lab)

    def _adopt(self, lab: Lab, copy: RecoveryFiles, content: Content, origin: draft.Origin) -> None:
        self._file_actions.resume(lab.document, content, origin)
        self._copies[lab] = copy
        self._restored.append(lab)
        titles = series([LABS[each.document.lab].title for each in self._restored])
        self._news = f"Descent Lab did not close properly. Your unsaved work is back, in {titles}."
        self._notice.say(self._news, "Discard", self._discard)

    def _discard(self) -> None:
        for lab in self._restored.copy():
            lab.document.take(lab.document.spec.blank, UNTITLED, "discard the recovered work")

    def _filed(self, lab: Lab) -> None:
        if lab.document.modified and not lab.keeper:
            self._note_edit(lab)
            return
        copy = self._copies.pop(lab, None)
        self._writer.drop(lab, copy.empty if copy else None)
        if copy:
            if lab in self._restored:
                self._restored.remove(lab)
            if not self._restored:
                self._notice.retract(self._news)

    def _note_edit(self, lab: Lab) -> None:
        self._writer.note_edit(lab, partial(self._capture, lab))
        if lab in self._restored:  # Discard would now take new work with the old.
            self._restored.clear()
            self._notice.end_offer(self._discard)

    def _capture(self, lab: Lab) -> Job:
        if lab not in self._copies:
            self._copies[lab] = RecoveryFiles.fresh(self._folder, lab.document.lab)
        content = lab.document.content_with_runs()
        return partial(self._copies[lab].write, content, self._file_actions.origin(lab.document))
