"""Ways to choose the first centres."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from model.arrays import Floats, Ints
from model.labs.clusters.miniature import Miniature

TRIES = 10


class Try(NamedTuple):
    cost: float
    start: Floats
    end: Floats


def at_random(x: Floats, k: int, chance: Generator) -> Floats:
    """Any k of the points (Forgy, 1965)."""
    return x[:, chance.choice(x.shape[1], k, replace=False)].T


def spread_out(x: Floats, k: int, chance: Generator) -> Floats:
    """The best of several tries of k-means++. One alone often ends badly when k is large."""
    return best_spread(Miniature.of(x, k), k, chance, TRIES).start


def best_spread(few: Miniature, k: int, chance: Generator, tries: int) -> Try:
    """Judge each try by the cost that a short run from it reaches."""
    found = []
    for _ in range(tries):
        start = few.x[:, _swapped(few, _drawn(few, k, chance), chance)].T
        end, cost = few.settle(start)
        found.append(Try(cost, start, end))
    return min(found, key=lambda each: each.cost)


def _drawn(few: Miniature, k: int, chance: Generator) -> list[int]:
    """Draw points with odds in proportion to their squared distance from the centres so far.

    This is k-means++ (Arthur and Vassilvitskii, 2007), keeping the best of a few draws.
    """
    chosen = [int(_draw(few.weights, 1, chance)[0])]
    costs = few.costs(few.x[:, chosen].T)[0]
    while len(chosen) < k:
        draws = _draw(costs, 2 + int(math.log(k)), chance)
        outcomes = np.minimum(costs, few.costs(few.x[:, draws].T))
        best = outcomes.sum(axis=1).argmin()
        chosen.append(int(draws[best]))
        costs = outcomes[best]
    return chosen


def _swapped(few: Miniature, chosen: list[int], chance: Generator) -> list[int]:
    """Draw k more, each to replace a centre if that costs less (Lattanzi and Sohler, 2019)."""
    k, every = len(chosen), np.arange(len(few.weights))
    costs, changed = few.costs(few.x[:, chosen].T), True
    for _ in range(k if k > 1 else 0):
        if changed:
            owner = costs.argmin(axis=0)
            first = costs[owner, every]
            costs[owner, every] = np.inf
            second = costs.min(axis=0)
            costs[owner, every] = first
        drawn = _draw(first, 1, chance)
        new = few.costs(few.x[:, drawn].T)[0]
        kept = np.minimum(first, new)
        losses = np.bincount(owner, np.minimum(second, new) - kept, k)
        if changed := bool(losses.min() < (first - kept).sum()):
            j = int(losses.argmin())
            chosen[j], costs[j] = int(drawn[0]), new
    return chosen


def _draw(odds: Floats, count: int, chance: Generator) -> Ints:
    running = odds.cumsum()
    drawn: Ints = running.searchsorted(chance.random(count) * running[-1])
    return drawn


STARTS: dict[str, Callable[[Floats, int, Generator], Floats]] = {
    "k-means++": spread_out,
    "random": at_random,
}
