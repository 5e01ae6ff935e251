"""`descent cluster`"""

import argparse

import numpy as np

from model.commands import source
from model.commands.report import Report
from model.errors import Refusal
from model.labs.clusters import explain
from model.labs.clusters.lloyd import HalfStep
from model.labs.clusters.search import MOST_STEPS, best_of
from model.labs.clusters.spec import SPEC, build
from model.labs.clusters.starts import STARTS
from model.running.stepper import Stepper

MOST_STARTS = 1_000
MOST_USUAL = {"k-means++": 5, "random": 50}
"""Each k-means++ start is already the best of ten tries."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source.add_arguments(parser)
    add, whole = parser.add_argument, source.whole_number
    add("--k", type=whole, metavar="K", help="the number of clusters")
    add("--init", type=str.lower, choices=STARTS, help="how to start (default: k-means++)")
    add("--starts", type=whole, metavar="N", help="keep the best of N starts (default: 3 to 50)")
    add("--seed", type=whole, default=0, metavar="N", help="for the random starts")


def run(options: argparse.Namespace) -> Report:
    if options.starts is not None and not 1 <= options.starts <= MOST_STARTS:
        raise Refusal(f"--starts must be from 1 to {MOST_STARTS:,}.")
    data = source.read(options, SPEC)
    if options.k is None and "k" not in data.saved:
        raise Refusal("Say how many clusters to find, as in --k 3.")
    settings = data.settings(k=options.k, init=options.init, scaling=options.scaling)
    problem = build(data.table, settings, seed=options.seed)
    starts = options.starts or min(max(500_000 // len(data.table), 3), MOST_USUAL[settings.init])
    if starts > 1:
        start = best_of(problem.features.rows, settings.k, settings.init, options.seed, starts)
        problem = build(data.table, settings, problem.features.to_user(start).ravel())
    stepper = Stepper(problem)
    stepper.finish(MOST_STEPS)

    state = stepper.record.states[-1]
    places = problem.centres(problem.positions(state))
    order = np.lexsort(places.T[::-1])
    centres, sizes = places[order], HalfStep.read(state).sizes[order]
    report = Report.of(SPEC, stepper, len(data.table), data.skipped, data.notes)
    report.facts |= {"centres": centres.tolist(), "sizes": sizes.tolist(), "scaled": problem.scaled}
    report.lines += explain.report(problem, centres, sizes, report.facts["cost"], starts)
    return report
