"""The two classes: their names, and whether there is enough of them to learn from."""

import numpy as np

from model.arrays import Labels
from model.data.dataset import Dataset
from model.data.features import Columns
from model.errors import Refusal
from model.labs.tumours.settings import ClassifySettings


def checked_labels(table: Dataset, settings: ClassifySettings, columns: Columns) -> Labels:
    """The labels of points that hold both classes, and are not all in one place."""
    *features, target = settings.roles.used
    names, labels = table.columns[target].classes, table.values[target]
    if not len(table):
        raise Refusal(f"Add a point of each class, “{names[0]}” and “{names[1]}”.")
    if np.count_nonzero(labels) in (0, len(table)):
        only = int(labels[0])
        raise Refusal(
            f"Every point is “{names[only]}”, so there is nothing to tell apart: "
            f"add one that is “{names[1 - only]}”."
        )
    if all(low == high for low, high in columns.ranges):
        same = table.columns[features[0]].name if settings.features == 1 else "place"
        raise Refusal(f"Every point has the same {same}, so nothing tells the classes apart.")
    return labels
