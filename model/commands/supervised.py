"""What `fit` and `classify` share of a hypothesis: its terms, λ, a test set and a prediction."""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from model.commands import holding
from model.commands.learning import finite
from model.commands.source import Source, whole_number
from model.data import held_out
from model.data.dataset import Column, Dataset
from model.descent.supervised import Supervised
from model.display import plural
from model.errors import Refusal

S = TypeVar("S", bound=Supervised)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--degree", type=whole_number, metavar="D", help="of the terms, from 1 to 12 (default: 1)")
    add("--roots", action="store_true", default=None, help="add the square root of each feature")
    add("--logs", action="store_true", default=None, help="add the log of each feature")
    add("--lambda", type=finite, dest="penalty", metavar="L", help="shrinks the θs (default: 0)")
    add("--test", type=Path, metavar="FILE", help="also give the cost on this table's points")
    add("--hold-out", type=finite, metavar="SHARE", help="test on this share, such as 0.2")


def given(options: argparse.Namespace) -> dict[str, Any]:
    """The settings that those options choose."""
    return {name: getattr(options, name) for name in ("degree", "roots", "logs", "penalty")}


def with_held_out(options: argparse.Namespace, data: Source, settings: S) -> tuple[Dataset, S]:
    """The table and the settings once any test points are marked."""
    table, roles = holding.with_options(options, data.table, settings.roles, data.notes)
    if data.test is not None:
        table, roles = held_out.with_test(table, roles, data.test)
    return table, replace(settings, roles=roles)


def place_of(typed: Sequence[str], table: Dataset, features: Sequence[int]) -> dict[int, float]:
    """The value that --predict gives to each feature's column."""
    if len(typed) != len(features):
        raise Refusal(f"--predict needs {plural(len(features), 'value')}, one for each feature.")
    pairs = zip(features, typed, strict=True)
    return {place: _value(text, table.columns[place]) for place, text in pairs}


def _value(text: str, column: Column) -> float:
    if not column.classes:
        try:
            return finite(text)
        except argparse.ArgumentTypeError as error:
            raise Refusal(f"--predict: {error}.") from None
    for spelling in (str, str.casefold):
        if spelling(text) in (words := [*map(spelling, column.classes)]):
            return words.index(spelling(text))
    raise Refusal(f"--predict: “{column.name}” has no “{text}”.")
