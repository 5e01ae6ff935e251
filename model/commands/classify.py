"""`descent classify`"""

import argparse
from dataclasses import replace
from typing import Any

from model.classification.classes import class_names
from model.classification.classifier import classifier
from model.classification.hypothesis import equation
from model.classification.logistic import Logistic
from model.classification.settings import KERNELS, ClassifySettings
from model.classification.svm import Machine, Svm
from model.commands import source
from model.commands.fit import finite
from model.commands.report import Report
from model.display import fixed, number, plural
from model.errors import Refusal
from model.files.document import is_document
from model.optimisers import METHODS
from model.points import Axes
from model.stepper import Stepper

PATIENCE = 1_000
"""After this many steps, a slow descent that the user left to us is given a faster method."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source.add_arguments(parser)
    add, whole = parser.add_argument, source.whole_number
    add("--label", metavar="COL", help="the column of classes")
    add("--positive", metavar="VALUE", help="the label that counts as class 1")
    add("--alpha", type=finite, metavar="A", help="the learning rate (default: suits the data)")
    add("--method", type=str.lower, choices=METHODS, help="default: batch")
    add("--steps", type=whole, metavar="N", help="take exactly N steps (default: to convergence)")
    add("--seed", type=whole, default=0, metavar="N", help="for the random start and shuffling")
    add("--svm", action="store_const", const="svm", dest="learner", help="train an SVM instead")
    add("--kernel", type=str.lower, choices=KERNELS, help="the SVM's kernel (default: rbf)")
    add("--c", type=finite, metavar="C", help="the SVM's price for a mistake (default: 1)")
    add("--gamma", type=finite, metavar="G", help="the RBF kernel's γ (default: suits the data)")


def step_cap(problem: Logistic | Svm) -> int:
    """Where a run that has not converged is stopped."""
    if isinstance(problem, Svm):
        return 5_000
    return min(max(1_000_000_000 // problem.objective.m, 2 * PATIENCE), 200_000)


def run(options: argparse.Namespace) -> Report:
    data = source.read(options, "tumours", labelled=True)
    settings = _settings(options, data)
    if settings.features == 1 and is_document(options.file):
        data.notes[:] = [f"Using “{data.axes.x.label}” as the only feature."]
    problem = classifier(data.points, data.axes, settings, seed=options.seed)
    stepper, before = Stepper(problem, at_least=options.steps or 0), 0
    if options.steps is not None:
        stepper.finish(options.steps)
    elif isinstance(problem, Svm):
        stepper.finish(step_cap(problem))
    else:
        stepper.finish(PATIENCE)
        ours = settings.alpha is None and settings.method == "batch" and not options.method
        if ours and not stepper.ending and (faster := _faster(problem, stepper, data.axes)):
            title = faster.method.title
            data.notes.append(f"Batch descent was slow, so {title} took over at step {PATIENCE}.")
            problem, stepper, before = faster, Stepper(faster), stepper.taken
        while not (stepper.ending or stepper.taken >= step_cap(problem) or _done(problem, stepper)):
            stepper.finish(stepper.taken + 100)

    report = Report.of(stepper, len(data.points), data.skipped, data.notes)
    report.facts["steps"] += before
    _describe(problem, stepper, data.axes, report)
    return report


def _settings(options: argparse.Namespace, data: source.Source) -> ClassifySettings:
    names = "alpha", "method", "scaling", "learner", "kernel", "c", "gamma"
    given = {name: getattr(options, name) for name in names}
    given["features"] = data.features
    if is_document(options.file) and (options.label or options.positive):
        raise Refusal("A document has its own classes: leave out --label and --positive.")
    settings = data.settings(ClassifySettings, **given)
    if settings.learner == "svm" and (options.alpha or options.method):
        raise Refusal("--alpha and --method are for logistic regression, not for the SVM.")
    if settings.learner != "svm" and (options.kernel or options.c or options.gamma):
        raise Refusal("--kernel, --c and --gamma are for the SVM: add --svm.")
    return settings


def _done(problem: Logistic, stepper: Stepper) -> bool:
    """Separable classes never converge, so stop once every point is on its own side."""
    confusion = problem.confusion(stepper.record.states[-1])
    return problem.objective.separable and confusion.correct == problem.objective.m


def _faster(problem: Logistic, stepper: Stepper, axes: Axes) -> Logistic | None:
    """Go on as the window's button would, unless that overrules --no-scaling."""
    if problem.objective.separable and not _done(problem, stepper):
        changes: dict[str, Any] = {"method": "adam"}
    elif (fix := problem.status(stepper.record, None).fix) and "scaling" not in fix.changes:
        changes = fix.changes
    else:
        return None
    here = problem.positions(stepper.record.states[-1])
    return Logistic(problem.points, axes, replace(problem.settings, **changes), here)


def _describe(problem: Logistic | Svm, stepper: Stepper, axes: Axes, report: Report) -> None:
    state, (negative, positive) = stepper.record.states[-1], class_names(axes)
    if isinstance(problem, Svm):
        support = len(Machine.read(state).support)
        report.facts["support_vectors"] = support
        gamma = f", γ = {number(problem.gamma)}" if problem.settings.kernel == "rbf" else ""
        summary = f"{plural(support, 'support vector')}, C = {number(problem.settings.c)}{gamma}"
    else:
        theta = problem.positions(state)
        report.facts |= {"theta": theta.tolist(), "separable": problem.objective.separable}
        summary = f"{equation(theta, problem.points.box, digits=7)} is the chance of “{positive}”"
    confusion = problem.confusion(state)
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
