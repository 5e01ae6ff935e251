"""The two classes: their names, and whether there is enough of them to learn from."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from model.arrays import Labels
from model.data.points import Axes, Column, Points
from model.errors import Refusal
from model.labs.tumours.settings import ClassifySettings

TUMOURS = Axes(Column("Tumour size", "cm"), Column("Age", "years"), ("benign", "malignant"))


def class_names(axes: Axes) -> tuple[str, ...]:
    return axes.classes or ("class 0", "class 1")


def features_held(points: Points, settings: ClassifySettings) -> int:
    """How many features the points have, whether or not both are in use."""
    return 2 if settings.features == 2 or settings.keeps_y or not label_is_y(points) else 1


def saved_features(points: Points, settings: Mapping[str, Any]) -> Any:
    """The features that a document learns from. One that does not say uses all that it holds."""
    return settings.get("features", 1 if label_is_y(points) else 2)


def label_is_y(points: Points) -> bool:
    """Points that never had a second feature hold their label in y. A real one may equal it too."""
    return points.label is not None and np.array_equal(points.y, points.label)


def checked_labels(points: Points, axes: Axes, features: int) -> Labels:
    """The labels of points that hold both classes, and are not all in one place."""
    names = class_names(axes)
    if not len(points):
        raise Refusal(f"Add a point of each class, “{names[0]}” and “{names[1]}”.")
    if points.label is None:
        raise Refusal("These points have no classes to learn.")
    if np.count_nonzero(points.label) in (0, len(points)):
        only = int(points.label[0])
        raise Refusal(
            f"Every point is “{names[only]}”, so there is nothing to tell apart: "
            f"add one that is “{names[1 - only]}”."
        )
    box = points.box
    if box.left == box.right and (features == 1 or box.bottom == box.top):
        same = axes.x.name if features == 1 else "place"
        raise Refusal(f"Every point has the same {same}, so nothing tells the classes apart.")
    return points.label
