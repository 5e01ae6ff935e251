"""Finding the header and the first row of data among a table's opening rows."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from model.files import units
from model.files.tables.cells import shown
from model.files.tables.names import MISSING, PRICE, SIZE, unescaped
from model.files.tables.number_formats import style_of
from model.files.tables.number_rows import (
    Row,
    alone_whole,
    counts_up,
    leads_in,
    may_name_columns,
    numbers_columns,
    years_in,
)
from model.files.tables.text import GAPS

MOST_PREAMBLE = 8
"""Rows with numbers that may stand above the header."""
GOES_ON = (r"[(\[]", r"[(\[a-z]")
UNIT_NOTE = re.compile(r"[(\[].*[)\]]|[mgs]|[$€£] ?(?:1?[,']?000s?|[kKmM])")
NUMBER_TYPE = re.compile(r"c|continuous|numeric|(?:float|int|[fi](?=\d))\d*|<(?:dbl|int|num)>")
FLAGS = re.compile(r"(?:(?:class|meta|ignore|weight|[cmiw]|\S+=\S*)(?: |$))*")
"""With `NUMBER_TYPE`, what Orange writes in the two rows below its names."""


@dataclass(frozen=True)
class Layout:
    header: list[str]
    """A name for each column, empty where it has none."""
    header_row: int
    """The header's place in the file, or 0 if there is none."""
    start: int
    """The place in the file at which the data begin."""
    fewest: int
    most: int
    """A row with fewer or more cells than these may have its cells in the wrong columns."""
    rival: int | None = None
    """Another `header_row` that may be the right one, where a row could be names or a point."""


@dataclass(frozen=True)
class Rows:
    """A table's opening rows."""

    cells: list[Row]
    places: list[int]
    """The rows' numbers in the file, which show where the empty rows were."""
    separator: str | None
    quoted_names: bool
    """Whether the first row is in quotes, and so is the first cell below it."""

    @property
    def aligned(self) -> bool:
        """Whether only spaces part the cells, so that a gap cannot be seen."""
        return self.separator in GAPS

    @cached_property
    def numeric(self) -> list[set[int]]:
        """The columns in which each row has a number."""
        return [{i for i, cell in enumerate(row) if style_of(cell).is_number} for row in self.cells]

    @cached_property
    def usual(self) -> int:
        """The number of cells in most rows of numbers."""
        lengths: Counter[int] = Counter()
        for row, found in zip(self.cells, self.numeric, strict=True):
            lengths[len(row)] += (1, 400, 1000)[min(len(found), 2)]
        return lengths.most_common(1)[0][0]

    def row(self, index: int) -> Row:
        """A row's cells, of which there are none past the end."""
        return self.cells[index] if index < len(self.cells) else []

    def body(self, first: int) -> list[Row]:
        return [row for row in self.cells[first:] if len(row) == self.usual]


def given_layout(rows: Rows, headed: bool) -> Layout:
    """The layout in which the first row is the header, or else in which there is none."""
    return _headed(rows, 0, 1) if headed else _headless(rows, 0, 0)


def find_layout(rows: Rows) -> Layout:
    cells, numeric, usual = rows.cells, rows.numeric, rows.usual
    typical = [i for i, row in enumerate(cells) if len(row) == usual and numeric[i]]
    tally = Counter(column for i in typical for column in numeric[i])
    most = max(tally.values(), default=0)
    columns = {column for column, count in tally.items() if 2 * count >= most}
    data = [i for i in typical if _is_data(cells[i], numeric[i], columns)]
    top = _end_of_preamble(cells, rows.places, data, columns)
    first = next((i for i in data if i >= top), len(cells))
    if not columns:
        columns, first = set(range(usual)), 1
    if first > 1 and is_heading(cells[0]) and len(cells[0]) == usual and _is_types(cells[1]):
        return _headed(rows, 0, 1)

    row, body = rows.row(first), rows.body(first)
    years = years_in(row, body[1:])
    ordered = years in (sorted(years), sorted(years, reverse=True))
    if (len(years) > 2 and ordered) or (len(row) > 2 and numbers_columns(row, blank=True)):
        return _headed(rows, first, first + 1)
    merits = {i: _merit(_as_header(rows, i, body), columns) for i in range(top, first)}
    best = max(reversed(merits), key=merits.__getitem__, default=None)
    if best is not None and merits[best][0]:
        # A title or a group's name may stand over the years.
        if len(row) > len(years) > 1 and len(body) > 2:
            return replace(_headed(rows, first, first + 1), rival=rows.places[best])
        doubtful = _may_be_spoilt_point(cells[best], columns, body) and not any(
            merits[i][0] for i in range(top, best)
        )
        return replace(_headed(rows, best, first), rival=0 if doubtful else None)
    if len(body) > 1 and (len(years) > 1 or numbers_columns(row) or alone_whole(row, body[1:])):
        if numbers_columns(row) and leads_in(body):
            return replace(_headless(rows, first, first), rival=rows.places[first])
        return replace(_headed(rows, first, first + 1), rival=0)
    start = next((i for i in merits if _may_be_point(cells[i], numeric[i] & columns, usual)), first)
    if start == first and len(body) > 1 and may_name_columns(row, body[1:]):
        return replace(_headed(rows, first, first + 1), rival=0)
    if start < first and len(cells[start]) == usual and years_in(cells[start], body):
        others = [cell for i, cell in enumerate(cells[start]) if i in columns - numeric[start]]
        if is_heading(others):  # As in "Population,2020".
            return _headed(rows, start, first)
    if (
        start == first - 1
        and len(cells[start]) == usual
        and all(_is_spoilt(cells[start][i]) for i in columns)
    ):
        return replace(_headed(rows, start, first), rival=0)  # As in "Country,2019/20,2020/21".
    return _headless(rows, start, first)


