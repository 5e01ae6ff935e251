"""Tables into a lab, from a file or from the clipboard."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path

from gui.canvas.canvas import Canvas
from gui.importing.dialog import ImportDialog, completed
from gui.importing.fields import usable_columns
from gui.state.document import UNTITLED
from gui.tasks import run_task
from model.content import Content
from model.data.dataset import Dataset, check_count
from model.data.points import points_of
from model.data.settings import Roles
from model.errors import Refusal
from model.files.extraction.joining import Joining, with_namesakes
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
        if content := self._obtain(f"“{path.name}”", partial(read_table, path), ask, adding=ask):
            self._replace(content, path.stem, "import a table")

    def paste(self, text: str) -> None:
        if not text or text.isspace():
            raise Refusal("The clipboard holds no table. Copy two columns of numbers first.")
        ask = len(self.canvas.document.points) > 0
        if content := self._obtain(
            "the pasted table", lambda form, _: parse_table(text, form), ask, adding=True
        ):
            self._replace(content, UNTITLED, "paste a table")
            self.canvas.document.mark_unsaved()  # Unlike a file, it cannot be opened again.

    def _obtain(
        self, what: str, source: Callable[[Form, Progress], Table], ask: bool, adding: bool
    ) -> Content | None:
        """Give the document that is to replace the lab's, or None once they have been added."""
        known = self.canvas.document.axes.classes
        fitted = not known and self._roles.target is not None

        def read(form: Form, progress: Progress) -> Proposal:
            table = source(form, lambda done: progress(done / 2))
            usable_columns(table)  # Here, so that the dialog need not work it out.
            return propose(table, bool(known), fitted, known, lambda done: progress((1 + done) / 2))

        proposal = run_task(self.canvas, f"Reading {what}…", completed(partial(read, GUESSED)))
        if proposal.hopeless:
            raise Refusal(proposal.obstacle)
        if proposal.plain and not ask:
            return self._content(proposal)
        dialog = ImportDialog(
            self.canvas,
            self.canvas.document,
            self._roles,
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
            self._add(joining, dialog.proposal)
            return None
        return self._content(dialog.proposal)

    @property
    def _roles(self) -> Roles:
        """Without a second feature that the points have not been given."""
        roles: Roles = self.canvas.document.settings.roles
        return replace(roles, features=roles.features[:1]) if self.features == 1 else roles

    def _content(self, proposal: Proposal) -> Content:
        found, whole = proposal.found, proposal.whole
        assert found and whole
        content = self.from_table(whole.table, found.features)
        return replace(content, settings=content.settings | {"roles": asdict(found.shown)})

    def _add(self, joining: Joining, proposal: Proposal) -> None:
        document, rows = self.canvas.document, joining.rows
        roles = document.settings.roles
        check_count(len(document.table) + len(rows))
        assert proposal.found and proposal.whole
        if len(rows.columns) > len(roles.used):
            rows = with_namesakes(rows, roles, proposal.whole.table)
        document.append(rows, proposal.found.held)
        box, view = points_of(rows, roles).box, self.canvas.view
        if not (view.holds(box.left, box.bottom) and view.holds(box.right, box.top)):
            self.canvas.fit()

    def _replace(self, content: Content, name: str, text: str) -> None:
        self.ask_to_save()
        self.canvas.document.take(content, name, text)
