"""Kernels: how alike two points are."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from model.arrays import BLOCK, Floats, blocks
from model.data.features import squared_distances
from model.labs.tumours.bells import gathered

MOST_FLAT = 400
"""The most features that may stand in for the RBF kernel."""
FARTHEST = -200
"""The least power of e in a bell."""

Row = Callable[[int], Floats]
"""Gives K between one point and all of them."""


@dataclass(frozen=True)
class Linear:
    """K(u, v) = u·v"""

    def among(self, rows: Floats) -> Row:
        return lambda i: rows[:, i] @ rows

    def sums(self, rows: Floats, weights: Floats, places: Floats) -> Floats:
        """Σ weight·K(point, place) for each row of `weights` and each column of `places`."""
        sums: Floats = weights @ rows.T @ places
        return sums

    def diagonal(self, rows: Floats) -> Floats:
        lengths: Floats = np.square(rows).sum(axis=0)
        return lengths

    def grid(self, rows: Floats, weights: Floats, ticks: list[Floats]) -> Floats:
        """Σ weight·K(point, place) at every place on a grid.

        Each feature's ticks are a column if it varies along x, a row if along y, or else one value.
        """
        along = (w * tick for w, tick in zip(rows @ weights, ticks, strict=True))
        return sum(along, np.zeros((1, 1)))


@dataclass(frozen=True)
class Gaussian:
    """K(u, v) = exp(−γ·‖u − v‖²), a dot product of infinitely many features."""

    gamma: float

    def among(self, rows: Floats) -> Row:
        return lambda i: self._bell(squared_distances(rows, rows[:, i]))

    def flattened(self, rows: Floats, within: float) -> Floats | None:
        """Features whose dot products are `within` so much of K, if a few of them can be.

        Cholesky's method: each new feature makes K exact for the point that is worst served.
        """
        flat, row = np.empty((MOST_FLAT, rows.shape[1])), self.among(rows)
        missing, within = self.diagonal(rows), max(within, 1e-13)
        for count in range(MOST_FLAT):
            worst = int(missing.argmax())
            if missing[worst] <= within:
                return np.asfortranarray(flat[:count])
            if count % 40 == 39 and missing.mean() > within ** (count / MOST_FLAT):
                break  # It is not on course to arrive.
            flat[count] = (row(worst) - flat[:count, worst] @ flat[:count]) / missing[worst] ** 0.5
            missing -= np.square(flat[count])
        return None

    def sums(self, rows: Floats, weights: Floats, places: Floats) -> Floats:
        sums = np.empty((len(weights), places.shape[1]))
        for part in blocks(places.shape[1], 1 + BLOCK // max(rows.shape[1], 1)):
            apart = squared_distances(rows[..., np.newaxis], places[:, part])
            sums[:, part] = weights @ self._bell(apart)
        return sums

    def diagonal(self, rows: Floats) -> Floats:
        return np.ones(rows.shape[1])

    def grid(self, rows: Floats, weights: Floats, ticks: list[Floats]) -> Floats:
        """The bell is one along x times one along y, so a whole grid is one matrix product."""
        if (sums := self._gathered(rows, weights, ticks)) is not None:
            return sums
        parts = blocks(max(len(weights), 1), 256)
        return sum((self._grid(rows[:, p], weights[p], ticks) for p in parts), np.zeros((1, 1)))

    @np.errstate(over="ignore")
    def _gathered(self, rows: Floats, weights: Floats, ticks: list[Floats]) -> Floats | None:
        """The quick way for many points, if no more than one feature varies along each axis."""
        middles, along = np.zeros((2, len(weights))), [np.zeros(1), np.zeros(1)]
        held = np.zeros(len(weights))
        for tick, row in zip(ticks, rows, strict=True):
            axis = int(tick.shape[1] > 1)
            if tick.size == 1:
                held += np.square(row - tick.item())
            elif len(along[axis]) == 1:
                middles[axis], along[axis] = row * self.gamma**0.5, tick.ravel() * self.gamma**0.5
            else:
                return None
        return gathered(middles, weights * self._bell(held) if held.any() else weights, *along)

    def _grid(self, rows: Floats, weights: Floats, ticks: list[Floats]) -> Floats:
        apart = [np.zeros((1, len(weights))), np.zeros((1, len(weights)))]
        with np.errstate(over="ignore"):
            for tick, row in sorted(zip(ticks, rows, strict=True), key=lambda pair: pair[0].size):
                axis = int(tick.shape[1] > 1)
                apart[axis] = apart[axis] + np.square(tick.reshape(-1, 1) - row)
        sums: Floats = (self._bell(apart[0]) * weights) @ self._bell(apart[1]).T
        return sums

    def _bell(self, squared: Floats) -> Floats:
        """Far tails are levelled off, since numbers near underflow are very slow to multiply."""
        squared *= -self.gamma
        return np.exp(np.maximum(squared, FARTHEST, out=squared), out=squared)


Kernel = Linear | Gaussian
