"""The layouts that a table of ratings may have, which of them it seems to have, and the report."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np

from model.display import fixed, number, plural
from model.errors import Refusal
from model.files.extraction import held_column
from model.files.numbers import quoted
from model.files.roles import Casting, Picks, Role, Taken
from model.files.tables.cells import shown
from model.files.tables.names import INDEX
from model.files.tables.table import Table
from model.labs.ratings.reading import (
    FIRST,
    HELD,
    ITEM,
    LAST,
    PERSON,
    RATING,
    Found,
    Reading,
    from_grid,
    from_rows,
    rating_in,
)
from model.labs.ratings.titles import titles_beside
from model.progress import Progress

CLOCK = re.compile(r"time ?stamp|(?:start|completion|last modified) time|date|time", re.IGNORECASE)
MOST_IN_A_ROW = 6
"""Columns that a table with a row for each rating is expected to have, unless it names them."""


def castings(path: Path | None = None) -> dict[str, Casting[Found]]:
    """The ways in which a table may hold ratings. The first that suits it is the guess."""
    numbered = "Number the rows"
    ways: dict[str, tuple[Any, ...]] = {
        "rows": (
            "A row for each rating",
            (PERSON, ITEM, RATING, HELD),
            _guess_rows,
            from_rows,
            _is_rows,
        ),
        "items": (
            "A grid, with a row for each item",
            (ITEM._replace(absent=numbered), FIRST, LAST),
            partial(_guess_grid, "item"),
            from_grid,
            lambda table: _is_named(ITEM, table.names[:1]),
        ),
        "people": (
            "A grid, with a row for each person",
            (PERSON._replace(absent=numbered), FIRST, LAST),
            partial(_guess_grid, "person"),
            from_grid,
            lambda table: True,
        ),
    }
    return {
        key: Casting(roles, guess, partial(_take, read, title, path), title, suits)
        for key, (title, roles, guess, read, suits) in ways.items()
    }


def _take(
    read: Callable[[Table, Picks, Progress], Reading],
    title: str,
    path: Path | None,
    table: Table,
    picks: Picks,
    progress: Progress,
) -> Taken[Found]:
    whole, cautions, kept = read(table, picks, progress)
    found = whole.merged()
    if not len(found.given):
        raise Refusal("No rating was found. A rating is a number, such as 4.")
    low, high = found.given.min(), found.given.max()
    people = f"{fixed(len(found.people), 0)} {'person' if len(found.people) == 1 else 'people'}"
    roles = ", ".join(
        f"{quoted(table.names[column])} as the {role}"
        for role, column in picks.items()
        if column is not None and role not in (FIRST.id, LAST.id, HELD.id)
    )
    scale = f"from {number(low)} to" if low < high else "with the value"
    said = [
        f"{title}{', and ' * bool(roles)}{roles}: {plural(len(found.given), 'rating')} "
        f"{scale} {number(high)}, by {people}, of {plural(len(found.items), 'item')}."
    ]
    if found.held is not None and (marking := picks[HELD.id]) is not None:
        said.append(held_column.describe(table.names[marking], found.held, "rating"))
    name, titles = titles_beside(path) if path else ("", {})
    if count := sum(item in titles for item in found.items):
        said.append(f"Took {plural(count, 'title')} from “{name}”, which is beside it.")
        found = found.titled(titles)
    elif name:
        cautions.append(f"“{name}” is beside it, but gave no title for any of these items.")
    if repeats := len(whole.given) - len(found.given):
        cautions.append(
            f"Found {plural(repeats, 'repeat')} of the same person and item. Their mean is used."
        )
    usual_low, usual_high = np.quantile(found.given, [0.05, 0.95])
    if high - low > 5 * (usual_high - usual_low) > 0:
        cautions.append(
            f"Most ratings are from {number(usual_low)} to {number(usual_high)}. Check that the "
            "others are truly ratings."
        )
    return Taken(found, " ".join(said), cautions, kept)


def _is_named(role: Role, names: Sequence[str]) -> bool:
    return any(re.fullmatch(role.names, name, re.IGNORECASE) for name in names)


def _cells(table: Table, column: int) -> list[str]:
    return [text for text in map(shown, table.sample[column]) if text]


def _numbers(table: Table, column: int) -> list[float]:
    return [value for value in map(rating_in, _cells(table, column)) if not np.isnan(value)]


def _usable(table: Table) -> list[int]:
    """Not empty, and not the time at which a form was sent."""
    return [
        column
        for column, name in enumerate(table.names)
        if _cells(table, column) and not CLOCK.fullmatch(name) and not table.is_dated(column)
    ]


def _is_rows(table: Table) -> bool:
    """In rows a person or an item comes again, though seldom both at once."""
    if sum(_is_named(role, table.names) for role in (PERSON, ITEM, RATING)) > 1:
        return True
    if not 3 <= len(columns := _usable(table)) <= MOST_IN_A_ROW:
        return False
    one, two = (table.sample[column] for column in columns[:2])
    if not _numbers(table, columns[1]) or (not table.form.header_row and len(columns) <= 4):
        return len(set(one)) < len(one) or len(set(two)) < len(two) or not table.form.header_row
    full = all(len(_cells(table, column)) == len(one) for column in columns[:3])
    return full and len(set(one)) < len(one) and len({*zip(one, two, strict=True)}) > 0.9 * len(one)


def _guess_rows(table: Table, settled: Picks) -> Picks:
    picks = {HELD.id: held_column.guess(table, settled.values()), **settled}
    free = [column for column in _usable(table) if column not in picks.values()]
    for role in (PERSON, ITEM, RATING):
        fitting = [column for column in free if role is not RATING or _numbers(table, column)]
        if role.id not in picks and fitting:
            free.remove(picks.setdefault(role.id, fitting[0]) or 0)
    return picks


def _guess_grid(naming: str, table: Table, settled: Picks) -> Picks:
    """At either end there may be numbers that are far from the others, such as an age."""
    usable = [column for column in _usable(table) if column not in settled.values()]
    found = {column: values for column in usable if (values := _numbers(table, column))}
    counters = [column for column in usable[:2] if INDEX.fullmatch(table.layout.header[column])]
    counters = counters[:1] if table.form.header_row else []
    found = {column: values for column, values in found.items() if column not in counters}
    if not found:
        return {}
    low, high = median(map(min, found.values())), median(map(max, found.values()))
    near = [
        column
        for column, values in found.items()
        if 2 * low - high <= median(values) <= 2 * high - low or low == high
    ] or list(found)
    names = [column for column in usable if column < near[0] and column not in found]
    names.sort(key=lambda column: (column in counters, -len(set(_cells(table, column)))))
    last = near[-1] if near[1:] else None
    return {naming: next(iter(names), None), FIRST.id: near[0], LAST.id: last}
