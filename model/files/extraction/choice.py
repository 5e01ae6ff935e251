"""Which columns of a table to use."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from model.data.dataset import MOST_CLASSES
from model.errors import Question, Refusal
from model.files import units
from model.files.dates import Order, holds_dates
from model.files.extraction import held_column
from model.files.extraction.words import word_key
from model.files.numbers import Decimal, listed, quoted, some_of
from model.files.tables import names
from model.files.tables.cells import shown
from model.files.tables.number_formats import style_of
from model.files.tables.number_rows import counts_up
from model.files.tables.table import Table


@dataclass(frozen=True)
class Choice:
    x: int
    y: int | None
    """What is to be predicted if `fitted` is set. Otherwise a second feature, if there is one."""
    label: int | None = None
    positive: str | None = None
    """The class that is label 1. None leaves it to the words."""
    decimal: Decimal | None = None
    """None leaves it to the evidence in the table."""
    keep: frozenset[int] = frozenset()
    """Rows to use though they would be skipped, by their places in the file."""
    more: tuple[int, ...] = ()
    """Further features."""
    words: frozenset[int] = frozenset()
    """The features that are read as words, and not as numbers."""
    fitted: bool = False
    order: Order | None = None
    """Of the parts of a date. None leaves it to the evidence in the column."""
    held: int | None = None
    """The column that says which rows are held out. With no target, it is only passed over."""

    @property
    def features(self) -> list[int]:
        return [self.x, *([] if self.fitted or self.y is None else [self.y]), *self.more]

    @property
    def target(self) -> int | None:
        return self.y if self.fitted else self.label

    @property
    def used(self) -> list[int]:
        return self.features if self.target is None else [*self.features, self.target]

    @property
    def numeric(self) -> list[int]:
        """The columns of numbers or dates."""
        return [i for i in self.used if i != self.label and i not in self.words]


class Ambiguous(Question):
    """A table whose columns can be read in more than one way."""

    def __init__(self, message: str, suggestion: Choice, option: str, remedy: str = "") -> None:
        super().__init__(message, option)
        self.remedy = remedy
        """What settles it in the window."""
        self.suggestion = suggestion
        """The likeliest reading, for the user to confirm or change."""


def choose(
    table: Table,
    x: str | int | None = None,
    y: str | int | None = None,
    label: str | int | None = None,
    *,
    more: Sequence[str | int] = (),
    labelled: bool = False,
    fitted: bool = False,
    positive: str | None = None,
    decimal: Decimal | None = None,
    known: Collection[str] = (),
) -> Choice:
    """Settle the columns that were not given. Those given are names, or numbers from 1.

    `known` are classes that the user has already, by which their column is recognised.
    """
    across, up, classes = (None if given is None else table.find(given) for given in (x, y, label))
    further = tuple(map(table.find, more))
    check_distinct(table, across, up, classes, further)
    if not table.row_count:
        raise Refusal("The table has no rows of numbers.")
    if len(table.names) < 2:
        raise Refusal(f"The table has only one column, {_example(table, 0)}, and two are needed.")
    words = word_columns(table, [across, None if fitted else up, *further])
    held = held_column.guess(table, {across, up, classes, *further})
    aside, sure = {*further, held}, True
    if labelled and classes is None:
        classes, sure = _find_label(table, {across, up, *aside}, known)
    if across is None:
        across, only = _find_date(table, {up, classes, *aside}, up is None and classes is None)
        sure = sure and only
    wants_y = up is None and (classes is None or across is None)
    free = _candidates(table, {across, up, classes, *aside}, (across is None) + wants_y)
    if across is None and up is None and classes is not None and len(free) == 1:
        wants_y = False
    width = len(table.names) - len({classes, held} - {None})
    if across is None and wants_y and len(free) == width == 2:
        across, up = reversed(free) if _is_reversed(table, *free) else free
        wants_y = False
    if wants_y and (up := _named(table, free, "y", names.PRICE)) is not None:
        free.remove(up)
    if across is None and (across := _named(table, free, "x", names.SIZE)) is not None:
        free.remove(across)
    needed = (across is None) + (wants_y and up is None)
    sure = sure and (not needed or len(free) <= needed)
    if len(free) < needed:
        # Reading a column of words says best what is wrong with it.
        others = {across, up, classes, *aside, *free}
        rest = [i for i in range(len(table.names)) if i not in others]
        if len(free) + len(rest) < needed:
            raise Refusal(f"The table has too few columns: {listed(table.names)}.")
        if len(free) + len(rest) > needed and not free and across is None and up is None:
            raise Refusal(f"There are no columns of numbers: {_examples(table, rest)}.")
        if len(free) + len(rest) > needed:
            taken = [table.names[i] for i in (across, up, *free) if i is not None]
            raise Refusal(
                f"Another column of numbers is needed beside {listed(taken)}, "
                f"and there is none: {_examples(table, rest)}."
            )
        free = sorted(free + rest)
    across = free.pop(0) if across is None else across
    if wants_y and up is None:
        up = free[-1 if classes is None else 0]
    choice = Choice(across, up, classes, positive, decimal, frozenset(), further, words, fitted)
    choice = replace(choice, held=held)
    if not sure:
        raise Ambiguous(
            f"It is not clear which columns to use, of {listed(table.names)}.",
            choice,
            "--x, --y and --label" if labelled else "--x and --y",
        )
    return choice


def check_distinct(
    table: Table, x: int | None, y: int | None, label: int | None, more: Sequence[int]
) -> None:
    roles: dict[int, str] = {}
    for role, column in (("x", x), *(("x", i) for i in more), ("y", y), ("the label", label)):
        if column is not None and roles.get(column) == role:
            raise Refusal(f"{quoted(table.names[column])} is chosen twice. Choose it only once.")
        if column is not None and roles.setdefault(column, role) != role:
            raise Refusal(
                f"{quoted(table.names[column])} cannot be both {roles[column]} and {role}. "
                "Choose a different column for each."
            )


def _example(table: Table, column: int) -> str:
    """A column's name, with its first cell."""
    cell = next(filter(None, map(shown, table.sample[column])), "")
    return f"{quoted(table.names[column])} ({f'such as {quoted(cell)}' if cell else 'empty'})"


