"""A second table, read so that its rows can stand beside those of a first."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from model.data.dataset import Column, Dataset
from model.data.dates import day_number
from model.data.settings import Roles
from model.errors import Refusal
from model.files import units
from model.files.extraction.choice import Choice
from model.files.extraction.extract import Extract
from model.files.extraction.labels import rest_of
from model.files.extraction.words import word_key
from model.files.numbers import listed, quoted
from model.files.tables.table import Table


def same_choice(choice: Choice, first: Table, second: Table) -> Choice:
    """The same columns of `second`: by their names, or by their places if a header is lacking."""
    named = any(first.layout.header) and any(second.layout.header)
    if not named and len(first.names) != len(second.names):
        raise Refusal(f"It has {len(second.names):,} columns, and not {len(first.names):,}.")

    def place(column: int) -> int:
        by_name = named and first.names != second.names
        return second.find(first.names[column], by_number=False) if by_name else column

    return replace(
        choice,
        x=place(choice.x),
        y=None if choice.y is None else place(choice.y),
        label=None if choice.label is None else place(choice.label),
        more=tuple(map(place, choice.more)),
        words=frozenset(map(place, choice.words)),
        positive=None,
        keep=frozenset(),
        held=None,
    )


def rows_like(table: Dataset, roles: Roles, found: Extract) -> Dataset:
    """The rows that were found, as rows of `table`, whose columns play these roles."""
    pairs = zip(roles.used, found.roles.used, strict=True)
    new = found.table
    given = {i: converted(new.columns[j], new.values[j], table.columns[i]) for i, j in pairs}
    return table.new_rows(len(new), given)


def converted(new: Column, values: np.ndarray, old: Column) -> np.ndarray:
    """The values of the column `new`, as `old` would keep them."""
    has, needed = ("dates" if c.origin else "words" if c.classes else c.kind for c in (new, old))
    if has != needed:
        raise Refusal(f"{quoted(new.label)} holds {has}, and not {needed}.")
    if new.unit and old.unit and units.standard(new.unit) != units.standard(old.unit):
        raise Refusal(f"{quoted(new.name)} is in {new.unit}, and not in {old.unit}.")
    if old.origin:
        return np.asarray(values + (day_number(new.origin) - day_number(old.origin)))
    if not old.classes:
        return values
    places = np.zeros(len(new.classes), values.dtype)
    for i in np.unique(values):
        places[i] = _place(new.classes[i], old.classes, new.name)
    return np.asarray(places[values])


def _place(word: str, known: Sequence[str], column: str) -> int:
    keys = [word_key(name) for name in known]
    if word_key(word) in keys:
        return keys.index(word_key(word))
    if known[0] == rest_of(known[-1]):
        return 0
    raise Refusal(f"{quoted(column)} has {quoted(word)}, which is not one of {listed(known)}.")
