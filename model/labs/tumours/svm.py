"""The support vector machine, as steps that can be played."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import Any

import numpy as np

from model.arrays import Floats, Ints
from model.data.dataset import Dataset
from model.data.features import Features
from model.display import rounded
from model.labs.tumours.kernels import Gaussian, Linear
from model.labs.tumours.machine import HEAD, Finding, Machine, Verdict
from model.labs.tumours.problem import Classifier, Confusion, Lack, NoBoundary
from model.labs.tumours.settings import ClassifySettings
from model.labs.tumours.smo import CLOSE, Moved, Smo
from model.labs.tumours.trial import MOST_TRIED, Trial
from model.running.timeline import Moment

MOST_SVM_POINTS = 5_000
CRAWL = 1_000
"""A run that has taken this many steps is crawling."""
SCALED: dict[str, Any] = {"scaling": True, "gamma": None}


class Svm(Classifier):
    """Weights belong to particular points, so every run starts from none.

    The position is only the number of support vectors. The rest is read with `Machine`.
    """

    margins = -1.0, 1.0
    resumes = False
    automatic_gamma: float

    def __init__(self, table: Dataset, settings: ClassifySettings) -> None:
        if len(table) > MOST_SVM_POINTS:
            raise NoBoundary(Lack.ROOM)
        super().__init__(table, settings)
        self.start, self.signs = np.zeros(1), 2.0 * self.labels - 1
        # Unscaled, a mean that one wild value has dragged away would cost the rest their digits.
        origin = None if settings.scaling else np.median(self.columns.values, 1)
        self.features = Features.of(self.columns, settings.scaling, origin)
        self.automatic_gamma = rounded(1 / self.features.variance, 2)
        self.gamma = settings.gamma or self.automatic_gamma
        self.kernel = Gaussian(self.gamma) if settings.kernel == "rbf" else Linear()
        self.easier: dict[str, Any] | None = None
        """Once it crawls: other settings with which training finishes, if some were found."""
        self.verdict: Verdict | None = None

    def states(self) -> Iterator[Floats]:
        smo, moved = Smo(self.features.rows, self.signs, self.kernel, self.settings.c), Moved()
        for taken in count():
            cost, bound = smo.costs(bias := smo.bias())
            scores = self.signs - smo.errors + bias
            confusion = Confusion.of(self.signs > 0, scores >= 0)
            state = Machine(cost, bound, bias, moved, confusion, smo.weights, scores).state()
            if taken == CRAWL:
                self.easier = self._find_easier()
            yield state
            if smo.finished(taken, cost, bound) or not (moved := smo.step(taken)).pairs:
                self.verdict = self._judge(Machine.read(state))
                return

    def measure(self, states: Floats) -> tuple[Floats, Floats]:
        return states[:, 0], np.full(len(states), np.inf)

    def positions(self, states: Floats) -> Floats:
        weights = states[..., HEAD : HEAD + len(self.signs)]
        return np.asarray(np.count_nonzero(weights, axis=-1, keepdims=True), dtype=float)

    def start_names(self) -> list[str]:
        """Every weight begins at 0."""
        return []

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

    def _judge(self, machine: Machine) -> Verdict:
        """This may train another machine, so it is work for the run's own thread."""
        if machine.spare > CLOSE or self._blurred(machine):
            return Verdict(Finding.BLURRED, cure=self._find_easier())
        confusion, m = machine.confusion, len(self.signs)
        ones = confusion.false_negatives + confusion.true_positives
        fewer, wrong, rare = min(ones, m - ones), m - confusion.correct, int(2 * ones <= m)
        found = Verdict(Finding.ALL_PULL if len(machine.support) == m else Finding.SOME_PULL)
        missed = confusion.false_negatives if rare else confusion.false_positives
        if 2 * missed > fewer:
            found = Verdict(Finding.MISSES, missed, rare)
        if self.settings.kernel == "linear":
            if 2 * wrong > fewer:
                cure = self._if_better({"kernel": "rbf"}, wrong)
                found = Verdict(Finding.TOO_STRAIGHT, wrong, cure=cure)
        elif self.gamma > 10 * self.automatic_gamma:
            right = (machine.scores >= 0) == (self.signs > 0)
            alone = int((right & (self.signs * (machine.scores - machine.weights) < 0)).sum())
            if alone >= max(fewer / 2, 3):
                cure = self._if_better({"gamma": None}, wrong + alone)
                found = Verdict(Finding.MEMORISES, alone, cure=cure)
        if (answered := confusion.false_positives + confusion.true_positives) in (0, m):
            return Verdict(Finding.ONE_ANSWER, wrong, int(answered > 0), found.cure)
        return found

    def _find_easier(self) -> dict[str, Any] | None:
        lower = rounded(self.settings.c / 100, 2), 1.0
        cures = [SCALED] * (not self.settings.scaling)
        cures += [{"c": c} for c in lower if 1 <= c < self.settings.c]
        return next(filter(self._try, cures), None)

    def _blurred(self, machine: Machine) -> bool:
        """Whether rounding in the dot products could change the cost by a thousandth."""
        if self.settings.kernel != "linear":
            return False
        sizes = np.abs(self.features.rows)
        blur = np.finfo(float).eps * (sizes @ np.abs(machine.weights)) @ sizes
        paying = self.signs * machine.scores < 1 + blur
        return bool(self.settings.c * blur[paying].sum() > 1e-3 * machine.cost)

    def _if_better(self, cure: dict[str, Any], mistakes: int) -> dict[str, Any] | None:
        """A trial on some of the points must win by more than luck would give it."""
        m, trial = len(self.signs), self._try(cure)
        luck = 3 * (mistakes / m / MOST_TRIED) ** 0.5 if m > MOST_TRIED else 0.0
        return cure if trial and trial.mistakes < 0.8 * mistakes / m - luck else None

    def _try(self, changes: dict[str, Any]) -> Trial | None:
        other = Svm(self.table, replace(self.settings, **changes))
        return Trial.of(other.features.rows, other.signs, other.kernel, other.settings.c)
