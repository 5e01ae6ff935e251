"""A run laid out for export: as a table of its steps, or as the moments of an animation."""

import numpy as np

from model.progress import Progress, unwatched
from model.running.stepper import Stepper
from model.running.timeline import Moment, Timeline

Columns = tuple[list[str], list[np.ndarray]]
"""Their names, and their values."""
MOST_AHEAD = 500
"""An unfinished run is carried on to this step for its animation."""


def history_columns(moment: Moment) -> Columns:
    """Every kept step up to `moment`. Where a change began a new run, the iteration repeats."""
    record = moment.earlier.then(moment.trace(slice(None)))
    names = moment.problem.position_names()
    return ["Iteration", "Cost", *names], [record.steps, record.costs, *record.states.T]


def whole_run(moment: Moment, progress: Progress = unwatched) -> Timeline:
    """The timeline that `moment` lies on, to the run's end if that is near."""
    record, ending = moment.record, moment.ending
    young = moment.iteration - moment.first < MOST_AHEAD
    if young and not ending and not moment.problem.stores_steps:
        stepper = Stepper(moment.problem)
        while not stepper.ending and stepper.taken < MOST_AHEAD:
            progress(stepper.taken / MOST_AHEAD)
            stepper.advance(MOST_AHEAD)
        if stepper.record.size > record.size:
            record, ending = stepper.record, stepper.ending
    return Timeline(moment.problem, moment.first, record, moment.earlier, ending)


def highlights(timeline: Timeline, most: int) -> list[Moment]:
    """At most so many moments: each early step, where most happens, then ever longer strides."""
    steps, last = [timeline.oldest], timeline.newest
    while steps[-1] < last:
        age, left = steps[-1] - timeline.oldest + 1, most - len(steps)
        stride = age * (((last - timeline.oldest + 1) / age) ** (1 / left) - 1)
        steps.append(last if left == 1 else min(steps[-1] + max(round(stride), 1), last))
    return list({moment.iteration: moment for moment in map(timeline.at, steps)}.values())
