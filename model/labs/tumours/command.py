"""`descent classify`"""

import argparse
from functools import partial
from typing import Any, cast

import numpy as np

from model.arrays import Floats
from model.commands import learning, source, supervised
from model.commands.learning import finite
from model.commands.report import Report
from model.data.dataset import Dataset
from model.errors import Refusal
from model.files.document import is_document
from model.labs.tumours import explain
from model.labs.tumours.answers import Confusion
from model.labs.tumours.curve import g
from model.labs.tumours.logistic import Logistic
from model.labs.tumours.problem import Classifier
from model.labs.tumours.settings import KERNELS, ClassifySettings
from model.labs.tumours.spec import SPEC, build, by_class, solve
from model.labs.tumours.svm import Svm
from model.running.history import EMPTY
from model.running.stepper import Stepper
from model.running.timeline import Moment

MOST_SVM_STEPS = 5_000
NEWTON = "Using Newton’s method. For gradient descent, add --method batch."
Trained = tuple[learning.Outcome, dict[str, Any]]
"""With the facts that only this learner has."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source.add_arguments(parser)
    learning.add_arguments(parser)
    supervised.add_arguments(parser)
    add = parser.add_argument
    add("--label", metavar="COL", help="the column of classes")
    add("--positive", metavar="VALUE", help="the label that counts as class 1")
    add("--start", type=finite, nargs="+", metavar="V", help="the first θ₀, θ₁, …")
    add("--predict", nargs="+", metavar="X", help="also classify this place")
    add("--threshold", type=finite, metavar="H", help="the least h that is class 1 (default: 0.5)")
    add("--svm", action="store_const", const="svm", dest="learner", help="train an SVM instead")
    add("--kernel", type=str.lower, choices=KERNELS, help="the SVM's kernel (default: rbf)")
    add("--c", type=finite, metavar="C", help="the SVM's price for a mistake (default: 1)")
    add("--gamma", type=finite, metavar="G", help="the RBF kernel's γ (default: suits the data)")


def run(options: argparse.Namespace) -> Report:
    data = source.read(options, SPEC)
    settings = _settings(options, data)
    if settings.features == 1 and is_document(options.file):
        data.notes[:] = [f"Using “{data.axes.x.label}” as the only feature."]
    table, settings = supervised.with_held_out(options, data, settings)
    place = options.predict and supervised.place_of(options.predict, table, settings.feature_places)
    problem = _problem(options, data, table, settings)
    outcome, facts = (
        _train(problem, options)
        if settings.learner == "svm"
        else _descend(cast(Logistic, problem), options)
    )
    stepper, before, notes = outcome
    m = len(problem.training)
    report = Report.of(SPEC, stepper, m, data.skipped, [*data.notes, *notes], before)
    end = _last(stepper)
    confusion = end.problem.confusion(end)
    report.facts |= facts | {
        "correct": confusion.correct,
        "confusion": confusion.counts,
        "classes": list(problem.classes),
        "terms": ["1", *problem.terms.names()],
        "prediction": None,
        "test_cost": None,
    }
    if (thetas := end.problem.thetas_at(end)) is not None:
        report.facts["theta"] = by_class(problem, thetas)
    if not problem.many:
        report.facts |= {"precision": confusion.precision(), "recall": confusion.recall()}
    report.lines += explain.report(end, confusion)
    _test(report, end)
    if place:
        _predict(report, end, np.array(list(place.values()), float))
    return report


def _problem(
    options: argparse.Namespace, data: source.Source, table: Dataset, settings: ClassifySettings
) -> Classifier:
    start = None if options.start is None else np.array(options.start)
    make = partial(build, table, settings)
    saved = None if settings.learner == "svm" else data.from_saved_start(make)
    if not saved and _wants_only_the_answer(options, settings):
        problem: Classifier = solve(table, settings)
    else:
        problem = saved or make(start, options.seed or 0)
    if start is not None and start.shape != problem.start.shape:
        each = f" for each of the {len(problem.learnt)} classes" * problem.many
        raise Refusal(f"--start needs {len(problem.start)} numbers: θ₀, θ₁, …{each}.")
    if problem.many and options.threshold is not None:
        raise Refusal(
            "--threshold is for two classes: choose one against the rest with --positive."
        )
    return problem


def _wants_only_the_answer(options: argparse.Namespace, settings: ClassifySettings) -> bool:
    """Whether nothing was said of how to descend, or from where."""
    given = options.method, options.steps, options.start, options.seed, settings.alpha
    usual = settings.learner == "logistic" and settings.method == "batch" and settings.scaling
    return usual and all(each is None for each in given)


def _test(report: Report, end: Moment[Classifier]) -> None:
    problem = end.problem
    if not len(truth := problem.held_out.values[problem.target]):
        return
    if np.isnan(scores := problem.scores_of(end, problem.held_columns())).any():
        raise Refusal("A held-out point has no root or log, or is too far away to be scored.")
    confusion = Confusion.of(truth, problem.answers(scores), len(problem.classes))
    if isinstance(problem, Logistic):
        cost = problem.costs_of(end.record.states[-1]).held_out
        report.facts["test_cost"] = cost if np.isfinite(cost) else None
    report.facts |= {"test_m": confusion.total, "test_correct": confusion.correct}
    report.lines.append(explain.held_out_report(confusion, report.facts["test_cost"]))


def _predict(report: Report, end: Moment[Classifier], place: Floats) -> None:
    problem, learner = end.problem, end.problem.settings.learner
    if np.isfinite(scores := problem.scores_at(end, place)).all():
        report.facts["prediction"] = by_class(problem, scores if learner == "svm" else g(scores))
        report.facts["answer"] = problem.classes[problem.answer(scores)]
        answer, meaning = explain.WORDING[learner].prediction(problem, scores)
        report.lines.append(f"Prediction: {answer} ({meaning[0].lower()}{meaning[1:]})")
    else:
        report.lines.append("That place has no score that can be computed.")


def _train(svm: Classifier, options: argparse.Namespace) -> Trained:
    cast(Svm, svm).watched = options.steps is not None
    stepper = Stepper(svm, at_least=options.steps or 0)
    stepper.finish(MOST_SVM_STEPS if options.steps is None else options.steps)
    return learning.Outcome(stepper), {"support_vectors": int(_last(stepper).position[0])}


def _descend(problem: Logistic, options: argparse.Namespace) -> Trained:
    most = min(max(1_000_000_000 // len(problem.table), 2_000), 200_000)
    rebuild = partial(Logistic, problem.table)
    if problem.solved:
        outcome = learning.Outcome(Stepper(problem), problem.objective.jumps, (NEWTON,))
    else:
        outcome = learning.descend(SPEC, problem, options, most, rebuild, _is_enough)
    return outcome, {"separable": problem.separable}


def _settings(options: argparse.Namespace, data: source.Source) -> ClassifySettings:
    names = "alpha", "method", "scaling", "learner", "kernel", "c", "gamma", "threshold"
    given = {name: getattr(options, name) for name in names} | supervised.given(options)
    if is_document(options.file) and (options.label or options.positive):
        raise Refusal("A document has its own classes: leave out --label and --positive.")
    settings: ClassifySettings = data.settings(**given)
    if settings.learner == "svm" and (options.alpha or options.method):
        raise Refusal("--alpha and --method are for logistic regression, not for the SVM.")
    if settings.learner == "svm" and (options.start or options.threshold):
        raise Refusal("--start and --threshold are for logistic regression, not for the SVM.")
    if settings.learner == "svm" and any(supervised.given(options).values()):
        raise Refusal(
            "The SVM has its kernel and C: leave out --degree, --roots, --logs and --lambda."
        )
    if settings.learner != "svm" and (options.kernel or options.c or options.gamma):
        raise Refusal("--kernel, --c and --gamma are for the SVM: add --svm.")
    return settings


def _last(stepper: Stepper) -> Moment[Classifier]:
    return Moment(cast(Classifier, stepper.problem), 0, stepper.record, EMPTY)


def _is_enough(stepper: Stepper) -> bool:
    """Classes that do not overlap never converge, so stop once no answer is left to change."""
    problem = cast(Logistic, stepper.problem)
    cost, now = problem.objective, stepper.record.costs[-1]
    if cost.best is not None:
        return False
    thetas = problem.thetas(stepper.record.states[-1]).reshape(len(problem.costs), 1, -1)
    for part, theta in zip(problem.costs, thetas, strict=True):
        if part.best is not None and part.measure(theta)[1][0] > 1:
            return False
    if problem.separable:
        scores = problem.scores(_last(stepper), slice(None))
        settled = bool(((scores > 0) == [part.y for part in problem.costs]).all())
        judged = problem.near(now) or not len(problem.held_out)
        return settled and judged and now < cost.usual_cost / 2
    return bool((now - cost.limit) * cost.m < 0.01)
