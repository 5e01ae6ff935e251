"""A cost of many θs, seen along two of them with the others held still."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from model.arrays import Floats


@dataclass(frozen=True, eq=False)
class Slice:
    """Everything is in the coordinates that descent runs in."""

    whole: Callable[[Floats], Floats]
    """J at each row of whole θs."""
    through: Floats
    """Where the other θs are held."""
    pair: tuple[int, int]

    def flat(self, thetas: Floats) -> Floats:
        """Whole θs, as places on the slice."""
        return thetas[..., list(self.pair)]

    def filled(self, places: Floats) -> Floats:
        thetas = np.tile(self.through, (*places.shape[:-1], 1))
        thetas[..., list(self.pair)] = places
        return thetas

    def surface(self, places: Floats) -> Floats:
        return self.whole(self.filled(places))
