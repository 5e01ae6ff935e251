"""How many digits a centre needs along one axis, whatever wild value or offset the axis has."""

import math
from typing import NamedTuple, Self

import numpy as np

from model.arrays import Floats, sample
from model.display import number, rounded


class Digits(NamedTuple):
    span: float
    """How far the values would reach if every gap were the usual one. Unlike a `Bulk`, it stays
    small when tight groups lie far apart, so that centres within a group are written apart."""
    noise: float
    """A mean that is nearer 0 than this is 0, but for rounding."""

    @classmethod
    def of(cls, column: Floats) -> Self:
        values = np.unique(column[sample(len(column), 1000)])
        gaps = np.sort(np.diff(values))
        span = float(gaps[(len(gaps) - 1) // 2] * len(gaps)) if len(gaps) else 0.0
        sizes = np.abs(values[values != 0])
        return cls(span, 1e-10 * float(sizes.min()) if len(sizes) else 0.0)

    def short(self, value: float) -> float:
        """For a narrow table: four digits, and more where the points lie close, far from 0."""
        return rounded(self._denoised(value), self._needed(value))

    def written(self, value: float) -> str:
        return number(self._denoised(value), max(self._needed(value), 7))

    def _denoised(self, value: float) -> float:
        return value if abs(value) > self.noise else 0.0

    def _needed(self, value: float) -> int:
        if not self.span:
            return 15
        return min(4 + int(math.log10(max(abs(value), self.span)) - math.log10(self.span)), 15)
