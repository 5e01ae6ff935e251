"""The five numbers that squared error depends on, and the exact line that they give."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from model.arrays import Floats
from model.data.points import Points


@dataclass(frozen=True)
class Sums:
    """Means over the m points. Centring first keeps the digits that Σx² would lose."""

    m: int
    mean_x: float
    mean_y: float
    var_x: float
    var_y: float
    covariance: float
    least_cost: float

    @classmethod
    def of(cls, points: Points) -> Self:
        x, y, m, box = points.x, points.y, len(points), points.box
        counts, at_x, at_y, sum_x, sum_y, xx, yy, xy = points.by_block(_about_the_means)
        mean_x, mean_y = float(counts / m @ at_x), float(counts / m @ at_y)
        # Move each block's sums from its own means to those of all the points.
        dx, dy = at_x - mean_x, at_y - mean_y
        var_x = float((xx + dx * (2 * sum_x + counts * dx)).sum()) / m
        var_y = float((yy + dy * (2 * sum_y + counts * dy)).sum()) / m
        covariance = float((xy + dx * sum_y + dy * (sum_x + counts * dx)).sum()) / m
        if box.left == box.right:
            mean_x, var_x, covariance = box.left, 0.0, 0.0
        if box.top == box.bottom:
            mean_y, var_y, covariance = box.top, 0.0, 0.0

        slope = covariance / var_x if var_x else 0.0
        unexplained = var_y - slope * covariance
        if unexplained < 1e-6 * var_y:
            # That difference has lost its digits, so go back to the points.
            errors = (y - mean_y) - slope * (x - mean_x)
            unexplained = float(errors @ errors) / m
        return cls(m, mean_x, mean_y, var_x, var_y, covariance, unexplained / 2)

    @property
    def slope(self) -> float:
        return self.covariance / self.var_x

    @property
    def line(self) -> Floats:
        """The least-squares θ."""
        return np.array([self.mean_y - self.slope * self.mean_x, self.slope])

    def rmse(self, theta: Floats) -> float:
        theta_0, theta_1 = theta.tolist()
        offset = theta_0 + theta_1 * self.mean_x - self.mean_y
        tilt = (theta_1 - self.slope) * math.sqrt(self.var_x)
        return math.hypot(math.sqrt(2 * self.least_cost), offset, tilt)


def _about_the_means(x: Floats, y: Floats) -> Sequence[float]:
    """The sums of dx and dy would be 0, but for the rounding of the means."""
    at_x, at_y = float(x.mean()), float(y.mean())
    dx, dy = x - at_x, y - at_y
    return len(x), at_x, at_y, dx.sum(), dy.sum(), *map(float, (dx @ dx, dy @ dy, dx @ dy))
