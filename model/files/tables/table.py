"""A table that has been read: the names of its columns, and its cells as text."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from model.errors import Question, Refusal
from model.files.dates import holds_dates
from model.files.numbers import listed, quoted
from model.files.tables.cells import Block, opening, shown
from model.files.tables.form import Form, encoding_title
from model.files.tables.layout import Layout
from model.files.tables.names import folded
from model.files.tables.number_formats import style_of


@dataclass(frozen=True)
class Table:
    layout: Layout
    blocks: list[Block]
    """The rows below the header."""
    form: Form
    """How it was read, whether that was given or guessed."""
    top: dict[int, list[str]]
    """The file's first rows by their places, any of which the user may choose as the header."""
    sheets: tuple[str, ...] = ()
    encoding_assumed: bool = False
    """Whether the text is not Unicode, and nothing said what it is."""
    hides_errors: bool = False
    """Whether a cell such as #DIV/0! reaches us as an empty one."""

    @property
    def question(self) -> Question | None:
        """What must be answered before the table is used."""
        row, rival = self.layout.header_row, self.layout.rival
        if not row or rival is None:
            return None
        cells = listed([text for text in map(shown, self.top[row]) if text], 4)
        return Question(
            f"Row {row} ({cells}) may be the header, or may be a point.",
            f"--header-row {row} if it is the header, or --header-row {rival} if it is not",
        )

    @property
    def cautions(self) -> list[str]:
        """The guesses that the user should check."""
        cautions = []
        if self.encoding_assumed and self.form.encoding:
            cautions.append(
                f"The file is not in Unicode, so {encoding_title(self.form.encoding)} was assumed. "
                "If the names look wrong, choose another encoding."
            )
        if self.layout.rival and not self.layout.header_row:
            cautions.append(
                f"Row {self.layout.start} is used as a point. If it only numbers the columns, "
                "as pandas does, choose it as the header row."
            )
        return cautions

    @cached_property
    def names(self) -> list[str]:
        return [name or f"Column {i}" for i, name in enumerate(self.layout.header, 1)]

    @property
    def row_count(self) -> int:
        return sum(map(len, self.blocks))

    @cached_property
    def sample(self) -> list[list[str]]:
        """The first cells of each column, from the rows that fit the header."""
        width = len(self.names)
        rows = list(opening(self.blocks).values())
        rows = [row + [""] * width for row in rows if not any(map(shown, row[width:]))] or [
            row + [""] * width for row in rows
        ]
        return [[row[i] for row in rows] for i in range(width)]

    @cached_property
    def wordy(self) -> list[int]:
        """The columns that hold words, judging by the first rows of full length."""
        rows = [row for row in opening(self.blocks).values() if len(row) >= len(self.names)]
        columns = ([row[i] for row in rows if shown(row[i])] for i in range(len(self.names)))
        return [
            i
            for i, cells in enumerate(columns)
            if cells and not any(style_of(cell).is_bare for cell in cells)
        ]

    def is_dated(self, column: int) -> bool:
        return holds_dates(self.sample[column])

    def preview(self, count: int) -> list[list[str]]:
        """The text of the first rows, with one cell for each name."""
        width = len(self.names)
        rows = (row for block in self.head(count).blocks for row in block.rows(count))
        return [
            [shown(cell) for cell in row[: width - 1]]
            + [""] * (width - 1 - len(row))
            + [f"{self.form.separator or ''} ".join(filter(None, map(shown, row[width - 1 :])))]
            for row in rows
        ]

    def row(self, index: int) -> list[str]:
        """The cells of a row, with at least one for each name."""
        block, index = self._locate(index)
        cells = [shown(cell) for cell in block.row(index)]
        return cells + [""] * (len(self.names) - len(cells))

    def line(self, index: int) -> int:
        """A row's place in the file, from 1."""
        block, index = self._locate(index)
        return int(block.numbers[index])

    def index(self, line: int) -> int | None:
        """The row that has this place in the file, if there is one."""
        before = 0
        for block in self.blocks:
            if line <= int(block.numbers[-1]):
                index = int(block.numbers.searchsorted(line))
                return before + index if block.numbers[index] == line else None
            before += len(block)
        return None

    def _locate(self, index: int) -> tuple[Block, int]:
        for block in self.blocks:
            if index < len(block):
                return block, index
            index -= len(block)
        raise IndexError(index)

    def head(self, count: int) -> Self:
        """The table cut to its first rows."""
        kept = []
        for block in self.blocks:
            if count > 0:
                kept.append(block if len(block) <= count else block[:count])
            count -= len(block)
        return replace(self, blocks=kept)

    def find(self, column: str | int, by_number: bool = True) -> int:
        """The index of the column with this name, in any letter case, or this number from 1."""
        wanted = str(column)
        for key in (str, folded, lambda name: folded(re.sub(r"[(\[].*", "", name))):
            found = [i for i, name in enumerate(self.names) if key(name) == key(wanted)]
            if len(found) == 1:
                return found[0]
            if found:
                raise Refusal(f"{len(found)} columns are called {quoted(wanted)}: give its number.")
        if (
            by_number
            and re.fullmatch(r"[0-9]{1,6}", wanted)
            and 1 <= int(wanted) <= len(self.names)
        ):
            return int(wanted) - 1
        raise Refusal(f"There is no column {quoted(wanted)}. The columns are {listed(self.names)}.")
