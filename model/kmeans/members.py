"""Which cluster each row is in."""

from abc import ABC, abstractmethod

import numpy as np

from model.arrays import Floats, Ints
from model.kmeans.rows import Clusters, Rows


class Members(ABC):
    """At first, each row is in the cluster of the nearest of the `centres`."""

    centres: Floats
    cluster: Clusters

    @property
    @abstractmethod
    def sizes(self) -> Ints: ...

    @abstractmethod
    def assign(self) -> int:
        """Give every row to its nearest centre, and count those that changed cluster."""

    def move(self) -> None:
        """Move each centre to the mean of its rows. An empty one takes the worst-served row."""
        for empty in (self.sizes == 0).nonzero()[0]:
            can_leave = self.sizes[self.cluster] > 1
            self._give(int(np.where(can_leave, self.distances(), -1).argmax()), int(empty))
        self.centres = self._means()

    @abstractmethod
    def distances(self) -> Floats:
        """Each row's squared distance from its cluster's centre."""

    @abstractmethod
    def distortion(self) -> float:
        """J, the mean of the `distances`."""

    @abstractmethod
    def _means(self) -> Floats: ...

    @abstractmethod
    def _give(self, row: int, cluster: int) -> None: ...


class PlainMembers(Members):
    """Each step looks at every row."""

    def __init__(self, rows: Rows, centres: Floats) -> None:
        self._rows, self.centres = rows, centres
        self._distances: Floats | None
        self.cluster, self._distances = rows.nearest(centres)

    @property
    def sizes(self) -> Ints:
        return np.bincount(self.cluster, minlength=len(self.centres))

    def assign(self) -> int:
        before = self.cluster
        self.cluster, self._distances = self._rows.nearest(self.centres)
        return int(np.count_nonzero(self.cluster != before))

    def move(self) -> None:
        super().move()
        self._distances = None

    def distances(self) -> Floats:
        if self._distances is None:
            self._distances = self._rows.own_distances(self.centres, self.cluster)
        return self._distances

    def distortion(self) -> float:
        return float((self.distances() * self._rows.weights).sum())

    def _means(self) -> Floats:
        return self._rows.means(self.cluster, self.centres)

    def _give(self, row: int, cluster: int) -> None:
        self.cluster[row] = cluster
