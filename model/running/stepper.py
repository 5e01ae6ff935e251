"""Take a problem's steps a slice at a time, record them, and notice the end."""

import time
from collections.abc import Iterator
from itertools import chain, islice

import numpy as np

from model.arrays import Floats
from model.errors import Refusal
from model.running.history import History, Record
from model.running.problem import Problem
from model.running.status import State

SLICE_SECONDS = 0.002
LONG_STATE = 100
"""A state of more numbers than this is copied whole, which is then the quicker way."""


class Stepper:
    def __init__(self, problem: Problem, at_least: int = 0, stored: Floats | None = None) -> None:
        """Record step 0, or the `stored` states. Convergence ends nothing before `at_least`."""
        self.problem = problem
        self.ending: State | None = None
        self.taken = -1
        self._at_least = at_least
        self._history = History()
        self._slice = 2
        self._arrived = np.ones(problem.patience - 1, dtype=bool)
        self._exhausted = False
        later = None if stored is None else problem.resumed(stored)
        self._leaps = None
        if later is None or stored is None:
            later, self._leaps = problem.states(), problem.leaps()
            stored = np.array([next(later)], dtype=float)
        self._states = chain(later, self._note_end())
        self._width, self._ahead = stored.shape[1], stored[:0]
        with np.errstate(all="ignore"):
            self._review(stored)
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
                self._review(states)
        if self._exhausted:
            self.ending = self.ending or State.CONVERGED
        pace = wanted * SLICE_SECONDS / max(time.perf_counter() - began, 1e-6)
        self._slice = max(1, min(int(pace), 8 * wanted))

    def finish(self, goal: int) -> None:
        while self.ending is None and self.taken < goal:
            self.advance(goal)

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

    def _note_end(self) -> Iterator[Floats]:
        self._exhausted = True
        yield from ()

    def _review(self, states: Floats) -> None:
        steps = np.arange(self.taken + 1, self.taken + 1 + len(states))
        new = Record(steps, states, *self.problem.measure(states))

        arrived = np.concatenate([self._arrived, new.gaps <= 1])
        self._arrived = arrived[new.size :]
        converged = steps >= self._at_least
        for back in range(self.problem.patience):
            converged &= arrived[back : back + new.size]

        finite = np.isfinite(new.costs)
        over = ~finite | self.problem.diverged(new) | converged
        if over.any():
            last = int(over.argmax())
            self.ending = State.CONVERGED if converged[last] and finite[last] else State.DIVERGED
            new = new.rows(slice(last + int(finite[last])))
        if new.size:
            self._history.extend(new)
            self.taken += new.size
