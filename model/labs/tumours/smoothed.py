"""A linear SVM's first step, when only the end is wanted. It is often the last step too.

The hinge's corner is rounded off over a band about the margin, and Newton's method finds the w and
b that then cost least (Chapelle, 2007). The band is narrowed until the rounding hardly matters.
A point's weight is C times the slope of its rounded hinge.
"""

from typing import NamedTuple

import numpy as np

from model.arrays import Bools, Floats
from model.labs.tumours.search import balanced
from model.labs.tumours.smo import CLOSE, Moved
from model.labs.tumours.together import Together

FIRST_BAND, NARROWING = 2.0, 4
MOST_ROUNDS = 30
LENGTHS = 1, 0.3, 0.1
"""The shares of Newton's step that are tried in turn."""


class Rounded(NamedTuple):
    """The machine at one w and b, with its hinges rounded over one band."""

    theta: Floats
    """w, and then b."""
    band: float
    slopes: Floats
    inside: Bools
    """Which points are in the band."""
    cost: float
    """As a multiple of C."""


class Smoothed(Together):
    """It leaves off where Newton's method finds the going hard, and `Together` goes on."""

    def step(self, taken: int) -> Moved:
        if taken or (found := self._narrowest()) is None:
            return super().step(taken)
        weights, inside = self.c * self.y * found.slopes, np.flatnonzero(found.inside)
        bounds = self._lowest[inside], self._highest[inside]
        others = weights.sum() - weights[inside].sum()
        weights[inside] = balanced(weights[inside], bounds, -others)[1]
        if not self._adds_up(weights):
            return super().step(taken)
        self._go_on_from(weights, found.theta, self.c / found.band)
        return Moved(together=int(np.count_nonzero(weights)))

    def finished(self, taken: int, cost: float, bound: float) -> bool:
        """The first step stands for about seven."""
        return super().finished(taken + 6, cost, bound)

    def _narrowest(self) -> Rounded | None:
        """The last machine that was near the best for its band."""
        z = np.vstack([self._x, np.ones(len(self.y))]) * self.y
        charges = np.append(np.full(len(self._x), 1 / self.c), 0)

        def at(theta: Floats, band: float) -> Rounded:
            depths = (theta / -band) @ z
            depths += 0.5 + 1 / band
            slopes = depths.clip(0, 1)
            hinges = band * (slopes @ depths - slopes @ slopes / 2)
            return Rounded(theta, band, slopes, slopes == depths, charges @ theta**2 / 2 + hinges)

        now, found = at(np.zeros(len(z)), FIRST_BAND), None
        for _ in range(MOST_ROUNDS):
            inside, pull = z.compress(now.inside, axis=1), z @ now.slopes - charges * now.theta
            try:
                way = np.linalg.solve(inside @ inside.T / now.band + np.diag(charges), pull)
            except np.linalg.LinAlgError:
                break
            gain, rounding = pull @ way, now.band * inside.shape[1] / 24
            if gain < 1e-12 * now.cost and rounding < CLOSE / 2 * now.cost:
                return now
            for length in LENGTHS:
                later = at(now.theta + length * way, now.band)
                if later.cost <= now.cost - (length * gain / 5 - 1e-13 * now.cost):
                    break
            else:
                break
            now = later
            if length == 1 and gain < 24 * rounding:
                found = now
                if rounding >= CLOSE / 2 * now.cost:
                    now = at(now.theta, now.band / NARROWING)
        return found
