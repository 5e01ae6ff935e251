"""The FILE argument: a table or a saved document, and the options that say how to read it."""

import argparse
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from model.arrays import Floats
from model.data.dataset import Dataset
from model.data.points import Axes, Points, axes_of, points_of
from model.errors import Question, Refusal
from model.files import document
from model.files.dates import ORDERS
from model.files.extraction.choice import Choice, choose
from model.files.extraction.extract import Extract, extract
from model.files.roles import Casting
from model.files.tables.form import SEPARATORS, Form, separator_called
from model.files.tables.sources import read_table
from model.files.tables.table import Table
from model.running.problem import P
from model.running.runs import Bookmark
from model.spec import LabSpec

T = TypeVar("T")
FORM_OPTIONS = "sheet", "header_row", "separator", "encoding"
TABLE_OPTIONS = "x", "y", *FORM_OPTIONS, "decimal", "dates", "keep_rows"
DATES = {f"{order}-first": order for order in ORDERS}


@dataclass(frozen=True)
class Source:
    spec: LabSpec[Any]
    table: Dataset
    notes: list[str]
    skipped: int = 0
    saved: dict[str, Any] = field(default_factory=dict)
    """The settings that come with the table: those of a document, if it is of this lab."""
    test: Dataset | None = None
    """The rows of the --test file, in the columns of `table`."""
    run: Bookmark | None = None
    """That of a document of this lab, unless --start or --seed takes its place."""

    @property
    def points(self) -> Points:
        return points_of(self.table, self.settings().roles)

    @property
    def axes(self) -> Axes:
        return axes_of(self.table, self.settings().roles)

    def settings(self, **given: object) -> Any:
        """The options that were given, over the saved settings, over the defaults."""
        chosen = {name: value for name, value in given.items() if value is not None}
        return self.spec.settings_for(self.table, self.saved | chosen)

    def from_saved_start(self, build: Callable[[Floats, int], P]) -> P | None:
        """`build` takes a start and a seed. None if no start was saved, or it no longer suits."""
        if self.run:
            with suppress(Refusal):
                problem = build(start := np.array(self.run.start), self.run.seed)
                if np.array_equal(problem.start, start):
                    self.notes.append("Beginning at the start that was saved in the document.")
                    return problem
        return None


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="a table, a workbook or a .descent document")
    add(
        "--x",
        action="append",
        type=str.strip,
        metavar="COL",
        help="a feature: a header name, or a number from 1; may be repeated",
    )
    add("--y", metavar="COL", help="the y column")
    add_form_arguments(parser)
    add("--keep-rows", type=whole_number, nargs="+", metavar="N", help="use these skipped rows")
    add("--decimal", choices=["point", "comma"], help="the table's decimal mark")
    add("--dates", choices=DATES, help="how to read a date such as 01/02/2024")
    add("--no-scaling", dest="scaling", action="store_false", default=None, help="use x as it is")


def add_form_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--sheet", metavar="NAME", help="the sheet of a workbook")
    add("--header-row", type=whole_number, metavar="N", help="the row of names, or 0 for none")
    add("--separator", metavar="S", help=f"one sign, or {', '.join(SEPARATORS.values())}")
    add("--encoding", metavar="NAME", help="such as utf-8, windows-1251 or gbk")


def refuse_table_options(
    options: argparse.Namespace, names: Iterable[str], what: str = "a document"
) -> None:
    for name in names:
        if getattr(options, name) is not None:
            option = name.replace("_", "-")
            raise Refusal(f"--{option} is for tables, and this is {what}: leave it out.")


def cast(table: Table, casting: Casting[T], options: argparse.Namespace) -> tuple[T, list[str]]:
    """What a lab takes from a table, and notes on how. Each role's option has its id for a name."""
    named = {role.id: getattr(options, role.id, None) for role in casting.roles}
    given = {role: table.find(name) for role, name in named.items() if name is not None}
    taken = casting.taken(table, casting.picks(table, given))
    return taken.value, [taken.summary, str(table.form), *table.cautions, *taken.cautions]


def whole_number(text: str) -> int:
    if not text.isdecimal() or len(text) > 15:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 0 to 10¹⁵")
    return int(text)


def read(options: argparse.Namespace, spec: LabSpec[Any]) -> Source:
    if document.is_document(options.file):
        refuse_table_options(options, TABLE_OPTIONS)
        if getattr(options, "test", None):
            raise Refusal("--test goes with a table, and this is a document: leave it out.")
        content = document.load(options.file)
        saved = Source(spec, content.table, [])
        if content.lab == spec.key:
            chosen = getattr(options, "start", None) or options.seed is not None
            saved = replace(saved, saved=content.settings, run=None if chosen else content.run)
        saved.notes.append(f"Using “{saved.axes.x.label}” as x and “{saved.axes.y.label}” as y.")
        return saved
    label, positive = (options.label, options.positive) if spec.labelled else (None, None)
    x, *more = options.x or [None]
    y = options.y
    if more and not spec.fitted:  # Here y is one more feature, and the last.
        y, *more = more if y is None else [*more, y]
    table = _table(options, [x, y, label, *more])
    choice = choose(
        table,
        x,
        y,
        label,
        more=more,
        labelled=spec.labelled,
        fitted=spec.fitted,
        positive=positive,
        decimal=options.decimal,
    )
    choice = replace(choice, order=DATES.get(options.dates))
    found = extract(table, replace(choice, keep=frozenset(options.keep_rows or ())))
    said = found.columns, str(table.form), found.report, found.holding
    notes = [note for note in said if note]
    test = None
    if path := getattr(options, "test", None):
        test, report = _test_rows(path, options, table, choice, found)
        notes += [f"In the test file: {report}"] if report else []
    return Source(spec, found.table, notes, found.skipped, found.settings, test)


def _test_rows(
    path: Path, options: argparse.Namespace, first: Table, choice: Choice, found: Extract
) -> tuple[Dataset, str]:
    """The options that say how the first table is written hold for this one too."""
    from model.files.extraction.matching import rows_like, same_choice

    try:
        table = read_table(
            path, replace(form_of(options), sheet=getattr(options, "test_sheet", None))
        )
        if path.samefile(options.file) and table.sheets[1:] and table.form == first.form:
            raise Question("It is the sheet that is learnt from.", "--test-sheet to name another")
        if table.question and table.names != first.names:
            raise table.question
        if orders := set(found.read.orders.values()):
            choice = replace(choice, order=orders.pop() if len(orders) == 1 else None)
        rows = extract(table, same_choice(choice, first, table))
        return rows_like(found.table, found.roles, rows), rows.report
    except Refusal as refusal:
        refusal.args = (f"The test file cannot be used. {refusal}",)
        raise


def form_of(options: argparse.Namespace) -> Form:
    separator = None if options.separator is None else separator_called(options.separator)
    return Form(options.sheet, options.header_row, separator, options.encoding)


def _table(options: argparse.Namespace, columns: list[str | None]) -> Table:
    table = read_table(options.file, form_of(options))
    # To ask for the column “2020” is to say that the row of years is the header.
    numbers = {str(i) for i in range(1, len(table.names) + 1)}
    if table.question and not (set(table.layout.header) - numbers).intersection(columns):
        raise table.question
    for line in options.keep_rows or ():
        if table.index(line) is None:
            raise Refusal(f"Row {line:,} cannot be kept: it is empty, or is not below the header.")
    return table
