"""Logistic regression by gradient descent."""

import random

import numpy as np

from model.arrays import Floats, blocks
from model.data.dataset import Dataset
from model.data.features import Features
from model.data.points import axes_of, points_of
from model.descent import diagnosis
from model.descent.descent import Descent
from model.descent.script import Listing, descending
from model.labs.tumours.classes import checked_labels
from model.labs.tumours.cost import LogisticCost
from model.labs.tumours.hypothesis import score
from model.labs.tumours.scores import Confusion
from model.labs.tumours.script import HESSIAN, MODEL
from model.labs.tumours.settings import ClassifySettings
from model.running.history import Record
from model.running.status import State, Status


class Logistic(Descent):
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
        points, axes = points_of(table, settings.roles), axes_of(table, settings.roles)
        self.points = points
        labels = checked_labels(points, axes, settings.features)
        self._actual = labels == 1
        features = Features.of(points, settings.features, scaled=True)
        if start is None or start.shape != (settings.features + 1,):
            start = features.scaling.to_user(_random_theta(features, seed))
        super().__init__(
            LogisticCost(points, features, labels, settings.scaling), settings, start, seed
        )

    def confusion(self, state: Floats) -> Confusion:
        return self.confusion_at(self.positions(state))

    def confusion_at(self, theta: Floats) -> Confusion:
        """Count the answers of a θ in the user's units."""
        x, y = self.points.x, self.points.y
        answers = [score(theta, x[part], y[part]) >= 0 for part in blocks(len(x))]
        return Confusion.of(self._actual, np.concatenate(answers))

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
