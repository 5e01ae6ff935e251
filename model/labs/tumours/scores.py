"""How many points a classifier gets right, and which mistakes it makes."""

from typing import NamedTuple, Self

import numpy as np

from model.arrays import Bools
from model.display import fixed


class Confusion(NamedTuple):
    """Counts of points. Positive means that the classifier answered class 1."""

    true_negatives: int
    false_positives: int
    false_negatives: int
    true_positives: int

    @classmethod
    def of(cls, actual: Bools, answered: Bools) -> Self:
        ones, positives, hits = (
            int(np.count_nonzero(marks)) for marks in (actual, answered, actual & answered)
        )
        return cls(len(actual) - ones - positives + hits, positives - hits, ones - hits, hits)

    @property
    def correct(self) -> int:
        return self.true_negatives + self.true_positives

    @property
    def accuracy(self) -> str:
        """A percentage, which is 100% only if there is no mistake."""
        percent = 100 * self.correct / sum(self)
        return f"{fixed(percent if percent == 100 else min(percent, 99.9), 1)}%"

    @property
    def tally(self) -> str:
        return f"{fixed(self.correct, 0)} of {fixed(sum(self), 0)}"
