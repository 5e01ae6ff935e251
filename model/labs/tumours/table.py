"""The RBF kernel between an SVM's points, many at a time.

−γ‖u − v‖² = 2γ·u·v − γ‖u‖² − γ‖v‖², which is one dot product. It is several times quicker than the
differences are, but its rounding grows with γ‖x‖².
"""

import numpy as np

from model.arrays import BLOCK, Floats, Ints, blocks

FARTHEST = -50
"""The least power of e. Numbers near underflow are very slow to multiply."""
BYTES_KEPT = 50_000_000

Precision = type[np.float32] | type[np.float64]


def rounding(x: Floats, gamma: float, precision: Precision) -> float:
    """About how far a table's K can be from the truth."""
    return float(np.finfo(precision).eps) * (1 + gamma * float(np.square(x).sum(axis=0).max()))


class Table:
    def __init__(self, x: Floats, gamma: float, precision: Precision) -> None:
        own, ones = -gamma * np.square(x).sum(axis=0), np.ones(x.shape[1])
        self._u: Floats = np.vstack([2 * gamma * x, own, ones], dtype=precision)
        self._v: Floats = np.vstack([x, ones, own], dtype=precision)
        self._floor = np.full(len(own), FARTHEST, precision) if 4 * own.min() < FARTHEST else None

    def row(self, i: int, out: Floats | None = None) -> Floats:
        return self._bell(np.matmul(self._u[:, i], self._v, out=out))

    def row_in_double(self, i: int) -> Floats:
        return self.row(i).astype(float)

    def among(self, some: Ints) -> Floats:
        return self._bell(self._u[:, some].T @ self._v.take(some, axis=1))

    def sums(self, some: Ints, weights: Floats) -> Floats:
        """Σ weight·K(one of `some`, point) at each point."""
        u, sums = self._u.T[some], np.zeros(self._v.shape[1])
        for points in blocks(len(sums), BLOCK // 16):
            for part in blocks(len(some), 16):
                bells = self._bell(u[part] @ self._v[:, points])
                sums[points] += weights[part].astype(u.dtype) @ bells
        return sums

    def _bell(self, powers: Floats) -> Floats:
        if self._floor is not None:
            np.maximum(powers, self._floor[: powers.shape[-1]], out=powers)
        return np.exp(powers, out=powers)


class KeptRows(Table):
    """It keeps its rows side by side while there is room, so that one product sums them."""

    def __init__(self, x: Floats, gamma: float, precision: Precision) -> None:
        super().__init__(x, gamma, precision)
        self._places = np.full(m := x.shape[1], -1)
        self._rows = np.empty((min(m, BYTES_KEPT // self._v[0].nbytes), m), precision)
        self.keep_only(np.arange(0))

    def row(self, i: int, out: Floats | None = None) -> Floats:
        if (place := self._places.item(i)) >= 0:
            return self._rows[place, :]
        if self._vacant:
            self._places[i] = place = self._vacant.pop()
            out = self._rows[place]
        return super().row(i, out)

    def sums(self, some: Ints, weights: Floats) -> Floats:
        lacking = some[self._places[some] < 0][: len(self._vacant)]
        self._places[lacking] = [self._vacant.pop() for _ in lacking]
        for part in blocks(len(lacking), 16):
            self._rows[self._places[lacking[part]]] = self._bell(self._u.T[lacking[part]] @ self._v)
        kept = (places := self._places[some]) >= 0
        placed = np.bincount(places[kept], weights[kept]).astype(self._rows.dtype)
        sums = super().sums(some[~kept], weights[~kept])
        sums += placed @ self._rows[: len(placed)]
        return sums

    def keep_only(self, some: Ints) -> None:
        places, vacant = self._places[some], np.ones(len(self._rows), bool)
        self._places[:] = -1
        self._places[some], vacant[places[places >= 0]] = places, False
        self._vacant: list[int] = np.flatnonzero(vacant)[::-1].tolist()
