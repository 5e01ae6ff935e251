"""What a step can wait for. A lesson only ever compares values: it runs no code."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from model.descent.descent import Descent
from model.display import denoised
from model.running.status import State, Status
from model.running.timeline import Moment

NO_RUN = State.NEEDS_POINTS, State.REFUSED, State.PREPARING, State.FAILED
STATES = [s.name.lower() for s in State if s not in (*NO_RUN, State.PAUSED, State.REWOUND)]


@dataclass(frozen=True)
class Between:
    at_least: float = -math.inf
    at_most: float = math.inf

    def admits(self, value: object) -> bool:
        return isinstance(value, int | float) and self.at_least <= value <= self.at_most


@dataclass(frozen=True)
class OneOf:
    values: tuple[bool | float | str, ...]

    def admits(self, value: object) -> bool:
        """A measure that is a set, such as the layers on show, need only hold one of them."""
        found = value if isinstance(value, set) else [value]
        return any(each in self.values for each in found)


Condition = Between | OneOf


def met(until: Mapping[str, Condition], read: Callable[[str], object]) -> bool:
    """Every measure is read, since one may be noting how things stood when the step began."""
    admitted = [condition.admits(read(name)) for name, condition in until.items()]
    return all(admitted)


def _cost_ratio(moment: Moment) -> float | None:
    least = moment.problem.floor
    return moment.cost / least if least and least > 0 else None


def _cost(moment: Moment) -> float:
    """What only rounding has left counts as 0, as it does on screen."""
    return 0.0 if abs(moment.cost) <= moment.problem.noise else float(moment.cost)


def _theta(moment: Moment, place: int) -> float | None:
    if not isinstance(moment.problem, Descent):
        return None
    return denoised(float(moment.position[place]), float(abs(moment.position).max()))


def _gradient(moment: Moment, place: int) -> float | None:
    if not isinstance(moment.problem, Descent):
        return None
    cost = moment.problem.objective
    slopes = cost.gradient(cost.from_user(moment.position).tolist())
    place -= len(moment.position) - len(slopes)  # A θ₀ that is held has no slope.
    return None if place < 0 else denoised(float(slopes[place]), cost.curvature[1] * cost.stride)


def _is_local(status: Status) -> bool:
    """Whether the run has arrived, and yet only a new start would fix it."""
    return status.state is State.CONVERGED and status.fix is not None and not status.fix.changes


OF_A_RUN: dict[str, Callable[[Moment, Status], object]] = {
    "iteration": lambda moment, _: moment.iteration,
    "cost": lambda moment, _: _cost(moment),
    "theta0": lambda moment, _: _theta(moment, 0),
    "theta1": lambda moment, _: _theta(moment, 1),
    "g0": lambda moment, _: _gradient(moment, 0),
    "g1": lambda moment, _: _gradient(moment, 1),
    "cost_ratio": lambda moment, _: _cost_ratio(moment),
    "state": lambda _, status: status.state.name.lower(),
    "local_optimum": lambda _, status: _is_local(status),
}
