"""A dataset and the roles of its columns, made from the columns that were read."""

from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np

from model.arrays import Bools
from model.data import held_out
from model.data.dataset import Column, Dataset
from model.data.points import CLASS, LEVEL, Axes, Points, axes_of, points_of
from model.data.settings import Roles
from model.display import lowered
from model.files.extraction import held_column
from model.files.extraction.choice import Choice
from model.files.extraction.columns import Columns, read_columns
from model.files.numbers import quoted
from model.files.tables.names import ROLE
from model.files.tables.table import Table
from model.progress import Progress, unwatched

MOST_NAMED = 8


@dataclass(frozen=True)
class Extract:
    table: Dataset
    """The features, any target, and any held-out marks.

    A classifier's only feature has a level one beside it.
    """
    roles: Roles
    read: Columns
    report: str
    """The guesses to check, and the rows that were skipped."""
    columns: str
    """A sentence that says which columns were used."""
    holding: str
    """A sentence on the rows that are held out, if the table has a column for that."""
    clean: bool
    """Whether the whole table was used, so that there is nothing to ask or tell."""

    @property
    def shown(self) -> Roles:
        """The roles, with that level column as a second feature."""
        return replace(self.roles, features=(0, 1)) if self.roles.used == (0, 2) else self.roles

    @property
    def points(self) -> Points:
        return points_of(self.table, self.shown)

    @property
    def axes(self) -> Axes:
        return axes_of(self.table, self.shown)

    @property
    def features(self) -> int:
        """How many columns were chosen, besides the classes."""
        return len(self.roles.used) - bool(self.axes.classes)

    @property
    def settings(self) -> dict[str, Any]:
        """What it settles of a lab's settings."""
        return {"roles": asdict(self.shown), "features": len(self.roles.features)}

    @property
    def held(self) -> Bools:
        return held_out.marks(self.table, self.roles)

    @property
    def skipped(self) -> int:
        return len(self.read.kept) - len(self.table)


def extract(table: Table, choice: Choice, progress: Progress = unwatched) -> Extract:
    read = read_columns(table, choice, progress)
    columns = [_column(table, choice, read, i) for i in choice.used]
    values = [read.values[i] for i in choice.used]
    count = len(choice.features)
    if count == 1 and choice.label is not None:
        columns.insert(1, Column("Second feature"))
        values.insert(1, np.full(len(values[0]), LEVEL))
    data = Dataset.of(columns, values)
    roles = Roles(tuple(range(count)), None if choice.target is None else len(columns) - 1)
    marking = None if choice.target is None else choice.held
    held, fault = held_column.read(table, marking, read.kept)
    holding = ""
    if marking is not None and held is not None:
        data, roles = held_out.marked(data, roles, held)
        holding = held_column.describe(table.names[marking], held, "row")
    elif marking != choice.held:
        holding = "This lab holds no rows out."
    report = "\n".join(filter(None, [*table.cautions, read.report, fault]))
    whole = len(table.names) == len(choice.used)
    return Extract(
        data,
        roles,
        read,
        report,
        describe(table, choice, read, columns[-1].classes if choice.label is not None else ()),
        holding,
        whole and len(table.sheets) < 2 and not report and not table.question,
    )


def _column(table: Table, choice: Choice, read: Columns, place: int) -> Column:
    if place == choice.label:
        return Column(CLASS, classes=read.classes[place])
    return column_of(table, read, place, _letter(choice, place))


def column_of(table: Table, read: Columns, place: int, unnamed: str) -> Column:
    column = Column.from_header(ROLE.sub("", table.layout.header[place]))
    if not column.unit and (unit := read.units.get(place, "")) not in column.name:
        column = replace(column, unit=unit)
    words, origin = read.classes.get(place, ()), read.origins.get(place, "")
    return replace(column, name=column.name or unnamed, classes=words, origin=origin)


def _letter(choice: Choice, place: int) -> str:
    """The name of a column that has none."""
    if choice.more and place in choice.features:
        return f"x{lowered(choice.features.index(place) + 1)}"
    return "x" if place == choice.x else "y"


def describe(table: Table, choice: Choice, read: Columns, classes: tuple[str, ...]) -> str:
    def name_of(i: int) -> str:
        return quoted(table.names[i]) if table.layout.header[i] else f"column {i + 1}"

    roles = {"x": choice.x, "y": choice.y, "the label": choice.label}
    parts = [f"{name_of(i)} as {role}" for role, i in roles.items() if i is not None]
    if choice.more:
        some = [name_of(i) for i in choice.features[:MOST_NAMED]]
        rest = len(choice.features) - len(some)
        ending = f"{rest:,} more" if rest else some.pop()
        target = [] if choice.target is None else parts[-1:]
        parts = [f"{', '.join(some)} and {ending} as features", *target]
    positive = f" (1 is {quoted(classes[1])})" if len(classes) == 2 else ""
    name = table.form.sheet
    sheet = f", from the sheet {quoted(name)}" if name and table.sheets[1:] else ""
    mark = ", with the comma as the decimal mark" if read.decimal_commas else ""
    *first, last = parts
    start = f"{', '.join(first)}{',' if choice.more else ''} and " if first else ""
    read_as = {i: f", read {order} first," for i, order in read.orders.items()}
    dates = "".join(
        f" The dates in {name_of(i)}{read_as.get(i, '')} count as days since {origin}."
        for i, origin in read.origins.items()
    )
    return f"Using {start}{last}{positive}{sheet}{mark}.{dates}"
