"""The 95% prediction band around the least-squares fit."""

import math
from functools import lru_cache
from typing import Any

import numpy as np

from model.arrays import Floats
from model.labs.housing.curve_cost import CurveCost
from model.labs.housing.line import h
from model.labs.housing.problem import Fit
from model.labs.housing.sums import Sums


@np.errstate(all="ignore")
def band(fit: Fit, columns: Any) -> tuple[Floats, Floats] | None:
    """Its lower and upper edges. A curve has one only if it is the one least-squares fit."""
    cost = fit.objective
    if cost.m <= fit.size:
        return None
    if not isinstance(cost, CurveCost):
        x = np.atleast_1d(columns[fit.settings.roles.features[0]])
        middle, half = h(cost.sums.line, x), half_width(cost.sums, x)
    elif cost.quadratic and not fit.settings.penalty and cost.rank == fit.size:
        freedom = cost.m - fit.size
        deviation = math.sqrt(2 * cost.least * cost.m / freedom)
        middle = fit.predict(cost.best, columns)
        half = student_t(freedom) * deviation * np.sqrt(1 + cost.leverage(columns))
    else:
        return None
    return middle - half, middle + half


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
