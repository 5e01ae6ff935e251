"""A table whose columns are picked for named roles, and may hold any text."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from model.arrays import Bools, Ints
from model.errors import Refusal
from model.files.numbers import quoted
from model.files.tables.cells import CELL, ROW, Grid, split
from model.files.tables.table import Table
from model.progress import Progress, unwatched

T = TypeVar("T")
Picks = Mapping[str, int | None]
"""The column of each role, by the role's id."""
_Places = defaultdict[str, int]
"""It gives each new text the next place."""


class Role(NamedTuple):
    id: str
    """Also marks its column in the preview."""
    title: str
    tip: str
    names: str
    """A pattern for the whole of a header that names this role, in any letter case."""
    absent: str = ""
    """What it is called to pick no column. Without this, the role needs one."""
    advice: str = ""
    """What to add, if it needs a column and has none."""


@dataclass(frozen=True)
class Taken(Generic[T]):
    """What a lab made of a table."""

    value: T
    summary: str
    cautions: list[str] = field(default_factory=list)
    kept: Bools | None = None
    """Which rows were used, if not all."""


@dataclass(frozen=True)
class Casting(Generic[T]):
    """How a lab takes its data from a table. The window and the command share it."""

    roles: Sequence[Role]
    guess: Callable[[Table, Picks], Picks]
    """Completes the picks that the user and the header have settled."""
    take: Callable[[Table, Picks, Progress], Taken[T]]
    """May raise `Refusal`."""
    layout: str = ""
    """What it is called, in a lab that has several."""
    suits: Callable[[Table], bool] = lambda table: True

    @cached_property
    def names(self) -> re.Pattern[str]:
        """For `read_table` and `parse_table`."""
        return re.compile("|".join(role.names for role in self.roles), re.IGNORECASE)

    def picks(self, table: Table, given: Picks) -> Picks:
        """A column or None for every role: as given, or else by name, or else by a guess."""
        picks = dict(given)
        for role in self.roles:
            for column, name in enumerate(table.layout.header):
                if re.fullmatch(role.names, name, re.IGNORECASE) and column not in picks.values():
                    picks.setdefault(role.id, column)
        return {role.id: None for role in self.roles} | dict(self.guess(table, picks)) | picks

    def taken(self, table: Table, picks: Picks, progress: Progress = unwatched) -> Taken[T]:
        columns = [column for column in picks.values() if column is not None]
        for role in self.roles:
            if (column := picks[role.id]) is None and not role.absent:
                raise Refusal(f"Choose the {role.title.lower()}. {role.advice}".strip())
            if column is not None and columns.count(column) > 1:
                raise Refusal(f"{quoted(table.names[column])} is chosen twice. Choose it once.")
        if not table.row_count:
            raise Refusal("The table has no rows below its header.")
        return self.take(table, picks, progress)


def likeliest(castings: Sequence[Casting[T]], table: Table) -> Casting[T]:
    """The first that suits the table, or else the last."""
    return next((casting for casting in castings[:-1] if casting.suits(table)), castings[-1])


def texts(table: Table, column: int, progress: Progress = unwatched) -> Iterator[list[str]]:
    """A column's cells, whole, a block of rows at a time. A row that is too short gives ""."""
    return (list(map(str.strip, cells)) for cells in _as_typed(table, column, progress))


def coded(table: Table, column: int, progress: Progress = unwatched) -> tuple[Ints, list[str]]:
    """A column's different texts in the order that they come, and each row's place among them."""
    typed, trimmed = _Places(count().__next__), _Places(count().__next__)
    parts = [_codes(cells, typed) for cells in _as_typed(table, column, progress)]
    places = _codes(list(map(str.strip, typed)), trimmed)
    return places[np.concatenate([np.zeros(0, np.int64), *parts])], list(trimmed)


def _codes(cells: list[str], places: _Places) -> Ints:
    return np.fromiter(map(places.__getitem__, cells), np.int64, len(cells))


def _as_typed(table: Table, column: int, progress: Progress) -> Iterator[list[str]]:
    for done, block in enumerate(table.blocks):
        progress(done / len(table.blocks))
        counts = Grid(block).counts
        if column < (width := int(counts[0])) and (counts == width).all():
            flat = block.data.replace(ROW, CELL).decode(errors="replace").split(CELL.decode())
            cells = flat[column:-1:width]
        else:
            cells = [row[column] if column < len(row) else "" for row in split(block.data)]
        progress((done + 0.5) / len(table.blocks))
        yield cells


def overlong(table: Table) -> Bools:
    """Whether each row has text beyond the last column, so that its cells may be out of place."""
    beyond = [Grid(block).filled_from(len(table.names)) for block in table.blocks]
    return np.concatenate([np.zeros(0, bool), *beyond])
