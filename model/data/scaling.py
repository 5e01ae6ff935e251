"""Feature scaling, and the way between its θ and the user's."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from model.arrays import Floats


@dataclass(frozen=True, eq=False)
class Scaling:
    """z = (x − mean) / deviation, for each feature of h = θ₀ + θ₁x₁ + θ₂x₂ + …"""

    means: Floats
    deviations: Floats

    @classmethod
    def none(cls, features: int) -> Self:
        return cls(np.zeros(features), np.ones(features))

    def to_user(self, thetas: Floats) -> Floats:
        """Turn θ for z into θ for x. The last axis runs along θ."""
        user = np.array(thetas, dtype=float)
        user[..., 1:] /= self.deviations
        user[..., 0] -= user[..., 1:] @ self.means
        return user

    def from_user(self, thetas: Floats) -> Floats:
        scaled = np.array(thetas, dtype=float)
        scaled[..., 0] += scaled[..., 1:] @ self.means
        scaled[..., 1:] *= self.deviations
        return scaled
