"""How --hold-out and --test go with the rows that a table or a document holds out itself."""

import argparse

from model.data import held_out
from model.data.dataset import Dataset
from model.data.settings import Roles
from model.errors import Refusal


def with_options(
    options: argparse.Namespace, table: Dataset, roles: Roles, notes: list[str]
) -> tuple[Dataset, Roles]:
    """Mark the share that --hold-out asks for, and note what becomes of any earlier marks."""
    if options.test and options.hold_out:
        raise Refusal("Give --test or --hold-out, and not both.")
    own = held_out.marks(table, roles)
    if options.hold_out is not None:
        if own.any():
            notes.append("--hold-out takes the place of the file’s own held-out rows.")
        marks = held_out.drawn(len(table), options.hold_out, options.seed or 0)
        return held_out.marked(table, roles, marks)
    if own.any():
        if own.all():
            raise Refusal("Every row is held out. To learn from them, add --hold-out 0.")
        left = "With --test, the file’s own held-out rows are not used. " if options.test else ""
        notes.append(f"{left}To learn from the held-out rows too, add --hold-out 0.")
    return table, roles
