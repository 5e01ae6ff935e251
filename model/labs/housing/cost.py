"""J(θ) and its gradient, for a line through points."""

import math
from abc import abstractmethod
from collections.abc import Sequence

import numpy as np

from model.arrays import BLOCK, Floats, Ints, sample
from model.data.points import Box, Points
from model.data.scaling import Scaling
from model.descent.objective import TOLERANCE, ScoreCost
from model.descent.optimisers import Vector
from model.labs.housing.line import h
from model.labs.housing.losses import LOSSES
from model.labs.housing.sums import Sums


class FitCost(ScoreCost):
    """What every hypothesis and every loss share. It knows only the training points."""

    best: Floats
    least: float
    loss = LOSSES["squared"]
    width = math.inf
    automatic_width: float | None = None
    points: Points
    """The first feature, and y."""
    sums: Sums
    """Of those `points`."""
    rank = 2
    """In how many directions θ changes the cost."""

    def _note_spread(self) -> None:
        self.deviation_y = math.sqrt(self.sums.var_y) or abs(self.sums.mean_y) or 1.0
        self.usual_cost = self.deviation_y * self.deviation_y / 2
        self.scale = min(self.deviation_y, self.points.bulks[1].size)
        """The size of y's ups and downs, which no wild value can inflate."""

    @property
    def noise(self) -> float:
        """A cost below this is only what descent or rounding has left of 0."""
        return 1e-16 * min(self.scale, self.width) ** 2

    @property
    def crowd(self) -> Box:
        """Where the points are that the line should follow."""
        box = self.points.box
        return box._replace(top=box.bottom + (box.height or abs(box.top) or 1.0))

    def pulls(self, scores: Floats, y: Floats) -> Floats:
        return self.loss.slope(scores - y, self.width)

    def surface(self, thetas: Floats) -> Floats:
        """J at each row, well enough to draw a map of it."""
        return self.measure(thetas)[0]

    def penalty(self, thetas: Floats) -> Floats:
        """What λ adds to J."""
        return np.zeros(thetas.shape[:-1])

    @abstractmethod
    def rmse(self, theta: Floats) -> float: ...


class LineCost(FitCost):
    """Of a plain line, on plain floats. Here x is the feature that descent sees, scaled or not."""

    def __init__(self, points: Points, sums: Sums, scaled: bool) -> None:
        self.points, self.sums, self.m = points, sums, sums.m
        deviation = math.sqrt(sums.var_x)
        self.standard = Scaling(np.array([sums.mean_x]), np.array([deviation]))
        self.scaling = self.standard if scaled else Scaling.none(1)
        self._shift, self._divisor = (sums.mean_x, deviation) if scaled else (0.0, 1.0)
        self.mean_x, self.var_x = (0.0, 1.0) if scaled else (sums.mean_x, sums.var_x)

        # The Hessian is [[1, x̄], [x̄, mean x²]], and its determinant is the variance.
        mean_square = self.var_x + self.mean_x * self.mean_x
        greatest = (1 + mean_square) / 2 + math.hypot((1 - mean_square) / 2, self.mean_x)
        self.curvature = self.var_x / greatest, greatest
        self.steady_alpha = 0.1 / max(self.curvature[0], greatest / 5)
        ends = np.array(points.box[:2])
        self.sharpest_point = 1 + float(np.square(self.feature(ends)).max())

        self._note_spread()
        self.stride = self.deviation_y / math.sqrt(greatest)
        self.jitter = math.sqrt(2 * sums.least_cost / greatest) / 5
        # A line that is off by d in root mean square is off by at most d·√(1 + z²) at any z.
        farthest = float(np.abs(ends - sums.mean_x).max()) / deviation
        self.tolerance = TOLERANCE * self.scale / math.hypot(1, farthest)

    def feature(self, x: Floats) -> Floats:
        return (x - self._shift) / self._divisor

    def at(self, rows: Ints) -> tuple[Floats, Floats]:
        x = np.ones((2, len(rows)))
        x[1] = self.feature(self.points.x.take(rows))
        return x, self.points.y.take(rows)

    def rmse(self, theta: Floats) -> float:
        return self.sums.rmse(self.to_user(theta))

    def to_user(self, thetas: Floats) -> Floats:
        return self.scaling.to_user(thetas)

    def from_user(self, thetas: Floats) -> Floats:
        return self.scaling.from_user(thetas)


class SquaredCost(LineCost):
    """J = 1/(2m) · Σ (h(x) − y)². The sums are taken once, so a step costs the same for any m."""

    quadratic = True

    def __init__(self, points: Points, sums: Sums, scaled: bool) -> None:
        super().__init__(points, sums, scaled)
        self.hessian = np.outer((1, self.mean_x), (1, self.mean_x)) + np.diag([0, self.var_x])
        self.mean_y = sums.mean_y
        self.covariance = sums.covariance / self._divisor
        slope = self.covariance / self.var_x
        self.best = np.array([self.mean_y - slope * self.mean_x, slope])
        self.least = sums.least_cost
        # Steps far smaller than a θ no longer move it. Unscaled, a θ₀ that stops holds θ₁ back.
        self._offset_rounding = 1e-13 * (abs(self.mean_y) + abs(slope * self.mean_x))
        self._tilt_rounding = 1e-13 * abs(slope) * math.sqrt(self.var_x)
        self._tilt_rounding += self._offset_rounding * bool(self.mean_x)
        self.allow_for(self._offset_rounding / self.tolerance)

    def gradient(self, theta: Vector) -> Sequence[float]:
        """The means of h(x) − y and of (h(x) − y)·x."""
        theta_0, theta_1 = theta
        mean_error = theta_0 + theta_1 * self.mean_x - self.mean_y
        return mean_error, mean_error * self.mean_x + theta_1 * self.var_x - self.covariance

    def way_up(self, theta: Floats) -> Floats:
        """H is the same everywhere, so a whole step solves the normal equation."""
        mean_error = theta[0] + theta[1] * self.mean_x - self.mean_y
        tilt = theta[1] - self.covariance / self.var_x
        return np.array([mean_error - tilt * self.mean_x, tilt])

    def quiet_alpha(self) -> float:
        """Hovering adds α/4 · mean(e²·(1 + x²)) to the least cost, which is mean(e²)/2."""
        few = self.points[sample(self.m, BLOCK)]
        x = self.feature(few.x)
        squares = np.square((h(self.best, x) - few.y) / self.deviation_y)
        if squares.mean() < 1e-12:
            return math.inf
        return 0.02 / float(np.average(1 + x * x, weights=squares / squares.max()))

    def measure(self, thetas: Floats) -> tuple[Floats, Floats]:
        """The least cost plus a sum of squares, which rounding cannot take below the least."""
        offset = thetas[:, 0] + thetas[:, 1] * self.mean_x - self.mean_y
        tilt = (thetas[:, 1] - self.best[1]) * math.sqrt(self.var_x)
        gaps = np.square(offset / (self.tolerance + self._offset_rounding))
        gaps += np.square(tilt / (self.tolerance + self._tilt_rounding))
        return self.least + (offset * offset + tilt * tilt) / 2, np.sqrt(gaps)
