"""What importing a table would give, for the user to confirm or put right."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace

from model.errors import Refusal
from model.files.extraction import held_column
from model.files.extraction.choice import Ambiguous, Choice, choose, word_columns
from model.files.extraction.extract import Extract, extract
from model.files.extraction.spare import Whole, with_spare
from model.files.tables.number_formats import style_of
from model.files.tables.table import Table
from model.progress import Progress, unwatched


@dataclass(frozen=True)
class Proposal:
    table: Table
    choice: Choice
    found: Extract | None = None
    obstacle: str = ""
    """Why the points cannot be taken. If there are some, they are only the likeliest reading."""
    doubt: str = ""
    """Why the columns may not be the ones that were meant."""
    whole: Whole | None = None
    """What was found with the unused columns that come along, once it is `completed`."""

    def completed(self, progress: Progress = unwatched) -> "Proposal":
        if self.whole or not self.found or self.obstacle:
            return self
        return replace(self, whole=with_spare(self.table, self.choice, self.found, progress))

    @property
    def plain(self) -> bool:
        """Whether there is nothing to ask or tell."""
        return bool(self.found and self.found.clean and not self.obstacle and not self.doubt)

    @property
    def hopeless(self) -> bool:
        """Whether no choice could give points, since no row has a number and something more."""
        return not (self.found or self.table.sheets[1:]) and not any(
            re.search(r"\d", "".join(row)) and (row[1:] or not style_of(row[0]).is_number)
            for row in self.table.top.values()
        )


def propose(
    table: Table,
    labelled: bool,
    fitted: bool,
    known: Collection[str] = (),
    progress: Progress = unwatched,
) -> Proposal:
    """The likeliest reading. `known` are the classes that the user has already."""
    try:
        return attempt(
            table, choose(table, labelled=labelled, fitted=fitted, known=known), progress
        )
    except Ambiguous as unclear:
        doubt = "It is not clear which columns to use, so check these."
        return replace(attempt(table, unclear.suggestion, progress), doubt=doubt)
    except Refusal as refusal:
        choice = Choice(0, None, fitted=fitted, held=held_column.guess(table, {0}))
        return Proposal(table, choice, obstacle=str(refusal))


def attempt_chosen(table: Table, choice: Choice, progress: Progress = unwatched) -> Proposal:
    """For columns that the user chose, which may be features though they hold words."""
    try:
        words = word_columns(table, choice.features)
    except Refusal as refusal:
        return Proposal(table, choice, obstacle=str(refusal))
    return attempt(table, replace(choice, words=words), progress)


def attempt(table: Table, choice: Choice, progress: Progress = unwatched) -> Proposal:
    question = f"{table.question} Choose the header row." if table.question else ""
    try:
        if choice.y is None and choice.label is None:
            raise Refusal("Choose a column for each part.")
        return Proposal(table, choice, extract(table, choice, progress), question)
    except Ambiguous as unclear:
        likeliest = attempt(table, unclear.suggestion, progress).found
        return Proposal(table, choice, likeliest, question or f"{unclear} {unclear.remedy}")
    except Refusal as refusal:
        return Proposal(table, choice, obstacle=question or str(refusal))
