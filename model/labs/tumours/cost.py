"""J(θ) and its gradient, for logistic regression."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from model.arrays import BLOCK, Bools, Floats, Ints, blocks, sample
from model.data.dataset import LARGEST
from model.descent.objective import TOLERANCE, Objective, solved
from model.descent.optimisers import Vector
from model.labs.tumours.basis import Basis
from model.labs.tumours.curve import g, log_loss
from model.labs.tumours.overlap import Overlap, overlap

MOST_MAPPED = 200
"""The cost map looks at this many of the points."""
MOST_JUMPS = 200


class LogisticCost(Objective):
    """J = −1/m · Σ [y·log h(x) + (1 − y)·log(1 − h(x))] + λ/(2m) · Σ θⱼ², for j ≥ 1."""

    usual_cost = math.log(2)

    def __init__(self, basis: Basis, labels: Bools, penalty: float) -> None:
        self.design, self.m, self.penalty = basis.design, len(labels), penalty
        self._x, self._lift, self._drop = basis.x, basis.lift, basis.drop
        self.y = labels.astype(float)
        self._signs = 2 * self.y - 1
        self._shrink = basis.design.penalised * (penalty / self.m)
        # g′ is at most 1/4, so the cost is nowhere more curved than at θ = 0.
        least, greatest = (spread / 4 for spread in basis.spreads)
        greatest += penalty / self.m
        self.curvature = least, greatest
        self.steady_alpha = 0.5 / greatest
        self.sharpest_point = basis.longest / 4 + penalty / self.m
        self.stride = 2 / math.sqrt(greatest)
        self.jitter = self.stride / 50
        with np.errstate(all="ignore"):
            self._find_goal()

    @cached_property
    def overlap(self) -> Overlap:
        return overlap(self._x, self._signs)

    @property
    def separable(self) -> bool:
        return self.overlap is Overlap.NONE

    def scores(self, theta: Floats) -> Floats:
        return theta @ self._lift @ self._x

    def gradient(self, theta: Vector) -> Sequence[float]:
        parts = (self._pull(part, theta) for part in blocks(self.m))
        pull = sum(parts, np.zeros(len(theta)))
        return list((pull / self.m + self._shrink * theta).tolist())

    def gradient_over(self, rows: Ints, theta: Vector) -> Sequence[float]:
        return list((self._pull(rows, theta) / len(rows) + self._shrink * theta).tolist())

    def charge(self, thetas: Floats) -> Floats:
        """What λ adds to the cost of each row."""
        return np.square(thetas) @ self._shrink / 2 if self.penalty else np.zeros(len(thetas))

    def _pull(self, rows: Ints | slice, theta: Vector) -> Floats:
        """Σ (h(x) − y)·x, just as for a line."""
        x = self._x[:, rows]
        pull: Floats = self._lift @ (x @ _errors(theta @ self._lift @ x, self._signs[rows]))
        return pull

    def way_up(self, theta: Floats) -> Floats:
        slope, hessian = self._moments(theta @ self._lift)
        return solved(hessian, slope) @ self._drop

    def measure(self, thetas: Floats) -> tuple[Floats, Floats]:
        """The gap compares the scores with those of the goal, where the goal is unsure."""
        own = thetas @ self._lift
        costs = mean_loss(own, self._x, self.y) + self.charge(thetas)
        # Such a θ may cost little, yet it would overflow in the user's units.
        costs[np.abs(own).max(axis=1) > LARGEST] = np.inf
        gaps = np.linalg.norm((own - self._goal) @ self._ruler, axis=1)
        return costs, gaps if self.best is not None else gaps + 1 / TOLERANCE

    def surface(self, thetas: Floats) -> Floats:
        """J at each row from a few points, tilted so that its lowest point is the true one."""
        few = sample(self.m, MOST_MAPPED)
        x, y = self._x[:, few], self.y[few]
        if self.least is None:
            return mean_loss(thetas @ self._lift, x, y)
        if self.penalty:
            # The tilt is what the few points' gradient lacks of being 0 at the optimum.
            own = np.vstack([self._goal, thetas @ self._lift])
            pull = x @ (g(self._goal @ x) - y) / len(y) + self._shrinking(self._goal)
            costs = mean_loss(own, x, y) + self.charge(own @ self._drop) - own @ pull
        else:
            # Labels enter J only as a tilt, so the best curve's own answers can stand in for them.
            costs = mean_loss(np.vstack([self._goal, thetas @ self._lift]), x, g(self._goal @ x))
        heights: Floats = np.maximum(costs[1:] - costs[0], 0) + self.least
        return heights

    def to_user(self, thetas: Floats) -> Floats:
        return self.design.to_user(thetas)

    def from_user(self, thetas: Floats) -> Floats:
        return self.design.from_user(thetas)

    def _find_goal(self) -> None:
        """Find by Newton's rule the best θ, or if there is none, one that is nearly as good as any.

        `limit` is the cost that descent comes ever nearer to.
        """
        finite = self.penalty > 0 or self.overlap is Overlap.REAL
        theta, cost = np.zeros(len(self._x)), self.usual_cost
        for _ in range(MOST_JUMPS):
            slope, hessian = self._moments(theta)
            way = solved(hessian, slope)
            theta, cost = self._jump(theta, cost, way)
            if finite:
                # Beside a wild value θ hardly moves until that point's score has grown enough.
                if (np.abs(way @ self._x) < 1e-7 * (1 + np.abs(theta @ self._x))).all():
                    break
                # Among high powers, rounding alone can move the scores by more than that.
                if not self.design.terms.straight and way @ slope < 1e-20:
                    break
            elif way @ slope * self.m < 1e-3 and np.abs(way).max() > 1e-3 * np.abs(theta).max():
                break
        self.goal = theta @ self._drop
        self._goal, self.limit = theta, cost if finite or not self.separable else 0.0
        if finite:
            self.best, self.least = self.goal, cost
        hessian = self._moments(theta)[1]
        sizes = np.sqrt(np.maximum(hessian.diagonal(), 1e-300))
        bends, ways = np.linalg.eigh(hessian / sizes / sizes[:, np.newaxis])
        root = (sizes / sizes[0])[:, np.newaxis] * ways * np.sqrt(bends * (bends > 1e-13))
        rounding = 1e-15 * np.abs(theta @ self._drop) @ np.abs(self._lift) @ sizes / sizes[0]
        tolerance = TOLERANCE * max(1.0, float(np.linalg.norm(theta @ root)))
        self._ruler = root / (tolerance + rounding)
        self.allow_for(rounding / tolerance)

    def _jump(self, theta: Floats, cost: float, way: Floats) -> tuple[Floats, float]:
        """Go all of the way, or as many halves of it as do not raise the cost."""
        while True:
            there = (theta - way)[np.newaxis]
            after = float((mean_loss(there, self._x, self.y) + self.charge(there @ self._drop))[0])
            if after <= cost * (1 + 1e-9):
                return theta - way, after
            way = way / 2

    def _moments(self, theta: Floats) -> tuple[Floats, Floats]:
        """The gradient and the Hessian, in the terms of the basis."""
        slope, hessian = np.zeros(len(theta)), np.zeros((len(theta), len(theta)))
        for part in blocks(self.m, BLOCK // 4):
            x = self._x[:, part]
            errors = _errors(theta @ x, self._signs[part])
            slope += x @ errors
            # A point that is surely wrong pulls with no curvature, which would leave H with no
            # inverse, so it is given a trace.
            misses = np.abs(errors)
            hessian += (x * (misses * (1 + 1e-12 - misses))) @ x.T
        slope, hessian = slope / self.m, hessian / self.m
        if self.penalty:
            return slope + self._shrinking(
                theta
            ), hessian + self._drop * self._shrink @ self._drop.T
        return slope, hessian

    def _shrinking(self, theta: Floats) -> Floats:
        """λ's part of that gradient."""
        pull: Floats = self._drop @ (theta @ self._drop * self._shrink)
        return pull


def _errors(scores: Floats, signs: Floats) -> Floats:
    """h − y, with all its digits however sure h is."""
    errors: Floats = -signs / (1 + np.exp(np.minimum(signs * scores, 700)))
    return errors


def mean_loss(thetas: Floats, x: Floats, y: Floats) -> Floats:
    total = np.zeros(len(thetas))
    for part in blocks(len(y), BLOCK // 4):
        for rows in blocks(len(thetas), BLOCK // 4 // len(y[part])):
            total[rows] += log_loss(thetas[rows] @ x[:, part], y[part]).sum(axis=1)
    return total / len(y)
