"""The two θs that a cost map is drawn over. Any others are held at the optimum."""

from collections.abc import Callable
from typing import Protocol, cast

import numpy as np

from model.arrays import Floats
from model.descent.descent import Descent
from model.descent.slices import Slice


class Mappable(Protocol):
    """An objective that can be drawn."""

    surface: Callable[[Floats], Floats]


class Plane:
    """A place on it is two of the θs that descent runs in. Without an optimum, the others are
    held at their start."""

    def __init__(self, descent: Descent, pair: tuple[int, int]) -> None:
        self.descent, self.pair = descent, pair
        self._objective = objective = descent.objective
        self.whole = descent.size == 2
        """Whether there are no others."""
        through = objective.from_user(descent.start) if objective.best is None else objective.best
        self._slice = Slice(cast(Mappable, objective).surface, through, pair)
        self.flat = self._slice.flat
        self.best = None if objective.best is None else self.flat(objective.best)
        self.key = objective, pair, through.tobytes()
        """The same for as long as the cost over it is."""

    @property
    def indices(self) -> tuple[int, int]:
        """Of its two θs, as the user counts them."""
        first = len(self.descent.start) - self.descent.size
        return self.pair[0] + first, self.pair[1] + first

    @np.errstate(all="ignore")
    def from_user(self, thetas: Floats) -> Floats:
        return self.flat(self._objective.from_user(thetas))

    def to_user(self, places: Floats) -> Floats:
        return self._objective.to_user(self._slice.filled(places))

    @np.errstate(all="ignore")
    def cost(self, across: Floats, up: Floats) -> Floats:
        places = np.column_stack([across.ravel(), up.ravel()])
        return np.nan_to_num(self._slice.surface(places)).reshape(across.shape)
