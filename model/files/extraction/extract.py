"""Points and their axes, made from the columns that were read."""

from dataclasses import dataclass, replace

import numpy as np

from model.data.dataset import Column, Dataset
from model.data.points import LEVEL, Axes, Points, table_of
from model.files.extraction.choice import Choice
from model.files.extraction.columns import Columns, read_columns
from model.files.numbers import quoted
from model.files.tables.names import ROLE
from model.files.tables.table import Table
from model.progress import Progress, unwatched


@dataclass(frozen=True)
class Extract:
    points: Points
    axes: Axes
    read: Columns
    report: str
    """The guesses to check, and the rows that were skipped."""
    columns: str
    """A sentence that says which columns were used."""
    clean: bool
    """Whether the whole table was used, so that there is nothing to ask or tell."""

    @property
    def table(self) -> Dataset:
        return table_of(self.points, self.axes)

    @property
    def features(self) -> int:
        """How many columns of numbers were chosen."""
        return len(self.read.values)

    @property
    def skipped(self) -> int:
        return len(self.read.kept) - len(self.points)


def extract(table: Table, choice: Choice, progress: Progress = unwatched) -> Extract:
    read = read_columns(table, choice, progress)
    values = read.values
    axes = [_axis(table, *each) for each in zip(choice.numeric, "xy", read.units, strict=False)]
    if choice.y is None and choice.label is not None and read.labels is not None:
        values = [*values, np.full(len(read.labels), LEVEL)]
        axes.append(Column("Second feature"))
    report = "\n".join(filter(None, [*table.cautions, read.report]))
    whole = len(table.names) == len({*choice.numeric, choice.label} - {None})
    return Extract(
        Points.of(values[0], values[1], read.labels),
        Axes(axes[0], axes[1], read.classes),
        read,
        report,
        _describe(table, choice, read),
        whole and len(table.sheets) < 2 and not report and not table.question,
    )


def _axis(table: Table, column: int, letter: str, unit: str = "") -> Column:
    axis = Column.from_header(ROLE.sub("", table.layout.header[column]))
    if not axis.unit and unit not in axis.name:
        axis = replace(axis, unit=unit)
    return replace(axis, name=axis.name or letter)


def _describe(table: Table, choice: Choice, read: Columns) -> str:
    roles = {"x": choice.x, "y": choice.y, "the label": choice.label}
    *first, last = [
        f"{quoted(table.names[i]) if table.layout.header[i] else f'column {i + 1}'} as {role}"
        for role, i in roles.items()
        if i is not None
    ]
    positive = f" (1 is {quoted(read.classes[1])})" if read.classes else ""
    name = table.form.sheet
    sheet = f", from the sheet {quoted(name)}" if name and table.sheets[1:] else ""
    mark = ", with the comma as the decimal mark" if read.decimal_commas else ""
    return f"Using {', '.join(first)} and {last}{positive}{sheet}{mark}."
