"""`descent fit`"""

import argparse
from functools import partial
from typing import cast

import numpy as np

from model.commands import learning, source, supervised
from model.commands.learning import finite
from model.commands.report import Report
from model.descent.optimisers import METHODS
from model.display import number, plural
from model.errors import Refusal
from model.labs.housing import explain
from model.labs.housing.losses import LOSSES
from model.labs.housing.problem import Fit
from model.labs.housing.robust import RobustCost
from model.labs.housing.spec import SPEC, build
from model.running.status import State


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source.add_arguments(parser)
    learning.add_arguments(parser)
    supervised.add_arguments(parser)
    add, whole = parser.add_argument, source.whole_number
    add("--no-intercept", dest="intercept", action="store_false", default=None, help="keep θ₀ at 0")
    add("--start", type=finite, nargs="+", metavar="V", help="the first θ₀, θ₁, …")
    add("--predict", nargs="+", metavar="X", help="also give h at these features")
    add("--batch-size", type=whole, metavar="N", help="points in a stochastic step (default: 1)")
    add("--loss", type=str.lower, choices=LOSSES, help="default: squared")
    add("--width", type=finite, metavar="W", help="of the Huber or Tukey loss, in y's units")


def step_cap(fit: Fit) -> int:
    """Where a run that has not converged is stopped."""
    if fit.alpha_limit is not None:
        return 1_000_000
    visited = fit.settings.batch_size if fit.noisy else 1
    if not fit.objective.quadratic:
        visited = fit.objective.m
    return min(max(200_000_000 // visited, 1000), 50_000)


def run(options: argparse.Namespace) -> Report:
    data = source.read(options, SPEC)
    first = _fit(options, data)
    features = first.settings.roles.features
    place = options.predict and supervised.place_of(options.predict, first.table, features)
    stepper, before, notes = learning.descend(
        SPEC, first, options, step_cap(first), partial(build, first.table)
    )
    fit = cast(Fit, stepper.problem)
    if options.steps is None and fit.unstable:
        stepper.ending = stepper.ending or State.DIVERGED

    theta = fit.positions(stepper.record.states[-1])
    width = None if fit.objective.quadratic else fit.objective.width
    report = Report.of(SPEC, stepper, fit.objective.m, data.skipped, [*data.notes, *notes], before)
    report.facts |= {
        "theta": theta.tolist(),
        "alpha": fit.alpha,
        "alpha_limit": fit.alpha_limit,
        "start": first.start.tolist(),
        "width": width,
        "prediction": None,
        "columns": [fit.table.columns[place].label for place in fit.settings.roles.used],
        "terms": ["1", *fit.design.terms.names()],
        "test_cost": None,
    }
    report.lines += explain.report(fit, theta, report.facts["cost"], data.axes)
    own = fit.thetas(stepper.record.states[-1])
    if np.isfinite(tested := float(fit.held_costs(own[np.newaxis])[0])):
        report.facts["test_cost"] = tested
        shown = number(tested * (tested > fit.objective.noise))
        report.lines.append(f"Held-out cost = {shown}, on {plural(len(fit.held), 'point')}")
    if place:
        if np.isfinite(y := float(fit.predict(own, place)[0])):
            report.facts["prediction"] = y
            report.lines.append(explain.prediction(fit, place, y))
        else:
            report.lines.append("h has no value there that can be computed.")
    return report


def _fit(options: argparse.Namespace, data: source.Source) -> Fit:
    names = "alpha", "scaling", "method", "batch_size", "loss", "width", "intercept"
    given = {name: getattr(options, name) for name in names} | supervised.given(options)
    table, settings = supervised.with_held_out(options, data, data.settings(**given))
    loss = LOSSES[settings.loss]
    if options.batch_size is not None and not METHODS[settings.method].sampled:
        raise Refusal("--batch-size is for stochastic descent: add --method stochastic.")
    if options.width is not None and loss.widths is None:
        raise Refusal("Squared error has no width: add --loss huber or --loss tukey.")
    fixed = [0.0] * (not settings.intercept)
    start = None if options.start is None else np.array(fixed + options.start)
    fit = build(table, settings, start, options.seed or 0)
    if start is not None:
        if len(start) != len(fit.start):
            order = "θ₁, θ₂, …" if fixed else "θ₀, θ₁, …"
            raise Refusal(f"--start needs {plural(fit.size, 'number')}, in the order {order}")
        fit.check_start(start)
    if saved := data.from_saved_start(partial(build, table, settings)):
        return saved
    left_open = start is None and options.seed is None and not loss.convex
    if left_open and isinstance(fit.objective, RobustCost):
        with np.errstate(all="ignore"):
            lines = fit.objective.promising_lines()
        if len(lines):
            data.notes.append(explain.CHEAPEST_START)
            return build(table, settings, lines[0])
    return fit
