"""Ratings from a table: a row for each rating, or a grid with gaps."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from itertools import compress

import numpy as np

from model.arrays import Bools, Floats, Ints
from model.content import Content
from model.data import held_out
from model.data.dataset import Dataset
from model.display import fixed, plural
from model.errors import Refusal
from model.files import numbers
from model.files.extraction import held_column
from model.files.extraction.summaries import ALONE
from model.files.numbers import listed
from model.files.roles import Picks, Role, coded, overlong
from model.files.tables.cells import split
from model.files.tables.names import MISSING, unescaped
from model.files.tables.table import Table
from model.labs.ratings.ratings import table_of
from model.labs.ratings.samples import LAB
from model.labs.ratings.settings import RatingSettings
from model.progress import Progress

ID = r"(?:[ _]?(?:id|name|no\.?))?"
NEEDS = (
    "The table needs three columns (a person, an item and a rating), or else it must be a grid "
    "with two or more columns of numbers."
)
_role = partial(Role, advice=NEEDS)
PERSON = _role(
    "person",
    "Person",
    "Who gave the rating.",
    rf"(?:person|user|viewer|customer|student|reader|critic|respondent){ID}|(?:your |full )?name",
)
ITEM = _role("item", "Item", "What was rated.", rf"(?:item|movie|film|book|song|product){ID}|title")
RATING = _role("rating", "Rating", "A number, on any scale.", r"(?:book.)?(?:ratings?|score|stars)")
HELD = Role("held", held_column.TITLE, held_column.TIP, "(?!)", held_column.ABSENT)
FIRST = _role("first", "First column of ratings", "Columns before it are not used.", "(?!)")
LAST = _role("last", "Last column of ratings", "Columns after it are not used.", "(?!)")
WORDED = re.compile(r"(-?\d+(?:[.,]\d+)?) ?(?:/ ?\d+|[-–:=(] ?\D+)")
"""As in "4/5" and "5 - Loved it"."""
SUMMARY = re.compile(rf"{ALONE.pattern}|averages?|avg|mean|median", re.IGNORECASE)
"""The whole name of a grid's row or column that only sums up the others."""
QUESTION = re.compile(r".*\[(.+)\]", re.DOTALL)
"""How a survey form names each line of a question that is a grid."""


@dataclass(frozen=True)
class Found:
    """As the table has them. A rating that is missing is NaN."""

    people: tuple[str, ...]
    items: tuple[str, ...]
    who: Ints
    what: Ints
    given: Floats
    skipped: int = 0
    numbers: tuple[str, ...] = ()
    """What the table calls the items, if they have taken titles from another file."""
    held: Bools | None = None
    """Which ratings are held out, if the table says."""

    def merged(self) -> "Found":
        """Without gaps, and with the mean in place of a person's several ratings of one item."""
        there = ~np.isnan(self.given)
        who, what, given = self.who[there], self.what[there], self.given[there]
        held = None if self.held is None else self.held[there]
        pairs = who * len(self.items) + what
        if np.diff(np.sort(pairs)).all():
            return replace(self, who=who, what=what, given=given, held=held)
        _, first, same = np.unique(pairs, return_index=True, return_inverse=True)
        means, order = np.bincount(same, given) / np.bincount(same), first.argsort()
        held = None if held is None else (np.bincount(same, held) > 0)[order]
        first = first[order]
        return replace(self, who=who[first], what=what[first], given=means[order], held=held)

    @property
    def table(self) -> Dataset:
        return table_of(self.people, self.items, self.who, self.what, self.given)

    @property
    def content(self) -> Content:
        table, settings = self.table, RatingSettings()
        if self.held is not None:
            table, roles = held_out.marked(table, settings.roles, self.held)
            settings = replace(settings, roles=roles)
        return Content(LAB, table, asdict(settings))

    def titled(self, titles: dict[str, str]) -> "Found":
        names = [titles.get(item) or item for item in self.items]
        return replace(self, items=_distinct(names, self.items), numbers=self.items)


Reading = tuple[Found, list[str], Bools | None]
"""With cautions, and which rows were used if not all."""


def rating_in(cell: str) -> float:
    text = worded[1] if (worded := WORDED.fullmatch(cell)) else cell
    numeral = numbers.read(text, "point") or numbers.read(text, "comma")
    return numeral.value if numeral and not numbers.is_date(cell) else np.nan


def every_row(table: Table, picks: Picks, progress: Progress) -> Found:
    """A rating for each row, even where it has a gap."""
    person, item, rating = (picks[role.id] for role in (PERSON, ITEM, RATING))
    assert person is not None and item is not None
    who, people = _named(table, person, lambda done: progress(done / 3))
    what, items = _named(table, item, lambda done: progress((1 + done) / 3))
    given = np.full(len(who), np.nan)
    if rating is not None:
        codes, texts = coded(table, rating, lambda done: progress((2 + done) / 3))
        given = np.array([*map(rating_in, texts)], float)[codes]
    return Found(people, items, who, what, given)


