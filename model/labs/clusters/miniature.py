"""A few weighted points that stand for them all, so that many starts can be tried quickly."""

from typing import Self

import numpy as np

from model.arrays import BLOCK, Floats, Ints, blocks, sample
from model.data.memory import remembered
from model.kmeans.rows import Clusters
from model.labs.clusters.nearest import Finder, distances, own_distances

MOST_SEARCHED = 2_000
MOST_REMOTE = 200
"""The most remote points stand for themselves. A sample would miss them, and they weigh most."""
LANDMARKS = 8


def tally(x: Floats) -> tuple[Floats, Floats]:
    """The different points, in order, and how often each comes."""
    ordered = x.take(np.lexsort(x[::-1]), axis=1)
    firsts = np.flatnonzero(np.append(True, np.diff(ordered).any(axis=0)))
    return ordered[:, firsts], np.diff(firsts, append=x.shape[1]).astype(float)


class Miniature:
    """`Rows` whose `means` also takes several sets of centres at once."""

    def __init__(self, x: Floats, weights: Floats) -> None:
        """A weight is the share of all the points that one stands for."""
        self.x, self.weights, self.finder = x, weights, Finder(x)

    @classmethod
    def of(cls, x: Floats, k: int) -> Self:
        """It has k different points, if `x` has."""
        m = x.shape[1]
        if m <= MOST_SEARCHED:
            return cls(x, np.full(m, 1 / m))
        away = _remoteness(x)
        remote = away.argpartition(-MOST_REMOTE)[-MOST_REMOTE:]
        usual = np.setdiff1d(sample(m, MOST_SEARCHED - MOST_REMOTE), remote)
        share = (m - MOST_REMOTE) / max(len(usual), 1)
        few = x[:, np.concatenate([remote, usual])]
        counts = np.repeat([1.0, share], [len(remote), len(usual)])
        if len(np.unique(few[0])) < k and len(tally(few)[1]) < k:
            few, counts = tally(x)
        return cls(np.ascontiguousarray(few), counts / m)

    def as_centres(self, chosen: Ints) -> Floats:
        return self.x[:, chosen].T

    def distances_from(self, chosen: Ints) -> Floats:
        return distances(self.x, self.as_centres(chosen))

    def nearest(self, centres: Floats) -> tuple[Clusters, Floats]:
        cluster = self.finder.nearest(centres)[0].astype(np.intp)
        return cluster, self.apart(centres, cluster)

    def apart(self, centres: Floats, cluster: Clusters) -> Floats:
        """As `own_distances`, but rounding counts."""
        squares: Floats = np.square(self.x - centres.T.take(cluster, axis=1)).sum(axis=0)
        return squares

    def own_distances(self, centres: Floats, cluster: Clusters) -> Floats:
        return own_distances(self.x, centres, cluster)

    def means(self, cluster: Clusters, centres: Floats) -> Floats:
        # As moves from the centres, so that a centre among equal points stays exactly there.
        k, n = centres.shape[-2:]
        every = centres.reshape(-1, n)
        bins = cluster + np.arange(0, len(every), k)[:, np.newaxis]
        sizes = np.bincount(bins.ravel(), np.tile(self.weights, len(bins)), len(every))
        moves = np.empty_like(every)
        for i, row in enumerate(self.x):
            pulls = (row - every[:, i].take(bins)) * self.weights
            moves[:, i] = np.bincount(bins.ravel(), pulls.ravel(), len(every)) / sizes
        return centres + moves.reshape(centres.shape)


def _remoteness(x: Floats) -> Floats:
    """About each point's squared distance from the nearest of a few others."""
    landmarks, away = x[:, sample(x.shape[1], LANDMARKS)].T, np.empty(x.shape[1])
    middle = np.sort(landmarks, axis=0)[LANDMARKS // 2]
    landmarks = landmarks - middle
    squares = np.square(landmarks).sum(axis=1, keepdims=True)
    for part in blocks(len(away), BLOCK // LANDMARKS):
        near = x[:, part] - middle[:, np.newaxis]
        away[part] = (squares - 2 * landmarks @ near).min(axis=0) + np.square(near).sum(axis=0)
    return away


@remembered
def miniature_of(finder: Finder, k: int) -> Miniature:
    return Miniature.of(finder.x, k)
