"""The playhead: it pulls the steps of each run, at the pace the user has chosen."""

import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property, partial
from typing import Generic, cast

import numpy as np

from model.arrays import Floats
from model.display import fixed
from model.running.launcher import Launcher
from model.running.leg import Leg, bookmark, onward, resume
from model.running.pace import Pace
from model.running.problem import Explain, P, Problem
from model.running.run import Snapshot
from model.running.runs import Bookmark
from model.running.status import State, Status
from model.running.timeline import Moment, Timeline

WORKER_SECONDS = 0.008
"""The worker's share of a frame."""
REWOUND = "This step came before your last change; change anything to branch from here."
REPLAYING = "The saved run is being taken again, up to iteration {}…"


class Playhead(Generic[P]):
    """Its owner calls `tick` at each frame, then `grant` once that frame has been painted."""

    def __init__(
        self, prepare: Callable[[Floats | None, int], Callable[[], P]], explain: Explain[P]
    ) -> None:
        """`prepare` takes a start and a seed, and captures all that a worker needs to build."""
        self.moment: Moment[P] | None = None
        """What every view shows. None while there is nothing to learn."""
        self.origin: Floats | None = None
        """The first start, to which Reset returns."""
        self.seed = random.randrange(2**31)
        self.playing = True
        self.furthest = 0
        self._explain, self._pace = explain, Pace()
        self._explained: tuple[Moment[P], Status] | None = None
        self._timeline: Timeline[P] | None = None
        self._trouble: Status | None = None
        self._adopted = self._held = self._foreseen = False
        self._goal: int | None = None
        self._launcher = Launcher(lambda start: prepare(start, self.seed))
        self._begin(Leg(None))

    def on_moved(self) -> None:
        """`moment`, `status`, `playing` or `speed` has changed."""

    def on_launched(self) -> None:
        """`moment` belongs to a new problem, or there is none."""

    def on_woken(self) -> None:
        """It needs frames again, after `tick` said that it did not."""

    def on_put_off(self) -> None:
        """A change must wait for the next frame, and there is little to show until then."""

    def on_awaited(self, arrived: Callable[[], bool]) -> None:
        """The worker is worth a little more waiting, and a `tick` as soon as it has `arrived`."""

    def explained(self, moment: Moment[P]) -> Status:
        """How the run is going at a moment, whether or not it is paused."""
        if moment.rewound:
            return Status(State.REWOUND, REWOUND)
        if not self._explained or self._explained[0] is not moment:
            self._explained = moment, self._explain(moment.problem, moment.record, moment.ending)
        return self._explained[1]

    @property
    def status(self) -> Status:
        moment = self.moment
        if self._trouble and (moment is None or moment.ending):
            return self._trouble
        if moment is None:
            return Status(State.PREPARING, "The first step is being worked out…")
        if self._leg.resumed and self._goal is not None and self._goal == self._leg.goal:
            return Status(State.PREPARING, REPLAYING.format(fixed(self._goal, 0)))
        if self.playing or moment.ending or moment.rewound or self._goal is not None:
            return self.explained(moment)
        return replace(self.explained(moment), state=State.PAUSED)

    @property
    def oldest(self) -> int:
        return self._timeline.oldest if self._timeline else 0

    @property
    def running(self) -> bool:
        """Whether the playhead is moving by itself."""
        return self.playing and not (self.moment and self.moment.ending)

    @property
    def speed(self) -> float:
        """The steps a second that the user has chosen."""
        return self._pace.speed

    @property
    def pace(self) -> float:
        """The steps a second that are shown."""
        return self._pace.at(self.moment, self.running)

    @property
    def settled(self) -> bool:
        """Whether `moment` answers every request made so far, with its next step if paused."""
        waiting = self._launcher.next is not None or self._goal is not None
        return self._adopted and not waiting and (self.playing or self._foreseen)

    def upcoming(self) -> Floats | None:
        """The position after the next step, if the worker has that step."""
        moment, snapshot = self.moment, self._launcher.run.snapshot
        if not moment or moment.rewound or moment.ending:
            return None
        if not snapshot or snapshot.problem is not moment.problem:
            return None
        row, record = moment.record.size, snapshot.record
        if row < record.size and record.steps[row] == moment.record.steps[-1] + 1:
            position: Floats = moment.problem.positions(record.states[row : row + 1])[0]
            return position
        return None

    def bookmark(self) -> Bookmark | None:
        """Where the playhead is, or is about to be if the worker has yet to get there."""
        if self.origin is None:
            return None
        leg = (waiting := self._launcher.coming()) or self._leg
        timeline = self._timeline if self._adopted and not waiting else None
        if not waiting and (self._goal is None or self._goal != leg.goal or leg.too_long):
            leg = leg.up_to(timeline.at(self._head)) if timeline else leg._replace(goal=leg.first)
        if timeline and timeline.problem.stores_steps:
            leg = leg._replace(taken=timeline.at(self.furthest).trace(slice(None)))
        return bookmark(leg, self.origin, self.seed, self.playing)

    def play(self, playing: bool = True) -> None:
        self.playing, self._goal, self._launcher.steps_owed = playing, None, 0
        self._pace.restart()
        self.on_woken()
        self.on_moved()

    def toggle(self) -> None:
        """Pause, play, or play a finished run again."""
        finished = self.moment is not None and self.moment.ending is not None
        self.play(finished or not self.playing)
        if finished:
            self.reset()

    def set_speed(self, steps_a_second: float) -> None:
        self._pace = Pace(steps_a_second)
        self.on_moved()

    def step(self) -> None:
        if self._launcher.next:
            self.playing = False
            self._launcher.steps_owed += 1
            self.on_moved()
        elif self._timeline:
            self.seek(self._timeline.after(self._head if self._goal is None else self._goal))

    def step_back(self) -> None:
        if self._launcher.steps_owed:
            self._launcher.steps_owed -= 1
        elif self.moment:
            self.seek(self.moment.iteration - 1)

    def seek(self, iteration: int) -> None:
        """Pause at an iteration."""
        self.playing = False
        self.hurry(iteration)

    def hurry(self, iteration: int) -> None:
        """Go straight to an iteration, or to the run's end if that comes first."""
        self._goal = max(iteration, self.oldest)
        self._catch_up()
        self.on_moved()

    def reset(self) -> None:
        self.start_from(self.origin)

    @cached_property
    def next_seed(self) -> int:
        """That of the next new start, for a lab that gets it ready."""
        return random.randrange(2**31)

    def new_start(self) -> None:
        self.seed = self.next_seed
        del self.next_seed
        self.start_from(None)

    def start_from(self, position: Floats | None, exactly: int | None = None) -> None:
        """Clear the timeline and begin at `position`, stopping after `exactly` steps if given."""
        self.playing &= exactly is None
        self.origin, self._launcher.steps_owed = position, 0
        self._pace.restart()
        self._request(partial(Leg, position, goal=exactly))

    def hold(self, held: bool) -> None:
        """Take no steps while the user is dragging the start about."""
        self._held = held
        self.on_woken()

    @contextmanager
    def borrowed(self) -> Iterator[Callable[[Moment[P]], None]]:
        """Give a way to show any moments, as for an animation, and then go back to the present."""

        def show(moment: Moment[P] | None, furthest: int | None = None) -> None:
            self.moment = moment
            self.furthest = moment.iteration if moment and furthest is None else furthest or 0
            self.on_moved()

        before, held = (self.moment, self.furthest), self._held
        self.hold(True)
        try:
            yield show
        finally:
            show(*before)
            self.hold(held)

    def close(self) -> None:
        """Stop for good: nothing that happens later starts another run."""
        self._launcher.stop()

    def branch(self) -> None:
        """Go on from the moment on screen, with data or settings that have changed."""
        self._request(self._launcher.next or self._from_screen)

    def _from_screen(self) -> Leg:
        return onward(self.moment, self.origin, self._head if self._goal is None else self._goal)

    def restore(self, mark: Bookmark | None) -> None:
        """Forget everything, and go to a bookmark or else to a new start."""
        self.moment = self._timeline = self._trouble = self.origin = None
        leg, self._launcher.steps_owed = Leg(None), 0
        if mark:
            (leg, self.origin), self.seed, self.playing = resume(mark), mark.seed, mark.playing
        self._begin(self._launcher.launch(leg), afresh=True)

    def _request(self, leg: Callable[[], Leg]) -> None:
        if self._launcher.free:
            self._begin(self._launcher.launch(leg()))
        else:
            self._launcher.put_off(leg)
            self.on_put_off()

    def _begin(self, leg: Leg, afresh: bool = False) -> None:
        self._leg, self._head, self._adopted = leg, leg.first, False
        self._goal = leg.goal
        if self._catch_up(afresh) or self.moment is None:
            self.on_moved()

    def _catch_up(self, afresh: bool = False) -> bool:
        """Say whether there is anything new.

        When all is `afresh` the views have much to take in, and do that while the worker builds.
        """
        self.on_woken()
        self.grant()
        launcher, step = self._launcher, self._wanted() - 2
        if not afresh and (launcher.hurried() or launcher.wait_briefly(step)):
            return self._pull(launcher.run.snapshot, 0.0)
        self.on_awaited(partial(launcher.run.reaches, step, 0))
        return False

    def tick(self, seconds: float) -> bool:
        """Move on by one frame, and say whether more frames are needed."""
        if self._pull(self._launcher.run.snapshot, min(seconds, 0.1)):
            self.on_moved()
        self._launcher.free = self._adopted
        if self._launcher.next and self._adopted:
            self._request(self._launcher.next)
            return True
        return not (self.settled and (self.moment is None or self._held or not self.running))

    def grant(self) -> None:
        """Give the worker its share of the frame."""
        free = self.playing and self._goal is None
        ahead = self._pace.ahead(self.moment, self.running) if free else 0
        self._launcher.run.want(self._wanted() + ahead, WORKER_SECONDS)

    def _wanted(self) -> int:
        """The worker keeps two steps ahead, so that the next can be shown as an arrow."""
        return (self._head if self._goal is None else self._goal) - self._leg.first + 2

    def _pull(self, snapshot: Snapshot | None, seconds: float) -> bool:
        """Move the playhead on by `seconds`, and say whether there is anything new to show."""
        if snapshot is None:
            return False
        fresh, self._adopted, self._trouble = not self._adopted, True, snapshot.trouble
        foreseen, self._foreseen = self._foreseen, True
        if snapshot.problem is None:
            self.moment = self._timeline = self._goal = None
            self.origin = self._launcher.next and self.origin
            if fresh and self._leg.resumed:  # The fault may lie in the start that was saved.
                self._launcher.next = self._launcher.next or partial(Leg, None)
            if fresh:
                self.on_launched()
            return fresh
        if fresh:
            self._adopt(snapshot.problem)
            if (taken := self._leg.taken).size:
                reached = self._head + int(snapshot.record.steps[-1])
                self.furthest = min(int(taken.steps[-1]), reached)
        leg, seeking = self._leg, self._goal is not None
        timeline = Timeline(
            cast(P, snapshot.problem), leg.first, snapshot.record, leg.earlier, snapshot.ending
        )
        if not (fresh or self.playing) and self._timeline:
            self._head = timeline.foothold(self._head, self._timeline)
            self._goal = self._goal and timeline.foothold(self._goal, self._timeline)
        self._timeline = timeline
        self._head = min(self._target(timeline, seconds), timeline.newest)
        if self._head == self._goal or (timeline.ending and self._head == timeline.newest):
            self._goal = None
        self.furthest = max(self.furthest, self._head)
        self._foreseen = timeline.ending is not None or self._head < timeline.newest
        old, new = self.moment, timeline.at(self._head)
        if (
            fresh
            or seeking
            or not old
            or (old.iteration, old.ending) != (new.iteration, new.ending)
        ):
            self.moment = new
        if fresh:
            self.on_launched()
        # A paused view draws the next step too, and a slow worker may bring that late.
        return self.moment is new or (self._foreseen and not foreseen and not self.playing)

    def _adopt(self, problem: Problem) -> None:
        """A problem that could not use the start it was given begins the timeline afresh."""
        if self._leg.start is None or not np.array_equal(problem.start, self._leg.start):
            first = self._leg.first
            self._goal = None if self._goal is None else max(self._goal - first, 0)
            self._leg, self._head = Leg(problem.start), 0
            # Unless another start was chosen meanwhile.
            if self._launcher.next in (None, self._from_screen):
                self.origin = self._origin_for(problem)
        self.furthest = self._head

    def _origin_for(self, problem: Problem) -> Floats:
        return problem.start

    def _target(self, timeline: Timeline[P], seconds: float) -> int:
        if self._goal is not None:
            return self._goal
        if self._held or not self.playing or not seconds:
            return self._head
        return self._pace.advance(timeline, self._head, self.pace * seconds)
