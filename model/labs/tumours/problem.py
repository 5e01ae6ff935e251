"""From points and settings to the learner that they name."""

from model.arrays import Floats
from model.data.dataset import Dataset
from model.data.points import Box
from model.labs.tumours.classifier import Classifier
from model.labs.tumours.logistic import Logistic
from model.labs.tumours.settings import ClassifySettings
from model.labs.tumours.svm import Svm


def classifier(
    table: Dataset,
    settings: ClassifySettings,
    start: Floats | None = None,
    seed: int = 0,
    view: Box | None = None,
) -> Classifier:
    """Random starts lie among the points, so they are in any `view` of them."""
    if settings.learner == "svm":
        return Svm(table, settings)
    return Logistic(table, settings, start, seed)
