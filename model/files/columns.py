"""How a document names its columns: as `axes` for a plain point set, and otherwise in a list."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from model.content import Content
from model.data.dataset import Column
from model.data.points import CLASS, LEVEL, UNNAMED

MOST_COLUMNS = 1_000


@dataclass(frozen=True)
class Name:
    name: str
    unit: str = ""


@dataclass(frozen=True)
class PlainAxes:
    x: Name
    y: Name
    classes: tuple[str, ...] = ()

    def columns(self, labelled: bool) -> tuple[Column, ...]:
        if len(self.classes) not in (0, 2):
            raise ValueError("it must name two classes, or none")
        x, y = (Column(axis.name, axis.unit) for axis in (self.x, self.y))
        return (x, y, Column(CLASS, classes=self.classes or UNNAMED)) if labelled else (x, y)


def plain_axes(columns: Sequence[Column]) -> PlainAxes | None:
    """The axes that say all that these columns do, if there are any."""
    if len(columns) not in (2, 3) or len(columns[-1].classes) not in (0, 2):
        return None
    x, y = (Name(column.name, column.unit) for column in columns[:2])
    axes = PlainAxes(x, y, columns[-1].classes)
    return axes if axes.columns(len(columns) == 3) == tuple(columns) else None


def from_version_1(content: Content) -> Content:
    """There, points with a class and no second feature held their label in y."""
    if content.lab != "tumours" or len(content.table.columns) != 3:
        return content
    _, y, label = content.table.values
    copied = np.array_equal(y, label)
    settings = {"features": 1 if copied else 2} | content.settings
    levelled = {1: np.full(len(y), LEVEL)} if copied and settings["features"] == 1 else {}
    return replace(content, table=content.table.overwritten(levelled), settings=settings)
