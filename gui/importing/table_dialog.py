"""What the import dialogs share: how the table is written, its preview, and the report."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Generic, TypeVar

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLayout, QWidget

from gui import theme
from gui.importing.fields import Pick, PickRow
from gui.importing.previews import TablePreview, row_text
from gui.tasks import give_turn, run_task
from gui.widgets.buttons import button
from gui.widgets.labels import label
from gui.widgets.layout import column, restyle
from model.errors import Refusal
from model.files.tables.form import ENCODINGS, GUESSED, SEPARATORS, Form, encoding_title
from model.files.tables.table import Table
from model.progress import Cancelled, Progress

R = TypeVar("R")


class TableDialog(QDialog, Generic[R]):
    """An `R` is one reading of the table. A subclass's constructor ends with `lay_out`."""

    def __init__(self, parent: QWidget, title: str, first: R, tip: str) -> None:
        super().__init__(parent.window())
        theme.dress(self)  # Before it has parts, each of which is then styled only once.
        self.on_show = first
        self._given, self.columns_chosen = GUESSED, False
        """What the user has said, which the next reading must not guess again."""
        self.setWindowTitle(title.replace("[*]", "[*][*]"))
        self.sheet = Pick("Sheet", "The sheet of the workbook to read.", self._turn)
        self.header = Pick(
            "Header row",
            "The row that names the columns. Rows above it are not used.",
            lambda: self._reread(self.header, "header_row"),
        )
        self.separator = Pick(
            "Separator",
            "The sign between one cell and the next. A wide space is two spaces or more.",
            lambda: self._reread(self.separator, "separator"),
        )
        self.encoding = Pick(
            "Encoding",
            "How the file stores letters. Try another if the names look wrong.",
            lambda: self._reread(self.encoding, "encoding"),
        )
        self.form_picks = self.sheet, self.header, self.separator, self.encoding
        self.cells = TablePreview()
        self.report = label(wrap=True)
        self.report.setAccessibleName("Report")
        self.report.setContentsMargins(12, 8, 12, 8)
        self.go = button("Import", tip, role="primary")

    def reading(self, form: Form, keep_columns: bool) -> Callable[[Progress], R]:
        """The work of reading the table again, in this form."""
        raise NotImplementedError

    def display(self, failure: str = "") -> None:
        """Make every control agree with `on_show`."""
        raise NotImplementedError

    def lay_out(
        self, rows: Sequence[PickRow], views: QWidget | QLayout, *below: QWidget, width: int
    ) -> None:
        buttons = QDialogButtonBox()  # A standard button is slow to load an icon that is not shown.
        buttons.addButton("Cancel", QDialogButtonBox.ButtonRole.RejectRole)
        buttons.addButton(self.go, QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        layout = column(*rows, views, self.report, *below, buttons, spacing=10)
        layout.setStretch(len(rows), 1)
        layout.setContentsMargins(14, 12, 14, 12)
        self.setLayout(layout)
        self.go.setDefault(True)
        self.resize(theme.px(width), theme.px(620))
        give_turn(owner := self.parentWidget() or self)
        self.display()
        give_turn(owner)
        self.ensurePolished()
        layout.activate()
        give_turn(owner)

    def revise(self, work: Callable[[Progress], R], pick: Pick | None = None) -> bool:
        """Say whether it worked. If not, the controls go back to what is on show."""
        try:
            self.on_show = run_task(self, "Reading the table…", work)
            self.display()
            return True
        except Cancelled:
            self.display()
        except Refusal as refusal:
            tried = f"“{pick.currentText()}” cannot be used. " if pick else ""
            self.display(f"{tried}{refusal}")
        return False

    def display_form(self, table: Table) -> None:
        form = table.form
        self.sheet.fill([(name, name) for name in table.sheets if table.sheets[1:]], form.sheet)
        rows = [(line, f"Row {line}: {row_text(cells)}") for line, cells in table.top.items()]
        self.header.fill([(0, "No header"), *rows], None if table.question else form.header_row)
        signs = [(sign, name.replace("-", " ").capitalize()) for sign, name in SEPARATORS.items()]
        self.separator.fill(signs if form.separator else [], form.separator)
        encodings = {name: f"{title} ({use})" for name, (title, use) in ENCODINGS.items()}
        if form.encoding:
            encodings.setdefault(form.encoding, encoding_title(form.encoding))
        self.encoding.fill(encodings.items() if form.encoding else [], form.encoding)

    def say(self, summary: str, cautions: Sequence[str]) -> None:
        self.report.setText("\n".join(filter(None, [summary, *cautions])))
        restyle(self.report, "tone", "warning" if any(cautions) else "plain")

    def _turn(self) -> None:
        self._read_as(Form(sheet=self.sheet.currentData()), self.sheet)

    def _reread(self, pick: Pick, part: str) -> None:
        """Read again, with that part of the form as `pick` has it."""
        self._read_as(replace(self._given, **{part: pick.currentData()}), pick)

    def _read_as(self, form: Form, pick: Pick) -> None:
        keep_columns = self.columns_chosen and pick is not self.sheet
        if self.revise(self.reading(form, keep_columns), pick):
            self._given, self.columns_chosen = form, keep_columns
