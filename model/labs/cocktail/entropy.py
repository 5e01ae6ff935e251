"""How unpredictable an output is. A blend of two sources is nearer a bell curve than either of
them, and of all sounds of one loudness the bell curve has the most entropy."""

import math
from dataclasses import dataclass

import numpy as np

from model.arrays import Floats, Ints
from model.labs.cocktail.series import ANGLES, Series


@dataclass(frozen=True, eq=False)
class Shape:
    """A guess at how a source's values are spread: in proportion to exp(−|s|ᵖ)."""

    name: str
    p: int
    lobe: Floats
    """|cos|ᵖ at each of `ANGLES`."""


# The corner of |cos| is rounded off, or descent would rattle in it for ever.
_ROUNDED = np.hypot(np.cos(ANGLES), 0.1)
PEAKED = Shape("peaked", 1, _ROUNDED * (2 / np.pi) / _ROUNDED.mean())
"""Speech: mostly quiet, and now and then loud."""
FLAT = Shape("flat", 4, np.cos(ANGLES) ** 4)
"""A steady wave: seldom quiet, and never very loud."""


class Entropy:
    """H(θ) = 1/p · log mean |s|ᵖ + a constant, for the output s in the direction θ.

    This is minus the mean log-likelihood of s, if its source has the given shape.
    """

    def __init__(self, shape: Shape, radius: Floats, sector: Ints) -> None:
        self.shape, p = shape, shape.p
        self._powers, self._sector = radius**p, sector
        self._constant = math.log(2 * math.gamma(1 + 1 / p)) + (1 + math.log(p)) / p
        self._mean = self._mean_over(slice(None))

    def at(self, theta: Floats) -> Floats:
        return np.log(self._mean.at(theta)) / self.shape.p + self._constant

    def slope(self, theta: float, rows: Ints | slice | None = None) -> float:
        """dH/dθ, or an unbiased estimate of it from some of the instants."""
        seen = self._mean if rows is None else self._mean_over(rows)
        return seen.slope(theta) / (self.shape.p * float(self._mean.at(theta)))

    def _mean_over(self, rows: Ints | slice) -> Series:
        return Series.of_mean(self._powers[rows], self._sector[rows], self.shape.lobe)
