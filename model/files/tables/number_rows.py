"""Signs that a row of numbers names its columns, and is not a point."""

import re
from itertools import pairwise

from model.files import numbers
from model.files.tables.cells import shown
from model.files.tables.number_formats import style_of

Row = list[str]
YEAR = re.compile(r"(?:1[89]|20)\d\d(?:\.0)?|2100")


def years_in(row: Row, below: list[Row]) -> list[str]:
    """A row's numbers, if they are all different years and the cells below them are not years."""
    found = {i: shown(cell) for i, cell in enumerate(row) if style_of(cell).is_number}
    years = list(found.values())
    if not below or len(set(years)) < len(years) or not all(map(YEAR.fullmatch, years)):
        return []
    under = [text for cells in below for i in found if (text := shown(cells[i]))]
    return years if 2 * sum(bool(YEAR.fullmatch(text)) for text in under) <= len(under) else []


def alone_whole(row: Row, below: list[Row]) -> bool:
    """Whether a row has different whole numbers, such as ages, over nothing but fractions."""
    found = {i: shown(cell) for i, cell in enumerate(row) if style_of(cell).is_number}
    under = [text for cells in below for i in found if (text := shown(cells[i]))]
    return (
        len(below) > 3
        and len(set(found.values())) == len(found) > 1
        and all(map(str.isdecimal, found.values()))
        and all(re.fullmatch(r"-?\d*(?:\.\d+|,\d\d?)", text) for text in under)
    )


def may_name_columns(row: Row, below: list[Row]) -> bool:
    """Whether a row has years or 1, 2… beside a name, or rising whole numbers unlike the rest."""
    found = {i: shown(cell) for i, cell in enumerate(row) if style_of(cell).is_number}
    if len(found) < 2 or not all(text.isdecimal() for text in found.values()):
        return False
    steps = {int(b) - int(a) for a, b in pairwise(found.values())}
    # A word that comes again below, as a class does, is no name.
    words = [i for i, cell in enumerate(row) if i not in found and shown(cell)]
    if any(cells[i] == row[i] for cells in below for i in words):
        return False
    if words and all(map(YEAR.fullmatch, found.values())):
        return min(steps) > 0 or max(steps) < 0
    if min(steps) <= 0:
        return False
    apart = (_stands_apart(int(text), [cells[i] for cells in below]) for i, text in found.items())
    return (steps == {1} and bool(words) and int(min(found.values(), key=int)) <= 1) or all(apart)


def _stands_apart(value: float, cells: list[str]) -> bool:
    """Whether a value is as far from some numbers as they are from each other."""
    others = [numeral.value for cell in cells if (numeral := numbers.read_either(shown(cell)))]
    if len(others) < 3:
        return False
    low, high = min(others), max(others)
    return max(low - value, value - high) >= max(high - low, 1)


def numbers_columns(row: Row, blank: bool = False) -> bool:
    """Whether a row is 0, 1…, as pandas names columns. A `blank` stands over its row numbers."""
    names = [""] * blank + [str(i) for i in range(len(row) - blank)]
    return len(row) > 1 and list(map(shown, row)) == names


def leads_in(body: list[Row]) -> bool:
    """Whether the first row begins a series: the rows count up, and its step is like the rest."""
    if len(body) < 3 or not counts_up([row[0] for row in body]):
        return False
    read = (numbers.read_either(shown(row[-1])) for row in body)
    steps = [abs(b.value - a.value) for a, b in pairwise(filter(None, read))]
    return len(steps) > 1 and steps[0] <= 3 * sorted(steps[1:])[len(steps) // 2 - 1]


def counts_up(cells: list[str]) -> bool:
    """Whether cells number their rows, from 0 or 1."""
    texts = [shown(cell) for cell in cells]
    return any(texts == [str(i + start) for i in range(len(texts))] for start in (0, 1))
