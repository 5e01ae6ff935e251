"""`descent classify`"""

import argparse
from functools import partial
from typing import Any, cast

from model.commands import learning, source
from model.commands.learning import finite
from model.commands.report import Report
from model.errors import Refusal
from model.files.document import is_document
from model.labs.tumours import explain
from model.labs.tumours.logistic import Logistic
from model.labs.tumours.problem import Classifier
from model.labs.tumours.settings import KERNELS, ClassifySettings
from model.labs.tumours.spec import SPEC, build
from model.running.history import EMPTY
from model.running.stepper import Stepper
from model.running.timeline import Moment

MOST_SVM_STEPS = 5_000
Trained = tuple[learning.Outcome, dict[str, Any]]
"""With the facts that only this learner has."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source.add_arguments(parser)
    learning.add_arguments(parser)
    add = parser.add_argument
    add("--label", metavar="COL", help="the column of classes")
    add("--positive", metavar="VALUE", help="the label that counts as class 1")
    add("--svm", action="store_const", const="svm", dest="learner", help="train an SVM instead")
    add("--kernel", type=str.lower, choices=KERNELS, help="the SVM's kernel (default: rbf)")
    add("--c", type=finite, metavar="C", help="the SVM's price for a mistake (default: 1)")
    add("--gamma", type=finite, metavar="G", help="the RBF kernel's γ (default: suits the data)")


def run(options: argparse.Namespace) -> Report:
    data = source.read(options, SPEC)
    settings = _settings(options, data)
    if settings.features == 1 and is_document(options.file):
        data.notes[:] = [f"Using “{data.axes.x.label}” as the only feature."]
    problem = build(data.table, settings, seed=options.seed or 0)
    outcome, facts = (
        _train(problem, options)
        if settings.learner == "svm"
        else _descend(cast(Logistic, problem), options)
    )
    stepper, before, notes = outcome
    report = Report.of(SPEC, stepper, len(data.table), data.skipped, [*data.notes, *notes], before)
    end = _last(stepper)
    confusion = end.problem.confusion(end)
    report.facts |= facts | {
        "correct": confusion.correct,
        "confusion": [confusion[:2], confusion[2:]],
        "classes": list(problem.classes),
    }
    report.lines += explain.report(end, confusion)
    return report


def _train(svm: Classifier, options: argparse.Namespace) -> Trained:
    stepper = Stepper(svm, at_least=options.steps or 0)
    stepper.finish(MOST_SVM_STEPS if options.steps is None else options.steps)
    return learning.Outcome(stepper), {"support_vectors": int(_last(stepper).position[0])}


def _descend(problem: Logistic, options: argparse.Namespace) -> Trained:
    most = min(max(1_000_000_000 // len(problem.table), 2_000), 200_000)
    rebuild = partial(Logistic, problem.table)
    outcome = learning.descend(SPEC, problem, options, most, rebuild, _is_enough)
    theta = _last(outcome.stepper).position.tolist()
    return outcome, {"theta": theta, "separable": problem.objective.separable}


def _settings(options: argparse.Namespace, data: source.Source) -> ClassifySettings:
    names = "alpha", "method", "scaling", "learner", "kernel", "c", "gamma"
    given = {name: getattr(options, name) for name in names}
    if is_document(options.file) and (options.label or options.positive):
        raise Refusal("A document has its own classes: leave out --label and --positive.")
    settings: ClassifySettings = data.settings(**given)
    if settings.learner == "svm" and (options.alpha or options.method):
        raise Refusal("--alpha and --method are for logistic regression, not for the SVM.")
    if settings.learner != "svm" and (options.kernel or options.c or options.gamma):
        raise Refusal("--kernel, --c and --gamma are for the SVM: add --svm.")
    return settings


def _last(stepper: Stepper) -> Moment[Classifier]:
    return Moment(cast(Classifier, stepper.problem), 0, stepper.record, EMPTY)


def _is_enough(stepper: Stepper) -> bool:
    """Classes that do not overlap never converge, so stop once no answer is left to change."""
    problem = cast(Logistic, stepper.problem)
    cost, now = problem.objective, stepper.record.costs[-1]
    if cost.separable:
        settled = problem.confusion(_last(stepper)).correct == cost.m
        return settled and now < cost.usual_cost / 2
    return cost.best is None and (now - cost.limit) * cost.m < 0.01
