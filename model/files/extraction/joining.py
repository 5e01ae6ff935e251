"""Adding a table's points to those that the user has."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from model.data.dataset import Column
from model.data.points import Axes, Points
from model.errors import Refusal
from model.files import units
from model.files.extraction.extract import Extract
from model.files.extraction.labels import ABSENT, side
from model.files.extraction.words import word_key
from model.files.numbers import listed, quoted
from model.files.tables.names import folded


class Joining(NamedTuple):
    points: Points
    """The new points, with their classes numbered as the user's are."""
    axes: Axes
    """The user's axes, in which a class that had no name may have gained one."""
    mismatch: str
    """Why the points may not belong there. Empty if they do."""


def join(found: Extract, axes: Axes, features: int) -> Joining:
    """It raises `Refusal` if the points cannot go among those with these axes and features."""
    if found.features != features:
        raise Refusal(
            "These rows cannot be added: they have a y column, and your points have none."
            if features == 1
            else "These rows cannot be added: your points have a y column, and they have none."
        )
    points, new = found.points, found.axes
    pairs = [(new.x, axes.x), (new.y, axes.y)][:features]
    unlike = ", and ".join(
        f"{quoted(a.label)} where they have {quoted(b.label)}" for a, b in pairs if _differ(a, b)
    )
    notes = [unlike and f"This does not match your points: it has {unlike}. Nothing is converted."]
    if points.label is not None:
        present = {i: new.classes[i] for i in (0, 1) if (points.label == i).any()}
        places, names = _match(present, axes.classes)
        label = np.array([places.get(0, 0), places.get(1, 1)])[points.label]
        points = Points.of(points.x, points.y, label)
        axes = replace(axes, classes=names)
        notes += [
            f"{quoted(name)} will count as {quoted(names[places[i]])}."
            for i, name in present.items()
            if word_key(name) != word_key(names[places[i]])
        ]
    return Joining(points, axes, " ".join(filter(None, notes)))


def _match(new: dict[int, str], old: tuple[str, ...]) -> tuple[dict[int, int], tuple[str, ...]]:
    """The old label that each new one becomes, and the names of the two classes after that."""
    names, keys = list(old), [word_key(name) for name in old]
    places = {i: keys.index(key) for i, name in new.items() if (key := word_key(name)) in keys}
    sides = [side(name) for name in old] if any(side(n) is not None for n in old) else [0, 1]
    for i, name in new.items():
        if i in places:
            continue
        if ABSENT in names and names.index(ABSENT) not in places.values():
            places[i] = names.index(ABSENT)
            names[places[i]] = name
        elif (implied := side(name)) is not None and implied in sides:
            places[i] = sides.index(implied)
        if i not in places or list(places.values()).count(places[i]) > 1:
            raise Refusal(
                f"These rows cannot be added: they have the class {quoted(name)}, "
                f"and the two classes of your points are {listed(names)}."
            )
    return places, tuple(names)


def _differ(new: Column, old: Column) -> bool:
    """A unit that is stated must match. Without one, so must the name, if there is a real one."""
    if new.unit and old.unit:
        return units.standard(new.unit) != units.standard(old.unit)
    unnamed = new.name in ("x", "y")
    return bool(new.unit) or not (unnamed or folded(new.name) == folded(old.name))
