"""Each point's nearest centre. `x` has a row for each feature, and a column for each point."""

import numpy as np
from numpy.typing import NDArray

from model.arrays import BLOCK, Floats, Ints, Labels, blocks, sample, uncopied
from model.kmeans.rows import Clusters

Shorts = NDArray[np.float32]

TINY = 1e-30
"""Short numbers that are much smaller lose their digits."""
MOST_ROUGH = 4 * BLOCK
"""Rough distances worked on at once."""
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


def nearest(x: Floats, centres: Floats) -> Labels:
    """A tie goes to the earlier centre. Several sets of centres give a row of answers for each."""
    (*sets, k, n), m = centres.shape, x.shape[1]
    cluster = np.empty((*sets, m), np.int8)
    for part in blocks(m, BLOCK * n // centres.size):
        every = distances(x[:, part], centres.reshape(-1, n)).reshape(*sets, k, -1)
        cluster[..., part] = every.argmin(axis=-2)
    return cluster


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
        self._doubt = (n + 4) * 4e-7
        """The most that rounding changes a distance, as a share of that distance plus ‖x‖²."""
        self._points = np.empty((n + 2, m), np.float32)
        """x, 1 and ‖x‖². The last is a little high, so that no distance comes out below 0."""
        for part in blocks(m):
            rows = self._points[:, part]
            for i, middle in enumerate(self._middle):
                np.multiply(x[i, part] - middle, 1 / self.unit, out=rows[i], casting="same_kind")
            rows[-2] = 1
            squares = np.einsum("ij,ij->j", rows[:n], rows[:n])
            rows[-1] = squares * (1 + self._doubt) + TINY / self._doubt

    @uncopied()
    def nearest(self, centres: Floats, some: Ints | None = None) -> tuple[Labels, Shorts]:
        """Of all the points or only `some`: the cluster, and its sure lead, in `unit`s."""
        *sets, k, n = centres.shape
        near = (centres.reshape(-1, n) - self._middle) / self.unit
        factors = np.empty((len(near), n + 2), np.float32)
        factors[:, :-2], factors[:, -2], factors[:, -1] = -2 * near, np.vecdot(near, near), 1
        m = self.x.shape[1] if some is None else len(some)
        cluster, lead = np.empty((*sets, m), np.int8), np.empty((*sets, m), np.float32)
        for part in blocks(m, MOST_ROUGH // len(near)):
            points = self._points[:, part] if some is None else self._points.take(some[part], 1)
            self._roughly(factors, points, k, cluster[..., part], lead[..., part])
        if np.count_nonzero(sure := lead > 0) < sure.size:
            doubtful = np.flatnonzero(~sure.reshape(-1, m).all(axis=0))
            x = self.x.take(doubtful if some is None else some[doubtful], axis=1)
            cluster[..., doubtful], lead[..., doubtful] = nearest(x, centres), 0
        return cluster, lead

    def _roughly(
        self, factors: Shorts, points: Shorts, k: int, cluster: Labels, lead: Shorts
    ) -> None:
        """Fill `cluster` and `lead`. Where the lead is not above 0, the cluster may be wrong."""
        # Positive numbers are in the order of their bits. So if a distance's last bits make way
        # for the number of its centre, the least brings that number with it.
        bits = (factors @ points).view(np.uint32).reshape(*lead.shape[:-1], k, -1)
        last = (1 << (k - 1).bit_length()) - 1
        bits &= ~np.uint32(last)
        bits |= np.arange(k, dtype=np.uint32)[:, np.newaxis]
        first = np.minimum.reduce(bits, axis=-2)
        np.bitwise_and(first, last, out=cluster, casting="unsafe")
        above = first + 1
        bits -= above[..., np.newaxis, :]  # The least wraps round, and becomes the greatest.
        above += np.minimum.reduce(bits, axis=-2)
        most, least = first.view(np.float32), above.view(np.float32)
        least -= 3 * self._doubt * points[-1]
        least *= 1 - 2 * self._doubt - 3e-7 * last
        np.subtract(np.sqrt(least, out=least), np.sqrt(most, out=most), out=lead)
