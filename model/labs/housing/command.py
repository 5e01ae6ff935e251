"""`descent fit`"""

import argparse
from functools import partial
from typing import cast

import numpy as np

from model.commands import learning, source
from model.commands.learning import finite
from model.commands.report import Report
from model.descent.optimisers import METHODS
from model.errors import Refusal
from model.labs.housing import explain
from model.labs.housing.line import h
from model.labs.housing.losses import LOSSES
from model.labs.housing.problem import Fit
from model.labs.housing.robust import RobustCost
from model.labs.housing.spec import SPEC, build
from model.running.status import State


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source.add_arguments(parser)
    learning.add_arguments(parser)
    add, whole = parser.add_argument, source.whole_number
    add("--start", type=finite, nargs=2, metavar=("T0", "T1"), help="the first line's θ₀ and θ₁")
    add("--predict", type=finite, metavar="X", help="also give h(X)")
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
    stepper, before, notes = learning.descend(
        SPEC, first, options, step_cap(first), partial(build, data.table)
    )
    fit = cast(Fit, stepper.problem)
    if options.steps is None and fit.unstable:
        stepper.ending = stepper.ending or State.DIVERGED

    theta = fit.positions(stepper.record.states[-1])
    width = None if fit.objective.quadratic else fit.objective.width
    report = Report.of(SPEC, stepper, len(data.table), data.skipped, [*data.notes, *notes], before)
    report.facts |= {
        "theta": theta.tolist(),
        "alpha": fit.alpha,
        "alpha_limit": fit.alpha_limit,
        "start": first.start.tolist(),
        "width": width,
        "prediction": None,
        "columns": [data.axes.x.label, data.axes.y.label],
    }
    report.lines += explain.report(fit, theta, report.facts["cost"], data.axes)
    if (x := options.predict) is not None and np.isfinite(y := h(theta.tolist(), x)):
        report.facts["prediction"] = y
        report.lines.append(explain.prediction(x, y, data.points, data.axes))
    return report


def _fit(options: argparse.Namespace, data: source.Source) -> Fit:
    names = "alpha", "scaling", "method", "batch_size", "loss", "width"
    settings = data.settings(**{name: getattr(options, name) for name in names})
    loss = LOSSES[settings.loss]
    if options.batch_size is not None and not METHODS[settings.method].sampled:
        raise Refusal("--batch-size is for stochastic descent: add --method stochastic.")
    if options.width is not None and loss.widths is None:
        raise Refusal("Squared error has no width: add --loss huber or --loss tukey.")
    start = None if options.start is None else np.array(options.start)
    fit = build(data.table, settings, start, options.seed or 0)
    left_open = start is None and options.seed is None and not loss.convex
    if saved := data.from_saved_start(partial(build, data.table, settings)):
        return saved
    if left_open and isinstance(fit.objective, RobustCost):
        with np.errstate(all="ignore"):
            lines = fit.objective.promising_lines()
        if len(lines):
            data.notes.append(explain.CHEAPEST_START)
            return build(data.table, settings, lines[0])
    return fit
