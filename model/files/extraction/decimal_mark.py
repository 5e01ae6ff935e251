"""Deciding whether "1.200" is about one or over a thousand."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping

from model.files import units
from model.files.extraction.choice import is_numeric
from model.files.numbers import Decimal
from model.files.tables import names
from model.files.tables.number_formats import NumberFormat, style_of
from model.files.tables.table import Table
from model.files.tables.text import GAPS

Census = Mapping[NumberFormat, int]
"""How many of a column's cells have each style."""

POINT_CURRENCIES = {"$", "£", "₹", "¥"}


def census(cells: Iterable[str]) -> Census:
    return Counter(map(style_of, cells))


def find_mark(own: Census, in_use: Census, table: Table, column: int) -> Decimal | None:
    """A column's decimal mark, or None if it must be asked for.

    Its own cells decide. Failing them all the columns `in_use` do, and then the rest of the file.
    """
    doubts = [style for style in own if style.is_ambiguous]
    doubtful = sum(own[style] for style in doubts)
    cells = table.sample[column]
    if votes := _votes(own):
        (mark, most), *_ = votes.most_common()
        strays = votes.total() - most
        if strays and (most < 4 * strays or doubtful > most):
            return None
        # One slip, such as "3,50" among "1,500" and "2,250", must not divide all by a thousand.
        slips = doubtful > 3 * most and all(_is_short(s) for s in own if s.needs)
        return None if slips and _padded(cells, mark) else mark
    if not doubts:
        return "point"
    found = set(_votes(in_use)) or _file_marks(table)
    if not found and any(style.unit in POINT_CURRENCIES for style in in_use):
        found = {"point"} if all(map(_groups_with_comma, doubts)) else found
    if len(found) != 1:
        return None
    mark = found.pop()
    odd = any(_is_odd_money(style, mark) for style in doubts)
    return None if odd or _looks_grouped(table, column, mark) else mark


def _file_marks(table: Table) -> set[Decimal]:
    columns = (cells for cells in table.sample if is_numeric(cells))
    found = {mark for cells in columns for mark in _votes(census(cells))}
    return found | {"point"} if _is_plain_text(table) else found


def _is_plain_text(table: Table) -> bool:
    """Whether the separator is one that goes with decimal points."""
    return table.form.separator == "," or table.form.separator in GAPS


def _padded(cells: list[str], mark: Decimal) -> list[str]:
    """The doubtful cells that would have three decimals, the last a needless zero."""
    ending = re.compile(rf"{re.escape('.' if mark == 'point' else ',')}\d\d0(?!\d)")
    return [cell for cell in cells if ending.search(cell) and style_of(cell).is_ambiguous]


def _looks_grouped(table: Table, column: int, mark: Decimal) -> bool:
    """Whether a column's own cells speak against taking `mark` for its decimal mark."""
    cells = table.sample[column]
    if not (padded := _padded(cells, mark)):
        return False
    # No format writes both "980" and "1.250" unless the second is over a thousand.
    numerals = [style.point for style in census(cells) if style.point == style.comma]
    if any(n and len(n.digits) == 3 and not n.scaled for n in numerals):
        return True
    # Prices are often round, and seldom have three decimals.
    if _is_plain_text(table):
        padded = [cell for cell in padded if "000" in cell]
    return bool(names.MONEY.search(table.names[column])) and 2 * len(padded) > len(cells)


def _is_short(style: NumberFormat) -> bool:
    """Whether a number has one decimal or two."""
    numeral = style.point or style.comma
    return bool(numeral and numeral.power in (-1, -2))


def _votes(styles: Census) -> Counter[Decimal]:
    votes: Counter[Decimal] = Counter()
    for style, count in styles.items():
        if mark := style.needs:
            votes[mark] += count
    return votes


def _groups_with_comma(style: NumberFormat) -> bool:
    return bool(style.point and style.comma and (style.point.scaled or style.point > style.comma))


def _is_odd_money(style: NumberFormat, mark: Decimal) -> bool:
    """Whether a mark would give a price three decimals, as in "€602.000", which is rare."""
    numeral = style.numeral(mark)
    return bool(numeral and units.is_currency(numeral.unit) and numeral.power == -3)
