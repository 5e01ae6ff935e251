"""The columns that were not chosen, brought along so that they can be used later."""

from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from model.data.dataset import Column, Dataset
from model.display import plural
from model.errors import Refusal
from model.files.columns import MOST_COLUMNS
from model.files.extraction.choice import Choice, holds_words, is_numeric, repeats
from model.files.extraction.columns import Columns, read_columns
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
"""To keep, and to go through: the table is read again for each column that is not plain."""


class Whole(NamedTuple):
    table: Dataset
    """The columns that were chosen, and after them those that have come along."""
    left: list[str]
    """The names of the others that look like features."""
    too_large: bool
    """Whether some of those were left for the table's size."""

    @property
    def report(self) -> str:
        if not self.left:
            return ""
        said = (
            f"{plural(len(self.left), 'unused column')} will not be kept: {listed(self.left, 3)}."
        )
        advice = " The table is too large to keep them all, so choose now any that you need."
        return said + advice * self.too_large


def with_spare(
    table: Table, choice: Choice, found: Extract, progress: Progress = unwatched
) -> Whole:
    """The table that was found, and after it each other column that has a value in all its rows."""
    taken = {*choice.used, None if found.roles.held is None else choice.held}
    usable = [i for i in range(len(table.names)) if i not in taken and is_usable(table, i)]
    most = min(MOST_SPARE, MOST_CELLS // table.row_count, MOST_COLUMNS - len(found.table.columns))
    wanted = usable[: max(most, 0)]
    plain = _plain(table, wanted, found, progress)
    together = _read(table, choice, found, plain, progress) if plain else None
    reads = dict.fromkeys(plain, together) if together else {}
    size = sum(len(block.data) for block in table.blocks)
    singly = list(islice((i for i in wanted if i not in reads), MOST_BYTES // size))
    too_large = len(reads) + len(singly) < len(usable)
    spare = {place: _spare(table, read, found, place) for place, read in reads.items()}
    for done, place in enumerate(singly):
        progress(done / len(singly))
        if read := _read(table, choice, found, [place]):
            spare[place] = _spare(table, read, found, place)
    come = [each for place in usable if (each := spare.get(place))]
    columns = *found.table.columns, *(column for column, _ in come)
    whole = Dataset(columns, (*found.table.values, *(values for _, values in come)))
    return Whole(whole, [table.names[i] for i in usable if not spare.get(i)], too_large)


def is_usable(table: Table, place: int) -> bool:
    """Whether a column's first cells look like a feature, and not like names or row numbers."""
    cells, name = table.sample[place], table.layout.header[place]
    if (name and names.INDEX.fullmatch(name)) or (place == 0 and counts_up(cells)):
        return False
    return is_numeric(cells) or table.is_dated(place) or (holds_words(cells) and repeats(cells))


def _plain(table: Table, places: list[int], found: Extract, progress: Progress) -> list[int]:
    """Those with a number such as -12.5 in every row that is used, which can be read together.

    Where there are commas in numbers, each column must settle its decimal mark by itself.
    """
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
    table: Table, chosen: Choice, found: Extract, places: list[int], progress: Progress = unwatched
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