def _may_be_point(row: Row, numeric: set[int], usual: int) -> bool:
    """Whether a row above the numbers is more than a title, so that it must be accounted for."""
    filled = sum(bool(shown(cell)) for cell in row)
    return (len(row) * 2 > usual and bool(numeric)) or (len(row) == usual and filled > 1)


def _may_be_spoilt_point(row: Row, columns: set[int], body: list[Row]) -> bool:
    """Whether a row of names has spoilt numbers over the numbers, or a word that comes again."""
    if not body or len(row) != len(body[0]) or any(map(_is_named, row)):
        return False
    words = [i for i, cell in enumerate(row) if i not in columns and shown(cell)]
    alike = [cells for cells in body if any(row[i] == cells[i] for i in words)]
    again = any(all(style_of(cells[i]).is_bare for i in columns) for cells in alike)
    spoilt = sum(_is_spoilt(row[i]) for i in columns)
    return again or 2 * spoilt >= len(columns)


def _headed(rows: Rows, at: int, first: int) -> Layout:
    """The layout with row `at` as its header, judging the data by the rows from `first`."""
    body, start, cells = rows.body(first), at + 1, rows.cells
    header = [unescaped(cell) for cell in _as_header(rows, at, body) or cells[at]]
    notes_below = start < first or not any(style_of(c).is_bare for c in rows.row(start))
    if notes_below and _is_types(rows.row(start)):
        start += 1
        start += start < len(cells) and all(FLAGS.fullmatch(shown(cell)) for cell in cells[start])
    elif notes_below and _is_units(rows.row(start)):
        notes = [shown(cell).strip("()[]-–") for cell in cells[start]] + [""] * len(header)
        header = [f"{a} ({b})" if b else a for a, b in zip(header, notes, strict=False)]
        start += 1
    width = max(map(_reach, body), default=rows.usual)
    header = header[: max(_reach(header), min(width, len(header)), 1)]
    return _layout(rows, header, rows.places[at], rows.places[start - 1] + 1, body)


def _headless(rows: Rows, start: int, first: int) -> Layout:
    body = rows.body(first)
    place = rows.places[start] if start < len(rows.places) else rows.places[-1] + 1
    return _layout(rows, [""] * max(map(_reach, body), default=rows.usual), 0, place, body)


def _layout(rows: Rows, header: Row, header_row: int, start: int, body: list[Row]) -> Layout:
    # Spare separators at the end of a row are harmless, unless an empty last cell is usual.
    full = all(_reach(row) >= len(header) for row in body)
    fewest = len(header) if rows.aligned else 0
    return Layout(header, header_row, start, fewest, 2**31 if full else rows.usual)


def is_heading(cells: list[str]) -> bool:
    """Whether all these cells, which stand where numbers should, could name their columns."""
    return all(map(_is_word, cells)) and len(set(cells)) == len(cells)


def _end_of_preamble(rows: list[Row], places: list[int], data: list[int], columns: set[int]) -> int:
    """Where the table begins, if a few rows with numbers, such as "Year,2024", come before it."""
    for count, (before, after) in enumerate(pairwise(data[: MOST_PREAMBLE + 1]), 1):
        if 2 * count >= len(data):
            break
        for i in range(before + 1, after):
            cells = [cell for column, cell in enumerate(rows[i]) if column in columns]
            apart = places[i] - places[before] > (i - before) * (places[i + 1] - places[i])
            if len(cells) > 1 and is_heading(cells) and (apart or all(map(_is_named, cells))):
                # Under a header that names the same things, the rows above are data too.
                return 0 if any(_same(row, rows[i]) for row in rows[:i]) else before + 1
    return 0


