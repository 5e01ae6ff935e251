"""Rows whose numbers may not be what the header says they are."""

import numpy as np

from model.arrays import Bools
from model.files.extraction.column import NumberColumn
from model.files.tables.cells import Grid
from model.files.tables.layout import is_heading
from model.files.tables.names import PRICE, SIZE, unescaped
from model.files.tables.number_formats import by_style
from model.files.tables.table import Table

MOST_BREAKS = 50
"""Breaks in the numbers that are searched for a second header."""


def fitting_rows(table: Table, grid: Grid, last: int) -> Bools:
    """Whether each row of a block has its cells in their own columns, as far as column `last`."""
    width, layout = len(table.names), table.layout
    fits = (layout.fewest <= grid.counts) & (grid.counts <= max(layout.most, width))
    if grid.counts.max() > width:
        fits &= ~grid.filled_from(width)
    # A short row has usually lost empty cells from its end, but not if a number stands for a word.
    if len(short := np.flatnonzero(fits & (grid.counts < width))):
        for column in [i for i in table.wordy if i < last][-3:]:
            for style, rows, _ in by_style(grid.column(column)[short], "other"):
                fits[short[rows]] &= not style.is_bare
    return fits


def find_second_table(table: Table, used: list[int], columns: list[NumberColumn]) -> int | None:
    """The row at which other names are given to the columns, if there is one."""
    wordy = np.ones(table.row_count, bool)
    for column in columns:
        wordy &= column.rows_of([k.code for s, k in column.kinds.items() if not s.is_number])
    if len(used) < 2 or not wordy.any():
        return None
    starts = np.flatnonzero(~wordy[:-1] & wordy[1:]) + 1
    ends = np.flatnonzero(wordy[:-1] & ~wordy[1:])[int(wordy[0]) :]
    own = [table.layout.header[i].casefold() for i in used]
    for start, end in zip(starts[:MOST_BREAKS].tolist(), ends.tolist(), strict=False):
        row = table.row(end)
        cells = [unescaped(row[i]).casefold() for i in used]
        if not is_heading(cells) or all(map(str.startswith, own, cells)):
            continue
        before, here, after = map(table.line, (start - 1, end, end + 1))
        apart = here - before > (end - start + 1) * (after - here)
        named = any(map(SIZE.search, cells)) and any(map(PRICE.search, cells))
        if any(own) and (apart or named or set(cells) == set(own)):
            return int(start)
    return None
