"""An SVM's weights moved some hundreds at a time, for an RBF kernel that no few features replace.

A step takes the points that are between their bounds, and some that pull against them (Joachims,
1999). It climbs the dual objective in their weights alone, and only then visits all the points.

Where few weights are between their bounds, their points are much alike and the gradient zig-zags.
So pairs climb, and Newton's method finishes. Where they are many, the gradient is quicker.
"""

import numpy as np

from model.arrays import Floats, Ints, sample
from model.labs.tumours.climbs import Room, by_gradient, by_newton, by_pairs
from model.labs.tumours.kernels import RoughGaussian
from model.labs.tumours.smo import CHEAP, CLOSE, PLAIN_STEPS, Moved, Smo

NEWCOMERS = 200
"""The weights at a bound that a step lets rise. It lets as many fall."""
MANY_FREE, MOST_FREE = 240, 2_000
SHARE_LEFT = 0.02
"""Of the gap among a step's points. The nearer the end, the less of it the gradient leaves."""
GENTLE = 0.03
"""Pairs stop at this share of the steepest slope."""
PAIR_COST = 100_000
"""Where Newton's method in n weights costs n³. It waits until pairs have cost as much."""


class WorkingSet(Smo):
    def __init__(
        self, x: Floats, y: Floats, kernel: RoughGaussian, c: float, fine: RoughGaussian
    ) -> None:
        """The steps use `kernel`, but only `fine` is trusted to say that they have finished."""
        super().__init__(x, y, kernel, c)
        self._table = kernel.table(x)
        self._fine = None if fine == kernel else fine.table(x)
        self._easy = True
        """Until the gradient has once fallen short."""
        self._gap, self._gentle = 1.0, np.inf
        """Each is the least so far. The gap is a share of the cost."""
        self._pairs_since_newton = 0

    def step(self, taken: int) -> Moved:
        moved = self._move(taken)
        if self._fine and self.finished(taken, *self.costs(self.bias())):
            support = np.flatnonzero(self.weights)
            self.errors = self.y - self._fine.sums(support, self.weights[support])
        return moved

    def finished(self, taken: int, cost: float, bound: float) -> bool:
        """No step of this kind is cheap."""
        return super().finished(CHEAP, cost, bound)

    def _move(self, taken: int) -> Moved:
        cost, bound = self.costs(bias := self.bias())
        self._gap = min(self._gap, abs(1 - bound / cost))
        free = np.flatnonzero(self._cannot_rise == self._cannot_fall)
        some = self._chosen(free, bias)
        before = self.weights[some]
        room = self._lowest[some] - before, self._highest[some] - before
        kernel, errors = self._table.among(some), self.errors[some] - bias
        if self._easy and len(free) >= MANY_FREE:
            left = SHARE_LEFT * self._gap**0.5
            change, self._easy = by_gradient(kernel, errors, room, left, CLOSE / 2 * cost)
        else:
            change = self._by_pairs_and_newton(kernel, errors, room)
        weights, moved = self.weights.copy(), change != 0
        # A weight that has used all its room must land exactly on its bound.
        after = np.where(change >= room[1], self._highest[some], before + change)
        weights[some] = np.where(change <= room[0], self._lowest[some], after)
        if not (moved.any() and self._adds_up(weights)):  # Rounding has defeated it.
            self._easy = False
            return super().step(taken + PLAIN_STEPS)
        self._set_all(some, weights[some])
        self.errors -= self._table.sums(some[moved], change[moved])
        return Moved(together=int(moved.sum()))

    def _chosen(self, free: Ints, bias: float) -> Ints:
        """Those that pull hardest are often neighbours, so any that pull may be newcomers."""
        errors = self.errors - bias
        chosen = [free[_least(-np.abs(errors[free]), MOST_FREE)]]
        for calm in self._cannot_rise - errors, self._cannot_fall + errors:
            calm[free] = np.inf
            pulling = np.flatnonzero(calm < 0)
            if len(pulling) > NEWCOMERS:
                chosen.append(pulling[sample(len(pulling), NEWCOMERS)])
            else:
                chosen.append(_least(calm, NEWCOMERS))
        return np.unique(np.concatenate(chosen))

    def _by_pairs_and_newton(self, kernel: Floats, errors: Floats, room: Room) -> Floats:
        low, high = room
        steepest = errors[high > 0].max(initial=0) - errors[low < 0].min(initial=0)
        self._gentle = min(self._gentle, GENTLE * float(steepest))
        # The more weights are free, the more a step costs, and the more pairs it is worth.
        most = NEWCOMERS + int(np.count_nonzero(low * high)) ** 2 // 300
        change, pairs = by_pairs(kernel, errors, room, self._gentle, most)
        self._pairs_since_newton += pairs
        free = np.flatnonzero((low < change) & (change < high))
        if 2 < len(free) <= (PAIR_COST * self._pairs_since_newton) ** (1 / 3):
            self._pairs_since_newton = 0
            errors = (errors - kernel @ change.astype(kernel.dtype))[free]
            room = (low - change)[free], (high - change)[free]
            # Far from the end, a long step would upset the points that were not chosen.
            ridge = max(self._gap / 2 / self.c, 100 * float(np.finfo(kernel.dtype).eps))
            more = by_newton(kernel[free][:, free], errors, room, ridge)
            ends = [more <= room[0], more >= room[1]]
            change[free] = np.select(ends, [low[free], high[free]], change[free] + more)
        return change


def _least(values: Floats, count: int) -> Ints:
    return values.argpartition(count)[:count] if count < len(values) else np.arange(len(values))
