"""`descent classify`"""

import argparse
from functools import partial
from typing import cast

from model.commands import learning, source
from model.commands.learning import finite
from model.commands.report import Report
from model.data.points import Axes
from model.display import fixed, number, plural
from model.errors import Refusal
from model.files.document import is_document
from model.labs.tumours.classifier import Classifier
from model.labs.tumours.hypothesis import equation
from model.labs.tumours.logistic import Logistic
from model.labs.tumours.problem import classifier
from model.labs.tumours.settings import KERNELS, ClassifySettings
from model.labs.tumours.spec import SPEC
from model.labs.tumours.svm import Machine, Svm
from model.running.history import EMPTY
from model.running.stepper import Stepper
from model.running.timeline import Moment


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


def step_cap(problem: Classifier) -> int:
    """Where a run that has not converged is stopped."""
    if isinstance(problem, Svm):
        return 5_000
    return min(max(1_000_000_000 // len(problem.table), 2_000), 200_000)


def run(options: argparse.Namespace) -> Report:
    data = source.read(options, SPEC)
    settings = _settings(options, data)
    if settings.features == 1 and is_document(options.file):
        data.notes[:] = [f"Using “{data.axes.x.label}” as the only feature."]
    problem = classifier(data.table, settings, seed=options.seed or 0)
    if isinstance(problem, Svm):
        outcome = learning.Outcome(Stepper(problem, at_least=options.steps or 0))
        outcome.stepper.finish(step_cap(problem) if options.steps is None else options.steps)
    else:
        rebuild = partial(Logistic, data.table)
        outcome = learning.descend(
            SPEC, cast(Logistic, problem), options, step_cap(problem), rebuild, _is_enough
        )
    stepper, before, notes = outcome
    report = Report.of(SPEC, stepper, len(data.table), data.skipped, [*data.notes, *notes], before)
    _describe(cast(Logistic | Svm, stepper.problem), stepper, data.axes, report)
    return report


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


def _last(stepper: Stepper) -> Moment:
    return Moment(stepper.problem, 0, stepper.record, EMPTY)


def _is_enough(stepper: Stepper) -> bool:
    """Classes that do not overlap never converge, so stop once no answer is left to change."""
    problem = cast(Logistic, stepper.problem)
    cost, now = problem.objective, stepper.record.costs[-1]
    if cost.separable:
        settled = problem.confusion(_last(stepper)).correct == cost.m
        return settled and now < cost.usual_cost / 2
    return cost.best is None and (now - cost.limit) * cost.m < 0.01


def _describe(problem: Logistic | Svm, stepper: Stepper, axes: Axes, report: Report) -> None:
    state, (negative, positive) = stepper.record.states[-1], axes.classes
    if isinstance(problem, Svm):
        support = len(Machine.read(state).support)
        report.facts["support_vectors"] = support
        gamma = f", γ = {number(problem.gamma)}" if problem.settings.kernel == "rbf" else ""
        summary = f"{plural(support, 'support vector')}, C = {number(problem.settings.c)}{gamma}"
    else:
        theta = problem.positions(state)
        report.facts |= {"theta": theta.tolist(), "separable": problem.objective.separable}
        summary = f"{equation(theta, problem.columns, digits=7)} is the chance of “{positive}”"
    confusion = problem.confusion(_last(stepper))
    report.facts |= {
        "correct": confusion.correct,
        "confusion": [confusion[:2], confusion[2:]],
        "classes": [negative, positive],
    }
    report.lines += [
        summary,
        f"J = {number(report.facts['cost'])}, {confusion.tally} right ({confusion.accuracy})",
        f"{fixed(confusion.false_negatives, 0)} “{positive}” taken for “{negative}”, "
        f"and {fixed(confusion.false_positives, 0)} the other way",
    ]
