"""Sequential minimal optimisation (Platt, 1998), with the pairs of Fan, Chen and Lin (2005).

The machine scores a place by f(x) = Σ wᵢ·K(xᵢ, x) + b. With y = ±1, each weight wᵢ = aᵢ·yᵢ has
0 ≤ aᵢ ≤ C, and the weights add up to 0. So the least that can change is a pair of them.

Pairs alone zig-zag for a very long time when many points lie on a margin, as they do when one
class is rare. Newton's method moves all of those weights together.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from model.arrays import Bools, Floats, Ints
from model.labs.tumours.kernels import Gaussian, Linear

ROUNDING = 1e-14
"""Errors that differ by no more than this are equal. The margin is at f = ±1."""
NUMBERS_KEPT = 4_000_000
"""Of the kernel's rows that were last used."""
MOST_PAIRS = 64
"""The most pairs in one step."""
PLAIN_STEPS = 40
"""The first steps move pairs alone."""
MOST_TOGETHER = 96
CLOSE, EXACT = 1e-5, 1e-8
"""How far the cost may be above its bound at the end, as a share of the cost."""
CHEAP = 20_000
"""Until steps × points reaches this, training holds out for `EXACT`."""


class Moved(NamedTuple):
    """What one step did."""

    pairs: int = 0
    pair: tuple[int, int] = (0, 0)
    """The last of them."""
    together: int = 0
    """How many weights then moved together."""

    @property
    def any(self) -> bool:
        return bool(self.pairs or self.together)


