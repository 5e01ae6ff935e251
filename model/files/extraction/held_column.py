"""A table's “Held out” column, which says of each row whether it only tests."""

import re
from collections.abc import Collection

import numpy as np

from model.arrays import Bools
from model.display import fixed, plural
from model.errors import Refusal
from model.files.extraction.words import WordColumn, word_key
from model.files.numbers import listed, quoted
from model.files.tables.cells import Grid
from model.files.tables.names import folded
from model.files.tables.table import Table

NAME = re.compile(r"held[ ._-]?out")
YES, NO = ({*map(word_key, words)} for words in (["yes", "true", "1"], ["no", "false", "0", ""]))
TITLE, ABSENT = "Held-out column", "None"
TIP = "Rows that say yes in this column test the model, and are not learnt from."


def candidates(table: Table) -> list[int]:
    """The columns that have the name, and mostly say yes or no."""
    named = (i for i, name in enumerate(table.names) if NAME.fullmatch(folded(name)))
    return [
        i
        for i in named
        if 2 * sum(word_key(cell) in YES | NO for cell in table.sample[i]) > len(table.sample[i])
    ]


def guess(table: Table, taken: Collection[int | None] = ()) -> int | None:
    """Of several it is the last, since a lab puts its own after those that were imported."""
    return next((i for i in reversed(candidates(table)) if i not in taken), None)


def read(table: Table, column: int | None, kept: Bools) -> tuple[Bools | None, str]:
    """Which of the kept rows are held out, or else None and any reason why it cannot be said."""
    if column is None:
        return None, ""
    words, start = WordColumn(table.names[column], table.row_count), 0
    unused = f"{quoted(words.name)} is not used to hold rows out, as it has more than yes and no"
    try:
        for block in table.blocks:
            words.read(Grid(block).column(column), start)
            start += len(block)
    except Refusal:
        return None, f"{unused}."
    codes = words.codes[kept]
    if others := [words.texts[key] for key in words.found(codes) if key not in YES | NO]:
        return None, f"{unused}: {listed(others, 3)}."
    return np.array([key in YES for key in words.texts])[codes], ""


def describe(name: str, held: Bools, noun: str) -> str:
    count = fixed(int(held.sum()), 0) if held.any() else "none"
    share = f"every {noun}" if held.all() else f"{count} of the {plural(len(held), noun)}"
    return f"The column {quoted(name)} holds out {share}."
