"""The housing lab, as the window, the command and the lessons know it."""

import math

import numpy as np

from model.arrays import Floats
from model.data.dataset import Column, Dataset
from model.data.held_out import split
from model.data.points import Box, axes_of
from model.descent.script import Listing, source
from model.descent.terms_script import descending, start_of, variables
from model.display import rounded
from model.errors import Refusal, TooLittle
from model.labs.housing import lecture
from model.labs.housing.losses import lecture_with
from model.labs.housing.objectives import Lack, NoLine
from model.labs.housing.problem import Fit
from model.labs.housing.settings import FitSettings
from model.labs.housing.status import no_line, status
from model.running.timeline import Moment
from model.spec import LabSpec, stored


def build(
    table: Dataset,
    settings: FitSettings,
    start: Floats | None = None,
    seed: int = 0,
    view: Box | None = None,
) -> Fit:
    try:
        return Fit(table, settings, start, seed, view)
    except NoLine as no:
        axes = axes_of(table, settings.roles)
        if no.lack is Lack.POINTS and len(split(table, settings.roles)[1]):
            raise Refusal("Too few points are left to learn from: hold out fewer.") from None
        kind = TooLittle if no.lack is Lack.POINTS else Refusal
        raise kind(no_line(no.lack, len(table), axes)) from None


def _script(fit: Fit, steps: int) -> Listing:
    cost, loss, needed = fit.objective, fit.objective.loss, 3 if fit.method.curved else 2
    if cost.quadratic:
        model = source(*(lecture.J, lecture.gradient, lecture.hessian)[:needed])
    else:
        own = loss.cost, loss.slope, loss.weight
        names = ", ".join(("loss", "slope", "weight")[:needed])
        model = (
            f"{source(*own[:needed])}\n\n# {loss.title}. {loss.about}\n"
            f"{names} = {', '.join(each.__name__ for each in own[:needed])}\n"
            f"width = {float(cost.width)!r}\n\n\n{source(*lecture_with(*own, cost.width)[:needed])}"
        )
    start = start_of(fit.design, fit.start)
    code = descending(fit, fit.settings, fit.design, steps, model, start)
    return Listing("Linear regression", variables(fit.training, fit.design, fit.target), code)


def _training_cost(moment: Moment[Fit]) -> float | None:
    if moment.rewound:
        return None
    cost = moment.problem.objective
    fitted = moment.cost - float(cost.penalty(moment.problem.theta_at(moment)))
    return fitted if fitted > cost.noise else 0.0


def _held_cost(moment: Moment[Fit]) -> float | None:
    if moment.rewound:
        return None
    fit = moment.problem
    cost = float(fit.held_costs(fit.theta_at(moment)[np.newaxis])[0])
    return cost * (cost > fit.objective.noise) if math.isfinite(cost) else None


def _typical_error(moment: Moment[Fit], cost: float | None) -> float | None:
    """The root of the mean squared error, which is in the answer's own units."""
    squared = cost is not None and moment.problem.objective.quadratic
    return rounded(math.sqrt(2 * cost), 3) if cost and squared else 0.0 if squared else None


SPEC = LabSpec(
    "housing",
    Dataset.of([Column("Size", "ft²"), Column("Price", "$")]),
    FitSettings(),
    build,
    status,
    dict(
        [
            stored("neighbourhood", "A neighbourhood (synthetic)"),
            stored("ames", "Ames, Iowa: 2,930 sales"),
            stored("ames-features", "Ames, with more features"),
            stored("one-mansion", "One mansion (synthetic)"),
            stored("two-markets", "Two markets (synthetic)"),
            stored("overfitting", "A curve, with held-out houses (synthetic)"),
            *(stored(f"anscombe-{n}", f"Anscombe’s set {n}") for n in range(1, 5)),
        ]
    ),
    parameters=lambda table, settings: len(settings.terms(table)),
    measures={
        "training_cost": _training_cost,
        "held_cost": _held_cost,
        "training_error": lambda moment: _typical_error(moment, _training_cost(moment)),
        "held_error": lambda moment: _typical_error(moment, _held_cost(moment)),
        "columns": lambda moment: len(moment.problem.settings.roles.features),
    },
    script=_script,
    data="points",
)
