"""All of an SVM's weights moved together, which is the quick way when points outnumber features.

A step raises the dual objective, less ‖the change in the weights‖² / 2σ (the proximal point method:
Rockafellar, 1976). If that step's w and b were known, each weight would follow from its own point's
error alone. So Newton's method looks for w and b, which are few. σ grows from step to step.
"""

import numpy as np

from model.arrays import Bools, Floats
from model.labs.tumours.kernels import Linear
from model.labs.tumours.machine import Moved
from model.labs.tumours.search import search
from model.labs.tumours.smo import Smo

FIRST_REACH, GROWTH = 0.1, 3
"""σ as a share of C, and how many times larger it becomes at each step."""
MOST_ROUNDS = 60
"""Of Newton's method in one step."""


class Together(Smo):
    """For the linear kernel. If rounding defeats it, pairs go on from where it stopped."""

    def __init__(self, x: Floats, y: Floats, c: float) -> None:
        super().__init__(x, y, Linear(), c)
        self._reach: float | None = FIRST_REACH * c
        self._w = np.zeros(len(x))
        self._pull = np.zeros(len(x))
        """Σ weight·x, which `_w` comes to equal."""
        self._shortfalls = y.copy()
        """y − (w·x + b) at each point."""
        self._free = np.zeros(len(y), bool)
        self._products = np.zeros((len(x) + 1, len(x) + 1))
        """Σ (x, 1)·(x, 1)ᵀ over the points whose weights are `_free`, between their bounds."""

    def step(self, taken: int) -> Moved:
        if self._reach is None or (found := self._next_weights(self._reach)) is None:
            self._reach = None
            return super().step(taken)
        changed = np.flatnonzero(found != self.weights)
        self._reach *= GROWTH
        self._set_all(changed, found[changed])
        self._rescore()
        return Moved(together=len(changed))

    def _go_on_from(self, weights: Floats, theta: Floats, reach: float) -> None:
        """Take up weights that were found another way, with the w and b that gave them."""
        self._set_all(slice(None), weights)
        self._rescore()
        self._reach, self._w, self._pull = reach, theta[:-1].copy(), self._x @ weights
        self._shortfalls = self.y - (self._w @ self._x + theta[-1])

    def _next_weights(self, reach: float) -> Floats | None:
        x, shortfalls, ones = self._x, self._shortfalls, np.ones(len(self.y))
        weights, pull = self.weights, self._pull
        for _ in range(MOST_ROUNDS):
            shortfalls -= self._search(reach, ones, 0, 0, 1e-12)  # b keeps the weights' sum at 0.
            wished = self.weights + reach * shortfalls
            before, weights = weights, wished.clip(self._lowest, self._highest)
            pull += _weighted_sum(x, weights - before)
            slope, change = self._w - pull, weights - self.weights
            if slope @ slope < change @ change / reach:  # Near enough: the bound must rise.
                return weights if self._adds_up(weights) else None
            curvature = self._products_over(weights == wished) + np.eye(len(x) + 1) / reach
            try:
                way = np.linalg.solve(curvature, np.append(-slope / reach, 0))
            except np.linalg.LinAlgError:
                break
            turn, rises = way[:-1], way[:-1] @ x + way[-1]
            length = self._search(reach, rises, float(self._w @ turn), float(turn @ turn), 1e-2)
            self._w += length * turn
            shortfalls -= length * rises
        return None

    def _products_over(self, free: Bools) -> Floats:
        """Only the points that have come or gone are visited, if they are the fewer."""
        if np.count_nonzero(free != self._free) >= np.count_nonzero(free):
            self._free[:], self._products[:] = False, 0
        for sign, points in (1, free & ~self._free), (-1, self._free & ~free):
            x = self._x.T[points]
            self._products[:-1, :-1] += sign * (x.T @ x)
            self._products[-1] += sign * np.append(np.ones(len(x)) @ x, len(x))
        self._products[:, -1] = self._products[-1]
        self._free = free
        return self._products

    def _search(self, reach: float, rises: Floats, start: float, rate: float, near: float) -> float:
        """How far to go, if the scores grow by `rises`."""
        wished = self.weights + reach * self._shortfalls
        return search(wished, (self._lowest, self._highest), rises, reach, start, rate, near)[0]


def _weighted_sum(x: Floats, weights: Floats) -> Floats:
    some = np.flatnonzero(weights != 0)
    return weights[some] @ x.T[some] if 3 * len(some) < len(weights) else x @ weights
