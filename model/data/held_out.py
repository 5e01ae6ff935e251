"""Held-out points: rows that test a fit, and never touch it."""

from dataclasses import replace

import numpy as np

from model.arrays import Bools, Ints
from model.data.dataset import Column, Dataset
from model.data.memory import remembered
from model.data.settings import Roles
from model.errors import Refusal

HELD = Column("Held out", classes=("no", "yes"))


def marks(table: Dataset, roles: Roles) -> Bools:
    """Which rows are held out."""
    return np.zeros(len(table), bool) if roles.held is None else table.values[roles.held] != 0


def split(table: Dataset, roles: Roles) -> tuple[Dataset, Dataset]:
    """The training rows and the held-out rows. Each is the same object at every call."""
    training, held = _split(table, roles.held)
    return table if training is None else training, held


@remembered
def _split(table: Dataset, place: int | None) -> tuple[Dataset | None, Dataset]:
    if place is None:
        return None, table[np.arange(0)]
    held = marks(table, Roles(held=place))
    return table[~held] if held.any() else None, table[held]


def marked(table: Dataset, roles: Roles, held: Bools) -> tuple[Dataset, Roles]:
    """Hold out these rows and no others. The table gains a column for that, if it has none."""
    if roles.held is not None:
        return table.overwritten({roles.held: held}), roles
    wider = Dataset((*table.columns, HELD), (*table.values, held.astype(np.int8)))
    return wider, replace(roles, held=len(table.columns))


def drawn(m: int, share: float, seed: int) -> Bools:
    """Marks for a share of m rows. Under one seed, a larger share keeps the rows of a smaller."""
    if not 0 <= share < 1:
        raise Refusal("The share to hold out must be at least 0 and below 1, such as 0.2.")
    count = min(max(round(share * m), share > 0), m - 1)
    return np.random.default_rng(seed).permutation(m) < count


def shuffled_training(held: Bools) -> Ints:
    """The training rows, in the order in which a learning curve takes them."""
    return np.random.default_rng(0).permutation(np.flatnonzero(~held))


def narrowed(held: Bools, m: int) -> Bools:
    """Marks that leave only the first m rows of the learning curve for training."""
    more = held.copy()
    more[shuffled_training(held)[m:]] = True
    return more


def with_test(table: Dataset, roles: Roles, test: Dataset) -> tuple[Dataset, Roles]:
    """The training rows, and those of `test` held out. Its columns may have other words."""
    table = split(table, roles)[0]
    held = np.arange(len(table) + len(test)) >= len(table)
    columns, values = [], []
    for place, (column, own) in enumerate(zip(table.columns, table.values, strict=True)):
        more = np.ones(len(test), own.dtype) if place == roles.held else test.values[place]
        if place != roles.held:
            other = test.columns[place]
            if other.kind != column.kind:
                raise Refusal(f"“{column.name}” has {column.kind}, and {other.kind} in the test.")
            if column.classes:
                words = {word: i for i, word in enumerate(column.classes)}
                more = np.array([words.setdefault(w, len(words)) for w in other.classes])[more]
                column = replace(column, classes=tuple(words))
        columns.append(column)
        values.append(np.concatenate([own, more]))
    return marked(Dataset.of(columns, values), roles, held)
