"""The import dialog: how to read a table, which of its columns to use, and add or replace."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from gui.importing.fields import FeaturePick, KeepList, Pick, PickRow
from gui.importing.previews import ScatterPreview
from gui.importing.table_dialog import TableDialog
from gui.state.document import Document
from gui.widgets.layout import card, row
from model.data.nouns import point_noun
from model.data.points import axes_of
from model.data.settings import Roles
from model.display import plural
from model.errors import Refusal
from model.files.extraction import held_column
from model.files.extraction.extract import describe
from model.files.extraction.joining import Joining, join
from model.files.extraction.proposal import Proposal, attempt, attempt_chosen
from model.files.tables.form import Form
from model.progress import Progress

Reader = Callable[[Form, Progress], Proposal]
"""Reads the table afresh."""

MARKS = {None: "As the table shows", "point": "Point: 1,650.5", "comma": "Comma: 1.650,5"}
ORDERS = {"day": "Day first: 31/12", "month": "Month first: 12/31", "year": "Year first: 24/12/31"}


def completed(work: Callable[[Progress], Proposal]) -> Callable[[Progress], Proposal]:
    """The unused columns are read too, so that the dialog can say which will not be kept."""

    def both(progress: Progress) -> Proposal:
        proposal = work(lambda done: progress(0.7 * done))
        return proposal.completed(lambda done: progress(0.7 + 0.3 * done))

    return both


class ImportDialog(TableDialog[Proposal]):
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
        tip = "Take the points shown. Undo takes them out again."
        super().__init__(parent, title, proposal, tip)
        self._read, self._document, self._roles = read, document, roles
        """`roles` has the columns that added rows must fill."""
        self.mark = Pick("Decimal mark", "Whether 1,500 is 1500 or 1½.", self._choose)
        self.order = Pick(
            "Dates", "Whether 01/02 is in February or in January.", self._choose_order
        )
        self.more = FeaturePick(self._choose_column)
        self.across = Pick("x column", "The column to go across the canvas.", self._choose_column)
        self.up = Pick("y column", "The column to go up the canvas.", self._choose_column)
        self.kind = Pick("Class column", "The column that names the classes.", self._choose_column)
        self.positive = Pick("Positive class", "The class that counts as 1.", self._choose)
        self.held = Pick(held_column.TITLE, held_column.TIP, self._choose_column)
        self.mode = Pick("Present points", "What becomes of the points you have.", self._say)
        if len(document.points):
            modes = [(False, "Replace them"), (True, "Add to them")]
            self.mode.fill(modes, adding and self._belongs())
        self._rows = (
            PickRow(*self.form_picks, self.mark, self.order),
            PickRow(
                self.across, self.up, self.more, self.kind, self.positive, self.held, self.mode
            ),
        )

        self.scatter, self.keep = ScatterPreview(), KeepList()
        self.keep.ticked.connect(self._choose)
        views = row(card(self.cells), card(self.scatter), spacing=10)
        views.setStretch(0, 4)
        views.setStretch(1, 3)
        self.lay_out(self._rows, views, self.keep, width=1000)

    @property
    def proposal(self) -> Proposal:
        return self.on_show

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

    def revise(self, work: Callable[[Progress], Proposal], pick: Pick | None = None) -> bool:
        return super().revise(completed(work), pick)

    def reading(self, form: Form, keep_columns: bool) -> Callable[[Progress], Proposal]:
        old = self.proposal
        if form.sheet not in (None, old.table.form.sheet):
            return partial(self._read, form)

        def work(progress: Progress) -> Proposal:
            new = self._read(form, progress)
            if len(new.table.names) != len(old.table.names):
                return new
            choice = old.choice if keep_columns else new.choice
            keep = frozenset(line for line in old.choice.keep if new.table.index(line) is not None)
            choice = replace(choice, decimal=old.choice.decimal, order=old.choice.order, keep=keep)
            return new if choice == new.choice else attempt(new.table, choice, progress)

        return work

    def _choose_column(self) -> None:
        self.columns_chosen = True
        self._choose()

    def _choose_order(self) -> None:
        choice = replace(self.proposal.choice, order=self.order.currentData())
        self.revise(partial(attempt, self.proposal.table, choice))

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
        held = self.held.currentData() if self.held.count() else old.held
        choice = replace(
            old,
            x=x,
            y=y,
            label=kind,
            more=more,
            held=None if held in (x, y, kind, *more) else held,
            positive=positive,
            decimal=self.mark.currentData(),
            keep=self.keep.kept,
        )
        work = attempt_chosen if self.columns_chosen else attempt
        self.revise(partial(work, self.proposal.table, choice))

    def display(self, failure: str = "") -> None:
        proposal = self.proposal
        self.display_form(proposal.table)
        choice, found, labelled = proposal.choice, proposal.found, bool(self._document.axes.classes)
        names = list(enumerate(proposal.table.names))
        self.across.fill(names, choice.x)
        self.up.fill([(None, "No y column"), *names] if labelled else names, choice.y)
        self.kind.fill(names if labelled else [], choice.label)
        self.more.display(proposal)
        self._display_held()
        orders = [*found.read.orders.values()] if found else []
        asked = choice.order or (orders[0] if orders and not proposal.obstacle else None)
        self.order.fill(ORDERS.items() if orders or choice.order else [], asked)
        self.mark.fill(MARKS.items(), choice.decimal)
        roles = {choice.x: "x", choice.y: "y", choice.label: "class"}
        roles |= {choice.held: "held"} if found and found.roles.held is not None else {}
        roles |= dict.fromkeys(choice.more, "feature")
        self.cells.display(proposal.table, roles, found.read.kept if found else None)
        self.keep.display(proposal)
        self._say(failure)

    def _display_held(self) -> None:
        """Only for a table that has such a column, in a lab that can hold points out."""
        table, choice = self.proposal.table, self.proposal.choice
        free = {*held_column.candidates(table), choice.held} - {*choice.used}
        columns = [(i, name) for i, name in enumerate(table.names) if i in free]
        offered = columns and self._roles.target is not None
        self.held.fill([(None, held_column.ABSENT), *columns] if offered else [], choice.held)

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
            summary = f"{plural(len(found.table), point_noun(found.axes))}. {used} {found.holding}"
            if (whole := proposal.whole) and not self.mode.currentData():
                cautions.append(whole.caution)
                summary = f"{summary.rstrip()} {whole.remark}"
            summary = summary.rstrip()
        self.say(summary, [failure, obstacle, proposal.doubt, *cautions, mismatch])
        self.go.setEnabled(found is not None and not obstacle)
        adding = self.mode.currentData()
        self.go.setText("Add anyway" if mismatch else "Add" if adding else "Import")
        self.go.setAccessibleName(self.go.text())
