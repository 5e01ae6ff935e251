"""`descent cluster`"""

import argparse
from functools import partial

import numpy as np

from model.arrays import Floats
from model.commands import source
from model.commands.learning import finite
from model.commands.report import Report
from model.data.dataset import Dataset
from model.display import plural
from model.errors import Refusal
from model.kmeans.lloyd import HalfStep
from model.labs.clusters import explain
from model.labs.clusters.problem import KMeans
from model.labs.clusters.search import MOST_ROUNDS, MOST_STEPS, best_of
from model.labs.clusters.settings import ClusterSettings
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
    add("--seed", type=whole, metavar="N", help="for the random starts")
    add("--start", type=finite, nargs="+", metavar="V", help="the first centres, one after another")
    add("--predict", type=finite, nargs="+", metavar="X", help="also give this place's cluster")


def run(options: argparse.Namespace) -> Report:
    if options.starts is not None and not 1 <= options.starts <= MOST_STARTS:
        raise Refusal(f"--starts must be from 1 to {MOST_STARTS:,}.")
    if options.start and (options.starts or options.init):
        raise Refusal("--start gives the first centres: leave out --starts and --init.")
    data = source.read(options, SPEC)
    if options.k is None and "k" not in data.saved:
        raise Refusal("Say how many clusters to find, as in --k 3.")
    settings = data.settings(k=options.k, init=options.init, scaling=options.scaling)
    if options.predict and len(options.predict) != (n := len(settings.roles.features)):
        raise Refusal(f"--predict needs {plural(n, 'number')}, one for each feature.")
    if options.start:
        problem, starts = _typed(data.table, settings, np.array(options.start)), 1
    elif not (options.starts or options.init) and (
        saved := data.from_saved_start(partial(build, data.table, settings))
    ):
        problem, starts = saved, 1
    else:
        problem, starts = _best(data.table, settings, options.seed or 0, options.starts)
    stepper = Stepper(problem)
    stepper.finish(MOST_STEPS)

    state = stepper.record.states[-1]
    places = problem.centres(problem.positions(state))
    order = np.lexsort(places.T[::-1])
    centres, sizes = places[order], HalfStep.read(state).sizes[order]
    report = Report.of(SPEC, stepper, len(data.table), data.skipped, data.notes)
    report.facts |= {"centres": centres.tolist(), "sizes": sizes.tolist(), "scaled": problem.scaled}
    report.lines += explain.report(problem, centres, sizes, report.facts["cost"], starts)
    report.facts["prediction"] = None
    if options.predict:
        with np.errstate(all="ignore"):
            nearest = int(problem.clusters(centres, *np.array([options.predict]).T)[0])
        report.facts["prediction"] = nearest
        report.lines.append(explain.prediction(problem, centres[nearest]))
    return report


def _typed(table: Dataset, settings: ClusterSettings, start: Floats) -> KMeans:
    k, n = settings.k, len(settings.roles.features)
    if len(start) != k * n:
        raise Refusal(f"--start needs {plural(k * n, 'number')}: {n} for each centre.")
    problem = build(table, settings, start)
    problem.check_start(start)
    return problem


def _best(
    table: Dataset, settings: ClusterSettings, seed: int, starts: int | None
) -> tuple[KMeans, int]:
    """With the number of starts. Left to us, a large table gets fewer, judged sooner."""
    problem, rounds = build(table, settings, seed=seed), MOST_ROUNDS
    if starts is None:
        starts = min(max(500_000 // len(table), 3), MOST_USUAL[settings.init])
        rounds = max(2_000_000 // len(table), 20)
    if starts > 1:
        start = best_of(problem.finder, settings.k, settings.init, seed, starts, rounds)
        problem = build(table, settings, problem.features.to_user(start).ravel())
    return problem, starts
