"""All that squared error needs to know of any number of points, in one small triangle."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from model.arrays import Floats
from model.data.dataset import Dataset
from model.data.design import Design
from model.data.memory import remembered


@dataclass(frozen=True, eq=False)
class Squares:
    """The mean of (Xθ − y)² is |Rθ − c|². A QR factor keeps the digits that XᵀX would lose."""

    r: Floats
    c: Floats

    @classmethod
    def of(cls, table: Dataset, design: Design, target: int) -> Self:
        y, triangle = table.values[target], np.empty((0, design.size + 1))
        level = 0.0 if design.first else float(np.median(y[:99]))
        for part, matrix in design.blocks(table):
            rows = np.vstack([triangle, np.column_stack([matrix, y[part] - level])])
            triangle = np.asarray(np.linalg.qr(rows, mode="r"))
        triangle /= np.sqrt(len(y))
        return cls(triangle[:, :-1], triangle[:, -1] + level * triangle[:, 0])

    def costs(self, thetas: Floats) -> Floats:
        """Half the mean squared error. The last axis runs along θ."""
        return np.asarray(np.square(thetas @ self.r.T - self.c).sum(axis=-1) / 2)


@remembered
def squares_of(table: Dataset, design: Design, target: int) -> Squares:
    return Squares.of(table, design, target)
