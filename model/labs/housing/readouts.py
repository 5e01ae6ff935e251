"""How well a line fits, written out for the window and the command alike."""

from typing import NamedTuple

from model.arrays import Floats
from model.data.points import Axes, Box
from model.display import amount, denoised, fixed, number
from model.labs.housing.problem import Fit


class Readouts(NamedTuple):
    cost: str
    least: str
    rmse: str
    r_squared: str


def readouts(fit: Fit, theta: Floats, cost: float, axes: Axes) -> Readouts:
    sums, scale = fit.objective.sums, fit.objective.scale
    r_squared = sums.r_squared(theta)
    cost, least = (j * (j > fit.objective.noise) for j in (cost, fit.objective.least))
    return Readouts(
        number(cost),
        number(least),
        amount(denoised(sums.rmse(theta), scale), axes.y.unit),
        fixed(r_squared, 3) if r_squared > -1000 else number(r_squared),
    )


def outside(x: float, box: Box, axes: Axes) -> str:
    """A caution for a prediction beyond the points, or nothing."""
    if box.left <= x <= box.right:
        return ""
    span = f"{number(box.left, 6)} to {amount(box.right, axes.x.unit, 6)}"
    return f"Outside the data ({span}), so less sure."
