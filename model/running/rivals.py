"""Making the runs that are kept beside the present one."""

import time
from collections.abc import Callable, Sequence

from model.progress import Progress
from model.running.curve import Curve
from model.running.history import EMPTY
from model.running.problem import Problem
from model.running.runs import KeptRun
from model.running.stepper import Stepper
from model.running.timeline import Moment, Timeline

MOST_ROWS = 4000
RIVAL_STEPS = 2000
RIVAL_SECONDS = 1.0


def kept(moment: Moment[Problem], racing: bool = False) -> list[KeptRun]:
    """The run up to a moment, unless it has no step that can be drawn."""
    curve = Curve.of(moment.earlier.then(moment.trace(MOST_ROWS)).thinned(MOST_ROWS))
    problem = moment.problem
    return [KeptRun(problem.title, curve, racing, terms=problem.recipe)] if curve else []


def race(builds: Sequence[Callable[[], Problem]], progress: Progress) -> list[KeptRun]:
    """Run each for a short while."""
    runs: list[KeptRun] = []
    for place, build in enumerate(builds):
        stepper, began = Stepper(build()), time.perf_counter()
        while not stepper.ending and stepper.taken < RIVAL_STEPS:
            if (spent := (time.perf_counter() - began) / RIVAL_SECONDS) > 1:
                break
            progress((place + spent) / len(builds))
            stepper.advance(RIVAL_STEPS)
        timeline = Timeline(stepper.problem, 0, stepper.record, EMPTY, stepper.ending)
        runs += kept(timeline.at(timeline.newest), racing=True)
    return runs
