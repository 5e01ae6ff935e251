"""Several classes: a logistic regression for each, which tells that class from the rest."""

from collections.abc import Iterator, Sequence

import numpy as np

from model.arrays import Floats
from model.descent.optimisers import Vector
from model.labs.tumours.cost import ClassCost, LogisticCost


class OneAgainstRest(ClassCost):
    """J is the sum of the classes' costs, and θ is their θs end to end.

    No class's θ is in another's cost, so each takes just the steps that it would take alone.
    """

    def __init__(self, parts: Sequence[LogisticCost]) -> None:
        self.parts, first = parts, parts[0]
        super().__init__(
            first.basis, np.array([[part.y] for part in parts], np.int8), first.penalty
        )
        self.usual_cost = len(parts) * first.usual_cost
        self.limit = sum(part.limit for part in parts)
        self.goal = np.concatenate([part.goal for part in parts])
        self.jumps = max(part.jumps for part in parts)
        if all(part.best is not None for part in parts):
            self.best, self.least = self.goal, self.limit

    def way_up(self, theta: Floats) -> Floats:
        return np.concatenate([part.way_up(own) for part, own in self._split(theta)])

    def newton_step(self, theta: Vector) -> Sequence[float]:
        return [d for part, own in self._split(theta) for d in part.newton_step(own.tolist())]

    def measure(self, thetas: Floats) -> tuple[Floats, Floats]:
        costs, gaps = zip(*(part.measure(own) for part, own in self._split(thetas)), strict=True)
        self.nearly = min(part.nearly for part in self.parts)
        return np.sum(costs, axis=0), np.max(gaps, axis=0)

    def surface(self, thetas: Floats) -> Floats:
        """On a map most classes' θs are the same in every row, and are costed once."""
        pairs = self._split(thetas)
        costs = (part.surface(own[:1] if (own == own[:1]).all() else own) for part, own in pairs)
        return sum(costs, np.zeros(len(thetas)))

    def to_user(self, thetas: Floats) -> Floats:
        return np.concatenate([part.to_user(own) for part, own in self._split(thetas)], axis=-1)

    def from_user(self, thetas: Floats) -> Floats:
        return np.concatenate([part.from_user(own) for part, own in self._split(thetas)], axis=-1)

    def _split(self, thetas: Floats | Vector) -> Iterator[tuple[LogisticCost, Floats]]:
        whole, size = np.asarray(thetas), self.design.size
        return ((part, whole[..., n * size : (n + 1) * size]) for n, part in enumerate(self.parts))
