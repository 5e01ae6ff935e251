"""Headlines as numbers: one for each word that a headline has."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, islice
from typing import Self

import numpy as np

from model.arrays import Ints, blocks
from model.labs.news import lecture
from model.labs.news.sparse import Sparse, distinct, spans, starts_of
from model.labs.news.spelling import key_of, words_in

END = b"\xff"
"""Stands between headlines. No UTF-8 has it."""
GAPS = bytes(c if c > 127 or chr(c).isalnum() else 32 for c in range(256)).lower()
"""Makes a space of each ASCII sign that is no part of a word, and a small letter of a capital."""


@dataclass(frozen=True, eq=False)
class Words:
    places: dict[str, int]
    """Each word's column, by its key."""
    names: list[str]
    """Each word as it was first spelt, in small letters."""
    has: Sparse
    """1 where a headline has a word."""

    @classmethod
    def of(cls, texts: Sequence[str]) -> Self:
        none = np.zeros(0, np.int64)
        return cls({}, [], Sparse(none, none, np.zeros(0), (0, 0))).then(texts)

    def then(self, texts: Sequence[str]) -> Self:
        """With more headlines. Each different run of letters is looked at only once."""
        runs: dict[bytes, int] = defaultdict(count(1).__next__, {END: 0})
        found = [np.zeros(0, np.int64)]
        for part in blocks(len(texts), 256):  # Larger ones keep Python's lock from the window.
            lines = [text.encode(errors="replace") for text in texts[part]]
            pieces = (b" %b " % END).join([*lines, b""]).translate(GAPS).split()
            found.append(np.fromiter(map(runs.__getitem__, pieces), np.int64, len(pieces)))

        places, names, counts, meant = dict(self.places), list(self.names), [0], []
        for run in map(bytes.decode, islice(runs, 1, None)):
            if run.isascii():
                words = [(key, run)] if (key := key_of(run)) else []
            else:
                words = [(key, run[a:b].lower()) for a, b, key in words_in(run)]
            counts.append(len(words))
            for key, name in words:
                meant.append(place := places.setdefault(key, len(names)))
                if place == len(names):
                    names.append(name)

        run_of, sizes, columns = np.concatenate(found), np.array(counts), np.array(meant, np.int64)
        columns = columns[spans(starts_of(sizes)[run_of], sizes[run_of])]
        rows, width = (run_of == 0).cumsum().repeat(sizes[run_of]), max(len(names), 1)
        rows, columns = np.divmod(distinct(rows * width + columns)[0], width)
        rows = np.concatenate([self.has.rows, rows + len(self.has)])
        columns = np.concatenate([self.has.columns, columns])
        shape = len(self.has) + len(texts), len(names)
        return type(self)(places, names, Sparse(rows, columns, np.ones(len(rows)), shape))

    def used_by(self, m: int) -> Ints:
        """How many of the first m headlines have each word."""
        return np.bincount(self.has.between(0, m).columns, minlength=len(self.names))

    def numbers(self, m: int) -> Sparse:
        """`lecture.numbers`, with the first m headlines to say how rare each word is.

        Later ones keep all their words, which those that come after them may share.
        """
        used_by, has = self.used_by(m), self.has
        has = has.only((used_by[has.columns] > 1) | (has.rows >= m))
        return has.holding(lecture.rarity(used_by, m)[has.columns]).unit()
