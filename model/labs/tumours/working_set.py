"""An SVM's weights moved some hundreds at a time, for an RBF kernel that no few features replace.

A step takes the points that are between their bounds or pull hardest against them (Joachims, 1999),
and climbs the dual objective in their weights alone. It climbs by the projected gradient, with the
lengths of Barzilai and Borwein, as Zanni, Serafini and Zanghirati (2006) do.
"""

import numpy as np

from model.arrays import Floats, Ints
from model.labs.tumours.kernels import RoughGaussian
from model.labs.tumours.search import balanced
from model.labs.tumours.smo import CHEAP, CLOSE, PLAIN_STEPS, Moved, Smo

NEWCOMERS = 128
"""The weights at a bound that a step lets rise. It lets as many fall."""
MOST_FREE = 1_000
MOST_ROUNDS = 200
SHARE_LEFT = 0.02
"""Of the gap among a step's points. The nearer the end, the less of it a step leaves."""


class WorkingSet(Smo):
    """Once the gradient finds the going hard, pairs and Newton's method go on from there."""

    def __init__(self, x: Floats, y: Floats, kernel: RoughGaussian, c: float) -> None:
        super().__init__(x, y, kernel, c)
        self._table = kernel.table(x)
        self._easy = True

    def step(self, taken: int) -> Moved:
        if not self._easy:
            return super().step(taken + PLAIN_STEPS)
        cost, bound = self.costs(bias := self.bias())
        some = self._chosen(bias)
        before = self.weights[some]
        room = self._lowest[some] - before, self._highest[some] - before
        left = SHARE_LEFT * min(abs(1 - bound / cost), 1) ** 0.5
        kernel, errors = self._table.among(some), self.errors[some] - bias
        change, self._easy = _climb(kernel, errors, room, left, cost)
        weights, moved = self.weights.copy(), change != 0
        # A weight that has used all its room must land exactly on its bound.
        after = np.where(change >= room[1], self._highest[some], before + change)
        weights[some] = np.where(change <= room[0], self._lowest[some], after)
        if not (moved.any() and self._adds_up(weights)):
            self._easy = False
            return self.step(taken)
        self._set_all(some, weights[some])
        self.errors -= self._table.sums(some[moved], change[moved])
        return Moved(together=int(moved.sum()))

    def finished(self, taken: int, cost: float, bound: float) -> bool:
        """No step of this kind is cheap."""
        return super().finished(CHEAP, cost, bound)

    def _chosen(self, bias: float) -> Ints:
        free = np.flatnonzero(self._cannot_rise == self._cannot_fall)
        chosen = [free[_least(-np.abs(self.errors[free] - bias), MOST_FREE)]]
        for calm in self._cannot_rise - self.errors, self._cannot_fall + self.errors:
            calm[free] = np.inf
            chosen.append(_least(calm, NEWCOMERS))
        return np.unique(np.concatenate(chosen))


def _least(values: Floats, count: int) -> Ints:
    return values.argpartition(count)[:count] if count < len(values) else np.arange(len(values))


def _climb(
    kernel: Floats, errors: Floats, room: tuple[Floats, Floats], left: float, cost: float
) -> tuple[Floats, bool]:
    """The change in the weights, and whether it closed enough of the gap.

    A round may lose ground, but none ends below all of the last ten.
    """
    change, heights, shorts = np.zeros(len(errors)), [0.0], []
    length, caution, enough = 1.0, 0.5, 0.0
    for _ in range(MOST_ROUNDS):
        shift, after = balanced(change + length * errors, room)
        errors -= shift / length
        gap = np.maximum(errors * (room[0] - change), errors * (room[1] - change)).sum()
        if gap < (enough := enough or max(left * gap, CLOSE / 2 * cost)) and len(heights) > 1:
            return change, True
        way = after - change
        falls = (kernel @ way.astype(kernel.dtype)).astype(float)
        slope, curvature = float(errors @ way), float(falls @ way)
        if not (slope > 0 and curvature > 0):
            break
        share = 1.0
        if heights[-1] + slope - curvature / 2 < min(heights[-10:]):
            share = slope / curvature
        heights.append(heights[-1] + share * (slope - share * curvature / 2))
        change = after if share == 1 else change + share * way
        errors -= share * falls

        felt = falls[way != 0]
        felt -= felt.sum() / len(felt)
        long = float(way @ way) / curvature
        shorts.append(curvature / float(felt @ felt))
        if shorts[-1] < caution * long:
            length, caution = min(shorts[-3:]), 0.9 * caution
        else:
            length, caution = long, 1.1 * caution
    return change, False
