"""Ways to choose the first centres."""

from collections.abc import Callable

from numpy.random import Generator

from model.arrays import Floats
from model.labs.clusters.miniature import miniature_of
from model.labs.clusters.nearest import Finder
from model.labs.clusters.tries import best_try


def at_random(finder: Finder, k: int, chance: Generator) -> Floats:
    """Any k of the points (Forgy, 1965)."""
    return finder.x[:, chance.choice(finder.x.shape[1], k, replace=False)].T


def spread_out(finder: Finder, k: int, chance: Generator) -> Floats:
    return best_try(miniature_of(finder, k), k, chance).start


STARTS: dict[str, Callable[[Finder, int, Generator], Floats]] = {
    "k-means++": spread_out,
    "random": at_random,
}
