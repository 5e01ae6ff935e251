"""From scores to classes, and the count of right and wrong answers."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from model.arrays import Floats, Labels

TIE = 1e-7
"""Scores this near are equal. Training leaves less than this, which must decide no answer."""


def chosen(scores: Floats, learnt: tuple[int, ...], cut: float = 0.0) -> Labels:
    """The class of each place, given a row of scores for each class that is `learnt`.

    One row answers class 1 from `cut` upwards. Of several the highest wins, and in a tie the first.
    """
    if len(scores) == 1:
        answers: Labels = (scores[0] >= cut - TIE).astype(np.int8)
        return answers
    return np.asarray(np.take(learnt, (scores >= scores.max(axis=0) - TIE).argmax(axis=0)), np.int8)


@dataclass(frozen=True)
class Confusion:
    counts: list[list[int]]
    """A row for each true class, and a column for each answer."""

    @classmethod
    def of(cls, actual: Labels, answered: Labels, classes: int = 2) -> Self:
        cells = actual * np.int16(classes) + answered
        counts = [int(np.count_nonzero(cells == cell)) for cell in range(classes * classes)]
        return cls(np.reshape(counts, (classes, classes)).tolist())

    @property
    def total(self) -> int:
        return sum(map(sum, self.counts))

    @property
    def correct(self) -> int:
        return sum(row[label] for label, row in enumerate(self.counts))

    def members(self, label: int) -> int:
        return sum(self.counts[label])

    def given(self, label: int) -> int:
        return sum(row[label] for row in self.counts)

    def missed(self, label: int) -> int:
        return self.members(label) - self.counts[label][label]

    def precision(self, label: int = 1) -> float | None:
        """Of the points that are given this class, the share that have it."""
        return self.counts[label][label] / given if (given := self.given(label)) else None

    def recall(self, label: int = 1) -> float | None:
        """Of the points that have this class, the share that are given it."""
        return self.counts[label][label] / members if (members := self.members(label)) else None