def _same(one: Row, other: Row) -> bool:
    return {shown(cell).casefold() for cell in one} == {shown(cell).casefold() for cell in other}


def _is_data(row: Row, numeric: set[int], columns: set[int]) -> bool:
    """Whether there are numbers, and hardly any words, where the rows below have numbers."""
    words = [i for i in columns - numeric if not MISSING.fullmatch(shown(row[i]))]
    return len(numeric & columns) >= min(2, len(columns)) and 2 * len(words) < len(columns)


def _is_types(row: Row) -> bool:
    """Whether a row gives the columns' types: some are numbers, and the rest are plain words."""
    texts = [shown(cell) for cell in row]
    others = r"[dst]?|discrete|string|text|time|basket|object|str|bool|<\w+>|\S+(?: \S+)+"
    kinds = [bool(NUMBER_TYPE.fullmatch(text)) for text in texts]
    return any(kinds) and all(
        kind or re.fullmatch(others, text) for kind, text in zip(kinds, texts, strict=True)
    )


def _has_row_names(rows: Rows, body: list[Row]) -> bool:
    """Whether the first column names the rows. R leaves such a column out of its header."""
    names = [shown(row[0]) for row in body]
    if not body or len(set(names)) < len(names) or not any(shown(row[-1]) for row in body):
        return False
    # Between commas, the cell too many is more often half of a number such as 310,000.
    plain = len(body) > 1 and rows.separator not in (",", None)
    words = not any(style_of(name).is_number for name in names)
    return rows.quoted_names or (plain and (words or counts_up(names)))


def _as_header(rows: Rows, at: int, body: list[Row]) -> Row:
    """The names that a row would give, without a comment's mark and over the right columns."""
    row, usual = rows.cells[at], rows.usual
    if len(row) == usual + 1 and re.fullmatch(r"[#%]+|//|\w+:", shown(row[0])):
        return row[1:]
    if len(row) == usual - 1 and _has_row_names(rows, body):
        return ["", *row]
    if rows.aligned and len(row) != usual:
        # A name of several words goes on in brackets, or in small letters.
        line = " ".join(row)
        cuts = (re.split(rf" (?!{goes_on})(?![^(\[]*[)\]])", line) for goes_on in GOES_ON)
        return next((cut for cut in cuts if len(cut) == usual), []) if len(line) < 300 else []
    # One word over "1,5" names a column that was cut at its commas. Otherwise it is a title.
    if len(row) == 1 and (" " in shown(row[0]) or any(len(cells[-1]) > 3 for cells in body)):
        return []
    return [re.sub(r"^(#+|//) ?(?=[^\W\d])(?!of )", "", row[0]), *row[1:]]


def _merit(row: Row, columns: set[int]) -> tuple[bool, bool, int, bool, bool]:
    """How like a header a row is. The first item says whether it can be one at all."""
    words = [cell for i, cell in enumerate(row) if i in columns and _is_word(cell)]
    possible = len(words) >= min(2, len(columns), len(row) or 1) or (
        bool(words) and _reach(row) > 1 and not any(style_of(cell).is_bare for cell in row)
    )
    # A title may hold commas too, but has spaces after them.
    prose = all(cell.startswith(" ") for cell in row[1:]) and len(" ".join(row).split()) > 4
    return possible, not _is_units(row), len(words), not prose, any(map(_is_named, words))


def _is_word(cell: str) -> bool:
    """Whether a cell is neither a gap, a number nor a spoilt number such as "1000-1200"."""
    return not (MISSING.fullmatch(shown(cell)) or style_of(cell).is_bare or _is_spoilt(cell))


def _is_spoilt(cell: str) -> bool:
    return bool(re.fullmatch(r"[^\w']*\d[\d\W]*", shown(cell))) and not style_of(cell).is_number


def _is_named(cell: str) -> bool:
    return len(cell) < 30 and bool(SIZE.search(cell) or PRICE.search(cell))


def _is_units(row: Row) -> bool:
    filled = [text for text in map(shown, row) if text.strip("-–")]
    known = [units.is_known(text) or UNIT_NOTE.fullmatch(text) for text in filled]
    return 2 * sum(map(bool, known)) > len(filled)


def _reach(row: Row) -> int:
    """The length of a row without the empty cells at its end."""
    return next((i for i in range(len(row), 0, -1) if shown(row[i - 1])), 0)
