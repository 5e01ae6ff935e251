"""A few weighted points that stand for them all, so that many starts can be tried quickly."""

from typing import NamedTuple, Self

import numpy as np

from model.arrays import Floats, sample
from model.labs.clusters.membership import nearest

MOST_SEARCHED = 2_000
MOST_REMOTE = 200
"""The most remote points stand for themselves. A sample would miss them, and they weigh most."""
LANDMARKS = 8
MOST_ROUNDS = 15


def tally(x: Floats) -> tuple[Floats, Floats]:
    """The different points, in order, and how often each comes."""
    ordered = x.take(np.lexsort(x[::-1]), axis=1)
    firsts = np.flatnonzero(np.append(True, np.diff(ordered).any(axis=0)))
    return ordered[:, firsts], np.diff(firsts, append=x.shape[1]).astype(float)


class Miniature(NamedTuple):
    x: Floats
    weights: Floats
    """The share of all the points that each stands for."""

    @classmethod
    def of(cls, x: Floats, k: int) -> Self:
        """It has k different points, if `x` has."""
        m = x.shape[1]
        if m <= MOST_SEARCHED:
            return cls(x, np.full(m, 1 / m))
        away = nearest(x, x[:, sample(m, LANDMARKS)].T).first
        remote = away.argpartition(-MOST_REMOTE)[-MOST_REMOTE:]
        usual = np.setdiff1d(sample(m, MOST_SEARCHED - MOST_REMOTE), remote)
        share = (m - MOST_REMOTE) / max(len(usual), 1)
        few = x[:, np.concatenate([remote, usual])]
        counts = np.repeat([1.0, share], [len(remote), len(usual)])
        if len(np.unique(few[0])) < k and len(tally(few)[1]) < k:
            few, counts = tally(x)
        return cls(np.ascontiguousarray(few), counts / m)

    def costs(self, centres: Floats) -> Floats:
        """A row for each centre: what each point would add to J, if that centre were its own."""
        costs: Floats = self.x[0] - centres[:, :1]
        np.square(costs, out=costs)
        for i in range(1, len(self.x)):
            apart = self.x[i] - centres[:, i, np.newaxis]
            costs += np.square(apart, out=apart)
        costs *= self.weights
        return costs

    def settle(self, centres: Floats) -> tuple[Floats, float]:
        """The centres and their cost after a short run of k-means."""
        k, before = len(centres), None
        for done in range(MOST_ROUNDS + 1):
            costs = self.costs(centres)
            cluster = costs.argmin(axis=0)
            if done == MOST_ROUNDS or (before is not None and np.array_equal(cluster, before)):
                break
            # As moves from the centres, so that a centre among equal points stays exactly there.
            pulls = (self.x - centres.T.take(cluster, axis=1)) * self.weights
            sizes = np.maximum(np.bincount(cluster, self.weights, k), 1e-300)
            moves = [np.bincount(cluster, pull, k) / sizes for pull in pulls]
            centres, before = centres + np.transpose(moves), cluster
        return centres, float(costs.min(axis=0).sum())
