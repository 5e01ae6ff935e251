"""The columns that were not chosen, brought along so that they can be used later."""

from collections import deque
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from model.data.dataset import Column, Dataset
from model.display import plural
from model.errors import Refusal
from model.files.columns import MOST_COLUMNS
from model.files.extraction.choice import Choice, holds_words, is_numeric, repeats
from model.files.extraction.columns import Columns, read_columns
from model.files.extraction.decimal_mark import census
from model.files.extraction.extract import Extract, column_of
from model.files.numbers import listed
from model.files.tables import names
from model.files.tables.cells import Grid
from model.files.tables.number_rows import counts_up
from model.files.tables.plain_numbers import plain_numbers
from model.files.tables.table import Table
from model.progress import Progress, unwatched

MOST_SPARE = 200
MOST_WORDS = 30
MOST_CELLS, MOST_BYTES = 2_000_000, 40_000_000
"""To keep, and to go through: the table is read again for each group of columns."""


class Whole(NamedTuple):
    table: Dataset
    """The columns that were chosen, and after them those that have come along."""
    unfit: list[str]
    """The names of those that look like features, but lack a value or have too many words."""
    unread: list[str]
    """And of those that were left for the table's size."""

    @property
    def remark(self) -> str:
        names = self.unfit
        said = f"{plural(len(names), 'unused column')} will not be kept"
        why = f"A column needs a value in every row, and at most {MOST_WORDS} different words."
        return f"{said}: {listed(names, 3)}. {why}" if names else ""

    @property
    def caution(self) -> str:
        names = self.unread
        said = f"There is no room for {plural(len(names), 'unused column')}"
        return f"{said}: {listed(names, 3)}. Choose now any that you need." if names else ""


def with_spare(
    table: Table, choice: Choice, found: Extract, progress: Progress = unwatched
) -> Whole:
    """The table that was found, and after it each other column that has a value in all its rows."""
    taken = {*choice.used, None if found.roles.held is None else choice.held}
    usable = [i for i in range(len(table.names)) if i not in taken and is_usable(table, i)]
    most = min(MOST_SPARE, MOST_CELLS // table.row_count, MOST_COLUMNS - len(found.table.columns))
    wanted = usable[: max(most, 0)]
    groups = deque(_groups(table, wanted, found, progress))
    spare: dict[int, tuple[Column, np.ndarray] | None] = {}
    readings = 1 + MOST_BYTES // sum(len(block.data) for block in table.blocks)
    while groups and readings:
        places, readings = groups.popleft(), readings - 1
        read = _read(table, choice, found, places, lambda _: progress(len(spare) / len(wanted)))
        if read:
            spare.update((place, _spare(table, read, found, place)) for place in places)
        elif half := len(places) // 2:  # One of them lacks a value.
            groups += places[:half], places[half:]
        else:
            spare[places[0]] = None
    come = [each for place in usable if (each := spare.get(place))]
    columns = *found.table.columns, *(column for column, _ in come)
    return Whole(
        Dataset(columns, (*found.table.values, *(values for _, values in come))),
        [table.names[i] for i in usable if i in spare and not spare[i]],
        [table.names[i] for i in usable if i not in spare],
    )


def is_usable(table: Table, place: int) -> bool:
    """Whether a column's first cells look like a feature, and not like names or row numbers."""
    cells, name = table.sample[place], table.layout.header[place]
    if (name and names.INDEX.fullmatch(name)) or (place == 0 and counts_up(cells)):
        return False
    return is_numeric(cells) or table.is_dated(place) or (holds_words(cells) and repeats(cells))


def _groups(table: Table, places: list[int], found: Extract, progress: Progress) -> list[list[int]]:
    """The columns to read together. One whose decimal mark is in doubt must not be swayed."""
    together = _plain(table, places, found, progress) or [i for i in places if _is_clear(table, i)]
    return [together] * bool(together) + [[i] for i in places if i not in together]


def _is_clear(table: Table, place: int) -> bool:
    """Whether a column's first cells are all numbers, and leave no doubt of their decimal mark."""
    styles = census(table.sample[place])
    settled = any(s.needs for s in styles) or not any(s.is_ambiguous for s in styles)
    return settled and all(style.is_number for style in styles) and not table.is_dated(place)


def _plain(table: Table, places: list[int], found: Extract, progress: Progress) -> list[int]:
    """Those with a number such as -12.5 in every row that is used, if no number has a comma."""
    commas = (cells for cells in table.sample if any("," in cell for cell in cells))
    if len(places) < 2 or any(map(is_numeric, commas)):
        return []
    plain, start = np.array([not table.is_dated(i) for i in places]), 0
    for block in table.blocks:
        progress(0)
        kept = found.read.kept[start : start + len(block)]
        plain &= plain_numbers(Grid(block), places, kept)[1][:, kept].all(axis=1)
        start += len(block)
    return [place for place, so in zip(places, plain, strict=True) if so]


def _read(
    table: Table, chosen: Choice, found: Extract, places: list[int], progress: Progress
) -> Columns | None:
    """None, unless these columns have a value in every row that is used."""
    words = frozenset(place for place in places if holds_words(table.sample[place]))
    choice = Choice(
        places[0],
        None,
        decimal=chosen.decimal,
        keep=chosen.keep,
        more=tuple(places[1:]),
        words=words,
        order=chosen.order,
    )
    with suppress(Refusal):
        read = read_columns(table, choice, progress)
        return read if read.kept[found.read.kept].all() else None
    return None


def _spare(
    table: Table, read: Columns, found: Extract, place: int
) -> tuple[Column, np.ndarray] | None:
    column = column_of(table, read, place, table.names[place])
    values = read.values[place][found.read.kept[read.kept]]
    if column.classes:
        present, values = np.unique(values, return_inverse=True)
        if not 1 < len(present) <= MOST_WORDS:
            return None
        column = replace(column, classes=tuple(column.classes[i] for i in present))
    with suppress(Refusal):
        return column, column.checked(values)
    return None
