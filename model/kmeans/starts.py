"""Ways to choose the rows on which the first centres lie.

Several tries go side by side, with a row of each array for each, as that needs fewer calls.
"""

import math
from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from model.arrays import BLOCK, Floats, Ints, blocks
from model.kmeans.rows import Rows

TRIES = 10
"""One try of k-means++ alone often ends badly when k is large."""
SHORT_RUN = 15
"""A try is judged by the cost that it reaches in so many rounds."""


def spread(rows: Rows, k: int, chance: Generator, tries: int) -> Iterator[Floats]:
    """Tries of k-means++, a few at a time.

    A try holds k numbers for each row, so of many rows, give a sample.
    """
    each = 2 + int(math.log(k))
    luck = chance.random((tries, 1 + (k - 1) * each + k * (k > 1)))
    for part in blocks(tries, max(16 * BLOCK // (k * len(rows.weights)), 1)):
        first, later, swaps = np.split(luck[part], [1, 1 + (k - 1) * each], axis=1)
        chosen = _swapped(rows, _drawn(rows, first, later.reshape(len(first), k - 1, each)), swaps)
        yield np.array([rows.as_centres(one) for one in chosen])


def _drawn(rows: Rows, first: Floats, later: Floats) -> Ints:
    """Draw rows with odds in proportion to their squared distance from the centres so far.

    This is k-means++ (Arthur and Vassilvitskii, 2007), keeping the best of a few draws.
    """
    tries = np.arange(len(first))
    chosen = _draw(np.tile(rows.weights, (len(tries), 1)), first)
    costs = _costs(rows, chosen)[:, 0]
    for luck in later.swapaxes(0, 1):
        draws = _draw(costs, luck)
        outcomes = np.minimum(costs[:, np.newaxis], _costs(rows, draws))
        best = outcomes.sum(axis=2).argmin(axis=1)
        chosen, costs = np.column_stack([chosen, draws[tries, best]]), outcomes[tries, best]
    return chosen


def _swapped(rows: Rows, chosen: Ints, lucks: Floats) -> Ints:
    """Draw more, each to replace a centre if that costs less (Lattanzi and Sohler, 2019)."""
    (tries, k), costs = chosen.shape, _costs(rows, chosen)
    owner, first, second = _two_least(costs)
    bins = k * np.arange(tries)[:, np.newaxis]
    for luck in lucks.T:
        draws = _draw(first, luck[:, np.newaxis])
        new = _costs(rows, draws)[:, 0]
        kept = np.minimum(first, new)
        lost = np.minimum(second, new) - kept
        losses = np.bincount((owner + bins).ravel(), lost.ravel(), tries * k).reshape(tries, k)
        if len(some := np.flatnonzero(losses.min(axis=1) < (first - kept).sum(axis=1))):
            j = losses[some].argmin(axis=1)
            chosen[some, j], costs[some, j] = draws[some, 0], new[some]
            owner[some], first[some], second[some] = _two_least(costs[some])
    return chosen


def _two_least(costs: Floats) -> tuple[Ints, Floats, Floats]:
    """For each try and row: a centre that costs least, that cost, and the least of the others."""
    tries, k, m = costs.shape
    first, numbers = costs.min(axis=1), np.arange(k, dtype=np.min_scalar_type(k))[:, np.newaxis]
    # This is argmin, which numpy is slow to take across rows.
    owner = ((costs == first[:, np.newaxis]) * numbers).max(axis=1).astype(np.int64)
    cells = (owner + k * np.arange(tries)[:, np.newaxis]) * m + np.arange(m)
    costs.put(cells, np.inf)
    second = costs.min(axis=1)
    costs.put(cells, first)
    return owner, first, second


def _costs(rows: Rows, chosen: Ints) -> Floats:
    """For each chosen row: what every row would add to J, if its centre lay there."""
    return (rows.distances_from(chosen.ravel()) * rows.weights).reshape(*chosen.shape, -1)


def _draw(odds: Floats, luck: Floats) -> Ints:
    running = odds.cumsum(axis=1)
    return np.array(list(map(np.ndarray.searchsorted, running, luck * running[:, -1:])))
