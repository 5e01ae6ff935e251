"""A search along one line, on which each of an SVM's weights stops at its bounds."""

import numpy as np

from model.arrays import Floats

MOST_TRIES = 60


def search(
    wished: Floats,
    bounds: tuple[Floats | float, Floats | float],
    rises: Floats,
    reach: float,
    start: float = 0,
    rate: float = 0,
    near: float = 1e-12,
) -> tuple[float, Floats]:
    """The t at which start + rate·t = rises·weights, and those weights.

    They are wished − reach·t·rises, kept within their bounds. This is Newton's method in one
    unknown, kept between the lengths that were short and long.
    """
    (lowest, highest), squares = bounds, rises * rises
    length, short, long, first = 0.0, -np.inf, np.inf, 0.0
    for _ in range(MOST_TRIES):
        moved = wished - reach * length * rises if length else wished
        weights = np.minimum(np.maximum(moved, lowest), highest)
        slope = start + rate * length - float(rises @ weights)
        first = first or abs(slope)
        if abs(slope) <= near * first:
            break
        short, long = (short, length) if slope > 0 else (length, long)
        curvature = rate + reach * float(squares @ (moved == weights))
        guess = length - slope / (curvature or abs(slope) / (1 + abs(length)))
        if abs(guess - length) <= 1e-15 * (1 + abs(length)):
            break
        length = guess if short < guess < long else (short + long) / 2
    return length, weights


def balanced(
    wished: Floats, bounds: tuple[Floats, Floats], total: float = 0
) -> tuple[float, Floats]:
    """How far all the weights must fall to add up to `total` within their bounds, and they then."""
    return search(wished, bounds, np.ones(len(wished)), 1, total)
