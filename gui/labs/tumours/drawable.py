"""What the window can draw. The command can do more."""

from model.arrays import Floats
from model.data.dataset import Dataset
from model.data.points import Box
from model.data.terms import Form
from model.errors import Refusal
from model.labs.tumours import spec
from model.labs.tumours.problem import Classifier
from model.labs.tumours.settings import ClassifySettings


def build(
    table: Dataset, settings: ClassifySettings, start: Floats | None, seed: int, view: Box
) -> Classifier:
    *_, label = settings.roles.used
    beyond = {
        "more than two classes": len(table.columns[label].classes) > 2,
        "more than two features": settings.features > 2,
        "a feature of words": any(table.columns[p].classes for p in settings.feature_places),
        "powers, roots or logs": settings.form != Form(),
        "a threshold other than 0.5": settings.threshold != 0.5,
    }
    for what, present in beyond.items():
        if present:
            raise Refusal(f"This window cannot draw {what}: use the command “descent classify”.")
    return spec.build(table, settings, start, seed, view)
