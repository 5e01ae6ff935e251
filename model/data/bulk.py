"""Where most of a column's values lie, whatever a few wild ones do."""

import math
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from model.arrays import Floats, sample

MOST_SEEN = 400
MOST_GLANCED = 40
WILD = 50
"""A value this many spreads from the centre is wild. Normal noise stays within ten."""


class Bulk(NamedTuple):
    centre: float
    spread: float
    """The median distance from the centre. It is 0 only if all the values are equal."""
    extent: float
    """The whole range, wild values and all."""

    @classmethod
    def of(cls, values: Floats, low: float, high: float) -> Self:
        return cls.of_each([values], [(low, high)])[0]

    @classmethod
    def of_each(
        cls, columns: Sequence[Floats], ranges: Sequence[tuple[float, float]]
    ) -> list[Self]:
        """A value counts once however often it comes, as a 999999 for “unknown” may come often."""
        few, each = sample(len(columns[0]), MOST_SEEN), np.arange(len(columns))
        seen = np.sort(np.array([values[few] for values in columns], float))
        again = seen[:, 1:] == seen[:, :-1]
        seen[:, 1:][again] = np.inf
        seen.sort()
        counts = len(few) - again.sum(axis=1)
        centres = seen[each, (counts - 1) // 2]
        spreads = np.sort(np.abs(seen - centres[:, np.newaxis]))[each, counts // 2]
        found = zip(centres.tolist(), spreads.tolist(), ranges, strict=True)
        # The floor keeps the square of any value, counted in spreads, far from overflow.
        return [
            cls(centre, max(spread or high - low, 1e-30 * (high - low)), high - low)
            for centre, spread, (low, high) in found
        ]

    @property
    def reach(self) -> float:
        """The range, or as much of it as is not wild."""
        return min(self.extent, WILD * self.spread)

    @property
    def size(self) -> float:
        """Beside this, a far smaller number is noise."""
        return self.reach or abs(self.centre) or 1.0

    @property
    def remoteness(self) -> float:
        """How many times its own size the bulk is from 0, and at least 1."""
        return max(abs(self.centre) / self.size, 1.0)

    def digits(self, usual: int) -> int:
        """How many to write, so that `usual` are left after those that the bulk has in common."""
        return min(usual + int(math.log10(min(self.remoteness, 1e15))), 15)


def huddled(columns: Sequence[Floats], deviations: Floats) -> bool:
    """A glance, far quicker than `Bulk`: whether a fifth of some column lies all but together.

    If not, no wild value has stretched its deviation, and its mean is among its values.
    """
    few = sample(len(columns[0]), MOST_GLANCED)
    seen, fifth = np.array([values[few] for values in columns]), len(few) // 5 or 1
    seen.sort()
    narrowest = (seen[:, fifth:] - seen[:, :-fifth]).min(axis=1)
    return bool((narrowest / deviations).min() < 2 / WILD)
