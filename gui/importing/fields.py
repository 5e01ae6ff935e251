"""The import dialog's controls: its rows of choices, and the skipped rows that may be kept."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QListWidget, QListWidgetItem

from gui import theme
from gui.importing.previews import row_text, short
from gui.widgets.fields import Combo
from gui.widgets.guard import guarded
from gui.widgets.labels import explain, label
from model.data.memory import remembered
from model.files.extraction.choice import is_numeric
from model.files.extraction.proposal import Proposal
from model.files.extraction.spare import is_usable
from model.files.tables.table import Table

LINE = Qt.ItemDataRole.UserRole
MOST_OFFERED = 200
"""Columns that are offered as further features."""


@remembered
def usable_columns(table: Table) -> dict[int, bool]:
    """Of those that may be offered beside x, y and the class: whether each holds numbers."""
    places = range(len(table.names))[: MOST_OFFERED + 3]
    return {i: is_numeric(table.sample[i]) for i in places if is_usable(table, i)}


class Pick(Combo):
    """A list to choose from, under its title."""

    def __init__(self, name: str, tip: str, changed: Callable[[], None]) -> None:
        super().__init__()
        self.setPlaceholderText("Choose…")
        explain(self, name, tip)
        self.setSizeAdjustPolicy(Combo.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(8)
        self.activated.connect(lambda: changed())
        self.title: QLabel = label(name, "muted")
        self.title.setBuddy(self)

    def fill(self, options: Iterable[tuple[object, str]], chosen: object) -> None:
        """Nothing is chosen if `chosen` is not among the options."""
        self.clear()
        values = []
        for value, text in options:
            self.addItem(short(text), value)
            values.append(value)
        self.setCurrentIndex(values.index(chosen) if chosen in values else -1)


class FeaturePick(Pick):
    """Its first line names the further features, and each other line adds or removes some."""

    def __init__(self, changed: Callable[[], None]) -> None:
        super().__init__("More features", "Other columns to learn from as well.", changed)
        self._lines: list[tuple[int, ...]] = []

    @property
    def chosen(self) -> tuple[int, ...]:
        return self._lines[self.currentIndex()] if self._lines else ()

    def display(self, proposal: Proposal) -> None:
        table, choice = proposal.table, proposal.choice
        more, names, usable = choice.more, table.names, usable_columns(table)
        taken = choice.x, choice.y, choice.label, choice.held
        others = [i for i in range(len(names)) if i not in taken]
        others = [i for i in others[:MOST_OFFERED] if i in more or i in usable]
        lines = [(more, ", ".join(names[i] for i in more) or "None")]
        if len(numeric := [i for i in others if i not in more and usable[i]]) > 1:
            lines.append(((*more, *numeric), "Add every column of numbers"))
        lines += [((), "Remove them all")] * (len(more) > 1)
        for i in others:
            without = tuple(j for j in more if j != i)
            lines.append(
                (without, f"Remove {names[i]}") if i in more else ((*more, i), f"Add {names[i]}")
            )
        lines = lines if others and choice.y is not None else []
        self._lines = [features for features, _ in lines]
        self.fill(enumerate(text for _, text in lines), 0)


class PickRow(QGridLayout):
    def __init__(self, *picks: Pick) -> None:
        super().__init__()
        self._picks = picks
        self.setVerticalSpacing(3)
        for place, pick in enumerate(picks):
            self.addWidget(pick.title, 0, place)
            self.addWidget(pick, 1, place)

    def refresh(self) -> None:
        """Show the lists that have something in them."""
        for place, pick in enumerate(self._picks):
            pick.setVisible(offered := pick.count() > 0)
            pick.title.setVisible(offered)
            self.setColumnStretch(place, int(offered))


class KeepList(QListWidget):
    """The rows that are skipped on a guess, each with a box to tick."""

    ticked = Signal()

    def __init__(self) -> None:
        super().__init__()
        explain(
            self, "Rows to keep", "These rows are not thought to be points. Tick one to use it."
        )
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        # The list is filled again in answer, which must wait until Qt is done with the item.
        self.itemChanged.connect(self.ticked, Qt.ConnectionType.QueuedConnection)

    @property
    def kept(self) -> frozenset[int]:
        items = map(self.item, range(self.count()))
        return frozenset(i.data(LINE) for i in items if i.checkState() == Qt.CheckState.Checked)

    @guarded
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """A click on the words ticks the box, as on any other box's."""
        item = self.itemAt(event.position().toPoint())
        if item and event.button() == Qt.MouseButton.LeftButton:
            ticked = item.checkState() == Qt.CheckState.Checked
            item.setCheckState(Qt.CheckState.Unchecked if ticked else Qt.CheckState.Checked)

    def display(self, proposal: Proposal) -> None:
        table, keep = proposal.table, proposal.choice.keep
        offers = dict(proposal.found.read.offers) if proposal.found else {}
        current, scrolled = self.currentRow(), self.verticalScrollBar().value()
        self.clear()
        for line in sorted(offers.keys() | keep):
            why = f" ({offers[line]})" if line in offers else ""
            cells = row_text(table.row(table.index(line) or 0))
            item = QListWidgetItem(f"Keep row {line}: {cells}{why}")
            item.setData(LINE, line)
            item.setCheckState(Qt.CheckState.Checked if line in keep else Qt.CheckState.Unchecked)
            self.addItem(item)
        self.setCurrentRow(current)
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)
        self.setFixedHeight(min(self.count(), 3) * self.sizeHintForRow(0) + theme.px(8))
        self.setVisible(self.count() > 0)
