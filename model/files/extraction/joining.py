"""Adding a table's rows to those that the user has."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from model.data.dataset import Column, Dataset
from model.data.settings import Roles
from model.display import plural
from model.errors import Refusal
from model.files import units
from model.files.extraction.extract import Extract
from model.files.extraction.labels import ABSENT, side
from model.files.extraction.matching import converted
from model.files.extraction.words import word_key
from model.files.numbers import listed, quoted
from model.files.tables.names import folded


class Joining(NamedTuple):
    rows: Dataset
    """The new rows in the user's columns, where a class that had no name may have gained one."""
    mismatch: str
    """Why the rows may not belong there. Empty if they do."""


def join(found: Extract, table: Dataset, roles: Roles) -> Joining:
    """It raises `Refusal` if the rows cannot go into a table whose columns have these roles."""
    new, columns, labelled = found.table, list(table.columns), bool(found.axes.classes)
    _check_count(found.features, len(roles.used) - labelled, labelled)
    pairs = list(zip(found.roles.used, roles.used, strict=True))
    given = {} if roles.held is None else {roles.held: found.held}
    notes = []
    if labelled:
        j, i = pairs.pop()
        present = {int(n): new.columns[j].classes[n] for n in np.unique(new.values[j])}
        places, names = _match(present, columns[i].classes)
        given[i] = np.array([places.get(n, 0) for n in range(max(present) + 1)])[new.values[j]]
        columns[i] = replace(columns[i], classes=names)
        notes = [
            f"{quoted(name)} will count as {quoted(names[places[n]])}."
            for n, name in present.items()
            if word_key(name) != word_key(names[places[n]])
        ]
    try:
        for j, i in pairs:
            given[i] = converted(replace(new.columns[j], unit=""), new.values[j], columns[i])
    except Refusal as refusal:
        raise Refusal(f"These rows cannot be added. {refusal}") from None
    if unlike := [
        f"{quoted(new.columns[j].label)} where they have {quoted(columns[i].label)}"
        for j, i in pairs
        if _differ(new.columns[j], columns[i])
    ]:
        differences = ", and ".join(unlike[:3])
        notes[:0] = [
            f"This does not match your points: it has {differences}. Nothing is converted."
        ]
    rows = table.new_rows(len(new), given)
    return Joining(Dataset(tuple(columns), rows.values), " ".join(notes))


def with_namesakes(rows: Dataset, roles: Roles, source: Dataset) -> Dataset:
    """Fill the columns that are not in use from those of `source` that have their names."""
    named = {column.label: place for place, column in enumerate(source.columns)}
    given = {}
    for i, column in enumerate(rows.columns):
        if i not in (*roles.used, roles.held) and (j := named.get(column.label)) is not None:
            with suppress(Refusal):
                given[i] = converted(source.columns[j], source.values[j], column)
    return rows.overwritten(given)


def _check_count(new: int, old: int, labelled: bool) -> None:
    if new == old:
        return
    if {new, old} != {1, 2}:
        theirs, yours = (plural(count, "column") for count in (new, old))
        reason = f"they use {theirs}, and your points use {yours}{labelled * ', besides the class'}"
    elif old == 1:
        reason = "they have a y column, and your points have none"
    else:
        reason = "your points have a y column, and they have none"
    raise Refusal(f"These rows cannot be added: {reason}.")


def _match(new: dict[int, str], old: tuple[str, ...]) -> tuple[dict[int, int], tuple[str, ...]]:
    """The old label that each new one becomes, and the names of the classes after that."""
    names, keys = list(old), [word_key(name) for name in old]
    places = {i: keys.index(key) for i, name in new.items() if (key := word_key(name)) in keys}
    sides = [side(name) for name in old] if any(side(n) is not None for n in old) else [0, 1]
    for i, name in new.items():
        if i in places:
            continue
        if ABSENT in names and names.index(ABSENT) not in places.values():
            places[i] = names.index(ABSENT)
            names[places[i]] = name
        elif (implied := side(name)) is not None and implied in sides and len(old) == 2:
            places[i] = sides.index(implied)
        if i not in places or list(places.values()).count(places[i]) > 1:
            raise Refusal(
                f"These rows cannot be added: they have the class {quoted(name)}, "
                f"and the classes of your points are {listed(names)}."
            )
    return places, tuple(names)


def _differ(new: Column, old: Column) -> bool:
    """A unit that is stated must match. Without one, so must the name, if there is a real one."""
    if new.unit and old.unit:
        return units.standard(new.unit) != units.standard(old.unit)
    unnamed = re.fullmatch("x[₀-₉]*|y", new.name)
    return bool(new.unit) or not (unnamed or folded(new.name) == folded(old.name))
