"""Tables into a lab, from a file or from the clipboard."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from gui.canvas.canvas import Canvas
from gui.importing.dialog import ImportDialog
from gui.state.document import UNTITLED
from gui.tasks import run_task
from model.content import Content
from model.data.dataset import Dataset, check_count
from model.errors import Refusal
from model.files.extraction.extract import Extract
from model.files.extraction.joining import Joining
from model.files.extraction.proposal import Proposal, propose
from model.files.tables.form import GUESSED, Form
from model.files.tables.sources import parse_table, read_table
from model.files.tables.table import Table
from model.progress import Cancelled, Progress


@dataclass(frozen=True)
class TableImporter:
    canvas: Canvas
    features: int
    """How many numbers each of the present points has."""
    from_table: Callable[[Dataset, int], Content]
    ask_to_save: Callable[[], None]

    def open(self, path: Path, ask: bool = False) -> None:
        """A clean table just opens, unless `ask` is set."""
        if found := self._obtain(f"“{path.name}”", partial(read_table, path), ask, adding=ask):
            self._replace(found, path.stem, "import a table")

    def paste(self, text: str) -> None:
        if not text or text.isspace():
            raise Refusal("The clipboard holds no table. Copy two columns of numbers first.")
        ask = len(self.canvas.document.points) > 0
        if found := self._obtain(
            "the pasted table", lambda form, _: parse_table(text, form), ask, adding=True
        ):
            self._replace(found, UNTITLED, "paste a table")
            self.canvas.document.mark_unsaved()  # Unlike a file, it cannot be opened again.

    def _obtain(
        self, what: str, source: Callable[[Form, Progress], Table], ask: bool, adding: bool
    ) -> Extract | None:
        """Give the points that are to replace the lab's, or None once they have been added."""
        known = self.canvas.document.axes.classes

        def read(form: Form, progress: Progress) -> Proposal:
            table = source(form, lambda done: progress(done / 2))
            return propose(table, bool(known), False, known, lambda done: progress((1 + done) / 2))

        proposal = run_task(self.canvas, f"Reading {what}…", partial(read, GUESSED))
        if proposal.hopeless:
            raise Refusal(proposal.obstacle)
        if proposal.plain and not ask:
            return proposal.found
        dialog = ImportDialog(
            self.canvas,
            self.canvas.document,
            self.features,
            f"Import {what}",
            proposal,
            read,
            adding,
        )
        accepted = dialog.exec()
        dialog.deleteLater()
        if not accepted:
            raise Cancelled
        if joining := dialog.joining:
            self._add(joining)
            return None
        return dialog.proposal.found

    def _add(self, joining: Joining) -> None:
        document = self.canvas.document
        check_count(len(document.table) + len(joining.points))
        gesture = None if joining.axes == document.axes else object()
        document.rename("add a class", joining.axes, gesture)
        document.add(joining.points, gesture)
        box, view = joining.points.box, self.canvas.view
        if not (view.holds(box.left, box.bottom) and view.holds(box.right, box.top)):
            self.canvas.fit()

    def _replace(self, found: Extract, name: str, text: str) -> None:
        content = self.from_table(found.table, found.features)
        self.ask_to_save()
        self.canvas.document.take(content, name, text)
