"""The 95% prediction band around the least-squares line."""

import math
from functools import lru_cache

import numpy as np

from model.arrays import Floats
from model.labs.housing.sums import Sums


def half_width(sums: Sums, x: Floats) -> Floats:
    """How far from the line a new point at each x may lie. It needs three points or more."""
    freedom = sums.m - 2
    deviation = math.sqrt(2 * sums.least_cost * sums.m / freedom)
    z = (x - sums.mean_x) / math.sqrt(sums.var_x)
    return student_t(freedom) * deviation * np.sqrt(1 + (1 + z * z) / sums.m)


@lru_cache(maxsize=16)
def student_t(freedom: int) -> float:
    """The t that Student's distribution stays within 95% of the time.

    With t = √ν·tan φ, the density is proportional to cos^(ν−1) φ, which is easy to add up.
    """
    angles = np.linspace(0, min(math.pi / 2, 9 / math.sqrt(freedom)), 4001)
    middles = (angles[1:] + angles[:-1]) / 2
    mass = np.concatenate([[0], np.cumsum(np.cos(middles) ** (freedom - 1))])
    return math.sqrt(freedom) * math.tan(np.interp(0.95 * mass[-1], mass, angles))
