"""Tables into a lab, from a file or from the clipboard."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from gui.importing.dialog import ImportDialog
from gui.labs.point_lab import PointLab
from gui.state.document import UNTITLED
from gui.tasks import run_task
from model.data.dataset import check_count
from model.errors import Refusal
from model.files.extraction.extract import Extract
from model.files.extraction.joining import Joining
from model.files.extraction.proposal import Proposal, propose
from model.files.tables.form import GUESSED, Form
from model.files.tables.sources import parse_table, read_table
from model.files.tables.table import Table
from model.progress import Cancelled, Progress


def import_table(lab: PointLab, path: Path, ask: bool = False) -> None:
    """A clean table just opens, unless `ask` is set."""
    if found := _obtain(lab, f"“{path.name}”", partial(read_table, path), ask, adding=ask):
        _replace(lab, found, path.stem, "import a table")


def paste_table(lab: PointLab, text: str) -> None:
    if not text or text.isspace():
        raise Refusal("The clipboard holds no table. Copy two columns of numbers first.")
    ask = len(lab.document.points) > 0
    if found := _obtain(
        lab, "the pasted table", lambda form, _: parse_table(text, form), ask, adding=True
    ):
        _replace(lab, found, UNTITLED, "paste a table")
        lab.document.mark_unsaved()  # Unlike a file, it cannot be opened again.


def _obtain(
    lab: PointLab,
    what: str,
    source: Callable[[Form, Progress], Table],
    ask: bool,
    adding: bool,
) -> Extract | None:
    """Give the points that are to replace the lab's, or None once they have been added to them."""
    labelled, known = lab.labelled, lab.document.axes.classes

    def read(form: Form, progress: Progress) -> Proposal:
        table = source(form, lambda done: progress(done / 2))
        return propose(table, labelled, known, lambda done: progress((1 + done) / 2))

    proposal = run_task(lab, f"Reading {what}…", partial(read, GUESSED))
    if proposal.hopeless:
        raise Refusal(proposal.obstacle)
    if proposal.plain and not ask:
        return proposal.found
    dialog = ImportDialog(lab, f"Import {what}", proposal, read, adding)
    accepted = dialog.exec()
    dialog.deleteLater()
    if not accepted:
        raise Cancelled
    if joining := dialog.joining:
        _add(lab, joining)
        return None
    return dialog.proposal.found


def _add(lab: PointLab, joining: Joining) -> None:
    document = lab.document
    check_count(len(document.table) + len(joining.points))
    gesture = None if joining.axes == document.axes else object()
    document.rename("add a class", joining.axes, gesture)
    document.add(joining.points, gesture)
    box, view = joining.points.box, lab.canvas.view
    if not (view.holds(box.left, box.bottom) and view.holds(box.right, box.top)):
        lab.canvas.fit()


def _replace(lab: PointLab, found: Extract, name: str, text: str) -> None:
    content = lab.from_table(found.table, found.features)
    lab.ask_to_save()
    lab.document.take(content, name, text)
