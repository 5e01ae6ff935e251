"""Which cluster each point is in."""

import numpy as np

from model.arrays import Floats, Ints, blocks
from model.kmeans.members import Members
from model.kmeans.rows import Clusters
from model.labs.clusters.nearest import Finder, own_distances

MANY = 500
"""When more points than this change cluster, they are added up by their route."""


class Membership(Members):
    """The clusters' members, with each cluster's size and sum kept up to date.

    A point whose centre leads the runner-up by d cannot change sides until centres have moved
    d in all (Hamerly, 2010). So after the first rounds only points near a border are looked at.
    """

    def __init__(self, finder: Finder, centres: Floats) -> None:
        self._finder, self._x, self._k = finder, finder.x, len(centres)
        self.centres = self._owners = centres
        self._squares = float(sum(row @ row for row in self._x))
        self._travel = 0.0
        self.cluster, self._safe_until = finder.nearest(centres)
        self._recount()

    @property
    def sizes(self) -> Ints:
        return np.array(self._totals[0], np.int64)

    def _means(self) -> Floats:
        means: Floats = (self._totals[1:] / self._totals[0]).T
        if self._total_from_sums(means) is None:
            # Clusters that are tight for their distance from 0 show a mean's last digits.
            rest = _add_up(self._x - means.T.take(self.cluster, axis=1), self.cluster, self._k)
            means += (rest[1:] / rest[0]).T
        return means

    def assign(self) -> int:
        centres = self.centres
        moves = np.hypot.reduce(centres - self._owners, axis=1, initial=0)
        self._travel += sum(sorted(moves.tolist())[-2:]) / self._finder.unit
        self._owners = centres
        unsure = self._safe_until <= self._travel * (1 + 1e-6)
        # Picking out most of the points takes longer than looking at the others too.
        some = None if 2 * np.count_nonzero(unsure) > len(unsure) else unsure.nonzero()[0]
        cluster, lead = self._finder.nearest(centres, some)
        looked_at = slice(None) if some is None else some
        lead += self._travel
        self._safe_until[looked_at] = lead
        changed = (cluster != self.cluster[looked_at]).nonzero()[0]
        self._transfer(changed if some is None else some[changed], cluster[changed])
        return len(changed)

    def distances(self) -> Floats:
        return own_distances(self._x, self.centres, self.cluster)

    def distortion(self) -> float:
        total = self._total_from_sums(self.centres)
        if total is None:
            total = float(self.distances().sum())
        return total / len(self.cluster)

    def _total_from_sums(self, centres: Floats) -> float | None:
        """The quick way to m·J. It is a difference, which may have lost its digits."""
        sizes, sums, places = self._totals[0], self._totals[1:], centres.T
        total = self._squares - float(np.vdot(places, sums + sums - sizes * places))
        return total if total > 1e-6 * self._squares else None

    def _give(self, row: int, cluster: int) -> None:
        self._transfer(np.array([row]), np.array([cluster]))
        self._safe_until[row] = 0

    def _transfer(self, rows: Ints, clusters: Clusters) -> None:
        sums = _changes_by_route if len(rows) > MANY else _changes
        gain, left = sums(self._x.take(rows, axis=1), self.cluster.take(rows), clusters, self._k)
        self._totals += gain
        self._left += left
        self.cluster[rows] = clusters
        # A huge value that leaves a sum takes the other members' digits with it.
        if np.count_nonzero(self._left > 1e4 * np.abs(self._totals)):
            self._recount()

    def _recount(self) -> None:
        self._totals = _add_up(self._x, self.cluster, self._k)
        self._left = np.zeros_like(self._totals)


def _changes(x: Floats, old: Clusters, new: Clusters, k: int) -> tuple[Floats, Floats]:
    """What the totals gain when these points change cluster, and the size of what they lose."""
    terms = np.ones((3, 1 + len(x), len(old)))
    terms[:2, 1:], terms[2, 1:] = x, np.abs(x)
    firsts = np.arange(0, 3 * (1 + len(x)) * k, k).reshape(3, -1, 1)
    bins = firsts + np.array([new, old, old])[:, np.newaxis]
    sums = np.bincount(bins.ravel(), terms.ravel(), firsts.size * k)
    come, gone, left = sums.astype(float, copy=False).reshape(3, -1, k)
    return come - gone, left


def _changes_by_route(x: Floats, old: Clusters, new: Clusters, k: int) -> tuple[Floats, Floats]:
    """The same from one sum for each pair of clusters. The size of the loss is an upper bound."""
    routes = _add_up(x, old.astype(np.intp) * k + new, k * k).reshape(-1, k, k)
    gone, largest = routes.sum(axis=2), np.maximum(x.max(axis=1), -x.min(axis=1))
    return routes.sum(axis=1) - gone, np.outer(np.append(1, largest), gone[0])


def _add_up(x: Floats, clusters: Clusters, k: int) -> Floats:
    """Each cluster's count, and its sum of each feature."""
    totals = np.zeros((1 + len(x), k))
    for part in blocks(len(clusters)):
        which = clusters[part].astype(np.intp, copy=False)
        totals += [np.bincount(which, row, k) for row in (None, *x[:, part])]
    return totals
