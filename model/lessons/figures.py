"""Figures in a lesson's words, such as {cost}, which are taken from the run on screen."""

import re
from collections.abc import Callable, Collection

from model.display import UNKNOWN, fixed, number

FIGURE = re.compile(r"\{(\w+)\}|\$\$[^$\n]+\$\$")


def filled(text: str, known: Collection[str], read: Callable[[str], object]) -> str:
    """Braces around any other word are only text, and those in a formula belong to it."""
    return FIGURE.sub(lambda at: _written(read(at[1])) if at[1] in known else at[0], text)


def _written(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, int):
        return fixed(value, 0)
    return number(value) if isinstance(value, float) else UNKNOWN
