"""The immutable point set, and the names of its axes."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from model.arrays import Bools, Floats, Ints, Labels
from model.data.bulk import Bulk
from model.errors import Refusal

MOST_POINTS = 10_000_000
LARGEST = 1e150
"""The largest magnitude allowed: ten million squares of it still have a finite sum."""


@dataclass(frozen=True)
class Column:
    name: str
    unit: str = ""

    @classmethod
    def from_header(cls, header: str) -> Self:
        """Split "Size (ft²)" into a name and a unit, so that `label` gives the header back."""
        match = re.fullmatch(r"(.+) \(([^()]{1,12})\)", header)
        return cls(match[1], match[2]) if match else cls(header)

    @property
    def label(self) -> str:
        return f"{self.name} ({self.unit})" if self.unit else self.name


@dataclass(frozen=True)
class Axes:
    """The words for a point set."""

    x: Column
    y: Column
    classes: tuple[str, ...] = ()
    """The names of label 0 and label 1, where points have labels."""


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
    """Each point's class, 0 or 1, in a lab that has classes."""

    def __post_init__(self) -> None:
        for column in self.columns:
            column.setflags(write=False)

    @classmethod
    def of(cls, x: ArrayLike = (), y: ArrayLike = (), label: ArrayLike | None = None) -> Self:
        """Make points from numbers that came from outside, checking the limits."""
        xs, ys = (np.ascontiguousarray(column, dtype=np.float64) for column in (x, y))
        check_count(len(xs))
        if not all(c.size == 0 or -LARGEST <= c.min() <= c.max() <= LARGEST for c in (xs, ys)):
            raise Refusal("A number is too large to work with: the limit is 10¹⁵⁰.")
        return cls(xs, ys, None if label is None else np.ascontiguousarray(label, dtype=np.int8))

    @classmethod
    def from_columns(cls, columns: list[np.ndarray]) -> Self:
        return cls(*columns)

    @property
    def columns(self) -> list[np.ndarray]:
        return [self.x, self.y] if self.label is None else [self.x, self.y, self.label]

    @cached_property
    def box(self) -> Box:
        """The smallest box around the points, of which there must be some."""
        x, y = self.x, self.y
        return Box(float(x.min()), float(x.max()), float(y.min()), float(y.max()))

    @cached_property
    def bulks(self) -> tuple[Bulk, Bulk]:
        """Where most of x lies, and most of y."""
        return Bulk.of(self.x, *self.box[:2]), Bulk.of(self.y, *self.box[2:])

    def __len__(self) -> int:
        return len(self.x)

    def __getitem__(self, rows: Ints | Bools | slice) -> Self:
        return self.from_columns([column[rows] for column in self.columns])

    def __add__(self, other: Self) -> Self:
        pairs = zip(self.columns, other.columns, strict=True)
        return self.from_columns([np.concatenate(pair) for pair in pairs])

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Points)
            and len(self.columns) == len(other.columns)
            and all(map(np.array_equal, self.columns, other.columns))
        )


def check_count(count: int) -> None:
    if count > MOST_POINTS:
        raise Refusal(f"That is too many points: the limit is {MOST_POINTS:,}.")
