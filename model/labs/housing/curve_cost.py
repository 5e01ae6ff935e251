"""J(θ) and its gradient for any terms, with λ, under squared error."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any, cast

import numpy as np

from model.arrays import Floats, Ints, sample
from model.data.dataset import Dataset
from model.data.points import Points
from model.descent.objective import TOLERANCE
from model.descent.optimisers import Vector
from model.labs.housing.cost import FitCost
from model.labs.housing.settings import FitSettings
from model.labs.housing.squares import squares_of
from model.labs.housing.sums import Sums

LEVEL = 1e-12
"""A direction that moves h less than this share of the most does not move it at all."""
MOST_SEEN = 2000
"""Automatic values look at this many of the points."""
MOST_COPIED = 1_000_000
"""Stochastic steps keep a copy of an X of up to this many numbers. A drag makes it each move."""


class CurveCost(FitCost):
    """The points are visited once, so a step costs the same for any m.

    It works in coordinates u, in which the bowl is round: J = least + |u − u*|²/2.
    """

    quadratic = True
    arrays = True

    def __init__(self, training: Dataset, settings: FitSettings, target: int) -> None:
        self.standard = standard = settings.design(training)
        self.design = design = standard if settings.scaling else standard.unscaled
        self._table, self._target, self.m = training[:], target, len(training)
        self.first, feature = design.first, design.terms.features[0]
        self.points = Points(feature.of(training.values[feature.place]), training.values[target])
        self.sums = Sums.of(self.points)
        self._note_spread()
        self.penalised = settings.penalty > 0
        self.shrink = settings.penalty / self.m * design.penalised

        # Scaled terms keep their digits, so the sums are taken in those whatever descent runs in.
        self._squares = squares_of(training, standard, target)
        self._lift = drop = np.eye(design.size)
        if not settings.scaling:
            self._lift = standard.from_user(design.to_user(drop))
            drop = design.from_user(standard.to_user(drop))
        rows = np.vstack([self._squares.r, (drop * np.sqrt(self.shrink)).T])
        wanted = np.concatenate([self._squares.c, np.zeros(design.size)])
        sizes = np.maximum(np.linalg.norm(rows, axis=0), 1)
        left, stretch, right = np.linalg.svd(rows / sizes, full_matrices=False)
        self.rank = rank = int(np.count_nonzero(stretch > LEVEL * stretch[0]))
        left, stretch, right = left[:, :rank], stretch[:rank, np.newaxis], right[:rank]
        self._to_u = self._lift @ (stretch * right * sizes).T
        self._u_to_standard = right / stretch / sizes
        self._from_u = self._u_to_standard @ drop
        self._goal = wanted @ left
        self._still = right

        self.best = self._goal @ self._from_u
        self.least = float(np.square(wanted - left @ self._goal).sum() / 2)
        self.hessian = self._to_u @ self._to_u.T
        bends = np.square(np.linalg.svd(self._to_u, compute_uv=False))
        least, greatest = self.curvature = max(float(bends[-1]), 1e-300), float(bends[0])
        self.steady_alpha = 0.1 / max(least, greatest / 5)
        self.stride = self.deviation_y / math.sqrt(greatest)
        self.jitter = math.sqrt(2 * self.least / greatest) / 5
        # No point has more than all of the leverage, so h is off by at most √m·|u − u*| there.
        self.tolerance = TOLERANCE * self.scale / math.sqrt(min(self.m, 100 * rank))
        self._slack = float(self._rounding(self.best))
        self.allow_for(self._slack / self.tolerance)

    @cached_property
    def sharpest_point(self) -> float:  # type: ignore[override]
        parts = self.design.blocks(self._table)
        return max(float(np.square(x).sum(axis=1).max()) for _, x in parts) + float(self.shrink[-1])

    @property
    def tied(self) -> list[int]:
        """The terms, by the index of their θ, that can change together and leave h as it is."""
        free = 1 - np.square(self._still).sum(axis=0)
        return [int(j) + self.first for j in np.flatnonzero(free > 1e-9)]

    def falls_short(self, j: float) -> bool:
        """Whether a run is at rest only because its terms cancel beyond the digits kept."""
        usual = 1e-5 * min(self.scale, self.width) + 1e-12 * abs(self.sums.mean_y)
        return self._slack > usual and abs(j - self.least) > 1e-6 * j + usual**2

    def gradient(self, theta: Vector) -> Sequence[float]:
        return cast(Sequence[float], self._to_u @ (theta @ self._to_u - self._goal))

    def at(self, rows: Ints) -> tuple[Floats, Floats]:
        if self.m * self.design.size > MOST_COPIED:
            return self.design.matrix(self._table[rows].values).T, self.points.y[rows]
        some = self._by_point.take(rows, axis=0).T
        return some[:-1], some[-1]

    def way_up(self, theta: Floats) -> Floats:
        """H is the same everywhere, so a whole step solves the normal equation."""
        way: Floats = (theta @ self._to_u - self._goal) @ self._from_u
        return way

    def measure(self, thetas: Floats) -> tuple[Floats, Floats]:
        away = self._to_u.T @ thetas.T
        away -= self._goal[:, np.newaxis]
        squares = np.einsum("jn,jn->n", away, away)
        return self.least + squares / 2, np.sqrt(squares) / (self.tolerance + self._slack)

    def quiet_alpha(self) -> float:
        """Hovering adds α/4 · mean(e²·|x|²) to the least cost, which is mean(e²)/2."""
        matrix, errors = self._sampled(self.best)
        squares = np.square(errors / self.deviation_y)
        if squares.mean() < 1e-12:
            return math.inf
        sizes = np.square(matrix).sum(axis=1)
        return 0.02 / (float(np.average(sizes, weights=squares / squares.max())) or 1.0)

    @np.errstate(all="ignore")
    def leverage(self, columns: Any) -> Floats:
        """xᵀ(XᵀX)⁻¹x, without λ: how much of the points' noise reaches the best h at each place."""
        reach = self.standard.matrix(columns) @ self._u_to_standard.T
        return np.asarray(np.square(reach).sum(axis=1) / self.m)

    def penalty(self, thetas: Floats) -> Floats:
        return np.asarray(np.square(thetas * np.sqrt(self.shrink)).sum(axis=-1) / 2)

    def rmse(self, theta: Floats) -> float:
        return math.sqrt(2 * float(self._squares.costs(theta @ self._lift)))

    def to_user(self, thetas: Floats) -> Floats:
        return self.design.to_user(thetas)

    def from_user(self, thetas: Floats) -> Floats:
        return self.design.from_user(thetas)

    @cached_property
    def _by_point(self) -> Floats:
        """X and y with each point's numbers together, so that a shuffled one is one look-up."""
        whole = np.empty((self.m, self.design.size + 1))
        for part, matrix in self.design.blocks(self._table):
            whole[part, :-1], whole[part, -1] = matrix, self.points.y[part]
        return whole

    def _sampled(self, theta: Floats) -> tuple[Floats, Floats]:
        """Some rows of X, and the errors there."""
        few = self._table[sample(self.m, MOST_SEEN)].values
        matrix = self.design.matrix(few)
        return matrix, matrix @ theta - few[self._target]

    def _rounding(self, thetas: Floats) -> Floats:
        """A change in h that is too small for a step to make."""
        return np.asarray(5e-14 * np.abs(thetas) @ np.linalg.norm(self._to_u, axis=1))
