"""A cost to go down, with what the methods need to know of its shape."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np

from model.arrays import Floats, Ints
from model.descent.optimisers import Vector

TOLERANCE = 1e-9
"""A run has converged when it is this share of the data's scale from where it is heading."""


class Objective(ABC):
    """J(θ), with θ in the coordinates that descent runs in."""

    m: int
    first = 0
    """The index of its first θ, which is 1 where there is no intercept."""
    arrays = False
    """Whether its gradients are numpy's, and take a θ that is."""
    variant = ""
    """What a legend calls this cost, if it is not the lab's usual one."""
    quadratic = False
    """Whether `curvature` is exact everywhere. Otherwise it is an upper bound."""
    convex = True
    """Whether there is only one valley."""
    curvature: tuple[float, float]
    """The least and the greatest eigenvalue of the Hessian."""
    hessian: Floats
    """Only a `quadratic` cost has one for every θ."""
    sharpest_point: float
    """The greatest curvature that one point alone can have."""
    steady_alpha: float
    """A rate at which batch descent is stable, and slow enough to watch."""
    stride: float
    """A change in any one θ that moves the model by about the scale of the data."""
    jitter: float
    """A change in any one θ that adds little to the least cost."""
    usual_cost: float
    """The cost of a poor but not absurd guess."""
    nearly = 1e6
    """Within this many tolerances of its goal, a run has only its last digits to settle."""
    best: Floats | None = None
    """The optimum, where it is known. It is only ever a reference."""
    least: float | None = None

    @abstractmethod
    def gradient(self, theta: Vector) -> Sequence[float]:
        """∂J/∂θ over all the points."""

    @abstractmethod
    def gradient_over(self, rows: Ints, theta: Vector) -> Sequence[float]:
        """∂J/∂θ as if these were the only points."""

    @abstractmethod
    def way_up(self, theta: Floats) -> Floats:
        """H⁻¹g: how far θ is from the bottom of a bowl that curves as the cost does at θ."""

    @abstractmethod
    def measure(self, thetas: Floats) -> tuple[Floats, Floats]:
        """The cost and the gap (see `Record.gaps`) of each row."""

    @abstractmethod
    def to_user(self, thetas: Floats) -> Floats: ...

    @abstractmethod
    def from_user(self, thetas: Floats) -> Floats: ...

    def quiet_alpha(self) -> float:
        """A rate at which steps of one point each hover about 1% above the least cost."""
        return math.inf

    def newton_step(self, theta: Vector) -> Sequence[float]:
        """`way_up`, halved for as long as going all of it would raise the cost."""
        here = np.array([theta])
        way, cost = np.nan_to_num(self.way_up(here[0])), self.measure(here)[0][0]
        while way.any() and not self.measure(here - way)[0][0] <= cost * (1 + 1e-9):
            way = way / 2
        return list(way.tolist())

    def allow_for(self, rounding: float) -> None:
        """Note that rounding has made the tolerance wider by this many times itself."""
        self.nearly = max(Objective.nearly / (1 + rounding), 10)


class ScoreCost(Objective):
    """A cost in which θ meets a point only through its score θ·x.

    So a point's gradient is pull·x + s·θ. Several models may lie end to end in θ, and share x.
    """

    penalised = False
    shrink: Floats
    """s, for one model that is `penalised`."""
    lift: Floats | None = None
    """If `at` gives x in other terms, which keep more digits: what carries θ to those."""

    @abstractmethod
    def at(self, rows: Ints) -> tuple[Floats, Floats]:
        """x and y, with a column for each of these points. The caller may write over x.

        x has a row for each θ of a model.
        """

    @abstractmethod
    def pulls(self, scores: Floats, y: Floats) -> Floats:
        """How fast each point's cost rises with its score."""

    def slopes(self, thetas: Floats, points: Floats, y: Floats) -> Floats:
        """The gradient at some points, which are the rows of `points`.

        Each model's θ, y and gradient is a matrix of one row. So it rounds as it would alone,
        though many models, or many steps, are stacked.
        """
        sums = self.pulls(self.lifted(thetas) @ points.mT, y) @ points
        return self.slopes_from(sums, points.shape[-2], thetas)

    def lifted(self, thetas: Floats) -> Floats:
        return thetas if self.lift is None else thetas @ self.lift

    def slopes_from(self, sums: Floats, count: int, thetas: Floats) -> Floats:
        """The gradient, given Σ pull·x over so many points. It may write over `sums`."""
        slopes = sums if self.lift is None else sums @ self.lift.T
        if count > 1:
            slopes /= count
        return slopes + self.shrink * thetas if self.penalised else slopes

    def gradient_over(self, rows: Ints, theta: Vector) -> Sequence[float]:
        x, y = self.at(rows)
        slopes = self.slopes(np.reshape(theta, (-1, 1, len(x))), x.T, y)
        return list(slopes.ravel().tolist())


def solved(hessian: Floats, slope: Floats) -> Floats:
    """H⁻¹g whatever the units, leaving out any direction in which the cost does not curve."""
    sizes = np.sqrt(np.abs(hessian.diagonal()))
    sizes[sizes == 0] = 1
    even = hessian / sizes / sizes[:, np.newaxis]
    if not np.isfinite(even).all():
        return np.zeros(len(slope))
    way: Floats = np.linalg.lstsq(even, slope / sizes, rcond=1e-13)[0] / sizes
    return way


def firm_inverse(hessian: Floats) -> Floats | None:
    """H⁻¹ whatever the units, or None if some direction is too flat for it to keep its digits."""
    sizes = np.sqrt(hessian.diagonal())
    units = sizes * sizes[:, np.newaxis]
    try:
        inverse = np.linalg.inv(hessian / units)
    except np.linalg.LinAlgError:
        return None
    return inverse / units if np.abs(inverse).max() < 1e7 else None
