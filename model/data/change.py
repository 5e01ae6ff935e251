"""An edit to a table, small enough to keep for undo however large the table is."""

from dataclasses import dataclass

import numpy as np

from model.arrays import BLOCK, Ints
from model.data.dataset import Dataset, check_count
from model.data.reuse import appended, overwritten

NO_ROWS: Ints = np.empty(0, np.int64)


@dataclass(frozen=True, eq=False)
class Change:
    """Some rows taken out and some put in. Rows ascend, and count before and after the edit."""

    old_rows: Ints
    old: Dataset
    new_rows: Ints
    new: Dataset

    @classmethod
    def adding(cls, table: Dataset, new: Dataset) -> "Change":
        check_count(len(table) + len(new))
        return cls(NO_ROWS, table[NO_ROWS], np.arange(len(new)) + len(table), new)

    @classmethod
    def removing(cls, table: Dataset, rows: Ints) -> "Change":
        return cls(rows, table[rows], NO_ROWS, table[NO_ROWS])

    @classmethod
    def moving(cls, table: Dataset, rows: Ints, new: Dataset) -> "Change":
        return cls(rows, table[rows], rows, new)

    @property
    def keeps_rows(self) -> bool:
        return np.array_equal(self.old_rows, self.new_rows)

    @property
    def inverse(self) -> "Change":
        return Change(self.new_rows, self.new, self.old_rows, self.old)

    def apply(self, table: Dataset) -> Dataset:
        pairs = zip(table.values, self.new.values, strict=True)
        edited = table.holding([self._edited(column, new) for column, new in pairs])
        untouched = self._untouched_blocks(len(table))
        for places, notes in table.notes.copy().items():  # A worker may be adding to them.
            known = notes.copy().items()
            edited.notes[places] = {key: note for key, note in known if key[1] in untouched}
        return edited

    def then(self, later: "Change") -> "Change":
        """The one change that does this and then `later`."""
        if np.array_equal(self.new_rows, later.old_rows):
            return Change(self.old_rows, self.old, later.new_rows, later.new)
        return Change(*self._old_with(later), *later.inverse._old_with(self.inverse))

    def _edited(self, column: np.ndarray, new: np.ndarray) -> np.ndarray:
        if self.keeps_rows:
            return overwritten(column, self.new_rows, new)
        if len(self.old_rows):
            column = np.delete(column, _simplest(self.old_rows))
        if not len(new):
            return column
        if self.new_rows[0] == len(column):
            return appended(column, new)
        return np.insert(column, self.new_rows - np.arange(len(new)), new)

    def _untouched_blocks(self, count: int) -> set[int]:
        """Taking out a row or putting one in shifts all those after it."""
        if self.keeps_rows:
            touched = np.flatnonzero(np.bincount(self.new_rows // BLOCK))
            return set(range(count // BLOCK + 1)) - set(touched.tolist())
        return set(range(min([*self.old_rows[:1], *self.new_rows[:1]]) // BLOCK))

    def _old_with(self, later: "Change") -> tuple[Ints, Dataset]:
        """What this takes out, with what `later` takes out that was there before this."""
        original = ~np.isin(later.old_rows, self.new_rows, assume_unique=True)
        rows = later.old_rows[original]
        among_kept = rows - self.new_rows.searchsorted(rows)
        gaps = self.old_rows - np.arange(len(self.old_rows))
        rows = np.concatenate([self.old_rows, among_kept + gaps.searchsorted(among_kept, "right")])
        order = rows.argsort(kind="stable")
        return rows[order], (self.old + later.old[original])[order]


def _simplest(rows: Ints) -> Ints | slice:
    """A slice for neighbouring rows, which numpy removes without building a mask."""
    return slice(rows[0], rows[-1] + 1) if rows[-1] - rows[0] + 1 == len(rows) else rows
