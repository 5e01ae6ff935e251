"""The points that each stochastic step sees, and such steps many at a time."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from model.arrays import BLOCK, Floats, Ints
from model.descent import recurrence
from model.descent.objective import ScoreCost

MOST_STEPS = 256
"""Of those that are taken one by one, so many last a few milliseconds."""


def batches(m: int, size: int, seed: int, taken: int, steps: int) -> Ints:
    """A row of points for each step after step `taken`. Each pass through them is shuffled anew."""
    used, first, end = m - m % size, taken * size, (taken + steps) * size
    parts = [
        _shuffled(m, seed, epoch)[max(first - epoch * used, 0) : min(end - epoch * used, used)]
        for epoch in range(first // used, (end - 1) // used + 1)
    ]
    return np.concatenate(parts).reshape(steps, size)


def leaps(cost: ScoreCost, theta: Floats, alpha: float, size: int, seed: int) -> Iterator[Floats]:
    """θ after each step. The first leaps are short, since every move of a drag begins a new run."""
    recurs = cost.quadratic and size == 1 and len(theta) <= recurrence.MOST_THETAS
    most = max(min(4 * BLOCK // (size * len(theta)), MOST_STEPS), 1)
    taken, most = 0, recurrence.most_steps(len(theta)) if recurs else most
    while True:
        rows = batches(cost.m, size, seed, taken, min(3 * taken or recurrence.DEPTH, most))
        thetas = (recurrence.steps if recurs and taken else _one_by_one)(theta, cost, rows, alpha)
        yield thetas
        theta, taken = thetas[-1], taken + len(rows)


@np.errstate(all="ignore")
def _one_by_one(theta: Floats, cost: ScoreCost, rows: Ints, alpha: float) -> Floats:
    """All the points are looked up at once, which leaves a step only a few calls to numpy."""
    (steps, size), (x, y) = rows.shape, cost.at(rows.ravel())
    points = np.ascontiguousarray(x.T).reshape(steps, size, -1)
    answers = np.moveaxis(y.reshape(-1, 1, steps, size), 2, 0)
    theta = theta.reshape(-1, 1, len(x))
    thetas = np.empty((steps, *theta.shape))
    for after, seen, answer in zip(thetas, points, answers, strict=True):
        theta = np.subtract(theta, alpha * cost.slopes(theta, seen, answer), after)
    return thetas.reshape(steps, -1)


@lru_cache(maxsize=2)
def _shuffled(m: int, seed: int, epoch: int) -> Ints:
    return np.random.default_rng([seed, epoch]).permutation(m)
