"""The columns that were not chosen, brought along so that they can be used later."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from model.data.dataset import Column, Dataset
from model.errors import Refusal
from model.files.extraction.choice import Choice, holds_words, is_numeric, repeats
from model.files.extraction.columns import read_columns
from model.files.extraction.extract import Extract, column_of
from model.files.tables import names
from model.files.tables.number_rows import counts_up
from model.files.tables.table import Table
from model.progress import Progress, unwatched

MOST_SPARE = 100
MOST_WORDS = 30
MOST_CELLS, MOST_BYTES = 2_000_000, 40_000_000
"""To keep, and to go through: the table is read once more for each column."""


def with_spare(
    table: Table, choice: Choice, found: Extract, progress: Progress = unwatched
) -> Dataset:
    """The table that was found, and after it each other column that has a value in all its rows."""
    size = sum(len(block.data) for block in table.blocks)
    most = min(MOST_SPARE, MOST_CELLS // table.row_count, MOST_BYTES // size)
    taken = {*choice.used, None if found.roles.held is None else choice.held}
    unused = [i for i in range(len(table.names)) if i not in taken][:most]
    columns, values = list(found.table.columns), list(found.table.values)
    for done, place in enumerate(unused):
        progress(done / len(unused))
        with suppress(Refusal):
            if spare := _spare(table, choice, found, place):
                columns.append(spare[0])
                values.append(spare[0].checked(spare[1]))
    return Dataset(tuple(columns), tuple(values))


def is_usable(table: Table, place: int) -> bool:
    """Whether a column's first cells look like a feature, and not like names or row numbers."""
    cells, name = table.sample[place], table.layout.header[place]
    if (name and names.INDEX.fullmatch(name)) or (place == 0 and counts_up(cells)):
        return False
    return is_numeric(cells) or table.is_dated(place) or (holds_words(cells) and repeats(cells))


def _spare(
    table: Table, chosen: Choice, found: Extract, place: int
) -> tuple[Column, np.ndarray] | None:
    if not is_usable(table, place):
        return None
    words = frozenset([place] if holds_words(table.sample[place]) else [])
    choice = Choice(
        place, None, decimal=chosen.decimal, order=chosen.order, keep=chosen.keep, words=words
    )
    read, kept = read_columns(table, choice), found.read.kept
    if not read.kept[kept].all():
        return None
    column = column_of(table, read, place, table.names[place])
    values = read.values[place][kept[read.kept]]
    if column.classes:
        present, values = np.unique(values, return_inverse=True)
        if not 1 < len(present) <= MOST_WORDS:
            return None
        column = replace(column, classes=tuple(column.classes[i] for i in present))
    return column, values
