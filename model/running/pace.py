"""How many steps each frame shows, at the speed that the user has chosen."""

import math

from model.running.timeline import Moment, Timeline

FRAME_RATE = 60
USUAL_SPEED = 20.0
SLOW_STEPS_AHEAD = 500
"""Steps that are slow to take are got ready while earlier ones are being watched."""


class Pace:
    def __init__(self, speed: float = USUAL_SPEED) -> None:
        self.speed = speed
        self._credit = 0.0
        """The part of a step that is due."""

    def restart(self) -> None:
        self._credit = 0.0

    def at(self, moment: Moment | None, running: bool) -> float:
        """Steps a second. Steps too small to see go at the frame rate, unless it was slowed."""
        usual = self.speed == USUAL_SPEED
        if moment and usual and (pace := moment.problem.watchable_pace(moment.record)):
            return pace
        if moment and running and USUAL_SPEED <= self.speed < FRAME_RATE:
            return FRAME_RATE if moment.problem.motionless(moment.record) else self.speed
        return self.speed

    def advance(self, timeline: Timeline, head: int, due: float) -> int:
        """Where `head` goes with this many steps due. Up to the frame rate, none is skipped."""
        if self.speed == math.inf:
            return timeline.newest
        steps, self._credit = divmod(self._credit + due, 1)
        return timeline.after(head) if steps and self.speed <= FRAME_RATE else head + int(steps)

    def ahead(self, moment: Moment | None, running: bool) -> int:
        """How many steps the worker should have ready."""
        if moment and moment.problem.stores_steps:
            return SLOW_STEPS_AHEAD
        return int(min(self.at(moment, running) / 20, 1e15))
