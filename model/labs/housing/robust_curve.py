"""J(θ) for any terms under a loss that distrusts large errors. Every step visits every point."""

import math
from collections.abc import Iterable, Sequence
from typing import cast

import numpy as np

from model.arrays import BLOCK, Floats, blocks, sample
from model.data.dataset import LARGEST, Dataset
from model.descent.objective import solved
from model.descent.optimisers import Vector
from model.labs.housing.curve_cost import CurveCost
from model.labs.housing.losses import LOSSES, Loss, OfError
from model.labs.housing.robustness import MOST_SEARCHED, Robust
from model.labs.housing.settings import FitSettings

MOST_KEPT = 50_000_000
"""A larger X is made again at each visit."""
Parts = Iterable[tuple[Floats, Floats]]


class RobustCurveCost(CurveCost, Robust):
    quadratic = False

    def __init__(self, training: Dataset, settings: FitSettings, target: int) -> None:
        super().__init__(training, settings, target)
        few = training[sample(self.m, MOST_SEARCHED)].values
        self._few = self.standard.matrix(few) @ self._u_to_standard.T, few[target]
        self._kept: Parts | None = None
        if self.m * self.rank <= MOST_KEPT:
            self._kept = list(self._parts())
        self._stiffness = self._from_u * self.shrink @ self._from_u.T
        errors = self._few[0] @ self._goal - few[target]
        self._take_loss(LOSSES[settings.loss], settings.width, few[target], errors)
        with np.errstate(all="ignore"):
            self._take_best(self._lowest_valley() @ self._from_u)

    def gradient(self, theta: Vector) -> Sequence[float]:
        u = theta @ self._to_u
        pull = sum(self.pulls(x @ u, y) @ x for x, y in self._parts())
        return cast(Sequence[float], self._to_u @ pull / self.m + self.shrink * theta)

    def way_up(self, theta: Floats) -> Floats:
        """H is that of least squares with each point weighted by its pull over its error."""
        u = theta @ self._to_u
        slope = self._means(u[np.newaxis], self.loss)[1][0]
        way: Floats = solved(self._hessian(u, self.loss.weight)[0], slope) @ self._from_u
        return way

    def measure(self, thetas: Floats) -> tuple[Floats, Floats]:
        """The gap is at least the slope. Only where that is small is it worth finding H."""
        us = thetas @ self._to_u
        costs, slopes = self._means(us, self.loss)
        # Such a θ may cost little, yet it would overflow in the user's units.
        costs[np.abs(thetas).max(axis=1) > 1e3 * LARGEST] = np.inf
        allowed = self._fine + self._rounding(thetas)
        gaps = np.linalg.norm(slopes, axis=1) / allowed
        for row in np.flatnonzero(gaps <= 1):
            hessian, weight = self._hessian(us[row], self.loss.weight)
            square = solved(hessian, slopes[row]) @ slopes[row] / max(weight, 1e-300)
            gaps[row] = math.sqrt(abs(square)) / allowed[row]
        return costs, gaps

    def surface(self, thetas: Floats) -> Floats:
        (x, y), costs = self._few, self.penalty(thetas)
        for rows in blocks(len(thetas), BLOCK // len(y)):
            costs[rows] += self.loss.cost(thetas[rows] @ self._to_u @ x.T - y, self.width).mean(1)
        return costs

    def _few_errors(self, theta: Floats) -> Floats:
        x, y = self._few
        errors: Floats = x @ (theta @ self._to_u) - y
        return errors

    def _curves_up(self, theta: Floats) -> bool:
        bends = np.linalg.eigvalsh(self._hessian(theta @ self._to_u, self.loss.bend)[0])
        return self.rank == len(theta) and bool(bends[0] > 1e-12 * abs(bends[-1]))

    def _parts(self) -> Parts:
        """Rows of X in the coordinates u, with their y."""
        return self._kept or (
            (matrix @ self._u_to_standard.T, self.points.y[part])
            for part, matrix in self.standard.blocks(self._table)
        )

    def _means(self, us: Floats, loss: Loss) -> tuple[Floats, Floats]:
        """J and its gradient at each row."""
        costs, slopes = np.zeros(len(us)), np.zeros(us.shape)
        for x, y in self._parts():
            for rows in blocks(len(us), max(BLOCK // len(y), 1)):
                errors = us[rows] @ x.T - y
                costs[rows] += loss.cost(errors, self.width).sum(axis=1)
                slopes[rows] += loss.slope(errors, self.width) @ x
        return (
            costs / self.m + self.penalty(us @ self._from_u),
            slopes / self.m + us @ self._stiffness,
        )

    def _hessian(self, u: Floats, bend: OfError) -> tuple[Floats, float]:
        """With the mean of `bend`."""
        total, weight = np.zeros((self.rank, self.rank)), 0.0
        for x, y in self._parts():
            weights = bend(x @ u - y, self.width)
            total += x.T * weights @ x
            weight += float(weights.sum())
        return total / self.m + self._stiffness, weight / self.m

    def _lowest_valley(self) -> Floats:
        """The reference: go down from least squares and, if there are valleys, from Huber's too."""
        found = [self._improved(self._goal, LOSSES["huber"])]
        if not self.convex:
            found = [self._improved(start, self.loss) for start in (self._goal, *found)]
        lowest: Floats = found[int(self._means(np.array(found), self.loss)[0].argmin())]
        return lowest

    def _improved(self, u: Floats, loss: Loss) -> Floats:
        """Take the better of Newton's step and a reweighted one, until neither helps."""
        for _ in range(min(max(10_000_000 // (self.m * self.rank), 12), 200)):
            (cost,), (slope,) = self._means(u[np.newaxis], loss)
            jumps = [solved(self._hessian(u, bend)[0], slope) for bend in (loss.bend, loss.weight)]
            trials = u - np.array([*jumps, 4 * jumps[1]])
            costs = np.nan_to_num(self._means(trials, loss)[0], nan=np.inf)
            if not costs.min() <= cost * (1 + 1e-14):
                break
            u = trials[costs.argmin()]
            if np.abs(jumps[1]).max() <= self._fine:
                break
        return u
