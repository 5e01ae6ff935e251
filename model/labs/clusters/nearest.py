"""Each point's nearest centre. `x` has a row for each feature, and a column for each point."""

import numpy as np
from numpy.typing import NDArray

from model.arrays import BLOCK, Floats, Ints, Labels, blocks, sample
from model.kmeans.rows import Clusters

Shorts = NDArray[np.float32]

NUMBER = np.uint32(63)
"""The last six bits of a rough distance make way for the number of its centre."""
TINY = 1e-30
"""Short numbers that are much smaller lose their digits."""
FEW = 1024
"""For so few distances, a call to numpy takes longer than its arithmetic."""


def distances(x: Floats, centres: Floats) -> Floats:
    """Squared, with a row for each centre."""
    if x.shape[1] * len(centres) <= FEW:
        apart = np.subtract(x[:, np.newaxis], centres.T[:, :, np.newaxis], order="C")
        at_once: Floats = np.square(apart, out=apart).sum(axis=0)
        return at_once
    total: Floats = x[0] - centres[:, :1]
    np.square(total, out=total)
    for i in range(1, len(x)):
        apart = x[i] - centres[:, i : i + 1]
        total += np.square(apart, out=apart)
    return total


def nearest(x: Floats, centres: Floats) -> tuple[Labels, Floats]:
    """With the squared distance to it. A tie goes to the earlier centre.

    Several sets of centres give a row of answers for each.
    """
    (*sets, k, n), m = centres.shape, x.shape[1]
    cluster, least = np.empty((*sets, m), np.int8), np.empty((*sets, m))
    countdown = np.arange(k - 1, -1, -1, dtype=np.int8)[:, np.newaxis]
    for part in blocks(m, BLOCK * n // centres.size):
        every = distances(x[:, part], centres.reshape(-1, n)).reshape(*sets, k, -1)
        least[..., part] = low = every.min(axis=-2)
        # This is argmin, which numpy is slow to take across rows.
        cluster[..., part] = k - 1 - ((every == low[..., np.newaxis, :]) * countdown).max(axis=-2)
    return cluster, least


def own_distances(x: Floats, centres: Floats, cluster: Clusters) -> Floats:
    """Each point's squared distance from its centre. What is only rounding counts as 0."""
    apart = np.abs(x - centres.T.take(cluster, axis=1))
    apart[apart <= 1e-15 * np.abs(x)] = 0
    squares: Floats = np.square(apart).sum(axis=0)
    return squares


class Finder:
    """Gives the clusters that `nearest` gives, several times faster.

    ‖x − μ‖² = −2·x·μ + ‖μ‖² + ‖x‖², so one matrix product of short numbers gives every distance
    roughly. Only a point that this leaves in doubt is measured exactly.
    """

    def __init__(self, x: Floats) -> None:
        self.x, (n, m) = x, x.shape
        self._middle = np.sort(x[:, sample(m, 15)])[:, min(m, 15) // 2]
        self.unit = float(max(x.max() - self._middle.min(), self._middle.max() - x.min())) or 1.0
        """The length that is 1 in short numbers."""
        self._doubt = (n + 20) * 5e-7
        """The most that rounding changes a distance, as a share of that distance plus ‖x‖²."""
        self._points = np.empty((n + 2, m), np.float32)
        """x, 1 and ‖x‖². The last is a little high, so that no distance comes out below 0."""
        for part in blocks(m):
            rows = self._points[:, part]
            for i, middle in enumerate(self._middle):
                np.multiply(x[i, part] - middle, 1 / self.unit, out=rows[i], casting="same_kind")
            rows[-2] = 1
            rows[-1] = np.einsum("ij,ij->j", rows[:n], rows[:n]) * (1 + self._doubt) + TINY

    def nearest(self, centres: Floats, some: Ints | None = None) -> tuple[Labels, Shorts]:
        """Of all the points or only `some`: the cluster, and its sure lead, in `unit`s."""
        near = (centres - self._middle) / self.unit
        factors = np.ones((len(near), len(self.x) + 2), np.float32)
        factors[:, :-2], factors[:, -2] = -2 * near, np.square(near).sum(axis=1)
        m = self.x.shape[1] if some is None else len(some)
        cluster, lead = np.empty(m, np.int8), np.empty(m, np.float32)
        for part in blocks(m, 2 * BLOCK // len(centres)):
            points = self._points[:, part] if some is None else self._points.take(some[part], 1)
            cluster[part], lead[part] = self._roughly(factors, points)
        if not lead.min(initial=1) > 0:
            doubtful = np.flatnonzero(~(lead > 0))
            x = self.x.take(doubtful if some is None else some[doubtful], axis=1)
            cluster[doubtful], lead[doubtful] = nearest(x, centres)[0], 0
        return cluster, lead

    def _roughly(self, factors: Shorts, points: Shorts) -> tuple[NDArray[np.uint32], Shorts]:
        # Positive numbers are in the order of their bits, so the least brings its centre's number.
        bits = (factors @ points).view(np.uint32)
        bits &= ~NUMBER
        bits |= np.arange(len(factors), dtype=np.uint32)[:, np.newaxis]
        first = bits.min(axis=0)
        bits -= (above := first + 1)  # The least wraps round, and becomes the greatest.
        second = bits.min(axis=0) + above
        most = first.view(np.float32) * (1 + self._doubt)
        least = second.view(np.float32) * (1 - self._doubt) - 2 * self._doubt * points[-1]
        return first & NUMBER, np.sqrt(np.maximum(least - 2 * TINY, most)) - np.sqrt(most)
