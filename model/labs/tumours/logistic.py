"""Logistic regression by gradient descent."""

import random

import numpy as np

from model.arrays import Floats, Ints, blocks
from model.data.dataset import Dataset
from model.data.features import Features
from model.descent.descent import Descent
from model.labs.tumours.cost import LogisticCost
from model.labs.tumours.curve import score
from model.labs.tumours.problem import Classifier, Confusion
from model.labs.tumours.settings import ClassifySettings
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


def _random_theta(features: Features, seed: int) -> Floats:
    chance = random.Random(seed)
    weights = np.array([chance.gauss(0, 1) * row.any() for row in features.rows])
    weights *= chance.uniform(1.5, 3) / np.linalg.norm(weights)
    middle = features.rows[:, chance.choices(range(features.m), k=3)].mean(axis=1)
    return np.array([-weights @ middle, *weights])
