"""Which cost suits a table and its settings."""

from dataclasses import replace
from enum import Enum, auto

from model.data.dataset import LARGEST, Dataset
from model.data.memory import remembered
from model.data.points import Points, points_of
from model.data.settings import Roles
from model.data.terms import Form
from model.labs.housing.cost import FitCost, SquaredCost
from model.labs.housing.curve_cost import CurveCost
from model.labs.housing.losses import LOSSES
from model.labs.housing.robust import RobustCost
from model.labs.housing.robust_curve import RobustCurveCost
from model.labs.housing.settings import FitSettings
from model.labs.housing.sums import Sums


class Lack(Enum):
    POINTS = auto()
    DIFFERENT_X = auto()
    DIGITS = auto()


class NoLine(Exception):
    """The points do not single out a line."""

    def __init__(self, lack: Lack) -> None:
        self.lack = lack


def cost_of(training: Dataset, settings: FitSettings) -> FitCost:
    """A new α, method or start need not visit the points again."""
    roles = Roles(settings.roles.features, settings.roles.target)
    return _cost(training, replace(settings, roles=roles, alpha=None, method="batch", batch_size=1))


@remembered
def _cost(training: Dataset, settings: FitSettings) -> FitCost:
    roles, loss = settings.roles, LOSSES[settings.loss]
    assert roles.target is not None
    if len(training) < 1 + settings.intercept:
        raise NoLine(Lack.POINTS)
    one_number = len(roles.features) == 1 and not training.columns[roles.features[0]].classes
    if one_number and settings.form == Form() and not settings.penalty:
        points = points_of(training, roles)
        sums = _sums_of_a_line(points)
        if loss.widths is None:
            return SquaredCost(points, sums, settings.scaling)
        return RobustCost(points, sums, settings.scaling, loss, settings.width)
    columns = (training.values[place] for place in roles.features)
    if all(x.min() == x.max() and (settings.intercept or not x[0]) for x in columns):
        raise NoLine(Lack.DIFFERENT_X)
    y = training.values[roles.target]
    if 0 < y.max() - y.min() < 1 / LARGEST:
        raise NoLine(Lack.DIGITS)
    return (CurveCost if loss.widths is None else RobustCurveCost)(training, settings, roles.target)


def _sums_of_a_line(points: Points) -> Sums:
    # The range, not the variance: rounding leaves equal numbers a variance.
    if points.box.left == points.box.right:
        raise NoLine(Lack.DIFFERENT_X)
    sums = Sums.of(points)
    if sums.var_x < 1e-300 or 0 < sums.var_y < 1e-300 or abs(sums.slope) > LARGEST:
        raise NoLine(Lack.DIGITS)
    return sums
