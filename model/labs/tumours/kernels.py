"""Kernels: how alike two points are."""

from dataclasses import dataclass

import numpy as np

from model.arrays import BLOCK, Floats, blocks
from model.data.features import squared_distances


@dataclass(frozen=True)
class Linear:
    """K(u, v) = u·v"""

    def row(self, rows: Floats, place: Floats) -> Floats:
        products: Floats = place @ rows
        return products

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

    def row(self, rows: Floats, place: Floats) -> Floats:
        return self._bell(squared_distances(rows, place))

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
        return np.exp(np.maximum(squared, -200, out=squared), out=squared)
