"""Which cluster each point is in."""

import numpy as np

from model.arrays import Floats, Ints, blocks
from model.kmeans.members import Members
from model.kmeans.rows import Clusters
from model.labs.clusters.nearest import Finder, own_distances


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
            rest = self._add_up(self._x - means.T.take(self.cluster, axis=1), self.cluster)
            means += (rest[1:] / rest[0]).T
        return means

    def assign(self) -> int:
        centres = self.centres
        moves = np.hypot.reduce(centres - self._owners, axis=1, initial=0)
        self._travel += float(np.sort(moves)[-2:].sum()) / self._finder.unit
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
        sizes, sums = self._totals[0], self._totals[1:].T
        total = self._squares - float((centres * (2 * sums - sizes[:, np.newaxis] * centres)).sum())
        return total if total > 1e-6 * self._squares else None

    def _give(self, row: int, cluster: int) -> None:
        self._transfer(np.array([row]), np.array([cluster]))
        self._safe_until[row] = 0

    def _transfer(self, rows: Ints, clusters: Clusters) -> None:
        x = self._x.take(rows, axis=1)
        self._totals += self._add_up(x, clusters) - self._add_up(x, self.cluster[rows])
        self._left += self._add_up(np.abs(x), self.cluster[rows])
        self.cluster[rows] = clusters
        # A huge value that leaves a sum takes the other members' digits with it.
        if (self._left > 1e4 * np.abs(self._totals)).any():
            self._recount()

    def _recount(self) -> None:
        self._totals = self._add_up(self._x, self.cluster)
        self._left = np.zeros_like(self._totals)

    def _add_up(self, x: Floats, clusters: Clusters) -> Floats:
        """Each cluster's count, and its sum of each feature."""
        totals = np.zeros((1 + len(x), self._k))
        for part in blocks(len(clusters)):
            which = clusters[part].astype(np.intp)
            totals += [np.bincount(which, row, self._k) for row in (None, *x[:, part])]
        return totals
