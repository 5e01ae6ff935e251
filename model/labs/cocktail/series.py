"""A mean over every instant, for any direction, at a cost that does not grow with the sound.

An instant at radius r and angle φ gives the output s = r·cos(φ − θ). The mean of |s|ᵖ is then
a smooth function of θ that repeats every half turn, so a short Fourier series holds all of it.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from model.arrays import Floats, Ints

SECTORS = 4096
"""Angles are rounded to this many in a half turn."""
TERMS = 64
ANGLES = np.arange(SECTORS) * np.pi / SECTORS
_WAVES = 2j * np.arange(TERMS)


def sectors(z: Floats) -> Ints:
    """The sector that each instant's angle φ falls in."""
    nearest: Ints = np.rint(np.arctan2(z[1], z[0]) * (SECTORS / np.pi)).astype(np.int64)
    return nearest & (SECTORS - 1)


@dataclass(frozen=True, eq=False)
class Series:
    terms: NDArray[np.complex128]

    @classmethod
    def of_mean(cls, weights: Floats, sector: Ints, lobe: Floats) -> Self:
        """The mean of weight × lobe(φ − θ), where `lobe` is given at `ANGLES`."""
        totals = np.bincount(sector, weights, SECTORS)
        terms = (np.fft.rfft(totals) * np.fft.rfft(lobe))[:TERMS] / (SECTORS * len(sector))
        terms[1:] *= 2
        return cls(terms)

    def at(self, theta: Floats | float) -> Floats:
        means: Floats = (np.exp(np.multiply.outer(theta, _WAVES)) @ self.terms).real
        return means

    def slope(self, theta: float) -> float:
        return float((np.exp(theta * _WAVES) @ (_WAVES * self.terms)).real)
