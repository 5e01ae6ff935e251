"""The support vector machine, as steps that can be played."""

import math
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple, Self

import numpy as np

from model.arrays import Floats, Ints
from model.data.dataset import Dataset
from model.data.features import Features
from model.display import fixed, number, rounded
from model.errors import Refusal
from model.labs.tumours import verdict
from model.labs.tumours.classifier import Classifier, Confusion
from model.labs.tumours.kernels import Gaussian, Linear
from model.labs.tumours.settings import ClassifySettings
from model.labs.tumours.smo import Moved, Smo
from model.running.history import Record
from model.running.status import Fix, State, Status
from model.running.timeline import Moment

MOST_SVM_POINTS = 5_000
CRAWL = 1_000
"""A run that has taken this many steps is crawling."""
HEAD = 11
"""The numbers in a state that come before the weights."""


class Machine(NamedTuple):
    """One state."""

    cost: float
    bound: float
    """The dual objective. It rises to meet the cost."""
    bias: float
    moved: Moved
    confusion: Confusion
    weights: Floats
    scores: Floats
    """f at each point."""

    @classmethod
    def read(cls, state: Floats) -> Self:
        pairs, i, j, together, *counts = map(int, state[3:HEAD])
        cost, bound, bias = state[:3].tolist()
        moved = Moved(pairs, (i, j), together)
        return cls(cost, bound, bias, moved, Confusion(*counts), *state[HEAD:].reshape(2, -1))

    @classmethod
    def at(cls, moment: Moment) -> Self:
        return cls.read(moment.record.states[-1])

    def state(self) -> Floats:
        pairs, pair, together = self.moved
        head = [*self[:3], pairs, *pair, together, *self.confusion]
        return np.concatenate([head, self.weights, self.scores])

    @property
    def spare(self) -> float:
        """The cost can fall by no more than this share."""
        return abs(self.cost - self.bound) / self.cost if self.cost > 0 else np.inf

    @property
    def support(self) -> Ints:
        """The support vectors: the only points that the boundary depends on."""
        return np.flatnonzero(self.weights)


class Svm(Classifier):
    """Weights belong to particular points, so every run starts from none.

    The position is only the number of support vectors. The rest is read with `Machine`.
    """

    margins = -1.0, 1.0
    resumes = False
    automatic_gamma: float

    def __init__(self, table: Dataset, settings: ClassifySettings) -> None:
        if len(table) > MOST_SVM_POINTS:
            raise Refusal(
                f"The support vector machine takes at most {fixed(MOST_SVM_POINTS, 0)} points, "
                f"and there are {fixed(len(table), 0)}: use logistic regression, or fewer points."
            )
        super().__init__(table, settings)
        self.start, self.signs = np.zeros(1), 2.0 * self.labels - 1
        # Unscaled, a mean that one wild value has dragged away would cost the rest their digits.
        origin = None if settings.scaling else np.median(self.columns.values, 1)
        self.features = Features.of(self.columns, settings.scaling, origin)
        self.automatic_gamma = rounded(1 / self.features.variance, 2)
        self.gamma = settings.gamma or self.automatic_gamma
        self.kernel = Gaussian(self.gamma) if settings.kernel == "rbf" else Linear()
        self._easier: Fix | None = None
        self._verdict: Status | None = None

    def states(self) -> Iterator[Floats]:
        smo, moved = Smo(self.features.rows, self.signs, self.kernel, self.settings.c), Moved()
        for taken in count():
            cost, bound = smo.costs(bias := smo.bias())
            scores = self.signs - smo.errors + bias
            confusion = Confusion.of(self.signs > 0, scores >= 0)
            state = Machine(cost, bound, bias, moved, confusion, smo.weights, scores).state()
            if taken == CRAWL:
                self._easier = verdict.easier(self)
            yield state
            if smo.finished(taken, cost, bound) or not (moved := smo.step(taken)).pairs:
                self._verdict = verdict.of(self, Machine.read(state))
                return

    def measure(self, states: Floats) -> tuple[Floats, Floats]:
        return states[:, 0], np.full(len(states), np.inf)

    def positions(self, states: Floats) -> Floats:
        weights = states[..., HEAD : HEAD + len(self.signs)]
        return np.asarray(np.count_nonzero(weights, axis=-1, keepdims=True), dtype=float)

    def position_names(self) -> list[str]:
        return ["Support vectors"]

    def confusion(self, moment: Moment) -> Confusion:
        return Machine.at(moment).confusion

    def scores(self, moment: Moment, rows: Ints | slice) -> Floats:
        return Machine.at(moment).scores[rows]

    @np.errstate(all="ignore")
    def score_at(self, moment: Moment, place: Floats) -> float:
        machine = Machine.at(moment)
        rows, weights = self.features.rows[:, machine.support], machine.weights[machine.support]
        return float(self.kernel.row(rows, self.features.from_user(place)) @ weights + machine.bias)

    def decisions(self, machine: Machine, *ticks: Floats) -> Floats:
        """f on a grid to draw, given its ticks along one feature or two, in the user's units."""
        scaling, support = self.features.scaling, machine.support
        own = [(t - scaling.means[i]) / scaling.deviations[i] for i, t in enumerate(ticks)]
        rows, weights = self.features.rows[:, support], machine.weights[support]
        return self.kernel.grid(rows, weights, own) + machine.bias

    def status(self, record: Record, ending: State | None) -> Status:
        machine, steps = Machine.read(record.states[-1]), int(record.steps[-1])
        if ending is State.DIVERGED:
            fix = None if self.settings.scaling else verdict.SCALE
            return Status(ending, "The numbers grew too large to work with.", fix)
        if ending and self._verdict:
            return self._verdict
        if not steps:
            sentence = "No point has any weight yet; each step changes the weights of some points."
            return Status(State.DESCENDING, sentence)
        left = f"can fall by {_rounded_up(100 * min(machine.spare, 1))}% at most"
        if steps >= CRAWL:
            sentence = f"Training is slow: after {fixed(steps, 0)} steps, the cost {left}."
            return Status(State.CRAWLING, sentence, self._easier)
        pairs, _, together = machine.moved
        did = "two points" if pairs == 1 else f"{pairs} pairs of points"
        did += f", then {together} at once" if together > 1 else ""
        left = left if machine.spare >= 1e-4 else "has almost settled"
        return Status(State.DESCENDING, f"This step reweighted {did}, and the cost {left}.")


def _rounded_up(value: float) -> str:
    """To two digits."""
    unit = 10.0 ** (math.floor(math.log10(value)) - 1) if value else 1.0
    return number(math.ceil(value / unit) * unit, 2)
