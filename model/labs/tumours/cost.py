"""J(θ) and its gradient, for logistic regression."""

import math
from collections.abc import Sequence

import numpy as np

from model.arrays import BLOCK, Floats, Ints, Labels, blocks, sample
from model.data.bulk import WILD
from model.data.dataset import LARGEST
from model.data.features import Columns, Features
from model.data.scaling import Scaling
from model.descent.objective import TOLERANCE, Objective, solved
from model.descent.optimisers import Vector
from model.labs.tumours.curve import g, log_loss
from model.labs.tumours.overlap import Overlap, overlap

MOST_MAPPED = 200
"""The cost map looks at this many of the points."""
MOST_JUMPS = 200


class LogisticCost(Objective):
    """J = −1/m · Σ [y·log h(x) + (1 − y)·log(1 − h(x))].

    The sums are taken with each feature counted in spreads from the centre of its bulk, which
    keeps their digits beside a wild value. `_lift` carries θ there and the gradient back, so the
    steps are those of the features that descent sees.
    """

    usual_cost = math.log(2)

    def __init__(self, columns: Columns, features: Features, labels: Labels, scaled: bool) -> None:
        count, self.m = features.rows.shape
        self.scaling = features.scaling if scaled else Scaling.none(count)
        bulks = columns.bulks
        centres = np.array([bulk.centre for bulk in bulks])
        spreads = np.array([bulk.spread or 1.0 for bulk in bulks])
        self._x = np.ones((count + 1, self.m))
        for row, column, centre, spread in zip(self._x[1:], columns.values, centres, spreads):  # noqa: B905
            np.divide(column - centre, spread, out=row)
        self.y = labels.astype(float)
        self._signs = 2 * self.y - 1
        # Round the bulk, the features are those of descent moved and stretched once more.
        own = Scaling(
            (centres - self.scaling.means) / self.scaling.deviations,
            spreads / self.scaling.deviations,
        )
        self._lift, self._drop = own.from_user(np.eye(count + 1)), own.to_user(np.eye(count + 1))
        self.squeezed = scaled and bool((own.deviations < 1 / WILD).any())
        """Whether a wild value has made scaling press the other points together."""

        # g′ is at most 1/4, so the cost is nowhere more curved than at θ = 0.
        standard = np.vstack([np.ones(self.m), features.rows])
        to_descent = np.eye(count + 1) if scaled else features.scaling.from_user(np.eye(count + 1))
        # If the points lie in one line, some changes of θ change no score. Leave those out.
        sizes, ways = np.linalg.eigh(standard @ standard.T / self.m)
        root = to_descent @ ways[:, sizes > 1e-12] * np.sqrt(sizes[sizes > 1e-12] / 4)
        greatest, *_, least = np.square(np.linalg.svd(root, compute_uv=False)).tolist()
        self.curvature = least, greatest
        self.steady_alpha = 0.5 / greatest
        farthest = np.maximum(standard.max(axis=1), -standard.min(axis=1))
        self.sharpest_point = float(np.square(np.abs(to_descent) @ farthest).sum()) / 4
        self.stride = 2 / math.sqrt(greatest)
        self.jitter = self.stride / 50
        self.overlap = overlap(self._x, self._signs)
        with np.errstate(all="ignore"):
            self._find_goal()

    @property
    def separable(self) -> bool:
        return self.overlap is Overlap.NONE

    def scores(self, theta: Floats) -> Floats:
        return theta @ self._lift @ self._x

    def gradient(self, theta: Vector) -> Sequence[float]:
        parts = (self._pull(part, theta) for part in blocks(self.m))
        return [total / self.m for total in sum(parts, np.zeros(len(theta))).tolist()]

    def gradient_over(self, rows: Ints, theta: Vector) -> Sequence[float]:
        return [total / len(rows) for total in self._pull(rows, theta).tolist()]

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
        costs = _mean_loss(own, self._x, self.y)
        # Such a θ may cost little, yet it would overflow in the user's units.
        costs[np.abs(own).max(axis=1) > LARGEST] = np.inf
        gaps = np.linalg.norm((own - self._goal) @ self._ruler, axis=1)
        return costs, gaps if self.best is not None else gaps + 1 / TOLERANCE

    def surface(self, thetas: Floats) -> Floats:
        """J at each row from a few points, tilted so that its lowest point is the true one."""
        few = sample(self.m, MOST_MAPPED)
        x, y = self._x[:, few], self.y[few]
        if self.least is None:
            return _mean_loss(thetas @ self._lift, x, y)
        # Labels enter J only as a tilt, so the best curve's own answers can stand in for them.
        costs = _mean_loss(np.vstack([self._goal, thetas @ self._lift]), x, g(self._goal @ x))
        heights: Floats = np.maximum(costs[1:] - costs[0], 0) + self.least
        return heights

    def to_user(self, thetas: Floats) -> Floats:
        return self.scaling.to_user(thetas)

    def from_user(self, thetas: Floats) -> Floats:
        return self.scaling.from_user(thetas)

    def _find_goal(self) -> None:
        """Find by Newton's rule the best θ, or if there is none, one that is nearly as good as any.

        `limit` is the cost that descent comes ever nearer to.
        """
        finite = self.overlap is Overlap.REAL
        theta, cost = np.zeros(len(self._x)), self.usual_cost
        for _ in range(MOST_JUMPS):
            slope, hessian = self._moments(theta)
            way = solved(hessian, slope)
            theta, cost = self._jump(theta, cost, way)
            if finite:
                # Beside a wild value θ hardly moves until that point's score has grown enough.
                if (np.abs(way @ self._x) < 1e-7 * (1 + np.abs(theta @ self._x))).all():
                    break
            elif way @ slope * self.m < 1e-3 and np.abs(way).max() > 1e-3 * np.abs(theta).max():
                break
        self._goal, self.limit = theta, 0.0 if self.separable else cost
        if finite:
            self.best, self.least = theta @ self._drop, cost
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
            after = float(_mean_loss((theta - way)[np.newaxis], self._x, self.y)[0])
            if after <= cost * (1 + 1e-9):
                return theta - way, after
            way = way / 2

    def _moments(self, theta: Floats) -> tuple[Floats, Floats]:
        """The gradient and the Hessian, round the bulk."""
        slope, hessian = np.zeros(len(theta)), np.zeros((len(theta), len(theta)))
        for part in blocks(self.m, BLOCK // 4):
            x = self._x[:, part]
            errors = _errors(theta @ x, self._signs[part])
            slope += x @ errors
            # A point that is surely wrong pulls with no curvature, which would leave H with no
            # inverse, so it is given a trace.
            misses = np.abs(errors)
            hessian += (x * (misses * (1 + 1e-12 - misses))) @ x.T
        return slope / self.m, hessian / self.m


def _errors(scores: Floats, signs: Floats) -> Floats:
    """h − y, with all its digits however sure h is."""
    errors: Floats = -signs / (1 + np.exp(np.minimum(signs * scores, 700)))
    return errors


def _mean_loss(thetas: Floats, x: Floats, y: Floats) -> Floats:
    total = np.zeros(len(thetas))
    for part in blocks(len(y), BLOCK // 4):
        for rows in blocks(len(thetas), BLOCK // 4 // len(y[part])):
            total[rows] += log_loss(thetas[rows] @ x[:, part], y[part]).sum(axis=1)
    return total / len(y)
