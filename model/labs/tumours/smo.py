"""Sequential minimal optimisation (Platt, 1998), with the pairs of Fan, Chen and Lin (2005).

The machine scores a place by f(x) = Σ wᵢ·K(xᵢ, x) + b. With y = ±1, each weight wᵢ = aᵢ·yᵢ has
0 ≤ aᵢ ≤ C, and the weights add up to 0. So the least that can change is a pair of them.

Pairs alone zig-zag for a very long time when many points lie on a margin, as they do when one
class is rare. Newton's method moves all of those weights together.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count

import numpy as np

from model.arrays import Bools, Floats, Ints
from model.labs.tumours.answers import TIE
from model.labs.tumours.climb import Direct, climb
from model.labs.tumours.kernels import Kernel, Linear, Row
from model.labs.tumours.machine import Machine, Moved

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
DOUBT, MOST_EXTRA = 0.01, 10
"""A crowd of points with scores this near a tie is worth so many more steps."""
Run = Iterator[Machine]


class Smo:
    head_start = 0
    """Steps that count as taken before the first, where `CHEAP` is concerned."""

    def __init__(
        self, x: Floats, y: Floats, kernel: Kernel, c: float, row: Row | None = None
    ) -> None:
        """`row` is a quicker way than the kernel's own."""
        self.y, self.c, self._x, self._kernel = y, c, x, kernel
        self.weights = np.zeros(len(y))
        self.errors = y.copy()
        """y − Σ w·K at each point: the b that would put the point exactly on its margin."""
        self._highest, self._lowest = (y + 1) * (c / 2), (y - 1) * (c / 2)
        self._cannot_rise, self._cannot_fall = _barred(y < 0), _barred(y > 0)
        self._half_diagonal = kernel.diagonal(x) / 2
        # numpy takes a maximum with a whole row faster than with one number.
        self._zeros = np.zeros(len(y))
        self._flat = np.full(len(y), min(1e-12, 1e-3 / (c * len(y))) / 2)
        self._row: Row = lru_cache(NUMBERS_KEPT // len(y))(row or kernel.among(x))

    def run(self, rivals: bool = False) -> Run:
        """Train it, and give the machine before each step and after the last.

        `rivals` says that its scores will be compared with those of other machines.
        """
        moved, extra = Moved(), 0
        for taken in count():
            cost, bound = self.costs(bias := self.bias())
            scores = self.y - self.errors + bias
            yield Machine(cost, bound, bias, moved, self.weights.copy(), scores)
            # No cost is below the bound, so the gap between them is all that is left to gain.
            near = EXACT if (self.head_start + taken) * len(self.y) < CHEAP else CLOSE
            if abs(cost - bound) <= near * cost:
                if extra == MOST_EXTRA or not self._in_doubt(scores, rivals):
                    return
                extra += 1
            if not (moved := self.step(taken)).any:
                return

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

    def _in_doubt(self, scores: Floats, rivals: bool) -> bool:
        """Whether what is left of the error would decide the class of a crowd of points.

        On a grid of whole numbers, the best line often runs exactly through a row of them.
        Rivals tie there too, or where both score −1, and then a crowd lies on a margin.
        """
        if not isinstance(self._kernel, Linear):
            return False
        sizes = np.abs(scores)
        if rivals:
            sizes = np.minimum(sizes, np.abs(sizes - 1))
        near = sizes[sizes < 2 * DOUBT]
        beyond = np.count_nonzero(near >= DOUBT)
        return bool(np.count_nonzero(near > TIE / 10) - beyond > 2 * beyond + 3)

    def _improve_pair(self) -> tuple[int, int] | None:
        """Shift weight between the two points that gain most by it, if any two do."""
        errors = self.errors
        i = int((errors - self._cannot_rise).argmax())
        slopes = errors.item(i) - self._cannot_rise.item(i) - errors
        slopes -= self._cannot_fall
        np.maximum(slopes, self._zeros, out=slopes)
        half_curvatures = self._half_diagonal + self._half_diagonal.item(i)
        half_curvatures -= (row := self._row(i))
        gains = slopes * slopes
        gains /= np.maximum(half_curvatures, self._flat, out=half_curvatures)
        j = int(gains.argmax())
        if (slope := slopes.item(j)) <= ROUNDING and slopes.max() <= ROUNDING:
            return None

        w_i, w_j = self.weights.item(i), self.weights.item(j)
        top, bottom = self._highest.item(i), self._lowest.item(j)
        shift = min(slope / (2 * half_curvatures.item(j)), top - w_i, w_j - bottom)
        self._set(i, top if shift == top - w_i else w_i + shift)
        self._set(j, bottom if shift == w_j - bottom else w_j - shift)
        errors -= shift * (row - self._row(j))
        return i, j

    def _loose(self) -> Ints:
        """The weights that are between their bounds."""
        return np.flatnonzero(self._cannot_rise == self._cannot_fall)

    def _bounds(self, some: Ints) -> tuple[Floats, Floats]:
        return self._lowest[some], self._highest[some]

    def _improve_margin(self) -> int:
        """Move together the weights that are between their bounds. Give how many changed."""
        free = self._loose()
        if len(free) < 3:
            return 0
        if len(free) > MOST_TOGETHER:
            ranked, half = free[self.errors[free].argsort()], MOST_TOGETHER // 2
            free = np.concatenate([ranked[:half], ranked[-half:]])
        rows, before = np.array([self._row(i) for i in free.tolist()]), self.weights[free]
        kernel = rows[:, free]
        solver = Direct(kernel, 1e-11 * kernel.diagonal() + 1e-100)
        after = climb(solver, self.errors[free], before, self._bounds(free))
        self._set_all(free, after)
        self.errors -= (after - before) @ rows
        return int(np.count_nonzero(after != before))

    def _adds_up(self, weights: Floats, more: float = 0) -> bool:
        """Whether rounding has left the sum of all these weights, and of any `more`, at 0."""
        return bool(abs(weights.sum() + more) <= 1e-11 * (weights @ self.y))

    def _rescore(self) -> None:
        """Work out a linear machine's errors afresh."""
        self.errors = self.y - (self._x @ self.weights) @ self._x

    def _set_all(self, some: Ints | slice, weights: Floats) -> None:
        self.weights[some] = weights
        self._cannot_rise[some] = _barred(weights >= self._highest[some])
        self._cannot_fall[some] = _barred(weights <= self._lowest[some])

    def _set(self, i: int, weight: float) -> None:
        self.weights[i] = weight
        self._cannot_rise[i] = 0 if weight < self._highest.item(i) else np.inf
        self._cannot_fall[i] = 0 if weight > self._lowest.item(i) else np.inf


def _barred(at_bound: Bools) -> Floats:
    """Infinite for a weight at its bound, which puts it out of the running."""
    return np.array([0, np.inf]).take(at_bound)
