"""Gradient descent: a method going down an objective from a start."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, count

import numpy as np

from model.arrays import Bools, Floats, Ints
from model.data.dataset import MOST_POINTS
from model.data.settings import Settings
from model.descent import crawl, stochastic
from model.descent.objective import Objective, ScoreCost
from model.descent.optimisers import METHODS, Gradient, Vector
from model.display import number, rounded
from model.errors import Refusal
from model.running.history import EMPTY, Record
from model.running.problem import Problem
from model.running.timeline import Moment

GLANCE = 5
"""How many steps the eye takes in at once."""
PIXELS_A_STRIDE = 150
"""About how far a stride moves things on screen."""
FARTHEST = 1e150
"""The gap of a start so far away that measuring it could overflow."""


@dataclass(frozen=True)
class Training(Settings):
    """The settings of every lab that learns by gradient descent."""

    alpha: float | None = None
    """None chooses a rate that suits the data."""
    scaling: bool = True
    method: str = "batch"
    batch_size: int = 1

    def __post_init__(self) -> None:
        if self.alpha is not None and not 0 < self.alpha < math.inf:
            raise Refusal("The learning rate α must be a number above 0.")
        if self.method not in METHODS:
            raise Refusal(f"There is no method {self.method!r}: choose {', '.join(METHODS)}.")
        if not 1 <= self.batch_size <= MOST_POINTS:
            raise Refusal(f"The batch size must be from 1 to {MOST_POINTS:,}.")


class Descent(Problem):
    stores_long_runs = True

    def __init__(
        self,
        objective: Objective,
        settings: Training,
        start: Floats,
        seed: int,
        theta: Floats | None = None,
    ) -> None:
        """`theta` is the start as descent sees it, where that is known to more digits."""
        self.objective = objective
        self.settings = settings
        self.start = start
        self.seed = seed
        self.method = METHODS[settings.method]
        self.floor = objective.least
        self.patience = 1 if self.method.beta == 0 else 2
        self.noisy = self.method.sampled and settings.batch_size < objective.m
        with np.errstate(all="ignore"):
            self._theta = objective.from_user(start) if theta is None else theta
            first_cost = float(objective.measure(self._theta[np.newaxis])[0][0])
        self._ordinary_cost = max(first_cost, objective.usual_cost)
        self.automatic_alpha = rounded(self._suitable_alpha(), 2)
        self.alpha = settings.alpha or self.automatic_alpha

    @property
    def title(self) -> str:
        scaling = "" if self.settings.scaling else "unscaled"
        parts = self.method.title, f"α = {number(self.alpha)}", scaling, self.objective.variant
        return ", ".join(filter(None, parts))

    @property
    def curvature(self) -> tuple[float, float]:
        """The least and the greatest that the method meets. To Newton's, every bowl is round."""
        return (1.0, 1.0) if self.method.curved else self.objective.curvature

    @property
    def alpha_limit(self) -> float | None:
        """The rate above which this run diverges, where there is exactly such a rate."""
        if self.method.beta is None or self.noisy or not self.objective.quadratic:
            return None
        return 2 * (1 + self.method.beta) / self.curvature[1]

    @property
    def at_limit(self) -> bool:
        """The limit is worked out with rounding, so its last digits decide nothing."""
        limit = self.alpha_limit
        return limit is not None and math.isclose(self.alpha, limit, rel_tol=1e-14)

    @property
    def unstable(self) -> bool:
        return self.alpha_limit is not None and self.alpha > self.alpha_limit and not self.at_limit

    @property
    def size(self) -> int:
        """How many θs it moves."""
        return len(self._theta)

    def table_rows(self, rows: Ints) -> Ints:
        """Where some of the points that it learns from stand in the table."""
        return rows

    def thetas(self, states: Floats) -> Floats:
        return states[..., : len(self._theta)]

    def theta_at(self, moment: Moment) -> Floats:
        """The θ that descent runs in. It keeps digits that the user's θ can lose."""
        if moment.rewound:
            return self.objective.from_user(moment.position)
        return self.thetas(moment.record.states[-1])

    def states(self) -> Iterator[Vector | Floats]:
        state = np.zeros(self._width)
        state[: len(self._theta)] = self._theta
        return chain([state.tolist()], self.states_after(state, 0))

    @property
    def _width(self) -> int:
        """A state is θ, and then as many numbers for each thing that the method remembers."""
        return len(self.method.rule) * self.size

    @np.errstate(all="ignore")
    def recognised(self, stored: Record) -> Record:
        """All or none. Under other points or settings, the last state would have another cost."""
        if stored.states.shape[1] != self._width or not np.diff(stored.steps).all():
            return EMPTY
        cost, least = self.measure(stored.states[-1:])[0][0], 1e-9 * self.objective.usual_cost
        same = math.isclose(cost, stored.costs[-1], rel_tol=1e-6, abs_tol=least)
        return stored if same else EMPTY

    def states_after(self, state: Floats, taken: int) -> Iterator[Vector | Floats]:
        parts, gradient = state.reshape(-1, self.size), self.gradient_after(taken)
        if self.objective.arrays:
            return self.method.array_steps(parts, gradient, self.alpha, taken)
        return self.method.steps(parts.tolist(), gradient, self.alpha, taken)

    def leaps(self, state: Floats, taken: int) -> Iterator[Floats] | None:
        cost, size = self.objective, self.settings.batch_size
        if self.noisy and isinstance(cost, ScoreCost):
            return stochastic.leaps(cost, state, self.alpha, size, self.seed, taken)
        if self._crawls and not self.method.curved and self.size <= crawl.MOST_THETAS:
            return crawl.leaps(cost, state, self.alpha, self.method.beta or 0)
        return None

    @property
    def _crawls(self) -> bool:
        """Whether the curvature foretells a million steps or more, none of which swings wildly."""
        if (limit := self.alpha_limit) is None or self.alpha > 0.99 * limit:
            return False
        return self.alpha * self.curvature[0] < crawl.SLOWEST * (1 - (self.method.beta or 0))

    def gradient_after(self, taken: int) -> Gradient:
        """The gradient as the steps after step `taken` see it, one call a step."""
        if not self.noisy:
            return self.objective.newton_step if self.method.curved else self.objective.gradient
        batches = map(self.batch_after, count(taken))
        return lambda theta: self.objective.gradient_over(next(batches), theta)

    def batch_after(self, taken: int) -> Ints:
        """The points that the next step sees."""
        batch: Ints = stochastic.batches(
            self.objective.m, self.settings.batch_size, self.seed, taken, 1
        )[0]
        return batch

    def measure(self, states: Floats) -> tuple[Floats, Floats]:
        costs, gaps = self.objective.measure(self.thetas(states))
        gaps = np.minimum(gaps, FARTHEST)
        # Above the limit even the optimum repels, so being near it is not having arrived.
        return costs, np.where(gaps > 0, np.maximum(gaps, 2), 0) if self.unstable else gaps

    def positions(self, states: Floats) -> Floats:
        return self.objective.to_user(self.thetas(states))

    def motionless(self, record: Record) -> bool:
        if record.size <= GLANCE or self.noisy:
            return False
        moves = np.diff(self.thetas(record.states[-GLANCE - 1 :]), axis=0)
        return bool(np.abs(moves).sum() < self.objective.stride / PIXELS_A_STRIDE)

    def diverged(self, record: Record) -> Bools:
        """Allow a few overshoots, since they are the lesson, but stop far short of overflow."""
        hopeless = record.costs > max(1e60 * self.objective.usual_cost, self._ordinary_cost)
        if self.objective.quadratic and (self.unstable or self.noisy):
            hopeless |= (record.costs > 1e4 * self._ordinary_cost) & (record.steps >= 4)
        return hopeless

    def _suitable_alpha(self) -> float:
        objective, method = self.objective, self.method
        if method.curved:
            # One whole step would finish squared error, and leave nothing to watch.
            return 0.1 if objective.quadratic else method.pace
        if method.adaptive:
            alpha = method.pace * objective.stride
            if not method.rests:
                alpha = min(alpha, max(objective.jitter, alpha / 5))
            # A start far outside the data needs longer steps, or it never arrives.
            return max(alpha, method.pace * self._strides_away() * objective.stride / 10)
        alpha = method.pace * objective.steady_alpha
        if self.noisy:
            size = self.settings.batch_size
            quiet = max(min(alpha / 10, objective.quiet_alpha()), alpha / 50)
            return min(alpha, quiet * size, size / objective.sharpest_point)
        return alpha

    def _strides_away(self) -> float:
        ratio = self._ordinary_cost / self.objective.usual_cost
        return math.sqrt(ratio) if math.isfinite(ratio) else 1.0
