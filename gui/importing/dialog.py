"""The import dialog: how to read a table, which of its columns to use, and add or replace."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

from gui import theme
from gui.importing.fields import FeaturePick, KeepList, Pick, PickRow
from gui.importing.previews import ScatterPreview, TablePreview, row_text
from gui.state.document import Document
from gui.tasks import run_task
from gui.widgets.buttons import button
from gui.widgets.labels import label
from gui.widgets.layout import card, column, restyle, row
from model.data.nouns import point_noun
from model.data.points import axes_of
from model.data.settings import Roles
from model.display import plural
from model.errors import Refusal
from model.files.extraction.extract import describe
from model.files.extraction.joining import Joining, join
from model.files.extraction.proposal import Proposal, attempt, attempt_chosen
from model.files.tables.form import ENCODINGS, GUESSED, SEPARATORS, Form, encoding_title
from model.progress import Cancelled, Progress

Reader = Callable[[Form, Progress], Proposal]
"""Reads the table afresh."""

MARKS = {None: "As the table shows", "point": "Point: 1,650.5", "comma": "Comma: 1.650,5"}
ORDERS = {"day": "Day first: 31/12", "month": "Month first: 12/31", "year": "Year first: 24/12/31"}


class ImportDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        document: Document,
        roles: Roles,
        title: str,
        proposal: Proposal,
        read: Reader,
        adding: bool,
    ) -> None:
        super().__init__(parent.window())
        self.proposal, self._read = proposal, read
        self._document, self._roles = document, roles
        """`roles` has the columns that added rows must fill."""
        self._given, self._columns_chosen = GUESSED, False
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
        self.mark = Pick("Decimal mark", "Whether 1,500 is 1500 or 1½.", self._choose)
        self.order = Pick(
            "Dates", "Whether 01/02 is in February or in January.", self._choose_order
        )
        self.more = FeaturePick(self._choose_column)
        self.across = Pick("x column", "The column to go across the canvas.", self._choose_column)
        self.up = Pick("y column", "The column to go up the canvas.", self._choose_column)
        self.kind = Pick("Class column", "The column that names the classes.", self._choose_column)
        self.positive = Pick("Positive class", "The class that counts as 1.", self._choose)
        self.mode = Pick("Present points", "What becomes of the points you have.", self._say)
        if len(document.points):
            modes = [(False, "Replace them"), (True, "Add to them")]
            self.mode.fill(modes, adding and self._belongs())
        self._rows = (
            PickRow(self.sheet, self.header, self.separator, self.encoding, self.mark, self.order),
            PickRow(self.across, self.up, self.more, self.kind, self.positive, self.mode),
        )

        self.cells, self.scatter, self.keep = TablePreview(), ScatterPreview(), KeepList()
        self.keep.ticked.connect(self._choose)
        self.report = label(wrap=True)
        self.report.setAccessibleName("Report")
        self.report.setContentsMargins(12, 8, 12, 8)
        self.go = button(
            "Import", "Take the points shown. Undo takes them out again.", role="primary"
        )
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton(self.go, QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)

        views = row(card(self.cells), card(self.scatter), spacing=10)
        views.setStretch(0, 4)
        views.setStretch(1, 3)
        layout = column(*self._rows, views, self.report, self.keep, buttons, spacing=10)
        layout.setStretchFactor(views, 1)
        layout.setContentsMargins(14, 12, 14, 12)
        self.setLayout(layout)
        self.go.setDefault(True)
        self.resize(theme.px(1000), theme.px(620))
        self._display(proposal)

    @property
    def joining(self) -> Joining | None:
        """What is to be added, or None if the lab's points are to be replaced."""
        return self._join() if self.mode.currentData() else None

    def _join(self) -> Joining | None:
        found = self.proposal.found
        return join(found, self._document.table, self._roles) if found else None

    def _belongs(self) -> bool:
        try:
            return not ((joining := self._join()) and joining.mismatch)
        except Refusal:
            return False

    def _turn(self) -> None:
        form = Form(sheet=self.sheet.currentData())
        if self._revise(partial(self._read, form), self.sheet):
            self._given, self._columns_chosen = form, False

    def _reread(self, pick: Pick, part: str) -> None:
        """Read again, with that part of the form as `pick` has it."""
        form, old = replace(self._given, **{part: pick.currentData()}), self.proposal
        columns_chosen = self._columns_chosen

        def work(progress: Progress) -> Proposal:
            new = self._read(form, progress)
            if len(new.table.names) != len(old.table.names):
                return new
            choice = old.choice if columns_chosen else new.choice
            keep = frozenset(line for line in old.choice.keep if new.table.index(line) is not None)
            choice = replace(choice, decimal=old.choice.decimal, order=old.choice.order, keep=keep)
            return new if choice == new.choice else attempt(new.table, choice, progress)

        if self._revise(work, pick):
            self._given = form

    def _choose_column(self) -> None:
        self._columns_chosen = True
        self._choose()

    def _choose_order(self) -> None:
        choice = replace(self.proposal.choice, order=self.order.currentData())
        self._revise(partial(attempt, self.proposal.table, choice))

    def _choose(self) -> None:
        x, y, kind, old = (
            self.across.currentData(),
            self.up.currentData(),
            self.kind.currentData(),
            self.proposal.choice,
        )
        positive = None
        if kind == old.label:
            positive = self.positive.currentData() if self.positive.count() else old.positive
        more = tuple(i for i in self.more.chosen if i not in (x, y, kind) and y is not None)
        choice = replace(
            old,
            x=x,
            y=y,
            label=kind,
            more=more,
            positive=positive,
            decimal=self.mark.currentData(),
            keep=self.keep.kept,
        )
        work = attempt_chosen if self._columns_chosen else attempt
        self._revise(partial(work, self.proposal.table, choice))

    def _revise(self, work: Callable[[Progress], Proposal], pick: Pick | None = None) -> bool:
        """Say whether it worked. If not, the controls go back to what is on show."""
        try:
            self._display(run_task(self, "Reading the table…", work))
            return True
        except Cancelled:
            self._display(self.proposal)
        except Refusal as refusal:
            tried = f"“{pick.currentText()}” cannot be used. " if pick else ""
            self._display(self.proposal, f"{tried}{refusal}")
        return False

    def _display(self, proposal: Proposal, failure: str = "") -> None:
        self.proposal = proposal
        self._display_form()
        choice, found, labelled = proposal.choice, proposal.found, bool(self._document.axes.classes)
        names = list(enumerate(proposal.table.names))
        self.across.fill(names, choice.x)
        self.up.fill([(None, "No y column"), *names] if labelled else names, choice.y)
        self.kind.fill(names if labelled else [], choice.label)
        self.more.display(proposal)
        orders = [*found.read.orders.values()] if found else []
        asked = choice.order or (orders[0] if orders and not proposal.obstacle else None)
        self.order.fill(ORDERS.items() if orders or choice.order else [], asked)
        self.mark.fill(MARKS.items(), choice.decimal)
        self.cells.display(proposal)
        self.keep.display(proposal)
        self._say(failure)

    def _display_form(self) -> None:
        table, form = self.proposal.table, self.proposal.table.form
        self.sheet.fill([(name, name) for name in table.sheets if table.sheets[1:]], form.sheet)
        rows = [(line, f"Row {line}: {row_text(cells)}") for line, cells in table.top.items()]
        self.header.fill([(0, "No header"), *rows], None if table.question else form.header_row)
        signs = [(sign, name.replace("-", " ").capitalize()) for sign, name in SEPARATORS.items()]
        self.separator.fill(signs if form.separator else [], form.separator)
        encodings = {name: f"{title} ({use})" for name, (title, use) in ENCODINGS.items()}
        if form.encoding:
            encodings.setdefault(form.encoding, encoding_title(form.encoding))
        self.encoding.fill(encodings.items() if form.encoding else [], form.encoding)

    def _display_classes(self) -> None:
        """Rows that are added take the classes that the points have, so there is no choice."""
        found, chosen = self.proposal.found, self.proposal.choice.positive
        words = found.read.labels if found and not self.mode.currentData() else ()
        if found and len(words) > 2:
            options = [(name, f"{name} against the rest") for name in words]
            self.positive.fill([(None, "Each in turn"), *options], chosen)
        else:
            classes = found.axes.classes if found and words else ()
            self.positive.fill([(name, name) for name in sorted(classes)], classes and classes[1])
        for picks in self._rows:
            picks.refresh()

    def _say(self, failure: str = "") -> None:
        proposal, found = self.proposal, self.proposal.found
        summary, mismatch, obstacle = "", "", proposal.obstacle
        cautions = proposal.table.cautions
        self._display_classes()
        self.scatter.display(found.table if found else None, found.shown if found else Roles())
        if found and not obstacle:
            used, cautions = found.columns, [found.report]
            try:
                if joining := self.joining:
                    rows, roles, mismatch = (
                        joining.rows,
                        self._document.settings.roles,
                        joining.mismatch,
                    )
                    self.scatter.display(rows, roles)
                    used = describe(
                        proposal.table, proposal.choice, found.read, axes_of(rows, roles).classes
                    )
            except Refusal as refusal:
                obstacle = str(refusal)
            summary = f"{plural(len(found.table), point_noun(found.axes))}. {used}"
        cautions = [failure, obstacle, proposal.doubt, *cautions, mismatch]
        self.report.setText("\n".join(filter(None, [summary, *cautions])))
        restyle(self.report, "tone", "warning" if any(cautions) else "plain")
        self.go.setEnabled(found is not None and not obstacle)
        adding = self.mode.currentData()
        self.go.setText("Add anyway" if mismatch else "Add" if adding else "Import")
        self.go.setAccessibleName(self.go.text())
