"""k-means from many starts: the reference for one run, and the elbow."""

from itertools import chain

import numpy as np

from model.arrays import Floats, blocks
from model.data.features import Features
from model.data.memory import remembered
from model.kmeans.lloyd import settle
from model.kmeans.members import Members
from model.labs.clusters.membership import Membership
from model.labs.clusters.miniature import Miniature, miniature_of, tally
from model.labs.clusters.nearest import Finder
from model.labs.clusters.starts import STARTS
from model.labs.clusters.tries import best_try
from model.progress import Progress, unwatched

MOST_STEPS = 10_000
MOST_ROUNDS = MOST_STEPS // 2
QUICK_TRIES = 5
GRAIN = 2.0**40
"""Numbers that agree to one part in this many differ only by rounding."""
TINY = 1e-145
"""The square of anything smaller is lost."""


def distinct(x: Floats, enough: int) -> int:
    """Count the different points, up to `enough`. What only rounding parts counts as one."""
    seen: set[tuple[float, ...]] = set()
    for part in chain([slice(4 * enough)], blocks(x.shape[1], 4096)):  # A few will mostly do.
        digits, powers = np.frexp(x[:, part] * (np.abs(x[:, part]) > TINY))
        places, _ = tally(np.ldexp(np.rint(digits * GRAIN) / GRAIN, powers))
        seen.update(map(tuple, places.T[:enough].tolist()))
        if len(seen) >= enough:
            return enough
    return len(seen)


@remembered
def finder_of(features: Features) -> Finder:
    return Finder(features.rows)


@remembered
def first_centres(finder: Finder, k: int, init: str, seed: int) -> Floats:
    return STARTS[init](finder, k, np.random.default_rng(seed))


def best_of(finder: Finder, k: int, init: str, seed: int, starts: int, rounds: int) -> Floats:
    """The start that is lowest after so many rounds. The window would take the first."""
    chance = np.random.default_rng(seed)
    tries = [STARTS[init](finder, k, chance) for _ in range(starts)]
    return min(tries, key=lambda start: end_of(finder, start, rounds).distortion())


def end_of(finder: Finder, start: Floats, rounds: int = MOST_ROUNDS) -> Members:
    return settle(Membership(finder, start), rounds)


@remembered
def quick_search(finder: Finder, k: int) -> tuple[Floats, float]:
    """A good start, and the distortion at its end."""
    return _search(finder, k, miniature_of(finder, k))


def _search(finder: Finder, k: int, few: Miniature) -> tuple[Floats, float]:
    best = best_try(few, k, np.random.default_rng(0), QUICK_TRIES)
    cost = Membership(finder, best.end).distortion()
    # On all the points a sample's start could go another way, but no run ends above its start.
    return best.start if few.x is finder.x else best.end, cost


def elbow(features: Features, most: int, progress: Progress = unwatched) -> Floats:
    """The distortion within reach for each k from 1 to `most`, or to the number of points."""
    finder, costs = finder_of(features), []
    few = Miniature.of(finder.x, most)
    for k in range(1, distinct(finder.x, most) + 1):
        progress(k / most)
        costs.append(_search(finder, k, few)[1])
    # One more centre can always do as well as one fewer.
    return np.minimum.accumulate(costs)
