"""A document's run, taken again to the very step that was on screen when it was saved."""

import time
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any

import numpy as np

from model.content import Content
from model.data.points import Box
from model.errors import Refusal
from model.labs import LABS
from model.running.leg import resume
from model.running.status import State, Status
from model.running.stepper import Stepper
from model.running.timeline import Moment, Timeline
from model.spec import LabSpec

MOST_SECONDS = 120
"""One file must not hold up the rest for ever."""


@dataclass(frozen=True)
class Seen:
    """What the window showed."""

    content: Content
    spec: LabSpec[Any]
    settings: Any
    moment: Moment | None
    """None if no run was saved, or there was too little to learn from."""

    @property
    def status(self) -> Status | None:
        if (moment := self.moment) is None:
            return None
        if moment.rewound:
            return Status(State.REWOUND, "")
        return self.spec.status(moment.problem, moment.record, moment.ending)


def spec_of(lab: str) -> LabSpec[Any]:
    if lab not in LABS:
        raise Refusal("It belongs to a lab that this Descent Lab does not have.")
    spec: LabSpec[Any] = resolve_name(f"model.labs.{lab}.spec:SPEC")
    return spec


def replay(content: Content) -> Seen:
    spec = spec_of(content.lab)
    settings = spec.settings_for(content.table, content.settings)
    return Seen(content, spec, settings, _moment(content, spec, settings))


def _moment(content: Content, spec: LabSpec[Any], settings: Any) -> Moment | None:
    if content.run is None:
        return None
    leg, _ = resume(content.run)
    try:
        # The view only places a random start, and this run has its own.
        problem = spec.build(content.table, settings, leg.start, content.run.seed, Box(0, 1, 0, 1))
        stepper = Stepper(problem, leg.steps, leg.stored)
    except Refusal:
        return None
    assert leg.start is not None and leg.goal is not None
    if not np.array_equal(problem.start, leg.start):
        raise Refusal("Its saved start does not suit its settings, so the run cannot be replayed.")
    limit = time.monotonic() + MOST_SECONDS
    # Some runs find that they have ended only when they try another step.
    goal = leg.steps + (not problem.stores_steps)
    while stepper.ending is None and stepper.taken < goal:
        if time.monotonic() > limit:
            raise Refusal("Its run takes over two minutes to replay. Open it in the window.")
        stepper.advance(goal)
    return Timeline(problem, leg.first, stepper.record, leg.earlier, stepper.ending).at(leg.goal)
