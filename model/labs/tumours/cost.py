"""J(θ) and its gradient, for logistic regression."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from model.arrays import Bools, Floats, Ints, sample
from model.data.dataset import LARGEST
from model.descent.objective import TOLERANCE, ScoreCost, solved
from model.descent.optimisers import Vector
from model.labs.tumours.basis import Basis
from model.labs.tumours.bowl import Bowl, Spot, mean_loss, misses
from model.labs.tumours.curve import g
from model.labs.tumours.goal import Goal
from model.labs.tumours.overlap import Overlap

MOST_MAPPED = 200
"""The cost map looks at this many of the points."""


class ClassCost(ScoreCost):
    """What one model and several share. Newton's method needs none of its shape."""

    limit: float
    """The cost that descent comes ever nearer to."""
    goal: Floats
    """The best θ, or if there is none, one that is nearly as good as any."""
    jumps: int
    """The steps in which Newton's method found it."""

    def __init__(self, basis: Basis, y: np.ndarray, penalty: float) -> None:
        """With several models, `y` has a matrix of one row for each."""
        self.basis, self.design, self.y, self.penalty = basis, basis.design, y, penalty
        self.m, self._plain = basis.x.shape[1], Bowl(basis.x, y)
        self.penalised, self.shrink = penalty > 0, basis.design.penalised * (penalty / self.m)
        self.lift = basis.lift if basis.differs else None

    def gradient(self, theta: Vector) -> Sequence[float]:
        thetas = np.array(theta).reshape(*self.y.shape[:-1], -1)
        slopes = self.slopes_from(self._plain.slope(self.lifted(thetas)), 1, thetas)
        return list(slopes.ravel().tolist())

    def at(self, rows: Ints) -> tuple[Floats, Floats]:
        """Here y is 1 for class 0, and −1 for class 1."""
        return self.basis.x.take(rows, axis=1), 1.0 - 2 * self.y.take(rows, axis=-1)

    def pulls(self, scores: Floats, y: Floats) -> Floats:
        return misses(-y * scores) * y

    @cached_property
    def curvature(self) -> tuple[float, float]:  # type: ignore[override]
        """g′ is at most 1/4, so the cost is nowhere more curved than at θ = 0."""
        least, greatest = self.basis.shape.spreads
        return least / 4, greatest / 4 + self.penalty / self.m

    @cached_property
    def steady_alpha(self) -> float:  # type: ignore[override]
        return 0.5 / self.curvature[1]

    @cached_property
    def sharpest_point(self) -> float:  # type: ignore[override]
        return self.basis.shape.longest / 4 + self.penalty / self.m

    @cached_property
    def stride(self) -> float:  # type: ignore[override]
        return 2 / math.sqrt(self.curvature[1])

    @cached_property
    def jitter(self) -> float:  # type: ignore[override]
        return self.stride / 50


class LogisticCost(ClassCost):
    """J = −1/m · Σ [y·log h(x) + (1 − y)·log(1 − h(x))] + λ/(2m) · Σ θⱼ², for j ≥ 1."""

    usual_cost = math.log(2)

    def __init__(self, basis: Basis, labels: Bools, penalty: float) -> None:
        super().__init__(basis, labels.astype(float), penalty)
        self._x, self._lift, self._drop = basis.x, basis.lift, basis.drop
        self._bowl = self._plain
        if self.penalised:
            self._bowl = Bowl(basis.x, self.y, basis.drop * np.sqrt(self.shrink))
        self._found = found = Goal(self._bowl, self.design.terms.straight)
        self.goal, self.jumps = found.theta @ self._drop, found.steps
        self.limit = found.cost if found.finite or not self.separable else 0.0
        if found.finite:
            self.best, self.least = self.goal, found.cost

    @property
    def overlap(self) -> Overlap:
        return self._found.overlap

    @property
    def separable(self) -> bool:
        return self.overlap is Overlap.NONE

    def scores(self, theta: Floats) -> Floats:
        return theta @ self._lift @ self._x

    def charge(self, thetas: Floats) -> Floats:
        """What λ adds to the cost of each row."""
        return np.square(thetas) @ self.shrink / 2 if self.penalised else np.zeros(len(thetas))

    def way_up(self, theta: Floats) -> Floats:
        slope, hessian = Spot(self._bowl, theta @ self._lift).slope_and_hessian()
        return solved(hessian, slope) @ self._drop

    def measure(self, thetas: Floats) -> tuple[Floats, Floats]:
        """The gap compares the scores with those of the goal, where the goal is unsure."""
        if (thetas == self.goal).all():
            costs, gaps = np.full(len(thetas), self._found.cost), np.zeros(len(thetas))
        else:
            own = thetas @ self._lift
            costs = self._plain.costs(own) + self.charge(thetas)
            # Such a θ may cost little, yet it would overflow in the user's units.
            costs[np.abs(own).max(axis=1) > LARGEST] = np.inf
            centre, ruler = self._ruler
            gaps = np.linalg.norm((own - centre) @ ruler, axis=1)
        return costs, gaps if self.best is not None else gaps + 1 / TOLERANCE

    def surface(self, thetas: Floats) -> Floats:
        """J at each row from a few points, tilted so that its lowest point is the true one."""
        few = sample(self.m, MOST_MAPPED)
        x, y, goal = self._x[:, few], self.y[few], self._found.theta
        if self.least is None:
            return mean_loss(thetas @ self._lift, x, y)
        if self.penalty:
            # The tilt is what the few points' gradient lacks of being 0 at the optimum.
            own = np.vstack([goal, thetas @ self._lift])
            pull = x @ (g(goal @ x) - y) / len(y) + self._bowl.shrinking(goal)
            costs = mean_loss(own, x, y) + self.charge(own @ self._drop) - own @ pull
        else:
            # Labels enter J only as a tilt, so the best curve's own answers can stand in for them.
            costs = mean_loss(np.vstack([goal, thetas @ self._lift]), x, g(goal @ x))
        heights: Floats = np.maximum(costs[1:] - costs[0], 0) + self.least
        return heights

    def to_user(self, thetas: Floats) -> Floats:
        return self.design.to_user(thetas)

    def from_user(self, thetas: Floats) -> Floats:
        return self.design.from_user(thetas)

    @cached_property
    @np.errstate(all="ignore")
    def _ruler(self) -> tuple[Floats, Floats]:
        """The goal to its last digit, and what turns a way from there into tolerances."""
        theta = self._found.theta
        slope, hessian = Spot(self._bowl, theta).slope_and_hessian()
        sizes = np.sqrt(np.maximum(hessian.diagonal(), 1e-300))
        bends, ways = np.linalg.eigh(hessian / sizes / sizes[:, np.newaxis])
        root = (sizes / sizes[0])[:, np.newaxis] * ways * np.sqrt(bends * (bends > 1e-13))
        rounding = 1e-15 * np.abs(theta @ self._drop) @ np.abs(self._lift) @ sizes / sizes[0]
        tolerance = TOLERANCE * max(1.0, float(np.linalg.norm(theta @ root)))
        self.allow_for(rounding / tolerance)
        if self.best is not None:
            theta = theta - solved(hessian, slope)
        return theta, root / (tolerance + rounding)
