"""The bounded record of a run's steps."""

from typing import NamedTuple

import numpy as np

from model.arrays import Bools, Floats, Ints

WHOLE = 100_000
"""This many steps are kept whole. Later ones are thinned."""
RECENT = 256
"""The newest steps are kept whole too, so that stepping back from the end is exact."""
MOST_NUMBERS = 4_000_000
"""A long state, such as one weight a point, keeps fewer steps than `WHOLE`."""


class Record(NamedTuple):
    """Kept steps, in order. Rows never change once written, so any thread may read them."""

    steps: Ints
    states: Floats
    costs: Floats
    gaps: Floats
    """How far each state is from where it is heading, in tolerances: 1 or less has arrived."""

    @property
    def size(self) -> int:
        return len(self.steps)

    def rows(self, which: slice | Ints | Bools) -> "Record":
        return Record._make(column[which] for column in self)

    def until(self, step: int) -> "Record":
        return self.rows(slice(int(self.steps.searchsorted(step, "right"))))

    def then(self, later: "Record") -> "Record":
        if not self.size or not later.size:
            return self if self.size else later
        return Record._make(np.concatenate(pair) for pair in zip(self, later, strict=True))

    def thinned(self, most: int) -> "Record":
        """Keep about `most` rows: the opening ones, then neighbouring pairs, and the last.

        An even stride would hide a zig-zag, and pairs show it.
        """
        if self.size <= most:
            return self
        opening = most // 2
        marks = np.linspace(self.steps[opening], self.steps[-1], most // 4).astype(np.int64)
        second = self.steps.searchsorted(marks, "right") - 1
        # Where history is already thin, a row's neighbour in time may be the row after it.
        second += (self.steps[second] - self.steps[second - 1] > 1) & (second < self.size - 1)
        later = np.unique(np.concatenate([second - 1, second]))
        return self.rows(np.concatenate([np.arange(opening), later[later >= opening]]))


EMPTY = Record(np.empty(0, np.int64), np.empty((0, 0)), np.empty(0), np.empty(0))


class History:
    """Written by one thread, which hands out `record`."""

    def __init__(self) -> None:
        self.record = EMPTY
        self._room = EMPTY
        self._stride = 1

    def extend(self, new: Record) -> None:
        whole = min(WHOLE, MOST_NUMBERS // new.states.shape[1])
        if self._stride > 1:
            new = new.rows(self._worth_keeping(new.steps, whole))
        used, parts = self.record.size, [new]
        if used + new.size > self._room.size:
            used, parts = 0, self._thin(self.record, new, whole)
            needed = sum(part.size for part in parts)
            size = min(
                max(needed + whole // 4, int(whole * 1.5)), 4 * needed + min(whole // 64, 64)
            )
            # New arrays, because a reader may still hold the old ones.
            self._room = Record._make(np.empty((size, *c.shape[1:]), c.dtype) for c in new)
        for part in parts:
            for room, column in zip(self._room, part, strict=True):
                room[used : used + part.size] = column
            used += part.size
        self.record = self._room.rows(slice(used))

    def _thin(self, old: Record, new: Record, whole: int) -> list[Record]:
        """What stays of both, in parts, so that the opening is copied only once."""
        opening = old.until(whole)
        later = old.rows(slice(opening.size, None)).then(new)
        if opening.size + later.size > whole * 1.4:
            most = whole * 1.2 + _recent(whole) - opening.size
            while len(keep := self._worth_keeping(later.steps, whole)) > most:
                self._stride *= 2
            later = later.rows(keep)
        return [opening, later] if opening.size else [later]

    def _worth_keeping(self, steps: Ints, whole: int) -> Ints:
        """The steps are in order, so the opening ones and the recent ones are two slices."""
        keep = steps & (2 * self._stride - 2) == 0
        keep[: steps.searchsorted(whole, "right")] = True
        keep[steps.searchsorted(steps[-1] - _recent(whole), "right") :] = True
        return np.flatnonzero(keep)


def _recent(whole: int) -> int:
    return min(RECENT, max(whole, 2))
