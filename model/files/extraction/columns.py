"""From the chosen columns of a table to arrays, with an account of the rows left out."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from model.arrays import Bools, Floats
from model.data.dataset import LARGEST
from model.errors import Refusal
from model.files.dates import Order
from model.files.extraction.choice import Ambiguous, Choice, check_distinct
from model.files.extraction.column import PLAIN, NumberColumn
from model.files.extraction.date_column import DateColumn, days_since_earliest
from model.files.extraction.decimal_mark import Census, census, find_mark
from model.files.extraction.labels import LabelColumn
from model.files.extraction.rows import find_second_table, fitting_rows
from model.files.extraction.skips import Offer, Skips
from model.files.extraction.summaries import find_summaries
from model.files.extraction.words import WordColumn
from model.files.numbers import Decimal, quoted
from model.files.tables.cells import Bytes, Grid
from model.files.tables.number_formats import NumberFormat, style_of
from model.files.tables.plain_numbers import plain_numbers
from model.files.tables.table import Table
from model.progress import Progress, unwatched

MISFIT = "more or fewer cells than there are columns"


@dataclass(frozen=True)
class Columns:
    values: dict[int, np.ndarray]
    """An array for each column that was read, by its place in the table."""
    units: dict[int, str]
    """The unit that the cells of each column of numbers are written in, if any."""
    classes: dict[int, tuple[str, ...]]
    """The words of each other column, in which a value is a place in this list."""
    labels: tuple[str, ...]
    """The classes as the table has them, before any is set against the rest."""
    origins: dict[int, str]
    """The earliest date of each column of dates, in which a value is the days since then."""
    orders: dict[int, Order]
    """What was taken to come first, in each whose spelling does not say."""
    decimal_commas: bool
    """Whether a comma that could have marked thousands was taken for the decimal mark."""
    kept: Bools
    """Whether each row of the table was used."""
    report: str
    """How many rows were skipped, which and why."""
    offers: list[Offer]


def read_columns(table: Table, choice: Choice, progress: Progress = unwatched) -> Columns:
    check_distinct(table, choice.x, choice.y, choice.label, choice.more)
    if not table.row_count:
        raise Refusal("The table has no rows of numbers.")
    dated = [i for i in choice.features if i not in choice.words and table.is_dated(i)]
    used = [i for i in choice.numeric if i not in dated]
    # The marks that the first rows suggest are nearly always those that all the rows bear out.
    first = [census(table.sample[i]) for i in used]
    marks = [choice.decimal or mark or "point" for mark in _marks(table, used, first)]
    in_bulk = _surely_points(table, choice, used, first, more=table.row_count)
    columns, words, dates, fitting = _read(table, choice, used, marks, progress, in_bulk)
    seen = (Counter(own) | Counter(c.census) for own, c in zip(first, columns, strict=True))
    if in_bulk and not (in_bulk := _surely_points(table, choice, used, seen)):
        columns, words, dates, fitting = _read(table, choice, used, marks, progress)
    offers = []
    if (second := find_second_table(table, used, columns)) is not None:
        offers = [Offer(table.line(second), "a second table, from here on")]
        if offers[0].line not in choice.keep:
            return _first_table(table, second, offers[0], choice, progress)
    known = choice.decimal or in_bulk
    if not known and (settled := _settle_marks(table, choice, used, columns)) != marks:
        columns, words, dates, fitting = _read(table, choice, used, settled, progress)

    skips = Skips(table, choice.keep)
    skips.doubt(~fitting, MISFIT)
    units = {i: _sift(i, column, skips) for i, column in zip(used, columns, strict=True)}
    for i, each in words.items():
        lack = "class" if i == choice.label else "word"
        skips.add(each.codes == 0, f"no {lack} in {quoted(each.name)}", i)
    orders = {i: choice.order or _settle_order(table, choice, i, dates[i]) for i in dated}
    for i, order in orders.items():
        skips.add(np.isnan(dates[i].seconds[order]), f"no date in {quoted(dates[i].name)}", i)
    values = [_bounded(table, i, c.values, skips.kept) for i, c in zip(used, columns, strict=True)]
    if values:
        skips.doubt(find_summaries(table, values, skips.kept, progress), "a total or other summary")
    if not skips.kept.any():
        raise Refusal(f"No row can be used. {skips.report()}")
    progress(1)

    kept = skips.kept if skips.count else slice(None)
    arrays: dict[int, np.ndarray] = {i: v[kept] for i, v in zip(used, values, strict=True)}
    classes, origins = {}, {}
    for i, order in orders.items():
        arrays[i], origins[i] = days_since_earliest(dates[i].seconds[order][kept])
    for i, each in words.items():
        arrays[i], classes[i] = (
            each.labels(each.codes[kept], choice.positive)
            if isinstance(each, LabelColumn)
            else each.numbered(each.codes[kept])
        )
    label = None if choice.label is None else words[choice.label]
    return Columns(
        arrays,
        units,
        classes,
        () if label is None else tuple(label.texts[k] for k in label.found(label.codes[kept])),
        origins,
        {i: order for i, order in orders.items() if dates[i].is_open},
        any(c.decimal == "comma" and any(s.is_ambiguous for s in c.kinds) for c in columns),
        skips.kept,
        skips.report(),
        sorted(offers + [offer for offer in skips.offers if _has_numbers(table, offer, used)]),
    )


def _first_table(
    table: Table, end: int, offer: Offer, choice: Choice, progress: Progress
) -> Columns:
    first = read_columns(table.head(end), choice, progress)
    report = f"A second table begins at row {offer.line}, and was left out. {first.report}"
    return replace(
        first,
        kept=np.pad(first.kept, (0, table.row_count - end)),
        report=report.strip(),
        offers=[*first.offers, offer],
    )


def _read(
    table: Table,
    choice: Choice,
    used: list[int],
    marks: list[Decimal],
    progress: Progress,
    in_bulk: bool = False,
) -> tuple[list[NumberColumn], dict[int, WordColumn], dict[int, DateColumn], Bools]:
    """Read the columns, of which `used` hold numbers, and find which rows fit the header.

    `in_bulk` is quicker, but does not note how plain numbers are written.
    """
    count, start = table.row_count, 0
    values = np.zeros((len(used), count))
    columns = [
        NumberColumn(table.names[i], table.sample[i], own, mark)
        for i, own, mark in zip(used, values, marks, strict=True)
    ]
    words = {i: WordColumn(table.names[i], count) for i in sorted(choice.words)}
    if choice.label is not None:
        words[choice.label] = LabelColumn(table.names[choice.label], count)
    dates = {i: DateColumn(table.names[i], count) for i in choice.numeric if i not in used}
    readers: dict[int, NumberColumn | WordColumn | DateColumn] = {
        **dates,
        **({} if in_bulk else dict(zip(used, columns, strict=True))),
        **words,
    }
    fitting = np.empty(count, bool)
    for block in table.blocks:
        progress(start / count)
        grid, rows = Grid(block), slice(start, start + len(block))
        fitting[rows] = fits = fitting_rows(table, grid, max(used, default=0))
        if choice.keep:
            fits |= np.isin(block.numbers, list(choice.keep))
        if in_bulk:
            values[:, rows], plain = plain_numbers(grid, used, fits)
            for n in np.flatnonzero(~plain.all(axis=1)):
                columns[n].read(_cells(grid, used[n], fits), start, np.flatnonzero(~plain[n]))
        for i, reader in readers.items():
            reader.read(_cells(grid, i, fits), start)
        start += len(block)
    for column in columns:
        column.count_rest_as_plain()
    return columns, words, dates, fitting


def _cells(grid: Grid, column: int, fits: Bools) -> Bytes:
    matrix = grid.column(column)
    matrix[~fits] = 0  # A cell that may be in the wrong column is no evidence.
    return matrix


def _surely_points(
    table: Table, choice: Choice, used: list[int], counts: Iterable[Census], more: int = 0
) -> bool:
    """Whether every mark is the point, even with `more` plain numbers in each column."""
    if len(table.blocks) < 2 or not used:
        return False
    if choice.decimal:
        return choice.decimal == "point"
    worst: list[Census] = [Counter(own) + Counter({PLAIN: more}) for own in counts]
    return set(_marks(table, used, worst)) == {"point"}


def _marks(table: Table, used: list[int], counts: list[Census]) -> list[Decimal | None]:
    everything: Counter[NumberFormat] = Counter()
    for own in counts:
        everything.update(own)
    return [find_mark(own, everything, table, i) for i, own in zip(used, counts, strict=True)]


def _settle_marks(
    table: Table, choice: Choice, used: list[int], columns: list[NumberColumn]
) -> list[Decimal]:
    counts, marks = [column.census for column in columns], []
    for column, mark in zip(columns, _marks(table, used, counts), strict=True):
        if mark:
            marks.append(mark)
            continue
        examples = {
            s.needs: k.example for s, k in column.kinds.items() if s.needs or s.is_ambiguous
        }
        if "point" in examples and "comma" in examples:
            doubt = f"both {quoted(examples['point'])} and {quoted(examples['comma'])} appear"
        else:
            doubt = f"the mark in {quoted(examples[None])} may be a decimal or a thousands mark"
        # Three digits after every mark are most often thousands.
        likely: Decimal = "point" if "," in examples.get(None, ",") else "comma"
        raise Ambiguous(
            f"The decimal mark of {quoted(column.name)} is not clear: {doubt}.",
            replace(choice, decimal=likely),
            "--decimal point or --decimal comma",
            "Choose the decimal mark.",
        )
    return marks


def _settle_order(table: Table, choice: Choice, place: int, column: DateColumn) -> Order:
    orders, row = column.doubt()
    if row is None:
        return orders[0]
    raise Ambiguous(
        f"It is not clear whether the {' or the '.join(orders)} comes first in "
        f"{quoted(column.name)}, as in row {table.line(row)} ({quoted(table.row(row)[place])}).",
        replace(choice, order=orders[0]),
        " or ".join(f"--dates {order}-first" for order in orders),
        "Choose how the dates are written.",
    )


def _sift(index: int, column: NumberColumn, skips: Skips) -> str:
    """Skip the rows that have no number in the column's own format and unit, and give the unit."""
    unit, same = column.find_unit()
    faults: dict[str, list[int]] = {}
    for style, kind in column.kinds.items():
        if style.date:
            fault = "a date or a time, not a number,"
        elif not style.is_number:
            fault = "no single number"
        elif not style.numeral(column.decimal):
            fault = "another decimal mark"
        elif style.unit not in same:
            fault = "another unit"
        else:
            continue
        faults.setdefault(fault, []).append(kind.code)
    for fault, codes in faults.items():
        skip = skips.doubt if fault == "another unit" else skips.add
        skip(column.rows_of(codes), f"{fault} in {quoted(column.name)}", index)
    return unit


def _bounded(table: Table, column: int, values: Floats, kept: Bools) -> Floats:
    """The values, with none too large to add up. Such a one is refused unless it is skipped."""
    if max(-values.min(), values.max()) <= LARGEST:
        return values
    values = np.where(kept, values, 0)
    if abs(values[row := int(np.abs(values).argmax())]) > LARGEST:
        raise Refusal(
            f"{quoted(table.row(row)[column])}, in row {table.line(row)} of "
            f"{quoted(table.names[column])}, is too large to work with: the limit is 10¹⁵⁰."
        )
    return values


def _has_numbers(table: Table, offer: Offer, used: list[int]) -> bool:
    """Whether keeping a row would give a number in each column."""
    row = table.row(table.index(offer.line) or 0)
    return all(style_of(row[i]).is_number for i in used)
