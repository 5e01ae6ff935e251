"""Newton's method up the dual objective in some of an SVM's weights, each within its bounds."""

import numpy as np

from model.arrays import Floats, Ints
from model.labs.tumours.band import Band
from model.labs.tumours.search import balanced

MOST_EXACT, EXACT_SHARE = 150, 0.25
"""Of the weights, `Conjugate` solves for so many exactly."""
MOST_ROUNDS = 40


class Direct:
    """Finds Newton's step by elimination. A ridge keeps it finite in a flat direction."""

    def __init__(self, kernel: Floats, ridge: Floats | float = 0) -> None:
        self._kernel, self.system = kernel, np.ones((len(kernel) + 1, len(kernel) + 1))
        """Its last row keeps the sum of the weights."""
        self.system[:-1, :-1], self.system[-1, -1] = kernel, 0
        self.system.reshape(-1)[: -1 : len(kernel) + 2] += ridge

    def way(self, some: Ints, pulls: Floats) -> Floats:
        """The change in these weights that would level their errors."""
        some, pulls = np.concatenate([some, [-1]]), np.concatenate([pulls, [0]])
        system = self.system.take(some, 0).take(some, 1)
        return np.asarray(np.linalg.solve(system, pulls)[:-1], float)

    def falls(self, some: Ints, changes: Floats) -> Floats:
        """How far these weights' errors fall when they change."""
        return (changes @ self._kernel.take(some, 0))[some]


class Conjugate:
    """Finds it roughly, by conjugate gradients, which is far quicker for many weights.

    Those with most room are solved for exactly, and make up for each move of the others. That
    takes away what all the points have in common, which would make the gradient zig-zag.
    """

    def __init__(self, kernel: Floats, rooms: Floats, left: float, band: Band | None) -> None:
        """It leaves the share `left` of the first errors. A `band` stands in for the kernel."""
        self._quick = band or kernel
        self._kernel, self._rooms, self._left, self._enough = kernel, rooms, left, 0.0
        self._choose_exact(np.arange(len(kernel)))

    def way(self, some: Ints, pulls: Floats) -> Floats:
        way, errors, moving = np.zeros((3, len(self._kernel)), self._kernel.dtype)
        errors[some], moving[some] = pulls, 1
        if not moving[self._exact].all():
            self._choose_exact(some)
        exact, scales, heading, before = self._exact, self._scales * moving, 0 * way, 1.0
        way[exact] = self._inverse @ errors[exact]
        errors -= self._quick @ way
        for _ in range(MOST_ROUNDS):
            slopes = errors - errors[exact] @ self._amends
            steepest = slopes * scales
            size = float(slopes @ steepest)
            self._enough = self._enough or size * self._left**2
            if not size > self._enough:
                break
            steepest[exact] = -(self._amends @ steepest)
            heading, before = steepest + size / before * heading, size
            falls = self._quick @ heading
            length = size / (heading @ falls)
            way += length * heading
            errors -= length * falls
        return way[some].astype(float)

    def falls(self, some: Ints, changes: Floats) -> Floats:
        whole = np.zeros(len(self._kernel), self._kernel.dtype)
        whole[some] = changes
        return (self._quick @ whole)[some].astype(float)

    def _choose_exact(self, some: Ints) -> None:
        kernel, count = self._kernel, min(MOST_EXACT, int(len(self._kernel) * EXACT_SHARE))
        self._exact = exact = some[np.argsort(-self._rooms[some])[:count]]
        rows = np.vstack([kernel[exact], np.ones(len(kernel))])
        inverse = np.linalg.inv(Direct(rows[:-1, exact]).system)
        amends = inverse @ rows
        curvatures = kernel.diagonal() - np.einsum("ij,ij->j", amends, rows)
        curvatures[exact] = np.inf
        self._scales = 1 / curvatures.clip(np.finfo(kernel.dtype).eps).astype(kernel.dtype)
        self._inverse, self._amends = inverse[:-1, :-1], amends[:-1].astype(kernel.dtype)


def climb(
    solver: Direct | Conjugate,
    errors: Floats,
    weights: Floats,
    bounds: tuple[Floats, Floats],
    bold: bool = False,
) -> Floats:
    """The weights after Newton's steps. One that meets its bound stays there, and the rest go on.

    A step ends at the first bound. A `bold` one goes all the way, and then puts back every weight
    that has passed its bound. That takes far fewer steps, but may lose ground.
    """
    after, rest, (low, high) = weights.copy(), np.arange(len(weights)), bounds
    while len(rest) > 1:
        pulls = errors - errors.sum() / len(rest)
        try:
            way = solver.way(rest, pulls)
        except np.linalg.LinAlgError:
            break
        way[np.abs(way).argmax()] -= way.sum()
        falls = solver.falls(rest, way)
        slope, curvature = float(pulls @ way), float(falls @ way)
        if not 0 < slope < np.inf:
            break
        ends = np.where(way > 0, high, low)
        rooms = np.divide(ends - weights, way, np.full(len(rest), np.inf), where=way != 0)
        if (going := ~(rooms * curvature <= slope)).all():
            after[rest] = weights + slope / curvature * way
            break
        if bold and curvature > 0:
            length = slope / curvature
        else:
            length, going = rooms.min(), np.arange(len(rest)) != rooms.argmin()
        moved, errors = weights + length * way, errors - length * falls
        weights, low, high = moved[going], low[going], high[going]
        ends[going] = weights
        if bold:
            weights = balanced(weights, (low, high), moved.sum() - ends[~going].sum())[1]
            ends[going] = weights
            errors -= solver.falls(rest, ends - moved)
        after[rest], errors, rest = ends, errors[going], rest[going]
    return after.clip(*bounds)