def from_rows(table: Table, picks: Picks, progress: Progress) -> Reading:
    found = every_row(table, picks, progress)
    sides = (found.who, found.people), (found.what, found.items)
    named = np.logical_and(*(np.array([*map(bool, names)])[codes] for codes, names in sides))
    (who, people), (what, items) = (_only(named, *side) for side in sides)
    kept = named & ~np.isnan(found.given) & ~overlong(table)
    cautions = []
    if skipped := np.flatnonzero(~kept).tolist():
        lines = ", ".join(fixed(table.line(row), 0) for row in skipped[:5]) + ", …" * bool(
            skipped[5:]
        )
        cautions.append(
            f"Skipped {plural(len(skipped), 'row')} without exactly one person, one item and one "
            f"number: {lines}."
        )
    held, fault = held_column.read(table, picks[HELD.id], kept)
    cautions += [fault] if fault else []
    found = Found(people, items, who[kept], what[kept], found.given[kept], len(skipped), held=held)
    return found, cautions, kept


def from_grid(table: Table, picks: Picks, progress: Progress) -> Reading:
    first, last = sorted(picks[role.id] or 0 for role in (FIRST, LAST))
    naming = picks.get("person", picks.get("item"))
    lines = np.concatenate([block.numbers for block in table.blocks]).tolist()
    labels = [""] * len(lines)
    if naming is not None:
        codes, names = _named(table, naming, progress)
        labels = [names[code] for code in codes.tolist()]
    places: dict[str, int] = {}
    labels = [label or f"Row {line}" for label, line in zip(labels, lines, strict=True)]
    sums = [label for label in labels if SUMMARY.fullmatch(label)]
    owners = np.array([-1 if n in sums else places.setdefault(n, len(places)) for n in labels])

    columns = [i for i in range(first, last + 1) if i != naming]
    columns = [i for i in columns if not SUMMARY.fullmatch(table.names[i])]
    *cells, texts = _filled_cells(table, columns, progress)
    rows, at, codes = (each[owners[cells[0]] >= 0] for each in cells)
    given = np.array([*map(rating_in, texts)], float)[codes]
    rated = ~np.isnan(given)
    wordy = set(at[~rated].tolist()) - set(at[rated].tolist())
    if not (used := [column for column in columns if column not in wordy]):
        raise Refusal("Those columns hold no ratings. A rating is a number, such as 4.")
    words = Counter(texts[code] for code in codes[~rated & np.isin(at, used)].tolist())
    heads = [table.names[column] for column in used]
    short = [match[1] if (match := QUESTION.fullmatch(head)) else head for head in heads]
    down, across = tuple(places), _distinct(short, [str(column + 1) for column in used])
    in_row, in_column = owners[rows[rated]], np.searchsorted(used, at[rated])
    found = Found(down, across, in_row, in_column, given[rated])
    if "item" in picks:
        found = Found(across, down, in_column, in_row, found.given)

    cautions, taken = [], {naming, *used}
    if unused := [name for i, name in enumerate(table.names) if i not in taken] + sums:
        cautions.append(f"Not used as ratings: {listed(unused, 6)}.")
    if words:
        count, examples = plural(words.total(), "cell"), listed(list(words), 3)
        cautions.append(f"Took {count} with no number, such as {examples}, as not rated.")
    if len(found.given) == len(lines) * len(used) and (found.given == 0).mean() > 0.3:
        cautions.append("0 counts as a rating. If it means “not rated”, leave those cells empty.")
    return found, cautions, None


def _only(rows: Bools, codes: Ints, names: tuple[str, ...]) -> tuple[Ints, tuple[str, ...]]:
    """Without the names that these rows do not have."""
    used = np.bincount(codes[rows], minlength=len(names)) > 0
    return (used.cumsum() - 1)[codes], tuple(compress(names, used))


def _filled_cells(
    table: Table, columns: list[int], progress: Progress
) -> tuple[Ints, Ints, Ints, list[str]]:
    """The row, the column and the text of each. A text is given as its place in the list."""
    texts: dict[str, int] = {}
    wanted, parts, above = set(columns), [], 0
    for block in table.blocks:
        progress(above / table.row_count)
        cells = [
            (row, column, texts.setdefault(cell.strip(), len(texts)))
            for row, line in enumerate(split(block.data), above)
            for column, cell in enumerate(line)
            if cell and column in wanted
        ]
        parts.append(np.array(cells, np.int64).reshape(-1, 3))
        above += len(block)
    found = np.concatenate(parts)
    gaps = np.array([bool(MISSING.fullmatch(text)) for text in texts], bool)
    rows, at, codes = found[~gaps[found[:, 2]]].T
    return rows, at, codes, list(texts)


def _named(table: Table, column: int, progress: Progress) -> tuple[Ints, tuple[str, ...]]:
    codes, texts = coded(table, column, progress)
    places: dict[str, int] = {}
    names = (unicodedata.normalize("NFC", " ".join(unescaped(text).split())) for text in texts)
    same = np.array([places.setdefault(name, len(places)) for name in names], np.int64)
    return same[codes], tuple(places)


def _distinct(names: Sequence[str], numbers: Sequence[str]) -> tuple[str, ...]:
    counts = Counter(names)
    pairs = zip(names, numbers, strict=True)
    return tuple(name if counts[name] == 1 else f"{name} #{number}" for name, number in pairs)
