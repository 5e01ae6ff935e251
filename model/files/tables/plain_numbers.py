"""Cells such as -12.5 and 3e-7, which a JSON reader takes by the thousand, from any columns."""

from collections.abc import Sequence

import msgspec
import numpy as np

from model.arrays import Bools, Floats, Ints
from model.files import digits
from model.files.tables.cells import CELL, ROW, WIDEST, Grid

ODD = b"?"
AS_JSON = bytes(
    code if code in b"0123456789.eE+- " else ord(",") if code in CELL + ROW else ODD[0]
    for code in range(256)
)


def plain_numbers(grid: Grid, columns: Sequence[int], fits: Bools) -> tuple[Floats, Bools]:
    """The values of such cells in the rows that `fits` marks, and which cells they are.

    Each has a row for each of `columns`, and a column for each row of the grid.
    """
    lengths, width = np.diff(grid.starts), int(grid.counts[0])
    even = fits.all() and (grid.counts == width).all() and lengths.max() <= WIDEST
    # To read a few more columns is quicker than to cut them out.
    most = max(columns) < width < 1.5 * len(columns)
    if even and most and (values := _every_cell(grid)) is not None:
        return values.reshape(-1, width).T[columns], np.ones((len(columns), len(fits)), bool)
    return _picked_out(grid, columns, fits, lengths)


def _every_cell(grid: Grid) -> Floats | None:
    """Row after row, if they are all such cells."""
    codes = np.frombuffer(grid.data, np.uint8).copy()
    codes[grid.starts[1:] - 1] = ord(",")
    try:
        values = digits.from_commas(codes[:-1].data)
    except msgspec.DecodeError:
        return None
    return values if len(values) == len(grid.starts) - 1 else None  # A cell may hold a comma.


def _picked_out(
    grid: Grid, columns: Sequence[int], fits: Bools, lengths: Ints
) -> tuple[Floats, Bools]:
    text = grid.data.translate(AS_JSON)
    codes, starts = np.frombuffer(text, np.uint8), grid.starts
    plain = (codes[starts[1:] - 2] - np.uint8(ord("0")) < 10) & (lengths <= WIDEST)
    if ODD in text:
        plain[starts.searchsorted(np.flatnonzero(codes == ODD[0]), "right") - 1] = False

    cells = grid.cells(columns)
    found = plain[cells] & np.less.outer(columns, grid.counts) & fits
    wanted = np.zeros(len(plain), bool)
    wanted[cells[found]] = True
    values = np.zeros(len(plain))
    try:
        values[wanted] = digits.from_commas(codes[np.repeat(wanted, lengths)][:-1].data)
    except msgspec.DecodeError:  # One of them is 007, or 1.2.3, or too large.
        found[:] = False
    return np.where(found, values[cells], 0), found
