"""From points and settings to the learner that they name."""

import numpy as np

from model.arrays import Floats
from model.data.dataset import Dataset
from model.data.points import Box
from model.labs.tumours.logistic import Logistic
from model.labs.tumours.scores import Confusion
from model.labs.tumours.settings import ClassifySettings
from model.labs.tumours.svm import Svm
from model.running.timeline import Moment


def classifier(
    table: Dataset,
    settings: ClassifySettings,
    start: Floats | None = None,
    seed: int = 0,
    view: Box | None = None,
) -> Logistic | Svm:
    """Random starts lie among the points, so they are in any `view` of them."""
    if settings.learner == "svm":
        return Svm(table, settings)
    return Logistic(table, settings, start, seed)


def confusion_of(problem: Logistic | Svm, moment: Moment) -> Confusion:
    """Count the right and wrong answers at a moment of a run."""
    with np.errstate(all="ignore"):
        if isinstance(problem, Svm):
            return problem.confusion(moment.record.states[-1])
        return problem.confusion_at(moment.position)
