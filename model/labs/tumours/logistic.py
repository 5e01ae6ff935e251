"""Logistic regression by gradient descent."""

import random

import numpy as np

from model.arrays import Floats, Ints, blocks
from model.data.dataset import Dataset
from model.data.features import Features
from model.descent import diagnosis
from model.descent.descent import Descent
from model.descent.script import Listing, descending
from model.labs.tumours.classifier import Classifier, Confusion
from model.labs.tumours.cost import LogisticCost
from model.labs.tumours.hypothesis import score
from model.labs.tumours.script import HESSIAN, MODEL
from model.labs.tumours.settings import ClassifySettings
from model.running.history import Record
from model.running.status import State, Status
from model.running.timeline import Moment


class Logistic(Classifier, Descent):
    objective: LogisticCost
    settings: ClassifySettings

    def __init__(
        self,
        table: Dataset,
        settings: ClassifySettings,
        start: Floats | None = None,
        seed: int = 0,
    ) -> None:
        """With no usable `start`, draw an S-curve whose middle is among the points."""
        Classifier.__init__(self, table, settings)
        features = Features.of(self.columns, scaled=True)
        if start is None or start.shape != (settings.features + 1,):
            start = features.scaling.to_user(_random_theta(features, seed))
        cost = LogisticCost(self.columns, features, self.labels, settings.scaling)
        Descent.__init__(self, cost, settings, start, seed)

    def confusion(self, moment: Moment) -> Confusion:
        answers = [self.scores(moment, part) >= 0 for part in blocks(len(self.labels))]
        return Confusion.of(self.labels.view(bool), np.concatenate(answers))

    @np.errstate(all="ignore")
    def scores(self, moment: Moment, rows: Ints | slice) -> Floats:
        return score(moment.position, *(column[rows] for column in self.columns.values))

    @np.errstate(all="ignore")
    def score_at(self, moment: Moment, place: Floats) -> float:
        return float(score(moment.position, *place))

    def status(self, record: Record, ending: State | None) -> Status:
        cost, it = self.objective, self.objective.subject
        words = diagnosis.Words[Logistic](
            lambda *_: Status(State.CONVERGED, f"The {it} fits as well as any {it} can."),
            lambda *_: cost.hindrance(),
            thrown=f"α = {{alpha}} is too large: its steps threw the {it} far from the points.",
            swinging=f"α = {{alpha}} is so large that the {it} swings from side to side.",
            shaking=f"The steps are too long, so the {it} keeps shaking; a smaller α calms it.",
            noisy=f"Each step sees only some points, so the {it} keeps shaking; "
            "a smaller α calms it.",
            remark=lambda _, record: cost.remark(record),
        )
        return diagnosis.of(self, record, ending, words)

    def listing(self, steps: int) -> Listing:
        columns = ("x", "", "y") if self.settings.features == 1 else ("x1", "x2", "y")
        model = MODEL + HESSIAN * self.method.curved
        code = descending(self, steps, self.points, columns[: self.settings.features], model)
        return Listing("Logistic regression", columns, code)


def _random_theta(features: Features, seed: int) -> Floats:
    chance = random.Random(seed)
    weights = np.array([chance.gauss(0, 1) * row.any() for row in features.rows])
    weights *= chance.uniform(1.5, 3) / np.linalg.norm(weights)
    middle = features.rows[:, chance.choices(range(features.m), k=3)].mean(axis=1)
    return np.array([-weights @ middle, *weights])
