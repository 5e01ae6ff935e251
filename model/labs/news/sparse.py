"""Tables of numbers that are nearly all 0, of which only the others are kept."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from model.arrays import Bools, Floats, Ints

MOST_CELLS, MOST_PRODUCTS = 1 << 17, 1 << 14
"""Of a block of rows: few enough to stay in the processor's cache."""


@dataclass(frozen=True, eq=False)
class Sparse:
    """Its entries are in the order of their rows."""

    rows: Ints
    columns: Ints
    values: Floats
    shape: tuple[int, int]

    @classmethod
    def summed(cls, rows: Ints, columns: Ints, values: Floats, shape: tuple[int, int]) -> Self:
        """From entries in any order. Those of one cell are added up."""
        cells, which = distinct(rows * shape[1] + columns)
        rows = cells // max(shape[1], 1)
        sums = np.bincount(which, values, len(cells)).astype(float, copy=False)
        return cls(rows, cells - rows * shape[1], sums, shape)

    def __len__(self) -> int:
        return self.shape[0]

    @cached_property
    def counts(self) -> Ints:
        """How many entries each row has."""
        return np.bincount(self.rows, minlength=len(self))

    @cached_property
    def starts(self) -> Ints:
        """Where each row's entries begin, and where the last one's end."""
        return starts_of(self.counts)

    def row(self, row: int) -> tuple[Ints, Floats]:
        part = slice(self.starts[row], self.starts[row + 1])
        return self.columns[part], self.values[part]

    def between(self, first: int, end: int) -> Self:
        part, shape = slice(self.starts[first], self.starts[end]), (end - first, self.shape[1])
        return type(self)(self.rows[part] - first, self.columns[part], self.values[part], shape)

    def take(self, rows: Ints) -> Self:
        counts = self.counts[rows]
        at, shape = spans(self.starts[rows], counts), (len(rows), self.shape[1])
        places = np.arange(len(rows)).repeat(counts)
        return type(self)(places, self.columns[at], self.values[at], shape)

    def holding(self, values: Floats) -> Self:
        return type(self)(self.rows, self.columns, values, self.shape)

    def only(self, kept: Bools) -> Self:
        at = np.flatnonzero(kept)
        return type(self)(self.rows[at], self.columns[at], self.values[at], self.shape)

    def transposed(self) -> Self:
        order, shape = order_of(self.columns), self.shape[::-1]
        return type(self)(self.columns[order], self.rows[order], self.values[order], shape)

    def unit(self) -> Self:
        """With each row scaled to a length of 1."""
        return self.holding(self.values / np.sqrt(self.totals(self.values**2))[self.rows])

    def totals(self, values: Floats) -> Floats:
        """Add up, for each row, a number that each entry has."""
        return np.bincount(self.rows, values, len(self)).astype(float, copy=False)

    def strongest(self, most: int) -> Self:
        """With only so many of the largest entries of each row."""
        if not (over := self.counts > most).any():
            return self
        long = np.flatnonzero(over[self.rows])
        long = long[np.lexsort((-self.values[long], self.rows[long]))]
        kept = np.ones(len(self.rows), bool)
        kept[long] = np.sort(long) - self.starts[self.rows[long]] < most
        return self.only(kept)

    def at(self, rows: Ints, columns: Ints) -> Floats:
        """The numbers in some cells. Each row's entries must be in the order of their columns."""
        cells = np.append(self.rows * self.shape[1] + self.columns, np.iinfo(np.int64).max)
        found = cells.searchsorted(wanted := rows * self.shape[1] + columns)
        return np.where(cells[found] == wanted, np.append(self.values, 0)[found], 0)

    def times(self, other: "Sparse") -> Floats:
        """The matrix product, in full."""
        height, width = len(self), other.shape[1]
        cells = np.bincount(*self._products(other), height * width)
        return cells.reshape(height, width).astype(float, copy=False)

    def best(self, other: "Sparse", barred: Ints | None = None) -> tuple[Ints, Floats]:
        """The largest number in each row of the matrix product, after its column, or −1 and 0.

        Each row may have a `barred` column. A tie goes to the earlier column.
        """
        # Columns that are all 0 are left out. Both lists end in −1, so that −1 stays −1.
        used = np.bincount(other.columns, minlength=other.shape[1] + 1) > 0
        places, names = np.where(used, used.cumsum() - 1, -1), np.append(np.flatnonzero(used), -1)
        narrow = Sparse(
            other.rows, places[other.columns], other.values, (len(other), len(names) - 1)
        )
        best, largest = self._best(narrow, None if barred is None else places[barred])
        return names[np.where(largest > 0, best, -1)], largest

    def _best(self, other: "Sparse", barred: Ints | None) -> tuple[Ints, Floats]:
        best, largest, width = np.full(len(self), -1), np.zeros(len(self)), other.shape[1]
        room = np.zeros(max(min(MOST_CELLS, len(self) * width), 16 * width))
        work = self.totals(other.counts.take(self.columns).astype(float))
        for first, end in _blocks(work, len(room) // width) if width else ():
            cells, products = self.between(first, end)._products(other)
            np.add.at(room, cells, products)
            if barred is not None:
                has = np.flatnonzero(barred[first:end] >= 0)
                room[has * width + barred[first + has]] = 0
            if 20 * len(cells) > (end - first) * width:
                block = room[: (end - first) * width].reshape(-1, width)
                best[first:end] = block.argmax(axis=1)
                largest[first:end] = block[np.arange(end - first), best[first:end]]
                block.fill(0)
            else:  # Nearly every cell is 0, so only those that were touched are looked at.
                rows = cells // width
                np.maximum.at(largest[first:end], rows, sums := room[cells])
                won, best[first:end] = np.flatnonzero(sums == largest[first:end][rows]), width
                np.minimum.at(best[first:end], rows[won], cells[won] % width)
                room[cells] = 0
        return best, largest

    def _products(self, other: "Sparse") -> tuple[Ints, Floats]:
        """The terms of the matrix product, after the cells that they go to, counted row by row."""
        counts = other.counts.take(self.columns)
        at = spans(other.starts.take(self.columns), counts)
        cells = (self.rows * other.shape[1]).repeat(counts) + other.columns.take(at)
        return cells, self.values.repeat(counts) * other.values.take(at)


def starts_of(counts: Ints) -> Ints:
    return np.concatenate([[0], counts.cumsum()])


def spans(starts: Ints, counts: Ints) -> Ints:
    """So many whole numbers from each start, end to end."""
    before = counts.cumsum() - counts
    numbers: Ints = (starts - before).repeat(counts) + np.arange(counts.sum())
    return numbers


def order_of(keys: Ints) -> Ints:
    """A stable `argsort`. It is several times quicker to sort each key with its place."""
    bits = len(keys).bit_length()
    if int(keys.max(initial=0)).bit_length() + bits > 62:
        return keys.argsort(kind="stable")
    return np.sort(keys << bits | np.arange(len(keys))) & (1 << bits) - 1


def distinct(keys: Ints) -> tuple[Ints, Ints]:
    """The different keys in order, and each key's place among them."""
    order = order_of(keys)
    ordered, new, which = keys[order], np.ones(len(keys), bool), np.empty_like(order)
    new[1:] = ordered[1:] != ordered[:-1]
    which[order] = new.cumsum() - 1
    return ordered[new], which


def _blocks(work: Floats, most_rows: int) -> Iterator[tuple[int, int]]:
    """Runs of rows that are neither too many nor too much work, given each row's."""
    done, first = work.cumsum(), 0
    while first < len(work):
        end = min(int(done.searchsorted(done[first] + MOST_PRODUCTS, "right")), first + most_rows)
        yield first, end
        first = end
