"""How a run joins the timeline, and how that is put in a bookmark and taken out again."""

from typing import NamedTuple

import numpy as np

from model.arrays import Floats
from model.data.dataset import LARGEST
from model.running.curve import Curve
from model.running.history import EMPTY, RECENT, WHOLE, Record
from model.running.runs import Bookmark
from model.running.status import State
from model.running.timeline import Moment

FARTHEST = 100 * LARGEST
"""A position beyond this is too far from any points to be drawn."""
MOST_STORED = 2_000
"""Of a long run's older steps, so many are enough to draw it and to judge it."""


class Leg(NamedTuple):
    start: Floats | None
    first: int = 0
    earlier: Record = EMPTY
    goal: int | None = None
    """An iteration to go straight to, even past convergence. It may be one of `earlier`."""
    resumed: bool = False
    """Whether it comes from a bookmark, which may not suit the points."""
    taken: Record = EMPTY
    """Its own iterations so far, with their whole states, if they are to be stored."""

    @property
    def steps(self) -> int:
        """How many it takes to reach the goal."""
        return 0 if self.goal is None else max(self.goal - self.first, 0)

    @property
    def stored(self) -> Record:
        """What was `taken`, as steps of its run, unless that lacks the start."""
        steps = self.taken.steps - self.first
        return self.taken._replace(steps=steps) if steps.size and not steps[0] else EMPTY

    @property
    def too_long(self) -> bool:
        """Whether it would take too long to replay to its goal."""
        return self.steps > WHOLE and not self.taken.size

    def up_to(self, moment: Moment) -> "Leg":
        """A leg that ends at one of this leg's moments, and is not `too_long`."""
        leg = self._replace(goal=moment.iteration, taken=EMPTY)
        if not leg.too_long:
            return leg
        if not moment.problem.stores_long_runs:
            return Leg(moment.position, moment.iteration, moment.past())
        record = moment.record
        older, recent = record.rows(slice(-RECENT)), record.rows(slice(-RECENT, None))
        taken = older.thinned(MOST_STORED).then(recent)
        return leg._replace(taken=taken._replace(steps=taken.steps + self.first))


def onward(moment: Moment | None, origin: Floats | None, reached: int) -> Leg:
    """The leg that goes on from a moment, once the data or the settings have changed."""
    if moment is None:
        return Leg(origin)
    if moment.ending and moment.problem.stays_finished:
        return Leg(origin, goal=WHOLE)
    if not moment.problem.goes_on:
        return Leg(origin, goal=reached)
    start = moment.problem.start if moment.ending is State.DIVERGED else moment.position
    return Leg(start, moment.iteration, moment.past())


def bookmark(leg: Leg, origin: Floats, seed: int, playing: bool) -> Bookmark | None:
    """Mark a leg's goal, or its start if it has none or that would take too long to replay."""
    if leg.start is None:
        return None
    rewound = leg.goal if leg.goal is not None and leg.goal < leg.first else None
    starts = tuple(origin.tolist()), tuple(leg.start.tolist())
    earlier = Curve.of(leg.earlier, rewound)
    steps = Curve.of(leg.taken)
    iteration = leg.first + (0 if leg.too_long else leg.steps)
    return Bookmark(*starts, leg.first, iteration, seed, playing, earlier, rewound, steps)


def resume(mark: Bookmark) -> tuple[Leg, Floats]:
    """Give the leg and the origin. What cannot belong with the start is left out."""
    start, origin = np.array(mark.start, float), np.array(mark.origin, float)
    if origin.shape != start.shape or (np.abs(origin) > FARTHEST).any():
        origin = start
    earlier, goal = EMPTY, mark.iteration
    if mark.earlier and mark.earlier.width == len(start):
        stored = mark.earlier.record
        earlier = stored.rows(np.abs(stored.states).max(axis=1) <= FARTHEST)
    if earlier.size and mark.rewound is not None:
        goal = max(mark.rewound, int(earlier.steps[0]))
    taken = mark.steps.record if mark.steps else EMPTY
    return Leg(start, mark.first, earlier, goal, resumed=True, taken=taken), origin
