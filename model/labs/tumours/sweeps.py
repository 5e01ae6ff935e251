"""How the training and the held-out cost of the best boundary change with a setting."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from model.data.dataset import Dataset
from model.data.held_out import marks, shuffled_training
from model.data.terms import MOST_DEGREE
from model.descent.sweep import PENALTIES, Sweep
from model.errors import Refusal
from model.labs.tumours.logistic import Logistic
from model.labs.tumours.problem import NoBoundary
from model.labs.tumours.settings import ClassifySettings
from model.progress import Progress, unwatched

MOST_SIZES = 20


def against_degree(
    table: Dataset, settings: ClassifySettings, progress: Progress = unwatched
) -> Sweep:
    degrees = range(1, MOST_DEGREE + 1)
    return _sweep(degrees, lambda degree: (table, replace(settings, degree=degree)), progress)


def against_penalty(
    table: Dataset, settings: ClassifySettings, progress: Progress = unwatched
) -> Sweep:
    return _sweep(PENALTIES, lambda each: (table, replace(settings, penalty=each)), progress)


def against_size(
    table: Dataset, settings: ClassifySettings, progress: Progress = unwatched
) -> Sweep:
    """The learning curve: ever more of the training rows, taken in a shuffled order."""
    held = marks(table, settings.roles)
    order = shuffled_training(held)
    sizes = np.unique(np.geomspace(2, max(len(order), 2), MOST_SIZES).round().astype(int))

    def first(size: int) -> tuple[Dataset, ClassifySettings]:
        return table[np.union1d(order[:size], np.flatnonzero(held))], settings

    return _sweep(sizes.tolist(), first, progress)


def _sweep(
    values: Sequence[float],
    case: Callable[[Any], tuple[Dataset, ClassifySettings]],
    progress: Progress,
) -> Sweep:
    rows = []
    for done, value in enumerate(values):
        progress(done / len(values))
        try:
            problem = Logistic(*case(value))
        except (NoBoundary, Refusal):
            continue
        if problem.objective.best is not None:
            rows.append((value, *problem.goal_costs()))
    return Sweep(*np.reshape(rows, (-1, 3)).T)
