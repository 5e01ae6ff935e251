"""From points and settings to a descent that can be run."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from model.arrays import Floats
from model.data.dataset import LARGEST, Dataset
from model.data.memory import remembered
from model.data.points import Box, Points, points_of
from model.data.settings import Roles
from model.descent.descent import Descent, Training
from model.errors import Refusal
from model.labs.housing.cost import LineCost, SquaredCost
from model.labs.housing.line import h, random_line
from model.labs.housing.losses import LOSSES
from model.labs.housing.robust import RobustCost
from model.labs.housing.sums import Sums


@dataclass(frozen=True)
class FitSettings(Training):
    roles: Roles = Roles((0,), 1)
    loss: str = "squared"
    width: float | None = None
    """In y's units. None chooses one from the data."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.loss not in LOSSES:
            raise Refusal(f"There is no loss {self.loss!r}: choose {', '.join(LOSSES)}.")
        if self.width is not None and not 1 / LARGEST <= self.width <= LARGEST:
            raise Refusal("The width must be a number above 0, and at most 10¹⁵⁰.")


class Lack(Enum):
    POINTS = auto()
    DIFFERENT_X = auto()
    DIGITS = auto()


class NoLine(Exception):
    """The points do not single out a line."""

    def __init__(self, lack: Lack) -> None:
        self.lack = lack


class Fit(Descent):
    """Linear regression by gradient descent."""

    objective: LineCost
    settings: FitSettings

    def __init__(
        self,
        table: Dataset,
        settings: FitSettings,
        start: Floats | None = None,
        seed: int = 0,
        view: Box | None = None,
    ) -> None:
        """With no usable `start`, draw one that crosses `view`, or else the points."""
        cost = _cost(table, settings.roles, settings.scaling, settings.loss, settings.width)
        if start is None or start.shape != (2,):
            start = _worth_watching(cost, view, seed) if view else random_line(cost.crowd, seed)
        super().__init__(cost, settings, start, seed)


def _worth_watching(cost: LineCost, view: Box, seed: int) -> Floats:
    """A random line that is not already near the best, which would leave nothing to see."""
    crowd = cost.crowd
    if not cost.quadratic and view.height > 10 * crowd.height:
        # A wild point has stretched the view. A line drawn across that would feel almost no pull.
        view = view._replace(bottom=crowd.bottom, top=crowd.top)
    best, ends = cost.to_user(cost.best), np.array([view.left, view.right])
    for attempt in range(20):
        line = random_line(view, 20 * seed + attempt)
        with np.errstate(all="ignore"):
            if np.abs(h(line - best, ends)).max() > view.height / 2.5:
                break
    return line


@remembered
def _cost(table: Dataset, roles: Roles, scaled: bool, loss: str, width: float | None) -> LineCost:
    """A new α or start need not visit the points again."""
    points = points_of(table, roles)
    sums = _sums_of_a_line(points)
    if LOSSES[loss].widths is None:
        return SquaredCost(points, sums, scaled)
    return RobustCost(points, sums, scaled, LOSSES[loss], width)


def _sums_of_a_line(points: Points) -> Sums:
    if len(points) < 2:
        raise NoLine(Lack.POINTS)
    # The range, not the variance: rounding leaves equal numbers a variance.
    if points.box.left == points.box.right:
        raise NoLine(Lack.DIFFERENT_X)
    sums = Sums.of(points)
    if sums.var_x < 1e-300 or 0 < sums.var_y < 1e-300 or abs(sums.slope) > LARGEST:
        raise NoLine(Lack.DIGITS)
    return sums
