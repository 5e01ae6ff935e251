"""Overfitting and underfitting, named only where other settings do clearly better in a trial."""

from collections.abc import Callable
from typing import Any, NamedTuple

from model.data.terms import MOST_DEGREE
from model.labs.tumours.settings import ClassifySettings

FEWEST_HELD = 5
CLEARLY = 0.8
"""A cost is clearly lower if it is at most this share of the other."""


class Costs(NamedTuple):
    """Neither has λ's part."""

    training: float
    held_out: float


class Misfit(NamedTuple):
    over: bool
    cure: dict[str, Any]


def misfit(
    settings: ClassifySettings, now: Costs, tried: Callable[[dict[str, Any]], Costs | None]
) -> Misfit | None:
    """`tried` gives the costs at the optimum of some other settings, if they have one."""
    penalty, degree = settings.penalty, settings.degree
    looser: list[dict[str, Any]] = [{"penalty": penalty / 100}] * (penalty > 0.1)
    looser += [{"degree": d} for d in (degree + 1, degree + 2) if d <= MOST_DEGREE]
    tighter = [{"penalty": each} for each in (0.1, 1.0, 10.0, 100.0) if each > penalty]
    over = now.training < CLEARLY * now.held_out - 0.05
    helped = []
    for cure in tighter if over else looser:
        costs = tried(cure)
        clear = costs and costs.held_out < CLEARLY * now.held_out - 0.02
        if costs and clear and (over or costs.training < CLEARLY * now.training):
            helped.append((costs.held_out, cure))
    return Misfit(over, min(helped, key=lambda each: each[0])[1]) if helped else None
