"""Take a problem's steps a slice at a time, record them, and notice the end."""

import time
from collections.abc import Iterator
from itertools import chain, islice

import numpy as np

from model.arrays import Bools, Floats
from model.errors import Refusal
from model.running.history import EMPTY, History, Record
from model.running.problem import Problem
from model.running.status import State

SLICE_SECONDS = 0.002
LONG_STATE = 100
"""A state of more numbers than this is copied whole, which is then the quicker way."""
FAR = 1e3
"""A state that is more than this many tolerances away is not about to arrive."""


class _End:
    """What follows the last state. If it knew the stepper, both would wait to be freed."""

    reached = False

    def __iter__(self) -> Iterator[Floats]:
        self.reached = True
        return iter(())


class Stepper:
    def __init__(self, problem: Problem, at_least: int = 0, stored: Record = EMPTY) -> None:
        """Record step 0, or the `stored` steps. Convergence ends nothing before `at_least`."""
        self.problem = problem
        self.ending: State | None = None
        self.taken = -1
        self._at_least = at_least
        self._history = History()
        self._slice = 2
        self._arrived = np.ones(problem.patience - 1, dtype=bool)
        self._end = _End()
        steps, states = (problem.recognised(stored) if stored.size else EMPTY)[:2]
        if steps.size:
            later = problem.states_after(states[-1], int(steps[-1]))
        else:
            later = problem.states()
            steps, states = np.zeros(1, np.int64), np.array([next(later)], dtype=float)
        self._states = chain(later, self._end)
        self._leaps = problem.leaps(states[-1], int(steps[-1]))
        self._width, self._ahead = states.shape[1], states[:0]
        with np.errstate(all="ignore"):
            self._review(Record(steps, states, *problem.measure(states)))
        if self.taken < 0:
            raise Refusal("That start is too far from the points for its cost to be computed.")

    @property
    def record(self) -> Record:
        return self._history.record

    def advance(self, goal: int) -> None:
        """Take about `SLICE_SECONDS` worth of steps, and none past step `goal`."""
        began = time.perf_counter()
        wanted = min(self._slice, goal - self.taken)
        # A run that overflows is caught by its cost, below.
        with np.errstate(all="ignore"):
            states = self._next_states(wanted)
            if len(states):
                self._review(self._measured(states, self.taken + 1))
        if self._end.reached:
            self.ending = self.ending or State.CONVERGED
        pace = wanted * SLICE_SECONDS / max(time.perf_counter() - began, 1e-6)
        self._slice = max(1, min(int(pace), 8 * wanted))

    def finish(self, goal: int) -> None:
        while self.ending is None and self.taken < goal:
            self.advance(goal)

    def skim(self, goal: int, stride: int, whole: int) -> None:
        """As `finish`, for a cost that takes longer than a step and a reader who wants the end.

        Of up to `stride` steps only the last is measured and recorded, unless the run may end among
        them. The last `whole` steps are all recorded. The problem's `states` must go on for ever.
        """
        while self.ending is None and self.taken < goal:
            if (wanted := min(self.taken // 4, stride, goal - whole - self.taken)) < 2:
                self.advance(goal if stride < 2 else min(self.taken + whole, goal))
                continue
            with np.errstate(all="ignore"):
                states = self._next_states(wanted)
                last = self._measured(states[-1:], self.taken + len(states))
                if last.gaps[0] > FAR and not self._hopeless(last)[0]:
                    self._arrived[:] = False
                    self._history.extend(last)
                    self.taken += len(states)
                else:
                    self._review(self._measured(states, self.taken + 1))

    def _next_states(self, most: int) -> Floats:
        if self._leaps is not None:
            ahead = self._ahead if len(self._ahead) else next(self._leaps)
            self._ahead = ahead[most:]
            return ahead[:most]
        some = islice(self._states, most)
        if self._width > LONG_STATE:
            numbers = np.array([state for state in some if len(state)], float)
        else:
            numbers = np.fromiter(chain.from_iterable(some), float)
        return numbers.reshape(-1, self._width)

    def _measured(self, states: Floats, first: int) -> Record:
        return Record(np.arange(first, first + len(states)), states, *self.problem.measure(states))

    def _hopeless(self, new: Record) -> Bools:
        return ~np.isfinite(new.costs) | self.problem.diverged(new)

    def _review(self, new: Record) -> None:
        arrived = np.concatenate([self._arrived, new.gaps <= 1])
        self._arrived = arrived[new.size :]
        converged = new.steps >= self._at_least
        for back in range(self.problem.patience):
            converged &= arrived[back : back + new.size]

        over = self._hopeless(new) | converged
        if over.any():
            last = int(over.argmax())
            finite = bool(np.isfinite(new.costs[last]))
            self.ending = State.CONVERGED if converged[last] and finite else State.DIVERGED
            new = new.rows(slice(last + finite))
        if new.size:
            self._history.extend(new)
            self.taken = int(new.steps[-1])
