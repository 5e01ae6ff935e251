"""Which run is under way, which is to come next, and how long its worker is waited for."""

import time
from collections.abc import Callable

from model.arrays import Floats
from model.running.leg import Leg
from model.running.pace import FRAME_RATE
from model.running.problem import Problem
from model.running.run import Run

BRIEF_SECONDS = 0.005
"""A worker is simply waited for this long, so that an edit and its effect are shown at once."""
SLOW_SECONDS = 0.004
"""One that takes longer is waited for only once in a drag."""
HOPELESS_SECONDS = 0.024
"""After a problem that took so long to build, it is no use to wait for the next."""


class Launcher:
    """It begins at most one run a frame, and none while another is still being built."""

    def __init__(self, prepare: Callable[[Floats | None], Callable[[], Problem]]) -> None:
        """`prepare` takes a start, and captures all that a worker needs to build."""
        self._prepare, self._hurried_until = prepare, 0.0
        self.next: Callable[[], Leg] | None = None
        """Gives the leg that waits for its turn."""
        self.steps_owed = 0
        """Steps that were asked of that leg, before it could begin."""
        self.free = False
        """Whether the present run has had a frame, so that another may begin."""
        self.run = Run(prepare(None))

    def coming(self) -> Leg | None:
        """The leg that waits, if any, as it would begin now."""
        return self.next and self._with_owed_steps(self.next())

    def put_off(self, leg: Callable[[], Leg]) -> None:
        self.next = leg
        self.hurried()

    def launch(self, leg: Leg) -> Leg:
        """Give the leg as it has begun."""
        self.stop()
        self.hurried(self.run.build_seconds > HOPELESS_SECONDS)
        leg = self._with_owed_steps(leg)
        self.next, self.steps_owed = None, 0
        self.run = Run(self._prepare(leg.start), leg.steps, leg.stored, self.run)
        return leg

    def stop(self) -> None:
        self.free = False
        self.run.stop()

    def wait_briefly(self, step: int) -> bool:
        """Say whether the worker has reached `step`."""
        began = time.perf_counter()
        there = self.run.reaches(step, BRIEF_SECONDS)
        self.hurried(time.perf_counter() - began > SLOW_SECONDS)
        return there

    def hurried(self, slow: bool = False) -> bool:
        """Whether the worker has proved `slow`, and the changes have not rested since."""
        now = time.perf_counter()
        if hurried := slow or now < self._hurried_until:
            self._hurried_until = now + 3 / FRAME_RATE
        return hurried

    def _with_owed_steps(self, leg: Leg) -> Leg:
        goal = leg.first + leg.steps + self.steps_owed
        return leg._replace(goal=goal) if self.steps_owed else leg
