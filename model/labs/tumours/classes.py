"""The two classes: their names, and whether there is enough of them to learn from."""

import numpy as np

from model.arrays import Labels
from model.data.points import Axes, Points
from model.errors import Refusal


def checked_labels(points: Points, axes: Axes, features: int) -> Labels:
    """The labels of points that hold both classes, and are not all in one place."""
    names = axes.classes
    if not len(points):
        raise Refusal(f"Add a point of each class, “{names[0]}” and “{names[1]}”.")
    assert points.label is not None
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