def _examples(table: Table, columns: list[int]) -> str:
    return some_of([_example(table, column) for column in columns[:4]], len(columns))


def is_numeric(cells: list[str]) -> bool:
    filled = [cell for cell in cells if not names.MISSING.fullmatch(shown(cell))]
    found = Counter(style.unit for style in map(style_of, filled) if style.is_number)
    # Addresses begin with numbers too, but no two have the same "unit".
    odd = sorted(count for unit, count in found.items() if unit and not units.is_known(unit))
    return 2 * (found.total() - sum(odd[:-1])) >= max(len(filled), 1)


def word_columns(table: Table, features: Iterable[int | None]) -> frozenset[int]:
    """Those of the user's features that hold words."""
    found = frozenset(i for i in features if i is not None and holds_words(table.sample[i]))
    for i in found:
        if not repeats(table.sample[i]):
            raise Refusal(
                f"{_example(table, i)} holds codes or words, and a different one in each row, "
                "so nothing can be learnt from it."
            )
    return found


def holds_words(cells: list[str]) -> bool:
    """A column with as many different numbers or dates as words has only some stray words."""
    if is_numeric(cells):
        return False
    styles = [style_of(cell) for cell in {word_key(c): c for c in cells if word_key(c)}.values()]
    figures = sum(style.is_bare or style.date for style in styles)
    return 2 * figures < len(styles) and not holds_dates(cells)


def repeats(cells: list[str]) -> bool:
    keys = list(filter(None, map(word_key, cells)))
    return len(set(keys)) < len(keys)