class Smo:
    def __init__(self, x: Floats, y: Floats, kernel: Linear | Gaussian, c: float) -> None:
        self.y, self.c = y, c
        self.weights = np.zeros(len(y))
        self.errors = y.copy()
        """y − Σ w·K at each point: the b that would put the point exactly on its margin."""
        self._highest, self._lowest = (y + 1) * (c / 2), (y - 1) * (c / 2)
        self._cannot_rise, self._cannot_fall = _barred(y < 0), _barred(y > 0)
        self._x, self._kernel = x, kernel
        self._half_diagonal = kernel.diagonal(x) / 2
        # numpy takes a maximum with a whole row faster than with one number.
        self._zeros = np.zeros(len(y))
        self._flat = np.full(len(y), min(1e-12, 1e-3 / (c * len(y))) / 2)
        self._row = lru_cache(NUMBERS_KEPT // len(y))(kernel.among(x))

    def step(self, taken: int) -> Moved:
        """One pair, or several when the points are many or the run has grown long."""
        pairs, pair = 0, (0, 0)
        wanted = min(1 + len(self.y) // 200 + (taken // PLAIN_STEPS) ** 2, MOST_PAIRS)
        while pairs < wanted and (improved := self._improve_pair()):
            pairs, pair = pairs + 1, improved
        together = self._improve_margin() if pairs and taken >= PLAIN_STEPS else 0
        if isinstance(self._kernel, Linear):
            self._rescore()  # Dot products can be of any size, so their rounding must not pile up.
        return Moved(pairs, pair, together)

    def finished(self, taken: int, cost: float, bound: float) -> bool:
        """No cost is below the bound, so the gap between them is all that is left to gain."""
        return abs(cost - bound) <= (EXACT if taken * len(self.y) < CHEAP else CLOSE) * cost

    def bias(self) -> float:
        """The b that costs least: as many errors lie below it as there are points of class 1."""
        ones = int(np.count_nonzero(self.y > 0))
        parted = np.partition(self.errors, ones)
        return float(parted[:ones].max() + parted[ones]) / 2

    def costs(self, bias: float) -> tuple[float, float]:
        """J = ½‖w‖² + C·Σ max(0, 1 − y·f), and the dual objective, which no J can go below."""
        half_square = float(self.weights @ (self.y - self.errors)) / 2
        hinges = float(np.maximum(self.y * (self.errors - bias), 0).sum())
        return half_square + self.c * hinges, float(self.weights @ self.y) - half_square

    def _improve_pair(self) -> tuple[int, int] | None:
        """Shift weight between the two points that gain most by it, if any two do."""
        weights, errors = self.weights, self.errors
        i = int((errors - self._cannot_rise).argmax())
        slopes = errors[i] - self._cannot_rise[i] - errors
        slopes -= self._cannot_fall
        np.maximum(slopes, self._zeros, out=slopes)
        half_curvatures = self._half_diagonal + self._half_diagonal[i]
        half_curvatures -= self._row(i)
        gains = slopes * slopes
        gains /= np.maximum(half_curvatures, self._flat, out=half_curvatures)
        j = int(gains.argmax())
        if slopes[j] <= ROUNDING and slopes.max() <= ROUNDING:
            return None

        room_i, room_j = self._highest[i] - weights[i], weights[j] - self._lowest[j]
        shift = min(slopes.item(j) / (2 * half_curvatures.item(j)), room_i, room_j)
        self._set(i, self._highest[i] if shift == room_i else weights[i] + shift)
        self._set(j, self._lowest[j] if shift == room_j else weights[j] - shift)
        errors -= shift * (self._row(i) - self._row(j))
        return i, j

    def _improve_margin(self) -> int:
        """Move together the weights that are between their bounds. Give how many changed."""
        free = np.flatnonzero(self._cannot_rise == self._cannot_fall)
        if len(free) < 3:
            return 0
        if len(free) > MOST_TOGETHER:
            ranked, half = free[self.errors[free].argsort()], MOST_TOGETHER // 2
            free = np.concatenate([ranked[:half], ranked[-half:]])
        rows, before = np.array([self._row(i) for i in free.tolist()]), self.weights[free]
        bounds = self._lowest[free], self._highest[free]
        after = _climb(rows[:, free], self.errors[free], before, *bounds)
        self._set_all(free, after)
        self.errors -= (after - before) @ rows
        return int(np.count_nonzero(after != before))

    def _adds_up(self, weights: Floats) -> bool:
        """Whether rounding has left the sum of all these weights at 0."""
        return bool(abs(weights.sum()) <= 1e-11 * (weights @ self.y))

    def _rescore(self) -> None:
        """Work out a linear machine's errors afresh."""
        self.errors = self.y - (self._x @ self.weights) @ self._x

    def _set_all(self, which: Ints | slice, weights: Floats) -> None:
        self.weights[which] = weights
        self._cannot_rise[which] = _barred(weights >= self._highest[which])
        self._cannot_fall[which] = _barred(weights <= self._lowest[which])

    def _set(self, i: int, weight: float) -> None:
        self.weights[i] = weight
        self._cannot_rise[i] = 0 if weight < self._highest[i] else np.inf
        self._cannot_fall[i] = 0 if weight > self._lowest[i] else np.inf


def _barred(at_bound: Bools) -> Floats:
    """Infinite for a weight at its bound, which puts it out of the running."""
    return np.array([0, np.inf]).take(at_bound)


def _climb(kernel: Floats, errors: Floats, weights: Floats, low: Floats, high: Floats) -> Floats:
    """Take Newton steps up the dual objective. A weight that meets its bound stays there."""
    weights, errors, count = weights.copy(), errors.copy(), len(weights)
    # The last row keeps the sum of the weights. The ridge lets a flat direction run to a bound.
    system = np.ones((count + 1, count + 1))
    system[:-1, :-1], system[-1, -1] = kernel + np.diag(1e-11 * kernel.diagonal() + 1e-100), 0
    moving = np.ones(count + 1, bool)
    while len(rest := np.flatnonzero(moving[:-1])) > 1:
        pulls = errors[rest] - errors[rest].mean()
        try:
            way = np.linalg.solve(system[moving][:, moving], np.append(pulls, 0))[:-1]
        except np.linalg.LinAlgError:
            break
        way[np.abs(way).argmax()] -= way.sum()
        change = way @ kernel[rest]
        slope, curvature = float(pulls @ way), float(change[rest] @ way)
        if not 0 < slope < np.inf:
            break
        ends = np.where(way > 0, high[rest], low[rest])
        rooms = np.divide(ends - weights[rest], way, np.full(len(rest), np.inf), where=way != 0)
        first = int(rooms.argmin())
        blocked = rooms[first] * curvature <= slope
        length = rooms[first] if blocked else slope / curvature
        weights[rest] += length * way
        errors -= length * change
        if not blocked:
            break
        weights[rest[first]], moving[rest[first]] = ends[first], False
    return weights.clip(low, high)
