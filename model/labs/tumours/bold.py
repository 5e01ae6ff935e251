"""The steps of an RBF machine, when only the end is wanted.

Like the window's, a step moves pairs, and then the loose weights together. But it moves all of
those, and boldly. It works in single precision where it can, and checks the end in double.
"""

import numpy as np

from model.arrays import Floats, Ints
from model.labs.tumours.band import Band, narrow_along
from model.labs.tumours.climb import Conjugate, Direct, climb
from model.labs.tumours.kernels import Gaussian
from model.labs.tumours.machine import Moved
from model.labs.tumours.smo import CHEAP, CLOSE, MOST_PAIRS, Smo
from model.labs.tumours.table import KeptRows, Precision, Table, rounding

MOST_DIRECT, MOST_TOGETHER = 280, 2_500
"""How many weights are solved for directly, and how many move together at all."""
NEAR = 0.05
"""Rounding cannot matter to a point that is further than this beyond its margin."""


class Bold(Smo):
    head_start = CHEAP

    def __init__(self, x: Floats, y: Floats, gamma: float, c: float, precision: Precision) -> None:
        super().__init__(x, y, Gaussian(gamma), c)
        # Pairs are chosen in this precision too.
        for name in "_cannot_rise", "_cannot_fall", "_half_diagonal", "_zeros", "_flat":
            setattr(self, name, getattr(self, name).astype(precision))
        self._gamma, self._precision, self._along = gamma, precision, narrow_along(x, gamma)
        self._kept, self._rounding = KeptRows(x, gamma, precision), rounding(x, gamma, precision)
        self._row, self._were_loose = self._kept.row, 0
        self._checked = np.zeros(len(y))
        """The weights for which the errors were last worked out in double precision."""
        self._gap, self._caution = 1.0, 1.0
        """The gap is the least so far, as a share of the cost. Caution grows when a climb fails."""

    def step(self, taken: int) -> Moved:
        before, bias, loose = self.weights.copy(), self.bias(), self._loose().tolist()
        self.errors = (self.errors - bias).astype(self._precision)  # Near 0, they keep more digits.
        seen, patience = set(loose), 10 + len(loose) // 10
        for _ in range(MOST_PAIRS):
            if patience < 0 or not (pair := self._improve_pair()):
                break
            patience -= seen.issuperset(pair)  # Pairs are best at bringing new points in.
            seen.update(pair)
        if len(self._loose()) > 2:
            self._climb(self._chosen(max(2 * (len(loose) - self._were_loose) - MOST_PAIRS, 0)))
        self.errors, self._were_loose = self.errors.astype(float) + bias, len(loose)
        self._kept.keep_only(self._loose())
        self._review()
        return Moved(together=int(np.count_nonzero(self.weights != before)))

    def _chosen(self, newcomers: int) -> Ints:
        """The loose weights, and so many of those that pull hardest against their bounds."""
        errors = self.errors - self.errors[loose := self._loose()].mean()
        pulls = np.maximum(errors - self._cannot_rise, -errors - self._cannot_fall)
        held = np.flatnonzero((pulls > 0) & (self._cannot_rise != self._cannot_fall))
        some = np.concatenate([loose, held[np.argsort(-pulls[held])[:newcomers]]])
        return some[np.argsort(-pulls[some])[:MOST_TOGETHER]]

    def _climb(self, some: Ints) -> None:
        if self._along is not None:
            some = some[self._along[some].argsort()]
        errors, before = self.errors[some].astype(float), self.weights[some]
        kernel, (low, high) = self._kept.among(some), self._bounds(some)
        # Far from the end, a long step would upset the other points. A ridge holds it back.
        ridge = self._caution * max(3 * self._gap / self.c, 30 * float(np.finfo(kernel.dtype).eps))
        kernel.reshape(-1)[:: len(some) + 1] += ridge
        solver = self._solver(some, kernel, np.minimum(before - low, high - before))
        after = climb(solver, errors, before, (low, high), bold=True)
        change = after - before
        falls = solver.falls(np.arange(len(some)), change) - ridge * change
        if change @ (errors - falls / 2) > 0 and self._adds_up(self.weights, change.sum()):
            self._set_all(some, after)
            self.errors -= self._kept.sums(some[change != 0], change[change != 0])
            self._caution = max(self._caution / 2, 1)
        else:
            self._caution = min(self._caution * 4, 1e3)

    def _solver(self, some: Ints, kernel: Floats, rooms: Floats) -> Direct | Conjugate:
        if len(some) <= MOST_DIRECT:
            return Direct(kernel.astype(float))
        band = None if self._along is None else Band(kernel, self._along[some], self._gamma)
        return Conjugate(kernel, rooms, 0.3 * self._gap**0.25, band)

    def _review(self) -> None:
        """Note the gap. If rounding could hide it, work out afresh the errors that matter."""
        cost, bound = self.costs(bias := self.bias())
        gap, unchecked = abs(1 - bound / cost), np.abs(self.weights - self._checked).max()
        blur = self.c * len(self._loose()) * self._rounding * unchecked / cost
        if blur > CLOSE / 4 and gap < CLOSE + blur:
            near = np.flatnonzero((self.y * (self.errors - bias) > -NEAR) | (self.weights != 0))
            table, weights = Table(self._x[:, near], self._gamma, np.float64), self.weights[near]
            support = np.flatnonzero(weights)
            self.errors[near] = self.y[near] - table.sums(support, weights[support])
            self._checked = self.weights.copy()
        self._gap = min(self._gap, gap)
