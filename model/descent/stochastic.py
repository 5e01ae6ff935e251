"""The points that each stochastic step sees, and such steps many at a time."""

from collections.abc import Callable, Iterator
from functools import lru_cache

import numpy as np

from model.arrays import BLOCK, Floats, Ints
from model.descent import recurrence
from model.descent.objective import ScoreCost

MOST_ONE_BY_ONE, MOST_GUESSED = 256, 1024
"""So many steps last a few milliseconds."""
AHEAD, MOST_THETAS = 160, 32
"""How many steps are guessed at once. With more θs, that costs more than it saves."""

Leap = Callable[[Floats, ScoreCost, Ints, float], Floats]
"""Takes θ, the cost, a row of points for each step, and α. It gives θ after each step."""


def batches(m: int, size: int, seed: int, taken: int, steps: int) -> Ints:
    """A row of points for each step after step `taken`. Each pass through them is shuffled anew."""
    used, first, end = m - m % size, taken * size, (taken + steps) * size
    epochs = range(first // used, (end - 1) // used + 1)
    parts = [_shuffled(m, seed, epoch)[:used] for epoch in epochs]
    parts[-1] = parts[-1][: (end - 1) % used + 1]
    parts[0] = parts[0][first % used :]
    return np.concatenate(parts).reshape(steps, size)


def leaps(
    cost: ScoreCost, theta: Floats, alpha: float, size: int, seed: int, taken: int
) -> Iterator[Floats]:
    """θ after each step. The first leaps are short, since every move of a drag begins a new run."""
    leap, most = _quickest(cost, len(theta), size)
    while True:
        stretches = max(3 * taken // recurrence.DEPTH, 1)
        rows = batches(cost.m, size, seed, taken, min(stretches * recurrence.DEPTH, most))
        thetas = (leap if taken else _one_by_one)(theta, cost, rows, alpha)
        yield thetas
        theta, taken = thetas[-1], taken + len(rows)


def _quickest(cost: ScoreCost, thetas: int, size: int) -> tuple[Leap, int]:
    """With the most steps that it should take at a time."""
    if size == 1 and cost.quadratic and thetas <= recurrence.MOST_THETAS:
        return recurrence.steps, recurrence.most_steps(thetas)
    if size == 1 and thetas <= MOST_THETAS:
        return _by_guessing, MOST_GUESSED
    return _one_by_one, max(min(4 * BLOCK // (size * thetas), MOST_ONE_BY_ONE), 1)


@np.errstate(all="ignore")
def _one_by_one(theta: Floats, cost: ScoreCost, rows: Ints, alpha: float) -> Floats:
    """All the points are looked up at once, which leaves a step only a few calls to numpy."""
    points, answers = _looked_up(cost, rows)
    theta = theta.reshape(-1, 1, points.shape[-1])
    thetas = np.empty((len(rows), *theta.shape))
    for after, seen, answer in zip(thetas, points, answers, strict=True):
        theta = np.subtract(theta, alpha * cost.slopes(theta, seen, answer), after)
    return thetas.reshape(len(rows), -1)


@np.errstate(all="ignore")
def _by_guessing(theta: Floats, cost: ScoreCost, rows: Ints, alpha: float) -> Floats:
    """Guess θ at many steps, take them all at once, and let the result be the next guess (Picard).

    A step from a right θ gives a right θ. So all are right up to the first that this changes, and
    that one is right now. They are the very numbers that steps taken one by one would give.
    """
    points, answers = _looked_up(cost, rows)
    thetas = np.empty((len(rows) + 1, theta.size // points.shape[-1], 1, points.shape[-1]))
    thetas[0].flat = theta
    right = guessed = 0
    while right < len(rows):
        ahead = slice(right, min(right + AHEAD, len(rows)))
        thetas[guessed + 1 : ahead.stop + 1], guessed = thetas[guessed], ahead.stop
        moves = alpha * cost.slopes(thetas[ahead], points[ahead, np.newaxis], answers[ahead])
        better = np.subtract.accumulate(np.concatenate([thetas[right : right + 1], moves]))[1:]
        changed = better != thetas[1:][ahead]
        thetas[1:][ahead], changed[-1] = better, True
        right += 1 + int(changed.argmax()) // theta.size
    return thetas[1:].reshape(len(rows), -1)


def _looked_up(cost: ScoreCost, rows: Ints) -> tuple[Floats, Floats]:
    """For each step, its points and their y, as `ScoreCost.slopes` takes them."""
    x, y = cost.at(rows.ravel())
    points = np.ascontiguousarray(x.T).reshape(*rows.shape, -1)
    return points, np.moveaxis(y.reshape(-1, 1, *rows.shape), 2, 0)


@lru_cache(maxsize=2)
def _shuffled(m: int, seed: int, epoch: int) -> Ints:
    return np.random.default_rng([seed, epoch]).permutation(m)
