"""Cells such as -12.5 and 3e-7, which a JSON reader takes by the thousand, from any columns."""

from collections.abc import Sequence

import msgspec
import numpy as np

from model.arrays import Bools, Floats, Ints
from model.files import digits
from model.files.tables.cells import CELL, ROW, WIDEST, Grid

IS_ODD = bytes(code not in b"0123456789.eE+- " + CELL + ROW for code in range(256))


def plain_numbers(grid: Grid, columns: Sequence[int], fits: Bools) -> tuple[Floats, Bools]:
    """The values of such cells in the rows that `fits` marks, and which cells they are.

    Each has a row for each of `columns`, and a column for each row of the grid.
    """
    cells, lengths = grid.cells(columns), np.diff(grid.starts)
    likely = (grid.codes.take(grid.starts[1:] - 2) - np.uint8(ord("0")) < 10) & (lengths <= WIDEST)
    found = likely.take(cells) & np.less.outer(columns, grid.counts) & fits
    if (values := _read(grid, lengths, cells[found])) is None:
        odd = np.flatnonzero(np.frombuffer(grid.data.translate(IS_ODD), bool))
        likely[grid.starts.searchsorted(odd, "right") - 1] = False
        found &= likely.take(cells)
        values = _read(grid, lengths, cells[found])
    if values is None:  # One of them is 007, or 1.2.3, or too large.
        return np.zeros(cells.shape), np.zeros(cells.shape, bool)
    return values.take(cells) * found, found


def _read(grid: Grid, lengths: Ints, cells: Ints) -> Floats | None:
    """A value for every cell of the grid, which is 0 but for `cells`. None if one is not plain."""
    wanted, values = np.zeros(len(lengths), bool), np.zeros(len(lengths))
    wanted[cells] = True
    text = np.append(grid.codes, np.uint8(ord("0")))  # Something must follow the last comma.
    text[grid.starts[1:] - 1] = ord(",")
    others = np.flatnonzero(~wanted)
    sizes = lengths[others]
    if (count := sizes.sum()) < len(text) / 4:  # A few are quicker to blank than to cut out.
        shifts = grid.starts[others + 1] - sizes.cumsum()
        text[np.arange(count) + shifts.repeat(sizes)] = ord(" ")
    else:
        text = text[np.append(wanted.repeat(lengths), True)]
    try:
        numbers = digits.from_commas(text.data)[:-1]
    except msgspec.DecodeError:
        return None
    if len(numbers) > len(cells):  # One of them holds a comma.
        return None
    values[wanted] = numbers
    return values
