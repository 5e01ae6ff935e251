"""A linear SVM's first step, when only the end is wanted. It is often the last step too.

The hinge's corner is rounded off over a band about the margin, and Newton's method finds the w and
b that then cost least (Chapelle, 2007). The band is narrowed until the rounding hardly matters.
A point's weight is C times the slope of its rounded hinge.
"""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from model.arrays import Bools, Floats
from model.labs.tumours.machine import Moved
from model.labs.tumours.search import balanced, search
from model.labs.tumours.smo import CLOSE
from model.labs.tumours.together import Together

FIRST_BAND, NARROWING = 2.0, 4
MOST_ROUNDS = 60


class Rounded(NamedTuple):
    """The machine at one w and b, with its hinges rounded over one band."""

    theta: Floats
    """w, and then b."""
    band: float
    depths: Floats
    """Of each point in the band, which runs from 0 to 1."""
    slopes: Floats
    inside: Bools
    """Which points are in the band."""
    cost: float
    """As a multiple of C."""


class RoundedHinges:
    def __init__(self, x: Floats, y: Floats, c: float) -> None:
        self._z = np.vstack([x, np.ones(len(y))]) * y
        self._charges = np.append(np.full(len(x), 1 / c), 1e-12 / c)
        """A little for b keeps Newton's step finite when the band is empty."""

    def narrowest(self) -> Rounded | None:
        """The last machine that was near the best for its band."""
        now, found = self._at(np.zeros(len(self._z)), FIRST_BAND), None
        with suppress(np.linalg.LinAlgError):
            for _ in range(MOST_ROUNDS):
                way, gain = self._newton(now)
                rounding = now.band * np.count_nonzero(now.inside) / 24
                narrow = rounding < CLOSE / 2 * now.cost
                if narrow and gain < 1e-12 * now.cost:
                    return now
                later = self._at(now.theta + way, now.band)
                if later.cost > now.cost - (gain / 5 - 1e-13 * now.cost):
                    now = self._at(now.theta + self._length(now, way) * way, now.band)
                elif gain < 24 * rounding and not narrow:
                    # If no point came or went, the band can go straight to its narrowest.
                    steady = np.array_equal(later.inside, now.inside)
                    times = max(steady * 4 * rounding / (CLOSE * later.cost), NARROWING)
                    found, now = later, self._narrowed(later, times)
                else:
                    now = later
        return found

    def _at(self, theta: Floats, band: float) -> Rounded:
        depths = (theta / -band) @ self._z
        depths += 0.5 + 1 / band
        slopes = depths.clip(0, 1)
        cost = self._charges @ theta**2 / 2 + band * (slopes @ depths - slopes @ slopes / 2)
        return Rounded(theta, band, depths, slopes, slopes == depths, cost)

    def _newton(self, now: Rounded) -> tuple[Floats, float]:
        """The step, and how fast the cost falls along it."""
        inside = self._z.take(now.inside.nonzero()[0], axis=1)
        pull = self._z @ now.slopes - self._charges * now.theta
        way = np.linalg.solve(inside @ inside.T / now.band + np.diag(self._charges), pull)
        return way, float(pull @ way)

    def _length(self, now: Rounded, way: Floats) -> float:
        """How far along a step the cost is least."""
        start, rate = (self._charges * way) @ np.transpose([now.theta, way])
        return search(now.depths, (0, 1), way @ self._z, 1 / now.band, start, rate, 0.01)[0]

    def _narrowed(self, now: Rounded, times: float) -> Rounded:
        """If a narrower band would lose too many points, w and b move so as to keep them."""
        plain = self._at(now.theta, now.band / times)
        if np.count_nonzero(plain.inside) * (NARROWING + 1) > np.count_nonzero(now.inside):
            return plain
        slopes = now.slopes + now.inside * (now.slopes - 0.5) * (times - 1)
        guess = now._replace(band=now.band / times, slopes=slopes)
        return self._at(now.theta + self._newton(guess)[0], guess.band)


class Smoothed(Together):
    """It leaves off where Newton's method finds the going hard, and `Together` goes on."""

    head_start = 6
    """The first step stands for about seven."""

    def step(self, taken: int) -> Moved:
        if taken or (found := RoundedHinges(self._x, self.y, self.c).narrowest()) is None:
            return super().step(taken)
        weights, inside = self.c * self.y * found.slopes, np.flatnonzero(found.inside)
        others = weights.sum() - weights[inside].sum()
        weights[inside] = balanced(weights[inside], self._bounds(inside), -others)[1]
        if not (weights.any() and self._adds_up(weights)):
            return super().step(taken)
        self._go_on_from(weights, found.theta, self.c / found.band)
        return Moved(together=int(np.count_nonzero(weights)))
