"""The present run and the runs before it, on one count of iterations."""

from dataclasses import dataclass
from functools import cached_property
from typing import Generic

import numpy as np

from model.arrays import Floats
from model.running.history import EMPTY, RECENT, Record
from model.running.problem import P
from model.running.status import State

MOST_EARLIER = 20_000
"""Steps remembered from all earlier runs together."""


@dataclass(frozen=True, eq=False)
class Moment(Generic[P]):
    """One iteration, with everything that led to it. Every view draws from the same one."""

    problem: P
    first: int
    """The iteration at which the present run began."""
    record: Record
    """The present run's steps up to here: none, if the playhead is in an earlier run."""
    earlier: Record
    """Earlier runs up to here. Its steps are iterations, and its states are positions."""
    ending: State | None = None
    """How the run ended, if it ended here."""

    @property
    def rewound(self) -> bool:
        """Whether this lies before the last change, so that `problem` did not produce it."""
        return not self.record.size

    @cached_property
    def iteration(self) -> int:
        return int(self.earlier.steps[-1] if self.rewound else self.first + self.record.steps[-1])

    @cached_property
    def position(self) -> Floats:
        states = self.earlier.states if self.rewound else self.trace(slice(-1, None)).states
        position: Floats = states[-1]
        return position

    @property
    def cost(self) -> float:
        return float((self.earlier if self.rewound else self.record).costs[-1])

    def trace(self, which: slice | int) -> Record:
        """Some rows of the present run, or about so many of them, in the form of `earlier`."""
        if self.rewound:
            return EMPTY
        part = self.record.thinned(which) if isinstance(which, int) else self.record.rows(which)
        positions = self.problem.positions(part.states)
        return part._replace(steps=part.steps + self.first, states=positions)

    def past(self) -> Record:
        """What a run that branches from here counts as earlier."""
        if self.record.size <= 1 and self.ending is not State.DIVERGED:
            return self.earlier
        past = self.earlier.then(self.trace(MOST_EARLIER // 2))
        return past if past.size <= MOST_EARLIER else past.thinned(MOST_EARLIER * 3 // 4)


@dataclass(frozen=True, eq=False)
class Timeline(Generic[P]):
    """Every iteration that can be shown."""

    problem: P
    first: int
    record: Record
    earlier: Record
    ending: State | None

    @property
    def oldest(self) -> int:
        return int(self.earlier.steps[0]) if self.earlier.size else self.first

    @property
    def newest(self) -> int:
        return self.first + int(self.record.steps[-1])

    def at(self, iteration: int) -> Moment[P]:
        """The latest kept iteration that is not past `iteration`."""
        iteration = max(iteration, self.oldest)
        ending = self.ending if iteration >= self.newest else None
        record = self.record.until(iteration - self.first)
        return Moment(self.problem, self.first, record, self.earlier.until(iteration), ending)

    def foothold(self, iteration: int, before: "Timeline[P]") -> int:
        """The iteration, or the newest if the steps just after it have been thinned since `before`.

        A worker runs on a little after a pause. From the newest, Step still moves by one.
        """
        lost = before._is_whole_after(iteration) and not self._is_whole_after(iteration)
        return self.newest if lost else iteration

    def _is_whole_after(self, iteration: int) -> bool:
        step, steps = iteration - self.first, self.record.steps
        last = min(step + RECENT, steps[-1])
        return bool(np.ptp(steps.searchsorted([step, last], "right")) == last - step)

    def after(self, iteration: int) -> int:
        """The next kept iteration, or the next one to be computed."""
        if iteration >= self.newest:
            return iteration + 1
        steps, offset = self.record.steps, self.first
        if iteration < self.first:
            steps, offset = self.earlier.steps, 0
        later = steps[steps.searchsorted(iteration - offset, "right") :]
        return int(later[0]) + offset if later.size else self.first
