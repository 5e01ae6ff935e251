"""A column in which a few words come again and again: classes, or the values of a feature."""

from functools import lru_cache

import numpy as np

from model.arrays import Labels
from model.errors import Refusal
from model.files import numbers
from model.files.numbers import listed, quoted
from model.files.tables import names
from model.files.tables.cells import Bytes, alike, shown

MOST_WORDS = 100


@lru_cache(maxsize=2 * MOST_WORDS)
def word_key(cell: str) -> str:
    """One form for all the spellings of a word, and "" for a gap."""
    text = names.folded(shown(cell))
    numeral = numbers.read_either(text)
    if numeral and not numeral.unit:
        return repr(numeral.value + 0)
    return "" if text != "none" and names.MISSING.fullmatch(text) else text


def alphabetical(key: str) -> tuple[bool, float, str]:
    """Numbers come first, in their own order."""
    numeral = numbers.read(key, "point")
    return (False, numeral.value, key) if numeral and not numeral.unit else (True, 0, key)


class WordColumn:
    def __init__(self, name: str, count: int) -> None:
        self.name = name
        self.codes = np.zeros(count, np.int8)
        """For each row, its place in `texts`. A gap is 0."""
        self.texts = {"": ""}
        """The first spelling of each word, by its key."""

    def read(self, matrix: Bytes, start: int) -> None:
        for cell, rows in sorted(alike(matrix), key=lambda group: int(group[1][0])):
            text = shown(cell.decode(errors="replace"))
            self.texts.setdefault(key := word_key(text), text)
            if len(self.texts) > MOST_WORDS + 1:
                raise self.too_many(list(self.texts)[1:])
            self.codes[start + rows] = list(self.texts).index(key)

    def found(self, codes: Labels) -> list[str]:
        """The keys of the words that these rows have, in the alphabet's order."""
        counts = np.bincount(codes, minlength=len(self.texts))
        return sorted((k for k, n in zip(self.texts, counts, strict=True) if n), key=alphabetical)

    def numbered(self, codes: Labels) -> tuple[Labels, tuple[str, ...]]:
        """The words of these rows in the alphabet's order, and each row's place among them."""
        found = self.found(codes)
        places = np.array([found.index(key) if key in found else 0 for key in self.texts], np.int8)
        return places[codes], tuple(self.texts[key] for key in found)

    def too_many(self, keys: list[str]) -> Refusal:
        return Refusal(
            f"{quoted(self.name)} has too many different words to be a feature, such as "
            f"{listed([self.texts[key] for key in keys[:3]])}. The limit is {MOST_WORDS}."
        )
