"""A table as a canvas shows it: an x and a y for each row, and perhaps a class."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from model.arrays import Bools, Floats, Ints, Labels, blocks, picked
from model.data.bulk import Bulk
from model.data.dataset import Column, Dataset, check_count, checked_numbers
from model.data.memory import Notes, remembered
from model.data.settings import Roles

LEVEL = 50.0
"""The y of every point that has a class, and has been given no second feature."""
UNNAMED = "class 0", "class 1"
CLASS = "Class"


@dataclass(frozen=True)
class Axes:
    """The words for a point set."""

    x: Column
    y: Column
    classes: tuple[str, ...] = ()
    """The names of labels 0, 1, …, where points have labels."""


class Box(NamedTuple):
    left: float
    right: float
    bottom: float
    top: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    def holds(self, x: float, y: float, margin: float = 0.0) -> bool:
        """Whether (x, y) is inside, with the share `margin` of each side to spare."""
        dx, dy = margin * self.width, margin * self.height
        return bool(
            self.left + dx <= x <= self.right - dx and self.bottom + dy <= y <= self.top - dy
        )


@dataclass(frozen=True, eq=False)
class Points:
    """Points that never change, so that any thread may read them."""

    x: Floats
    y: Floats
    label: Labels | None = None
    """Each point's class, from 0, in a lab that has classes."""
    notes: Notes = field(default_factory=dict, kw_only=True, repr=False)

    def __post_init__(self) -> None:
        for column in self.columns:
            column.setflags(write=False)

    @classmethod
    def of(cls, x: ArrayLike = (), y: ArrayLike = (), label: ArrayLike | None = None) -> Self:
        """Make points from numbers that came from outside, checking the limits."""
        xs, ys = checked_numbers(x), checked_numbers(y)
        check_count(len(xs))
        return cls(xs, ys, None if label is None else np.ascontiguousarray(label, dtype=np.int8))

    @property
    def columns(self) -> list[np.ndarray]:
        return [self.x, self.y] if self.label is None else [self.x, self.y, self.label]

    def by_block(self, work: Callable[[Floats, Floats], Sequence[float]]) -> Floats:
        """What `work` gives for the x and y of each block of rows: a column for each block.

        After an edit, only the blocks that it touched are visited again.
        """
        found = []
        for number, part in enumerate(blocks(len(self))):
            if (work, number) not in self.notes:
                self.notes[work, number] = work(self.x[part], self.y[part])
            found.append(self.notes[work, number])
        return np.transpose(found)

    @cached_property
    def box(self) -> Box:
        """The smallest box around the points, of which there must be some."""
        ends = self.by_block(_ends)
        (left, bottom), (right, top) = ends[:2].min(axis=1).tolist(), ends[2:].max(axis=1).tolist()
        return Box(left, right, bottom, top)

    @cached_property
    def bulks(self) -> tuple[Bulk, Bulk]:
        """Where most of x lies, and most of y."""
        return Bulk.of(self.x, *self.box[:2]), Bulk.of(self.y, *self.box[2:])

    @property
    def has_y(self) -> bool:
        return self.label is None or bool(len(self) and self.box[2:] != (LEVEL, LEVEL))

    def __len__(self) -> int:
        return len(self.x)

    def __getitem__(self, rows: Ints | Bools | slice) -> Self:
        return type(self)(*picked(self.columns, rows))

    def __add__(self, other: Self) -> Self:
        pairs = zip(self.columns, other.columns, strict=True)
        return type(self)(*(np.concatenate(pair) for pair in pairs))

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Points)
            and len(self.columns) == len(other.columns)
            and all(map(np.array_equal, self.columns, other.columns))
        )


def _ends(x: Floats, y: Floats) -> Sequence[float]:
    return x.min(), y.min(), x.max(), y.max()


def shown(columns: Sequence[Column], roles: Roles) -> tuple[int, ...]:
    """The columns of x, of y and of any class. A target of numbers is y."""
    chosen = [place for place in roles.shown if place in roles.features]
    features = tuple(dict.fromkeys([*chosen, *roles.features]))
    numeric = roles.target is not None and not columns[roles.target].classes
    return Roles(features[: 1 if numeric else 2], roles.target).used


def points_of(table: Dataset, roles: Roles) -> Points:
    """Every row, held out or not, if any column has a role. It copies no column of numbers."""
    return _points_in(table, shown(table.columns, roles)) if roles.used else Points.of()


@remembered
def _points_in(table: Dataset, places: tuple[int, ...]) -> Points:
    if not places:  # The lab has no table.
        return Points.of([], [])
    x, y, *label = (table.values[place] for place in places)
    notes = table.notes.setdefault(places, {})
    return Points(np.asarray(x, float), np.asarray(y, float), *label, notes=notes)


def axes_of(table: Dataset, roles: Roles) -> Axes:
    x, y, *label = (table.columns[place] for place in shown(table.columns, roles))
    return Axes(x, y, label[0].classes if label else ())


def by_column(points: Points, columns: Sequence[Column], roles: Roles) -> dict[int, np.ndarray]:
    """The values that these points give to a table's columns. An axis of words has no between."""
    return {
        place: values.round().clip(0, count - 1)
        if (count := len(columns[place].classes))
        else values
        for place, values in zip(shown(columns, roles), points.columns, strict=False)
    }


@remembered
def usual_others(table: Dataset, roles: Roles) -> dict[int, float]:
    """The middle value of each feature that is not on show."""
    on_show = shown(table.columns, roles)
    places = [place for place in roles.features if place not in on_show]
    row = table.new_rows(1, {}).values if places else ()
    return {place: float(row[place][0]) for place in places}


def rows_for(
    points: Points, table: Dataset, roles: Roles, others: Mapping[int, float] | None = None
) -> Dataset:
    """Rows to add for these points. They are not held out."""
    training = {} if roles.held is None else {roles.held: np.zeros(len(points))}
    given = {place: np.array(value) for place, value in (others or {}).items()}
    return table.new_rows(len(points), given | by_column(points, table.columns, roles) | training)


def renamed(columns: tuple[Column, ...], axes: Axes, roles: Roles) -> tuple[Column, ...]:
    """The columns once those on show have the words of `axes`."""
    x, y, *label = shown(columns, roles)
    new = {x: axes.x, y: axes.y} | {i: replace(columns[i], classes=axes.classes) for i in label}
    return tuple(new.get(place, column) for place, column in enumerate(columns))
