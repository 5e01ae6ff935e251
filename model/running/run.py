"""A problem worked in its own thread, as far as its reader asks and no further."""

import threading
import time
import traceback
from collections.abc import Callable
from typing import NamedTuple

from model.errors import Refusal, TooLittle, Unsuited
from model.running.history import EMPTY, Record
from model.running.problem import Problem
from model.running.status import Fix, Mendable, State, Status
from model.running.stepper import Stepper

THREAD_NAME = "descent-run"
HANDOVER_SECONDS = 0.03


class Snapshot(NamedTuple):
    """All that a run has to show so far."""

    problem: Problem | None
    record: Record = EMPTY
    ending: State | None = None
    trouble: Status | None = None
    """Why there is no problem, or why its steps broke off."""


class Run:
    """The worker replaces `snapshot` whole, so a reader needs no lock and gets no signal."""

    def __init__(
        self,
        build: Callable[[], Problem],
        at_least: int = 0,
        stored: Record = EMPTY,
        after: "Run | None" = None,
    ) -> None:
        """It gives the run that it comes `after` a moment to stop: two workers slow the window."""
        self.snapshot: Snapshot | None = None
        self.build_seconds = 0.0
        self._changed = threading.Condition()
        self._goal = 0
        self._seconds = self._granted_at = 0.0
        self._stopped = False
        job = build, at_least, stored, after and after._thread
        self._thread: threading.Thread = threading.Thread(
            target=self._work, args=job, name=THREAD_NAME, daemon=True
        )
        self._thread.start()

    def want(self, step: int, seconds: float) -> None:
        """Let the worker go on towards `step` for about `seconds`, then sleep.

        A worker left to run freely would hold Python's lock while the window tries to paint.
        """
        with self._changed:
            self._goal, self._seconds, self._granted_at = step, seconds, time.perf_counter()
            self._changed.notify_all()

    def reaches(self, step: int, seconds: float) -> bool:
        """Wait at most `seconds` for the run to reach `step` or its end, and say if it has."""

        def there() -> bool:
            now = self.snapshot
            return now is not None and (now.ending is not None or now.record.steps[-1] >= step)

        with self._changed:
            return self._changed.wait_for(there, seconds)

    def stop(self) -> None:
        """Never waits. A build or a step that is under way ends by itself, or with the program."""
        with self._changed:
            self._stopped = True
            self._changed.notify_all()

    def _work(
        self,
        build: Callable[[], Problem],
        at_least: int,
        stored: Record,
        earlier: threading.Thread | None,
    ) -> None:
        if earlier:
            earlier.join(HANDOVER_SECONDS)
        try:
            began = time.perf_counter()
            stepper = Stepper(build(), at_least, stored)
            self.build_seconds = time.perf_counter() - began
            while True:
                self._publish(Snapshot(stepper.problem, stepper.record, stepper.ending))
                if stepper.ending or (goal := self._next_goal(stepper.taken)) is None:
                    return
                began = time.perf_counter()
                stepper.advance(goal)
                with self._changed:  # A long step must not use up the next frame's share too.
                    self._seconds -= time.perf_counter() - max(began, self._granted_at)
        except Mendable as refusal:
            self._break_off(refusal.status)
        except Unsuited as refusal:
            fix = Fix(refusal.cure, {refusal.setting: False})
            self._break_off(Status(State.REFUSED, str(refusal), fix))
        except TooLittle as lack:
            self._break_off(Status(State.NEEDS_POINTS, str(lack)))
        except Refusal as refusal:
            self._break_off(Status(State.REFUSED, str(refusal)))
        except Exception as error:
            traceback.print_exception(error)
            cause = f"{type(error).__name__}: {error}"
            self._break_off(Status(State.FAILED, f"The run stopped ({cause}); nothing is lost."))

    def _next_goal(self, taken: int) -> int | None:
        with self._changed:
            self._changed.wait_for(
                lambda: self._stopped or (taken < self._goal and self._seconds > 0)
            )
            return None if self._stopped else self._goal

    def _break_off(self, trouble: Status) -> None:
        so_far = self.snapshot or Snapshot(None)
        self._publish(so_far._replace(ending=trouble.state, trouble=trouble))

    def _publish(self, snapshot: Snapshot) -> None:
        with self._changed:
            self.snapshot = snapshot
            self._changed.notify_all()
