"""All that squared error needs to know of any number of points, in one small triangle."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from model.arrays import Floats
from model.data.dataset import Dataset
from model.data.design import Design
from model.data.memory import remembered

MANY_NUMBERS = 30_000
"""With more in X, it is worth trying the quicker way to the triangle."""
Parts = Iterator[tuple[Floats, Floats]]
"""X and y, some rows at a time."""


@dataclass(frozen=True, eq=False)
class Squares:
    """The mean of (Xθ − y)² is |Rθ − c|². A QR factor keeps the digits that XᵀX would lose."""

    r: Floats
    c: Floats

    @classmethod
    def of(cls, table: Dataset, design: Design, target: int) -> Self:
        y = table.values[target]
        level = 0.0 if design.first else float(np.sort(y[:99])[len(y[:99]) // 2])

        def parts() -> Parts:
            return ((matrix, y[part] - level) for part, matrix in design.blocks(table))

        triangle = _by_products(parts) if len(y) * design.size > MANY_NUMBERS else None
        if triangle is None:
            triangle = _by_reflections(parts())
        triangle /= np.sqrt(len(y))
        return cls(triangle[:, :-1], triangle[:, -1] + level * triangle[:, 0])

    def costs(self, thetas: Floats) -> Floats:
        """Half the mean squared error. The last axis runs along θ."""
        return np.asarray(np.square(thetas @ self.r.T - self.c).sum(axis=-1) / 2)


def _by_reflections(parts: Parts) -> Floats:
    """The R of (X, y) = QR, which keeps its digits however alike the columns are."""
    triangle = np.linalg.qr(np.column_stack(next(parts)), mode="r")
    for part in parts:
        triangle = np.linalg.qr(np.vstack([triangle, np.column_stack(part)]), mode="r")
    return np.asarray(triangle)


@np.errstate(all="ignore")
def _by_products(parts: Callable[[], Parts]) -> Floats | None:
    """The same R from RᵀR = (X, y)ᵀ(X, y), or None if the columns are too alike for that.

    This loses twice the digits. Where that shows, the rough R turns the columns until they are
    unlike, and a second pass wins the digits back (Fukaya and others, 2014).
    """
    rough, condition = _root(sum(_products(*part) for part in parts()))
    if rough is None or condition < 1e4:
        return rough
    turn = np.linalg.inv(rough).T
    turned = (turn @ np.vstack([x.T, y]) for x, y in parts())
    mend, _ = _root(sum(rows @ rows.T for rows in turned))
    return None if mend is None else mend @ rough


def _products(x: Floats, y: Floats) -> Floats:
    products = np.empty((x.shape[1] + 1,) * 2)
    products[:-1, :-1], products[-1, -1] = x.T @ x, y @ y
    products[-1, :-1] = products[:-1, -1] = y @ x
    return products


def _root(products: Any) -> tuple[Floats | None, float]:
    """R, if any digits of it are left, and how many times the products magnify rounding."""
    sizes = np.sqrt(products.diagonal())
    even = products / sizes / sizes[:, np.newaxis]
    if not np.isfinite(even).all():
        return None, math.inf
    least, *_, greatest = np.linalg.eigvalsh(even)
    if least < 1e-11 * greatest:
        return None, math.inf
    return np.linalg.cholesky(even).T * sizes, greatest / least


@remembered
def squares_of(table: Dataset, design: Design, target: int) -> Squares:
    return Squares.of(table, design, target)
