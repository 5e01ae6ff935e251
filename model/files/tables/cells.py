"""The one form that every table is brought to: blocks of UTF-8 with marks between the cells."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain, pairwise
from typing import Self

import numpy as np
from numpy.typing import NDArray

from model.arrays import Bools, Ints

CELL = b"\x1f"
ROW = b"\x1e"
TYPED = b"\x1d"
"""Begins a cell that a workbook holds as a number, so that its point is a decimal point."""
WIDEST = 192
"""Bytes of a cell that are looked at. One that fills them all is not a number."""
SAMPLE_ROWS, SAMPLE_CELLS = 400, 20_000

Bytes = NDArray[np.uint8]


@dataclass(frozen=True)
class Block:
    """Some whole rows, none of them empty."""

    data: bytes
    numbers: NDArray[np.int32]
    """Each row's place in the file, from 1."""

    @classmethod
    def of(cls, data: bytes, first: int) -> Self:
        codes = np.frombuffer(data, np.uint8)
        edges = np.concatenate([[0], np.flatnonzero(codes == ROW[0]) + 1])
        filled = codes[edges[:-1]] > ord(" ")
        if not filled.all():
            filled = np.logical_or.reduceat(codes > ord(" "), edges[:-1])
            data = codes[np.repeat(filled, np.diff(edges))].tobytes()
        return cls(data, np.flatnonzero(filled).astype(np.int32) + first)

    def __len__(self) -> int:
        return len(self.numbers)

    def __getitem__(self, rows: slice) -> Self:
        kept = self.data.split(ROW)[:-1][rows]
        return type(self)(ROW.join([*kept, b""]), self.numbers[rows])

    def row(self, index: int) -> list[str]:
        end = np.flatnonzero(np.frombuffer(self.data, np.uint8) == ROW[0])[index]
        return split(self.data[self.data.rfind(ROW, 0, end) + 1 : end + 1])[0]

    def rows(self, count: int) -> list[list[str]]:
        return split(b"".join(row + ROW for row in self.data.split(ROW, count)[:-1]))


def opening(blocks: list[Block]) -> dict[int, list[str]]:
    """Enough of the first rows to judge a table by, each under its place in the file."""
    rows: dict[int, list[str]] = {}
    cells = 0
    placed = (zip(block.numbers, block.rows(SAMPLE_ROWS), strict=False) for block in blocks)
    for place, row in chain.from_iterable(placed):
        rows[int(place)] = row
        cells += len(row)
        if len(rows) == SAMPLE_ROWS or (cells > SAMPLE_CELLS and len(rows) > 3):
            break
    return rows


def rows_from(blocks: list[Block], place: int) -> list[Block]:
    """The rows at this place in the file and below it."""
    later = [block for block in blocks if int(block.numbers[-1]) >= place]
    return [block[int(block.numbers.searchsorted(place)) :] for block in later[:1]] + later[1:]


def split(data: bytes) -> list[list[str]]:
    rows = data.decode(errors="replace").split(ROW.decode())[:-1]
    return [row.split(CELL.decode()) for row in rows]


def shown(cell: str) -> str:
    """A cell's text. Python counts `TYPED` as white space."""
    return cell.strip()


class Grid:
    """Where the cells of a block are."""

    def __init__(self, block: Block) -> None:
        self.data = block.data
        self.codes = np.frombuffer(block.data, np.uint8)
        ends = np.flatnonzero(self.codes | 1 == CELL[0])  # ROW is CELL less its last bit.
        self.starts = np.concatenate([[0], ends + 1])
        """Where each cell begins, row after row, and then where the last one ends."""
        self._rows = np.concatenate([[0], np.flatnonzero(self.codes[ends] == ROW[0]) + 1])

    @cached_property
    def counts(self) -> Ints:
        """The number of cells in each row."""
        return np.diff(self._rows)

    @cached_property
    def _padded(self) -> bytes:
        return self.data + bytes(WIDEST)

    def cells(self, columns: Sequence[int]) -> Ints:
        """For each of these columns, its cell in each row. A short row repeats its last."""
        cells: Ints = np.minimum(np.add.outer(columns, self._rows[:-1]), self._rows[1:] - 1)
        return cells

    def filled_from(self, column: int) -> Bools:
        """Whether each row has any text in this column or a later one."""
        seen = np.concatenate([[0], np.cumsum(self.codes > ord(" "))])[self.starts]
        after = self._rows[1:]
        return np.asarray(seen[after] > seen[np.minimum(self._rows[:-1] + column, after)])

    def column(self, column: int) -> Bytes:
        """A row of bytes for each cell, padded with zeros to a multiple of eight."""
        cells = self.cells([column])[0]
        starts = self.starts[cells]
        lengths = np.minimum(self.starts[cells + 1] - starts - 1, WIDEST)
        lengths *= self.counts > column
        width = max(8, -(-int(lengths.max()) // 8) * 8)
        windows = np.ndarray(len(self.codes), f"V{width}", self._padded, strides=(1,))
        matrix: Bytes = windows[starts].view(np.uint8).reshape(-1, width)
        matrix &= _masks(width).take(lengths, axis=0)
        return matrix


def alike(matrix: Bytes) -> Iterator[tuple[bytes, Ints]]:
    """Gather equal cells, giving each text with its rows. A text may come more than once."""
    words = matrix.view(np.uint64)
    hashes = np.zeros(len(words), np.uint64)
    for word in words.T:
        hashes ^= word
        hashes *= np.uint64(0x9E3779B97F4A7C15)
    # Sixteen bits are sorted in linear time.
    order = np.argsort((hashes >> np.uint64(48)).astype(np.uint16), kind="stable")
    changes = np.zeros(len(words) - 1, bool)
    for word in words.take(order, axis=0).T:
        changes |= word[1:] != word[:-1]
    for start, end in pairwise([0, *(np.flatnonzero(changes) + 1).tolist(), len(order)]):
        yield matrix[order[start]].tobytes().rstrip(b"\0"), order[start:end]


@cache
def _masks(width: int) -> Bytes:
    return np.tri(width + 1, width, -1, np.uint8) * np.uint8(255)
