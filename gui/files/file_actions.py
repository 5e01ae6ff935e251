"""New, Open and Save, and the questions that keep work from being lost."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication

from gui import dialogs
from gui.labs.lab import Lab
from gui.labs.lab_tabs import LabTabs
from gui.state.document import Document
from gui.state.naming import suggest
from gui.tasks import give_turn, run_task
from gui.widgets.guard import not_yet_over
from model.content import Content
from model.errors import Refusal
from model.files import document as documents
from model.files.atomic import sweep
from model.files.draft import Origin, stamp
from model.files.kinds import HOMEWORK, LESSON, TABLES
from model.labs import LABS

MOST_RECENT = 10


class FileActions:
    """Every method may raise `Refusal` or `Cancelled`, and then the open work is as it was."""

    def __init__(
        self, lab_tabs: LabTabs, preferences: QSettings, open_lesson: Callable[[Path], None]
    ) -> None:
        self._open_lesson = open_lesson
        self._lab_tabs, self.preferences = lab_tabs, preferences
        dialogs.keep_folders_in(preferences)

    @property
    def recent(self) -> list[Path]:
        names = self.preferences.value("recent", [], list)
        return [Path(name) for name in names] if isinstance(names, list) else []

    @property
    def folder(self) -> Path:
        """Where a file dialog begins."""
        return dialogs.usual_folder(next((path.parent for path in self.recent), None))

    def suggest(self, ending: str) -> Path:
        """A file named after the present document."""
        return suggest(self._lab_tabs.lab.document, ending, self.folder)

    def new(self) -> None:
        lab = self._lab_tabs.lab
        self.ask_to_save(lab)
        lab.document.open(lab.document.spec.blank, None)

    def open_sample(self, name: str) -> None:
        lab = self._lab_tabs.lab
        title, make = lab.document.spec.samples[name]
        content = run_task(lab, "Opening the sample…", lambda _: lab.studied(make()))
        self.ask_to_save(lab)
        lab.document.take(content, title, "open a sample")

    def choose_and_open(self) -> None:
        others = [suffix for entry in LABS.values() for suffix in entry.suffixes]
        ours = documents.SUFFIX, LESSON, HOMEWORK
        self.open(self._choose("Open", "Documents and data", *ours, *TABLES, *others))

    def choose_and_import(self) -> None:
        """Show the import dialog even for a clean table, which may then be added."""
        path, lab = self._choose("Import a Table", "Tables", *TABLES), self._table_lab()
        lab.importer().open(path, ask=True)
        self._lab_tabs.bring(lab)
        self._remember(path)

    def paste(self) -> None:
        self._table_lab().importer().paste(QApplication.clipboard().text())

    def open(self, path: Path) -> None:
        """Open a document in its own lab, and any other file in a lab that can use it."""
        path = path.absolute()
        if path.suffix.lower() in (LESSON, HOMEWORK):
            self._open_lesson(path)
        elif documents.is_document(path):
            self._open_document(path)
        else:
            lab = self._lab_for(path)
            lab.import_file(path)
            self._lab_tabs.bring(lab)
        self._remember(path)

    def save(self) -> None:
        lab = self._lab_tabs.lab
        lab.settle()
        if lab.keeper:
            lab.keeper.save()
            return
        path = lab.document.path
        outdated = path and stamp(path) not in (None, lab.document.stamps.get(path))
        if path and (not outdated or dialogs.may_replace_changed(lab, path)):
            self._write(lab, path)
        else:
            self.save_as()

    def save_as(self) -> None:
        lab, kinds = self._lab_tabs.lab, {documents.SUFFIX: "Descent Lab document"}
        lab.settle()
        if lab.keeper:
            lab.keeper.save_as()
            return
        suggestion = self.suggest(documents.SUFFIX)
        self._write(lab, dialogs.path_to_save(lab, "Save", suggestion, kinds, dialogs.WORK))

    def ask_to_save(self, lab: Lab) -> None:
        """Return once the lab's work is saved, or the user has let it go."""
        lab.settle()
        if lab.keeper:
            lab.keeper.ask_to_save()
        elif lab.document.modified:
            self._lab_tabs.bring(lab)
            question = f"Save the changes to “{lab.document.name}”?"
            if lab is self._lab_tabs.guest and not lab.document.path:
                question = "Save your work from this lesson?"
            with not_yet_over():  # Save saves the lab on show, so nothing may bring another.
                if dialogs.ask(lab, question, "Save", "Discard"):
                    self.save()
            give_turn(lab)  # The question goes, before whatever is to replace the work comes.

    def origin(self, document: Document) -> Origin:
        if path := document.path:
            return Origin(document.name, str(path), document.stamps.get(path))
        return Origin(document.name, None, None)

    def resume(self, document: Document, content: Content, origin: Origin) -> None:
        """Carry on with unsaved work, so that Save goes where it would have gone."""
        path = Path(origin.path) if origin.path else None
        document.open(content, path, origin.name)
        document.mark_unsaved()
        if path:
            document.stamps[path] = origin.stamp
            sweep(path)

    def _choose(self, title: str, kind: str, *suffixes: str) -> Path:
        patterns = " ".join(f"*{suffix}" for suffix in suffixes)
        kinds = [f"{kind} ({patterns})", "All files (*)"]
        return dialogs.paths_to_open(self._lab_tabs, title, self.folder, kinds)[0]

    def _open_document(self, path: Path) -> None:
        before = stamp(path)
        content = run_task(self._lab_tabs, f"Opening “{path.name}”…", partial(documents.load, path))
        if content.lab not in LABS:
            raise Refusal(f"“{path.name}” belongs to a lab that this Descent Lab does not have.")
        lab = self._lab_tabs.get(content.lab)
        lab.document.spec.settings_for(content.table, content.settings)  # Refuse before asking.
        run_task(lab, f"Opening “{path.name}”…", lambda _: lab.studied(content))
        self.ask_to_save(lab)
        if stamp(path) != before:  # The user has just saved over this very file.
            self._open_document(path)
            return
        self._lab_tabs.bring(lab)
        lab.document.open(content, path)
        lab.document.stamps[path] = before

    def _lab_for(self, path: Path) -> Lab:
        for key, entry in LABS.items():
            if path.suffix.lower() in entry.suffixes:
                return self._lab_tabs.get(key)
        return self._table_lab()

    def _table_lab(self) -> Lab:
        """The lab on show if it takes tables, and otherwise the first that does."""
        labs = map(self._lab_tabs.get, (self._lab_tabs.lab.document.lab, *LABS))
        return next(lab for lab in labs if lab.takes_tables)

    def _write(self, lab: Lab, path: Path) -> None:
        content = lab.document.content_with_runs()
        run_task(lab, f"Saving “{path.name}”…", partial(documents.save, path, content))
        lab.document.stamps[path] = stamp(path)
        lab.document.mark_saved(path)
        self._remember(path)

    def _remember(self, path: Path) -> None:
        dialogs.remember(path.parent)
        recent = [path, *(other for other in self.recent if other != path)]
        self.preferences.setValue("recent", list(map(str, recent[:MOST_RECENT])))
