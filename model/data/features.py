"""The points as rows of features, for the labs that learn from x alone or from x and y."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from model.arrays import Floats
from model.data.dataset import LARGEST
from model.data.points import Points
from model.data.scaling import Scaling
from model.errors import Refusal


@dataclass(frozen=True, eq=False)
class Features:
    """Shifted, and scaled if asked. A shift alone changes no distance, and keeps the digits."""

    rows: Floats
    """One row a feature, one column a point."""
    scaling: Scaling

    @classmethod
    def of(cls, points: Points, count: int, scaled: bool, origin: Floats | None = None) -> Self:
        """Take x, and y too if `count` is 2. They are measured from `origin`, or from their mean.

        A feature that never varies becomes all zeros.
        """
        rows, means, deviations = np.empty((count, len(points))), np.empty(count), np.ones(count)
        for i, column in enumerate(points.columns[:count]):
            low, high = points.box[2 * i : 2 * i + 2]
            if 0 < high - low < 1 / LARGEST:
                raise Refusal("The points differ by too little to work with: use a smaller unit.")
            means[i] = low if high == low else column.mean() if origin is None else origin[i]
            np.subtract(column, means[i], out=rows[i])
            if scaled and high > low:
                about_mean = rows[i] if origin is None else rows[i] - rows[i].mean()
                deviations[i] = np.sqrt(about_mean @ about_mean / len(points))
                rows[i] /= deviations[i]
        return cls(rows, Scaling(means, deviations))

    @property
    def m(self) -> int:
        return int(self.rows.shape[1])

    @cached_property
    def variance(self) -> float:
        """The mean squared distance of the points from their mean."""
        return float(self.rows.var(axis=1).sum())

    def from_user(self, places: Floats) -> Floats:
        """Carry places on the canvas here. The last axis runs along the features."""
        return (places - self.scaling.means) / self.scaling.deviations

    def to_user(self, places: Floats) -> Floats:
        return places * self.scaling.deviations + self.scaling.means


def squared_distances(rows: Floats, place: Floats) -> Floats:
    """From one place to every column of `rows`."""
    total: Floats = np.square(rows[0] - place[0])
    for row, value in zip(rows[1:], place[1:], strict=True):
        total += np.square(row - value)
    return total
