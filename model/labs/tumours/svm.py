"""The support vector machine, as steps that can be played."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

import numpy as np

from model.arrays import Floats, Ints
from model.data.dataset import Dataset
from model.data.features import Features
from model.data.held_out import split
from model.display import rounded
from model.labs.tumours.answers import Confusion
from model.labs.tumours.kernels import Gaussian, Linear
from model.labs.tumours.machine import HEAD, Finding, Machine, Verdict
from model.labs.tumours.problem import Classifier, Lack, NoBoundary
from model.labs.tumours.settings import ClassifySettings
from model.labs.tumours.smo import CLOSE
from model.labs.tumours.trainers import to_the_end, to_watch
from model.labs.tumours.trial import MOST_TRIED, tried
from model.running.history import Record
from model.running.pace import FRAME_RATE
from model.running.timeline import Moment

MOST_SVM_POINTS = 50_000
CRAWL = 1_000
"""A run that has taken this many steps is crawling."""
ON_MARGIN, MANY_TIED = 1e-3, 10
SCALED: dict[str, Any] = {"scaling": True, "gamma": None}


class Svm(Classifier):
    """Weights belong to particular points, so every run starts from none.

    The position is only the number of support vectors. The rest is read with `machines`.
    """

    margins = -1.0, 1.0
    resumes = False
    watched = True
    """If not, only the end is wanted: other steps may lead to it, and no cure is looked for."""
    automatic_gamma: float

    def __init__(self, table: Dataset, settings: ClassifySettings) -> None:
        if len(split(table, settings.roles)[0]) > MOST_SVM_POINTS:
            raise NoBoundary(Lack.ROOM)
        super().__init__(table, settings)
        self.start = np.zeros(1)
        self.signs = np.array([2.0 * (self.labels == label) - 1 for label in self.learnt])
        """y for each model: +1 for its class, and −1 for the rest."""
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
        """Each step is one step of every machine that has not finished."""
        train, x = to_watch if self.watched else to_the_end, self.features.rows
        runs = train(x, self.signs, self.kernel, self.settings.c, len(self.labels))
        machines = [next(run) for run in runs]
        for taken in count():
            if taken == CRAWL:
                self.easier = self._find_easier()
            yield np.concatenate([machine.state() for machine in machines])
            later = [next(run, None) for run in runs]
            if not any(later):
                self.verdict = self._judge(machines)._replace(tied=any(map(self._tied, machines)))
                return
            machines = [new or old for new, old in zip(later, machines, strict=True)]

    def machines(self, state: Floats) -> list[Machine]:
        """One for each model."""
        return [Machine.read(each) for each in self._parted(state)]

    def _parted(self, states: Floats) -> Floats:
        return states.reshape(*states.shape[:-1], len(self.learnt), HEAD + 2 * len(self.labels))

    def _weights(self, states: Floats) -> Floats:
        return self._parted(states)[..., HEAD : HEAD + len(self.labels)]

    def measure(self, states: Floats) -> tuple[Floats, Floats]:
        return self._parted(states)[..., 0].sum(axis=1), np.full(len(states), np.inf)

    def positions(self, states: Floats) -> Floats:
        pulling = self._weights(states).any(axis=-2)
        return np.asarray(np.count_nonzero(pulling, axis=-1, keepdims=True), dtype=float)

    def watchable_pace(self, record: Record) -> float | None:
        """In a crawl there is little to see in any one step."""
        return FRAME_RATE if record.size and record.steps[-1] >= CRAWL else None

    def start_names(self) -> list[str]:
        """Every weight begins at 0."""
        return []

    def position_names(self) -> list[str]:
        return ["Support vectors"]

    def thetas_at(self, moment: Moment) -> Floats | None:
        """[b, w₁, w₂, …], where w = Σ aᵢ·yᵢ·xᵢ."""
        if self.settings.kernel != "linear":
            return None
        machines, x = self.machines(moment.record.states[-1]), self.features.rows
        return self.features.scaling.to_user(np.array([[m.bias, *x @ m.weights] for m in machines]))

    def scores(self, moment: Moment, rows: Ints | slice) -> Floats:
        return np.array([each.scores[rows] for each in self.machines(moment.record.states[-1])])

    @np.errstate(all="ignore")
    def scores_of(self, moment: Moment, columns: Sequence[Floats]) -> Floats:
        state, inputs = moment.record.states[-1], self.terms.inputs(self.by_place(columns))
        places = self.features.from_user(inputs.T).T
        weights, biases = self._weights(state), [[each.bias] for each in self.machines(state)]
        support = weights.any(axis=0)
        sums = self.kernel.sums(self.features.rows[:, support], weights[:, support], places)
        sums += biases
        return sums

    def decisions(self, machine: Machine, *columns: Floats) -> Floats:
        """f on a grid to draw, given each column in use, in the user's units.

        One that varies along x is a column, one along y is a row, and one that is held is 1 × 1.
        """
        rows, weights = self.features.rows[:, machine.support], machine.weights[machine.support]
        return self.kernel.grid(rows, weights, self._own_ticks(columns)) + machine.bias

    def too_fine_for(self, *columns: Floats) -> bool:
        """Whether the kernel's bells are so narrow that they fall between this grid's places."""
        if not isinstance(self.kernel, Gaussian):
            return False
        gaps = (np.abs(np.diff(ticks.ravel())) for ticks in self._own_ticks(columns))
        usual = [np.median(known) for each in gaps if len(known := each[np.isfinite(each)])]
        return bool(max(usual, default=0) * self.kernel.gamma**0.5 > 1)

    def _own_ticks(self, columns: tuple[Floats, ...]) -> list[Floats]:
        given, scaling = self.by_place(columns), self.features.scaling
        ticks = [feature.of(given[feature.place]) for feature in self.terms.features]
        return [(t - scaling.means[i]) / scaling.deviations[i] for i, t in enumerate(ticks)]

    def _judge(self, machines: list[Machine]) -> Verdict:
        """This may train other machines, so it is work for the run's own thread."""
        pairs = zip(machines, self.signs, strict=True)
        if any(machine.spare > CLOSE or self._blurred(machine, y) for machine, y in pairs):
            return Verdict(Finding.BLURRED, cure=self._find_easier())
        answers, m = self.answers(np.array([each.scores for each in machines])), len(self.labels)
        confusion = Confusion.of(self.labels, answers, len(self.classes))
        rare = min(filter(confusion.members, range(len(self.classes))[::-1]), key=confusion.members)
        fewer, missed = confusion.members(rare), confusion.missed(rare)
        wrong = m - confusion.correct
        all_pull = np.any([each.weights for each in machines], axis=0).all()
        found = Verdict(Finding.ALL_PULL if all_pull else Finding.SOME_PULL)
        if 2 * missed > fewer:
            found = Verdict(Finding.MISSES, missed, rare)
        if self.settings.kernel == "linear":
            if 2 * wrong > fewer:
                cure = self._if_better({"kernel": "rbf"}, wrong)
                found = Verdict(Finding.TOO_STRAIGHT, wrong, cure=cure)
        elif self.gamma > 10 * self.automatic_gamma:
            unaided = self.answers(np.array([each.scores - each.weights for each in machines]))
            alone = int(((answers == self.labels) & (unaided != self.labels)).sum())
            if alone >= max(fewer / 2, 3):
                cure = self._if_better({"gamma": None}, wrong + alone)
                found = Verdict(Finding.MEMORISES, alone, cure=cure)
        if not np.ptp(answers):
            return Verdict(Finding.ONE_ANSWER, wrong, int(answers[0]), found.cure)
        return found

    def _tied(self, machine: Machine) -> bool:
        """A line needs hardly more points on its margins than it has features.

        With any kernel, equal points can share their weight in any way.
        """
        on, pulling = np.abs(np.abs(machine.scores) - 1) < ON_MARGIN, machine.weights != 0
        spare = np.count_nonzero(on)
        if self.settings.kernel != "linear":
            spare -= np.unique(self.features.rows[:, on & pulling], axis=1).shape[1]
        return bool(spare > MANY_TIED + len(self.features.rows) + np.count_nonzero(pulling) / 50)

    def _find_easier(self) -> dict[str, Any] | None:
        lower = rounded(self.settings.c / 100, 2), 1.0
        cures = [SCALED] * (not self.settings.scaling)
        cures += [{"c": c} for c in lower if 1 <= c < self.settings.c]
        return next((cure for cure in cures if self._try(cure) is not None), None)

    def _blurred(self, machine: Machine, y: Floats) -> bool:
        """Whether rounding in the dot products could change the cost by a thousandth."""
        if self.settings.kernel != "linear":
            return False
        sizes = np.abs(self.features.rows)
        blur = np.finfo(float).eps * (sizes @ np.abs(machine.weights)) @ sizes
        paying = y * machine.scores < 1 + blur
        return bool(self.settings.c * blur[paying].sum() > 1e-3 * machine.cost)

    def _if_better(self, cure: dict[str, Any], mistakes: int) -> dict[str, Any] | None:
        """A trial on some of the points must win by more than luck would give it."""
        m, share = len(self.labels), self._try(cure)
        luck = 3 * (mistakes / m / MOST_TRIED) ** 0.5 if m > MOST_TRIED else 0.0
        return cure if share is not None and share < 0.8 * mistakes / m - luck else None

    def _try(self, changes: dict[str, Any]) -> float | None:
        if not self.watched:
            return None
        other = Svm(self.table, replace(self.settings, **changes))
        return tried(other.features.rows, other.signs, other.kernel, other.settings.c)
