"""The tumours lab, as the window, the command and the lessons know it."""

from typing import cast

from model.data.dataset import Column, Dataset
from model.data.points import CLASS
from model.labs.tumours.classifier import Classifier
from model.labs.tumours.logistic import Logistic
from model.labs.tumours.problem import classifier
from model.labs.tumours.settings import ClassifySettings
from model.running.timeline import Moment
from model.spec import LabSpec, stored


def _accuracy(moment: Moment[Classifier]) -> float:
    confusion = moment.problem.confusion(moment)
    return 100 * confusion.correct / sum(confusion)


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
    classifier,
    lambda problem, record, ending: cast(Logistic, problem).status(record, ending),
    dict(
        [
            stored("tumour-sizes", "Tumour sizes (synthetic)"),
            stored("wisconsin-radius", "Wisconsin: radius"),
            stored("wisconsin-radius-and-texture", "Wisconsin: radius and texture"),
            stored("rings", "Rings (synthetic)"),
            stored("moons", "Moons (synthetic)"),
        ]
    ),
    parameters=lambda settings: settings.features + 1,
    measures={"accuracy": _accuracy},
    script=lambda problem, steps: problem.listing(steps) if isinstance(problem, Logistic) else None,
)