def _candidates(table: Table, taken: set[int | None], needed: int) -> list[int]:
    """The columns of numbers, without those that only number the rows if they can be spared."""
    if not needed:
        return []
    free = [i for i, cells in enumerate(table.sample) if i not in taken and is_numeric(cells)]
    header = table.layout.header
    named = {i for i in free if any(header) and names.INDEX.fullmatch(header[i])}
    counting = counts_up(table.sample[0]) and not _rank(table, 0, "x", names.SIZE)
    for indexes in (named, {0} if counting else set()):
        rest = [i for i in free if i not in indexes]
        free = rest if len(rest) >= needed else free
    return free


def _find_date(table: Table, taken: set[int | None], wants_y: bool) -> tuple[int | None, bool]:
    """A column of dates for x, if none of numbers is left for it, and whether it has no rival."""
    if len(_candidates(table, taken, 1)) > wants_y:
        return None, True
    dated = [i for i in range(len(table.names)) if i not in taken and table.is_dated(i)]
    return dated[0] if dated else None, len(dated) < 2


def _is_reversed(table: Table, first: int, second: int) -> bool:
    """Two columns are x and then y, unless both their names say otherwise."""
    up = _rank(table, first, "y", names.WORTH)
    area = style_of(table.sample[second][0]).unit in ("ft²", "m²")
    return bool(up and (area or _rank(table, second, "x", names.SIZE)))


def _named(table: Table, columns: list[int], letter: str, words: re.Pattern[str]) -> int | None:
    """The one column whose name best suits an axis."""
    ranks = [_rank(table, column, letter, words) for column in columns]
    best = max(ranks, default=0)
    tied = [column for column, rank in zip(columns, ranks, strict=True) if best and rank == best]
    if not tied:
        return None
    # "sqft_living15" is a variation on "sqft_living".
    first, *others = sorted(tied, key=lambda column: len(table.names[column]))
    stem = re.escape(table.names[first])
    return first if all(re.fullmatch(rf"{stem}\d+", table.names[i]) for i in others) else None


def _rank(table: Table, column: int, letter: str, words: re.Pattern[str]) -> int:
    name = unicodedata.normalize("NFC", table.layout.header[column])
    unit = style_of(table.sample[column][0]).unit
    if names.ROLE.match(name):
        return 5 * (name[0] == letter)
    if name.lower() == letter:
        return 4
    if not words.search(name) or (letter == "x" and names.PRICE.search(name)):
        return 0
    if names.ASIDE.search(name) or (unit and not units.is_known(unit)):
        return 1
    return 3 if re.search(r"liv|wohn", name, re.IGNORECASE) else 2


def _find_label(table: Table, taken: set[int | None], known: Collection[str]) -> tuple[int, bool]:
    """The column that holds the classes, and whether it is the only likely one."""
    free = [i for i in range(len(table.names)) if i not in taken]
    if not free:
        raise Refusal("The table has no column left for the labels.")
    kinds = {i: {word_key(cell) for cell in table.sample[i]} - {""} for i in free}
    few = [i for i in free if len(kinds[i]) in (1, 2)]
    familiar = [i for i in few if kinds[i] & set(map(word_key, known))]
    named = [i for i in few if names.LABEL.search(table.names[i])]
    # In two rows, every column of numbers has two values.
    two = [i for i in few if len(kinds[i]) == 2 and table.row_count > 2]
    words = [i for i in few if i in table.wordy]
    likely = named or familiar or two or words or few
    several = [
        i
        for i in free
        if 2 < len(kinds[i]) <= MOST_CLASSES and len(kinds[i]) * 1.5 <= len(table.sample[i])
    ]
    marked = [i for i in several if names.LABEL.search(table.names[i])]
    worded = [i for i in several if i in table.wordy]
    met = [i for i in worded if kinds[i] & set(map(word_key, known))]
    if not (named or familiar):
        likely = [*two, *(met or marked)] or worded or likely or several
    if not likely:
        best = min(reversed(free), key=lambda i: (not kinds[i], len(kinds[i])))
        values = {word_key(cell): shown(cell) for cell in table.sample[best] if word_key(cell)}
        raise Refusal(
            f"No column holds from two to ten classes that repeat: {quoted(table.names[best])} has "
            f"{listed(list(values.values()), 4) or 'none'}."
        )
    return likely[-1], len(likely) == 1
