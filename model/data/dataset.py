"""The immutable table that a document holds: any columns, with a row for each example."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Self

import numpy as np

from model.arrays import Bools, Ints, picked, sample
from model.data.dates import date_text
from model.data.memory import Notes
from model.display import amount, exact, number, ungrouped
from model.errors import Refusal

MOST_POINTS = 10_000_000
MOST_CLASSES = 10
"""Of a column that is to be learnt."""
LARGEST = 1e150
"""The largest magnitude allowed: ten million squares of it still have a finite sum."""
YEAR = re.compile(r"(?i:year)(?![a-z])")
"""In the name of a column of years, which are written with no thousands mark."""


@dataclass(frozen=True)
class Column:
    name: str
    unit: str = ""
    classes: tuple[str, ...] = ()
    """If there are any, each value is a place in this list, from 0."""
    text: bool = False
    """Whether the values are free text."""
    origin: str = ""
    """If the values are dates, the one that is 0, as 2022-03-01. Each is the days since then."""

    def __post_init__(self) -> None:
        if self.origin and (date.fromisoformat(self.origin).isoformat() != self.origin):
            raise ValueError("an origin is written as 2022-03-01")

    @classmethod
    def from_header(cls, header: str) -> Self:
        """Split "Size (ft²)" into a name and a unit, so that `label` gives the header back."""
        match = re.fullmatch(r"(.+) \(([^()]{1,12})\)", header)
        return cls(match[1], match[2]) if match else cls(header)

    @property
    def label(self) -> str:
        return f"{self.name} ({self.unit})" if self.unit else self.name

    @property
    def title(self) -> str:
        """For an axis. Of dates, it says what number the equation takes for one."""
        return f"{self.label}, as days since {self.origin}" if self.origin else self.label

    def written(self, value: float, digits: int = 4) -> str:
        """One value, for people to read."""
        if self.classes:
            return self.classes[min(max(round(value), 0), len(self.classes) - 1)]
        if self._is_year(value):
            return ungrouped(number(value, digits))
        return date_text(value, self.origin) if self.origin else amount(value, self.unit, digits)

    def editable(self, value: float) -> str:
        """One value with all its digits, for a box in which it can be changed."""
        if self.classes or self.origin:
            return self.written(value)
        return ungrouped(exact(value)) if self._is_year(value) else exact(value)

    def _is_year(self, value: float) -> bool:
        plain = not (self.unit or self.origin)
        return plain and 1000 <= value < 3000 and bool(YEAR.search(self.name))

    @property
    def kind(self) -> str:
        return "text" if self.text else "classes" if self.classes else "numbers"

    def checked(self, values: Any) -> np.ndarray:
        """Values that came from outside, in the form that this column keeps."""
        if self.text:
            return np.array(values, dtype=object)
        if not self.classes:
            return checked_numbers(values)
        last = len(self.classes) - 1
        within = np.fmin(np.fmax(np.asarray(values, float), 0), last)
        codes: np.ndarray = within.astype(np.int8 if last < 128 else np.int32)
        if not np.array_equal(codes, values):
            raise ValueError(f"a class is not a whole number from 0 to {last}")
        return codes


@dataclass(frozen=True, eq=False)
class Dataset:
    """It never changes, so any thread may read it."""

    columns: tuple[Column, ...] = ()
    values: tuple[np.ndarray, ...] = ()
    """An array for each column."""
    notes: dict[tuple[int, ...], Notes] = field(default_factory=dict, init=False, repr=False)
    """For each choice of columns. An edit hands on the notes of the blocks that it leaves alone."""

    def __post_init__(self) -> None:
        for values in self.values:
            values.setflags(write=False)

    @classmethod
    def of(cls, columns: Sequence[Column], values: Sequence[Any] | None = None) -> Self:
        """Check values that came from outside. With none, the table is empty."""
        pairs = zip(columns, [()] * len(columns) if values is None else values, strict=True)
        table = cls(tuple(columns), tuple(column.checked(each) for column, each in pairs))
        check_count(len(table))
        return table

    def holding(self, values: Sequence[np.ndarray]) -> Self:
        """The same columns with other values."""
        return type(self)(self.columns, tuple(values))

    def overwritten(self, new: Mapping[int, np.ndarray]) -> Self:
        """With other values in some columns."""
        pairs = enumerate(self.values)
        return self.holding(
            [new[i].astype(v.dtype, copy=False) if i in new else v for i, v in pairs]
        )

    def new_rows(self, count: int, given: Mapping[int, np.ndarray]) -> Self:
        """Rows to add. A column that is not given gets its middle value, or no text."""
        few = sample(len(self), 2001)
        middle = (len(few) - 1) // 2

        def usual(column: Column, values: np.ndarray) -> object:
            if column.text or not len(values):
                return "" if column.text else 0
            return np.partition(values[few], middle)[middle]

        return self.holding(
            [
                np.full(count, given[i] if i in given else usual(column, values), values.dtype)
                for i, (column, values) in enumerate(zip(self.columns, self.values, strict=True))
            ]
        )

    def __len__(self) -> int:
        return len(self.values[0]) if self.values else 0

    def __getitem__(self, rows: Ints | Bools | slice) -> Self:
        return self.holding(picked(self.values, rows))

    def __add__(self, other: Self) -> Self:
        return self.holding(
            [np.concatenate(p) for p in zip(self.values, other.values, strict=True)]
        )

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Dataset)
            and self.columns == other.columns
            and all(map(np.array_equal, self.values, other.values))
        )


def checked_numbers(values: Any) -> np.ndarray:
    numbers = np.ascontiguousarray(values, dtype=np.float64)
    if numbers.size and not -LARGEST <= numbers.min() <= numbers.max() <= LARGEST:
        raise Refusal("A number is too large to work with: the limit is 10¹⁵⁰.")
    return numbers


def check_count(count: int) -> None:
    if count > MOST_POINTS:
        raise Refusal(f"That is too many rows: the limit is {MOST_POINTS:,}.")
