"""The five numbers that squared error depends on, and the exact line that they give."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from model.arrays import Floats, blocks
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
        mean_x = float(x.mean())
        mean_y = box.top if box.top == box.bottom else float(y.mean())
        products = np.zeros(3)
        for part in blocks(m):
            dx, dy = x[part] - mean_x, y[part] - mean_y
            products += dx @ dx, dy @ dy, dx @ dy
        var_x, var_y, covariance = (products / m).tolist()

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
