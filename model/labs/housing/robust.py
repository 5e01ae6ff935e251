"""J(θ) under a loss that distrusts large errors. Every step must visit every point."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from model.arrays import BLOCK, Floats, blocks, sample
from model.data.bulk import WILD, Bulk
from model.data.dataset import LARGEST
from model.data.points import Box, Points
from model.descent.objective import TOLERANCE
from model.descent.optimisers import Vector
from model.display import rounded
from model.labs.housing.cost import LineCost
from model.labs.housing.line import h
from model.labs.housing.losses import Loss, OfError
from model.labs.housing.sums import Sums

MOST_SEARCHED = 400
"""The search for the lowest valley, and the cost map, look at this many of the points."""


class RobustCost(LineCost):
    automatic_width: float
    _valley = b"", False
    """The last θ that `is_valley` judged, and its answer: the window asks at every frame."""

    def __init__(
        self, points: Points, sums: Sums, scaled: bool, loss: Loss, width: float | None
    ) -> None:
        super().__init__(points, sums, scaled)
        self.loss, self.variant, self.convex = loss, loss.title, loss.convex
        self._few = points[sample(self.m, MOST_SEARCHED)]
        self._middle = middle_of(self._few.y, points.bulks[1])
        errors = h(sums.line, self._few.x) - self._few.y
        self.automatic_width = suitable_width(loss, errors, self.deviation_y, self._middle)
        self.width = width or self.automatic_width
        # No error pulls harder than the width, so the usual rate would be slow.
        self.steady_alpha = min(3 * self.steady_alpha, 0.5 / self.curvature[1])
        if self._middle:
            # Nor may one wild point set the length of an adaptive method's steps.
            share = min(1, (self._middle[1] - self._middle[0]) / self.deviation_y)
            self.stride, self.jitter = share * self.stride, share * self.jitter
        self.usual_cost = float(loss.cost(np.array(self.deviation_y), self.width))
        # The sums are taken round the bulk of x, which keeps their digits beside a wild x.
        self._x = points.bulks[0]
        centre = float(self.feature(np.array(self._x.centre)))
        self._lift = np.array([[1, 0], [centre, self._x.spread / self._divisor]])
        self._drop = np.array([[1, 0], np.array([-centre, 1]) / self._lift[1, 1]])
        with np.errstate(all="ignore"):
            self.best = self._lowest_valley() @ self._drop
            self.least = float(self.measure(self.best[np.newaxis])[0][0])
            self.allow_for(float(self._rounding(self.best)) / self._fine)

    @property
    def crowd(self) -> Box:
        box = super().crowd
        if self._middle is None:
            return box
        low, high = self._middle
        reach = high - low
        return box._replace(bottom=max(box.bottom, low - reach), top=min(box.top, high + reach))

    def gradient(self, theta: Vector) -> Sequence[float]:
        g_0 = g_1 = 0.0
        for part in blocks(self.m):
            share = (min(part.stop, self.m) - part.start) / self.m
            part_0, part_1 = self.gradient_over(part, theta)
            g_0, g_1 = g_0 + share * part_0, g_1 + share * part_1
        return g_0, g_1

    def way_up(self, theta: Floats) -> Floats:
        """The true H is often flat or bent the wrong way. So H is that of least squares with each
        point weighted by its pull over its error, whose bowl never lies below the cost."""
        _, slopes, bends = self._means(
            self.points, theta[np.newaxis] @ self._lift, self.loss.weight
        )
        way: Floats = _jumps(slopes, bends)[0] @ self._drop
        return way

    def measure(self, thetas: Floats) -> tuple[Floats, Floats]:
        """The gap is how far `way_up` would move the line at the points that pull on it."""
        lines = thetas @ self._lift
        costs, slopes, bends = self._means(self.points, lines, self.loss.weight)
        # Such a θ may cost little, yet it would overflow in the user's units.
        costs[np.abs(lines).max(axis=1) > 1e3 * LARGEST] = np.inf
        squares = (_jumps(slopes, bends) * slopes).sum(axis=1) / np.maximum(bends[:, 0], 1e-300)
        return costs, np.sqrt(np.abs(squares)) / (self._fine + self._rounding(thetas))

    def _rounding(self, thetas: Floats) -> Floats:
        """A change in the line that is too small for a step to make."""
        return np.asarray(1e-14 * np.abs(thetas) @ np.abs(self._lift).sum(axis=1))

    @property
    def _fine(self) -> float:
        """A reweighted step covers only part of the way, so it must be well within tolerance."""
        return TOLERANCE * min(self.scale, self.width) / 10

    def surface(self, thetas: Floats) -> Floats:
        costs = np.empty(len(thetas))
        for rows, _, errors in self._errors(self._few, thetas @ self._lift):
            costs[rows] = self.loss.cost(errors, self.width).mean(axis=1)
        return costs

    def share_beyond(self, theta: Floats) -> float:
        """Of the points, how many are farther from the line than the width."""
        errors = h(self.to_user(theta), self._few.x) - self._few.y
        return float(np.mean(np.abs(errors) > self.width))

    def is_valley(self, theta: Floats) -> bool:
        """Not so on a ridge, nor where the line can pivot about the only point in its reach."""
        key = theta.tobytes()
        if self._valley[0] != key:
            a, b, c = self._means(self.points, theta[np.newaxis] @ self._lift, self.loss.bend)[2][0]
            self._valley = key, bool(a > 0 and a * c - b * b > 1e-12 * a * abs(c))
        return self._valley[1]

    def _errors(self, points: Points, lines: Floats) -> Iterator[tuple[slice, Floats, Floats]]:
        """Yield rows of `lines`, a block of u, and the errors of those lines there.

        u is x counted in spreads from the centre of its bulk, and a line is θ for u.
        """
        for part in blocks(len(points)):
            u = (points.x[part] - self._x.centre) / self._x.spread
            for rows in blocks(len(lines), BLOCK // len(u)):
                height, rise = lines[rows].T[:, :, np.newaxis]
                yield rows, u, (height - points.y[part]) + rise * u

    def _means(self, points: Points, lines: Floats, bend: OfError) -> list[Floats]:
        """For each line: J, its gradient, and the means of `bend` times 1, u and u²."""
        total = np.zeros((len(lines), 6))
        for rows, u, errors in self._errors(points, lines):
            slopes, bends = self.loss.slope(errors, self.width), bend(errors, self.width)
            costs = self.loss.cost(errors, self.width)
            sums = costs.sum(1), slopes.sum(1), slopes @ u, bends.sum(1), bends @ u, bends @ (u * u)
            total[rows] += np.transpose(sums)
        total /= len(points)
        return [total[:, 0], total[:, 1:3], total[:, 3:]]

    def _lowest_valley(self) -> Floats:
        """The reference line: reweighted least squares from several starts, then Newton's rule."""
        starts = np.vstack([self.sums.line, self.promising_lines()])
        lines, costs = self._improve(
            self._few, self.from_user(starts) @ self._lift, self.loss.weight, 40
        )
        lowest = lines[[np.nan_to_num(costs, nan=np.inf).argmin()]]
        if self.m > MOST_SEARCHED:
            lowest, _ = self._improve(self.points, lowest, self.loss.weight, rounds=2)
        lowest, _ = self._improve(self.points, lowest, self.loss.bend, rounds=8)
        lowest, _ = self._improve(self.points, lowest, self.loss.weight, rounds=100_000 // self.m)
        best: Floats = lowest[0]
        return best

    def promising_lines(self) -> Floats:
        """The cheapest of many lines drawn through two of the points, in the user's units."""
        x, y = self._few.x, self._few.y
        i, j = np.random.default_rng(0).integers(len(x), size=(2, 200))
        i, j = i[x[i] != x[j]], j[x[i] != x[j]]
        slopes = (y[j] - y[i]) / (x[j] - x[i])
        lines = np.column_stack([y[i] - slopes * x[i], slopes])
        cheapest = self.surface(self.from_user(lines)).argsort()[:8]
        best: Floats = lines[cheapest]
        return best

    def _improve(
        self, points: Points, lines: Floats, bend: OfError, rounds: int
    ) -> tuple[Floats, Floats]:
        """Jump each line to the bottom of its local bowl, for as long as that lowers its cost."""
        costs, slopes, bends = self._means(points, lines, bend)
        for _ in range(min(rounds, 200)):
            jumps = _jumps(slopes, bends)
            trial_costs, slopes, bends = self._means(points, lines - jumps, bend)
            better = trial_costs <= costs * (1 + 1e-14)
            lines = np.where(better[:, np.newaxis], lines - jumps, lines)
            costs = np.where(better, trial_costs, costs)
            if not (better & (np.abs(jumps).max(axis=1) > 1e3 * self._fine)).any():
                break
        return lines, costs


def suitable_width(
    loss: Loss, errors: Floats, deviation_y: float, middle: tuple[float, float] | None
) -> float:
    """A multiple of the typical error, judged by the median so that outliers do not count."""
    typical = 1.4826 * float(np.median(np.abs(errors - np.median(errors))))
    typical = max(typical, deviation_y / 5)
    if middle:
        # One wild point can drag the least-squares line away from all the others.
        typical = min(typical, middle[1] - middle[0])
    return rounded((loss.widths or 1) * typical, 2)


def middle_of(y: Floats, bulk: Bulk) -> tuple[float, float] | None:
    """The range of y without its highest and lowest tenths or any wild value, if there is one."""
    y, spare = np.sort(y), math.ceil(len(y) / 10)
    kept = y[spare:-spare] if len(y) - 2 * spare >= 4 else y
    kept = kept[np.abs(kept - bulk.centre) <= WILD * bulk.spread]
    if 0 < len(kept) < len(y) and kept[0] < kept[-1]:
        return float(kept[0]), float(kept[-1])
    # Where most values are equal, only their size can tell what is wild beside them.
    usual = float(y[len(y) // 2])
    size = abs(usual) or 1.0
    if np.mean(y == usual) > 0.5 and bulk.extent > WILD * size:
        return usual - size / 100, usual + size / 100
    return None


def _jumps(slopes: Floats, bends: Floats) -> Floats:
    """H⁻¹g for each H = [[a, b], [b, c]]. A line that can pivot freely is only shifted."""
    (g_0, g_1), (a, b, c) = slopes.T, bends.T
    with np.errstate(all="ignore"):
        middle = b / a
        variance = c - b * middle
        tilt = np.where(variance > 1e-13 * c, (g_1 - g_0 * middle) / variance, 0)
        jumps: Floats = np.transpose([g_0 / a - tilt * middle, tilt])
    return np.where(np.isfinite(jumps), jumps, 0)
