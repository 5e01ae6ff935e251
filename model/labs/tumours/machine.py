"""What a support vector machine knows after a step, and what is found of it at the end."""

from enum import Enum, auto
from typing import Any, NamedTuple, Self

import numpy as np

from model.arrays import Floats, Ints
from model.running.timeline import Moment

HEAD = 7
"""The numbers in a state that come before the weights."""


class Moved(NamedTuple):
    """What one step did."""

    pairs: int = 0
    pair: tuple[int, int] = (0, 0)
    """The last of them."""
    together: int = 0
    """How many weights then moved together."""

    @property
    def any(self) -> bool:
        return bool(self.pairs or self.together)


class Machine(NamedTuple):
    """One model's state. With more than two classes, a run's state is several, end to end."""

    cost: float
    bound: float
    """The dual objective. It rises to meet the cost."""
    bias: float
    moved: Moved
    weights: Floats
    scores: Floats
    """f at each point."""

    @classmethod
    def read(cls, state: Floats) -> Self:
        pairs, i, j, together = map(int, state[3:HEAD])
        cost, bound, bias = state[:3].tolist()
        moved = Moved(pairs, (i, j), together)
        return cls(cost, bound, bias, moved, *state[HEAD:].reshape(2, -1))

    @classmethod
    def at(cls, moment: Moment) -> Self:
        """Of a run that has only one."""
        return cls.read(moment.record.states[-1])

    def state(self) -> Floats:
        pairs, pair, together = self.moved
        head = [*self[:3], pairs, *pair, together]
        return np.concatenate([head, self.weights, self.scores])

    @property
    def spare(self) -> float:
        """The cost can fall by no more than this share."""
        return abs(self.cost - self.bound) / self.cost if self.cost > 0 else np.inf

    @property
    def support(self) -> Ints:
        """The support vectors: the only points that the boundary depends on."""
        return np.flatnonzero(self.weights != 0)


class Finding(Enum):
    BLURRED = auto()
    SOME_PULL = auto()
    ALL_PULL = auto()
    MISSES = auto()
    TOO_STRAIGHT = auto()
    MEMORISES = auto()
    ONE_ANSWER = auto()


class Verdict(NamedTuple):
    finding: Finding
    points: int = 0
    """How many it is about."""
    label: int = 0
    """The class that it is about."""
    cure: dict[str, Any] | None = None
    """Other settings, which did better in a trial."""
    tied: bool = False
    """Whether many points that are not needed on a margin lie there, and could share its weight."""
