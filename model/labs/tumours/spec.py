"""The tumours lab, as the window, the command and the lessons know it."""

import math
from dataclasses import replace
from typing import Any

from model.arrays import Floats
from model.data.dataset import MOST_CLASSES, Column, Dataset
from model.data.points import CLASS, Box
from model.descent.script import Listing
from model.labs.tumours import explain
from model.labs.tumours.logistic import Logistic
from model.labs.tumours.problem import Classifier, NoBoundary
from model.labs.tumours.script import listing
from model.labs.tumours.settings import ClassifySettings
from model.labs.tumours.status import refusal
from model.labs.tumours.svm import Svm
from model.progress import Progress, unwatched
from model.running.timeline import Moment
from model.spec import LabSpec, stored


def build(
    table: Dataset,
    settings: ClassifySettings,
    start: Floats | None = None,
    seed: int = 0,
    view: Box | None = None,
) -> Classifier:
    """Random starts lie among the points, so they are in any `view` of them."""
    try:
        if settings.learner == "svm":
            return Svm(table, settings)
        return Logistic(table, settings, start, seed)
    except NoBoundary as no:
        raise refusal(no.lack, table, settings) from None


def solve(table: Dataset, settings: ClassifySettings) -> Logistic:
    """Logistic regression that Newton's method has already taken to its end."""
    try:
        return Logistic(table, replace(settings, method="newton"), solved=True)
    except NoBoundary as no:
        raise refusal(no.lack, table, settings) from None


def _parameters(table: Dataset, settings: ClassifySettings) -> int:
    return len(settings.terms(table)) * len(settings.learnt(table))


def _script(problem: Classifier, steps: int) -> Listing | None:
    return listing(problem, steps) if isinstance(problem, Logistic) else None


def by_class(problem: Classifier, rows: Floats) -> Any:
    """The one row of two classes, or a row for each class, with None if it has no points."""
    found = dict(zip(problem.learnt, rows.tolist(), strict=True))
    return [found.get(label) for label in range(len(problem.classes))] if problem.many else found[1]


def _theta(moment: Moment[Classifier]) -> Any:
    thetas = (
        None if moment.rewound and not moment.problem.resumes else moment.problem.thetas_at(moment)
    )
    return None if thetas is None else by_class(moment.problem, thetas)


def _accuracy(moment: Moment[Classifier]) -> float:
    confusion = moment.problem.confusion(moment)
    return 100 * confusion.correct / confusion.total


def held_accuracy(moment: Moment[Classifier], progress: Progress = unwatched) -> float | None:
    confusion = None if moment.rewound else moment.problem.held_out_confusion(moment, progress)
    return 100 * confusion.correct / confusion.total if confusion else None


def _cost(moment: Moment[Classifier], held: bool) -> float | None:
    if moment.rewound or not isinstance(moment.problem, Logistic):
        return None
    cost = moment.problem.costs_of(moment.record.states[-1])[held]
    return cost if math.isfinite(cost) else None


SPEC = LabSpec(
    "tumours",
    Dataset.of(
        [
            Column("Tumour size", "cm"),
            Column("Age", "years"),
            Column(CLASS, classes=("benign", "malignant")),
        ]
    ),
    ClassifySettings(),
    build,
    explain.status,
    dict(
        [
            stored("tumour-sizes", "Tumour sizes (synthetic)"),
            stored("wisconsin-radius", "Wisconsin: radius"),
            stored("wisconsin-radius-and-texture", "Wisconsin: radius and texture"),
            stored("wisconsin", "Wisconsin: all 30 features"),
            stored("penguins", "Palmer penguins: three species"),
            stored("rings", "Rings (synthetic)"),
            stored("moons", "Moons (synthetic)"),
        ]
    ),
    parameters=_parameters,
    measures={
        "accuracy": _accuracy,
        "held_accuracy": held_accuracy,
        "training_cost": lambda moment: _cost(moment, held=False),
        "held_cost": lambda moment: _cost(moment, held=True),
    },
    theta=_theta,
    script=_script,
    fewest_features=1,
    most_classes=MOST_CLASSES,
    data="points",
)
