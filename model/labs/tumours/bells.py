"""A sum of thousands of bells all over a grid: the fast Gauss transform of Greengard and Strain.

The bells of each small square are gathered into one Taylor series about the square's middle. So a
bell costs a few products, however many places the grid has.
"""

import math
from itertools import count

import numpy as np

from model.arrays import Floats

SIDE = 0.25
REACH = 7
"""So far from its middle, a bell is lost in rounding."""
ERROR = 2e-3
"""A bound that is seldom approached. The margins are at ±1."""
OVERHEAD = 100_000
"""The cost of beginning, in values of one bell."""


def gathered(middles: Floats, weights: Floats, x: Floats, y: Floats) -> Floats | None:
    """Σ weight·exp(−‖place − middle‖²), or None if taking each bell by itself would be quicker."""
    one_by_one = len(weights) * (len(x) + len(y)) - OVERHEAD
    if one_by_one < 0 or not np.isfinite(np.r_[x, y]).all():
        return None
    near = np.ones(len(weights), bool)
    for row, ticks in zip(middles, (x, y), strict=True):
        near &= (row > ticks.min() - REACH) & (row < ticks.max() + REACH)
    if not near.any():
        return np.zeros((len(x), len(y)))
    middles, weights = middles.compress(near, axis=1), weights[near]
    squares = np.rint(middles / SIDE)
    first = squares.min(axis=1)
    wide, high = (squares.max(axis=1) - first + 1).tolist()
    terms = _terms(float(np.linalg.norm(weights)))
    if wide * high * terms**2 > one_by_one:
        return None

    (across, up), wide, high = middles - SIDE * squares, int(wide), int(high)
    square = ((squares[0] - first[0]) * high + (squares[1] - first[1])).astype(np.intp)
    moments = np.zeros((terms, wide, terms, high))
    for i in range(terms):
        powers = weights.copy()
        for j in range(terms - i if up.any() else 1):
            moments[i, :, j] = np.bincount(square, powers, wide * high).reshape(wide, high)
            powers *= up
        weights *= across
    along_x, along_y = _series(x, first[0], wide, terms), _series(y, first[1], high, terms)
    sums: Floats = along_x.T @ (moments.reshape(terms * wide, -1) @ along_y)
    return sums


def _terms(size: float) -> int:
    """How long a series must be, for weights of this size."""
    return next(n for n in count(1) if not size * SIDE**n > ERROR * math.factorial(n) ** 0.5)


def _series(ticks: Floats, first: float, squares: int, terms: int) -> Floats:
    """At each tick, the factor of each power of a bell's offset from each square's middle."""
    apart = (ticks - SIDE * (first + np.arange(squares))[:, np.newaxis]).clip(-2 * REACH, 2 * REACH)
    series = [np.zeros_like(apart), np.exp(-np.square(apart))]
    for n in range(1, terms):
        series.append((apart * series[-1] - series[-2]) * (2 / n))
    return np.concatenate(series[1:])
