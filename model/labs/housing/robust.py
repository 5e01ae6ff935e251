"""J(θ) under a loss that distrusts large errors. Every step must visit every point."""

from collections.abc import Iterator, Sequence

import numpy as np

from model.arrays import BLOCK, Floats, blocks, sample
from model.data.dataset import LARGEST
from model.data.points import Box, Points
from model.descent.optimisers import Vector
from model.labs.housing.cost import LineCost
from model.labs.housing.line import h
from model.labs.housing.losses import Loss, OfError
from model.labs.housing.robustness import MOST_SEARCHED, Robust
from model.labs.housing.sums import Sums


class RobustCost(LineCost, Robust):
    def __init__(
        self, points: Points, sums: Sums, scaled: bool, loss: Loss, width: float | None
    ) -> None:
        super().__init__(points, sums, scaled)
        self._few = points[sample(self.m, MOST_SEARCHED)]
        self._take_loss(loss, width, self._few.y, h(sums.line, self._few.x) - self._few.y)
        # The sums are taken round the bulk of x, which keeps their digits beside a wild x.
        self._x = points.bulks[0]
        centre = float(self.feature(np.array(self._x.centre)))
        self._lift = np.array([[1, 0], [centre, self._x.spread / self._divisor]])
        self._drop = np.array([[1, 0], np.array([-centre, 1]) / self._lift[1, 1]])
        with np.errstate(all="ignore"):
            self._take_best(self._lowest_valley() @ self._drop)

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
            x = self.feature(self.points.x[part])
            pulls = self.pulls(h(theta, x), self.points.y[part])
            g_0, g_1 = g_0 + float(pulls.sum()), g_1 + float(pulls @ x)
        return g_0 / self.m, g_1 / self.m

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
        return np.asarray(1e-14 * np.abs(thetas) @ np.abs(self._lift).sum(axis=1))

    def surface(self, thetas: Floats) -> Floats:
        costs = np.empty(len(thetas))
        for rows, _, errors in self._errors(self._few, thetas @ self._lift):
            costs[rows] = self.loss.cost(errors, self.width).mean(axis=1)
        return costs

    def _few_errors(self, theta: Floats) -> Floats:
        return h(self.to_user(theta), self._few.x) - self._few.y

    def _curves_up(self, theta: Floats) -> bool:
        a, b, c = self._means(self.points, theta[np.newaxis] @ self._lift, self.loss.bend)[2][0]
        return bool(a > 0 and a * c - b * b > 1e-12 * a * abs(c))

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


def _jumps(slopes: Floats, bends: Floats) -> Floats:
    """H⁻¹g for each H = [[a, b], [b, c]]. A line that can pivot freely is only shifted."""
    (g_0, g_1), (a, b, c) = slopes.T, bends.T
    with np.errstate(all="ignore"):
        middle = b / a
        variance = c - b * middle
        tilt = np.where(variance > 1e-13 * c, (g_1 - g_0 * middle) / variance, 0)
        jumps: Floats = np.transpose([g_0 / a - tilt * middle, tilt])
    return np.where(np.isfinite(jumps), jumps, 0)
