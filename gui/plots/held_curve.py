"""The held-out cost along a run. Each step's is worked out once, however often it is drawn."""

import math

import numpy as np

from model.arrays import Floats, Ints
from model.running.problem import Problem
from model.running.timeline import Moment

MOST_STEPS, FEWEST_STEPS = 256, 16
MOST_WORK = 2_000_000
"""Numbers to visit for a whole curve, unless that leaves fewer than `FEWEST_STEPS`."""


class HeldCurve:
    def __init__(self) -> None:
        self._problem: Problem | None = None
        self._known: dict[int, float] = {}

    def at(self, moment: Moment | None) -> tuple[Ints, Floats] | None:
        """Iterations of the present run, up to this one, with their costs."""
        problem = moment.problem if moment else None
        if problem is not self._problem or len(self._known) > 20 * MOST_STEPS:
            self._problem, self._known = problem, {}
        if not moment or moment.rewound or not (work := moment.problem.testing_work):
            return None
        record = moment.record
        rows = _rows(record.steps, min(max(MOST_WORK // work, FEWEST_STEPS), MOST_STEPS))
        steps = record.steps[rows]
        if new := [row for row in rows.tolist() if int(record.steps[row]) not in self._known]:
            costs = moment.problem.tested(record.states[new])
            self._known.update(zip(record.steps[new].tolist(), costs.tolist(), strict=True))
        costs = np.array([self._known[step] for step in steps.tolist()])
        return (steps + moment.first, costs) if np.isfinite(costs[-1]) else None


def _rows(steps: Ints, most: int) -> Ints:
    """The opening steps, then pairs, which show a zig-zag. Few change as the run grows."""
    if len(steps) <= most:
        return np.arange(len(steps))
    stride = 2 ** math.ceil(math.log2(4 * int(steps[-1]) / most))
    later = steps.searchsorted(np.arange(0, steps[-1], stride))
    rows = np.concatenate([np.arange(most // 2), later, later + 1, [len(steps) - 1]])
    return np.unique(rows.clip(0, len(steps) - 1))
