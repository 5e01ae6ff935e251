"""The steps of a run that is over, which cannot be replayed and so are stored."""

from functools import cached_property

import numpy as np

from model.arrays import Floats
from model.running.history import Record

MOST_ITERATIONS = 10**15
MOST_NUMBERS = 80_000
"""A curve with more is thinned. This is room for all the earlier steps of a line."""


class Curve:
    """Each row is an iteration, its cost, and its position in the user's units or its state."""

    def __init__(self, rows: Floats) -> None:
        if rows.ndim != 2 or rows.shape[1] < 3 or not rows.size or not np.isfinite(rows).all():
            raise ValueError("a curve needs rows of an iteration, a cost and a position")
        steps = rows[:, 0]
        if (steps % 1).any() or (np.diff(steps, prepend=0, append=MOST_ITERATIONS) < 0).any():
            raise ValueError("a curve's iterations must be whole, and in order")
        self.rows = rows

    @classmethod
    def of(cls, trace: Record, including: int | None = None) -> "Curve | None":
        """None, if no step can be stored. The row shown at `including` is never thinned away."""
        if not trace.size:
            return None
        rows = np.column_stack([trace.steps, trace.costs, trace.states])
        places = trace._replace(gaps=np.arange(trace.size, dtype=float))
        chosen = np.zeros(trace.size, dtype=bool)
        chosen[places.thinned(max(MOST_NUMBERS // rows.shape[1], 8)).gaps.astype(int)] = True
        if including is not None:
            chosen[trace.until(including).size - 1] = True
        chosen &= np.isfinite(rows).all(axis=1) & (trace.steps <= MOST_ITERATIONS)
        return cls(rows[chosen]) if chosen.any() else None

    @property
    def width(self) -> int:
        """How many numbers a position has."""
        return int(self.rows.shape[1]) - 2

    @property
    def last(self) -> int:
        return int(self.rows[-1, 0])

    @cached_property
    def record(self) -> Record:
        """Its steps are iterations, and its states are positions."""
        rows = self.rows
        return Record(
            rows[:, 0].astype(np.int64), rows[:, 2:], rows[:, 1], np.full(len(rows), np.inf)
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Curve) and np.array_equal(self.rows, other.rows)

    def __hash__(self) -> int:
        return hash(self.rows.shape)
