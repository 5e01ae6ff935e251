"""Logistic regression by gradient descent."""

import math
import random
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from model.arrays import Bools, Floats, Ints, sample
from model.data.dataset import Dataset
from model.data.design import Design
from model.data.features import Columns
from model.data.scaling import Scaling
from model.descent.descent import Descent
from model.descent.supervised import SupervisedDescent, carried
from model.display import lowered
from model.errors import Refusal
from model.labs.tumours.basis import Basis
from model.labs.tumours.bowl import mean_loss
from model.labs.tumours.cost import LogisticCost
from model.labs.tumours.fitting import FEWEST_HELD, Costs, Misfit, misfit
from model.labs.tumours.one_against_rest import OneAgainstRest
from model.labs.tumours.problem import Classifier
from model.labs.tumours.settings import ClassifySettings
from model.running.timeline import Moment

MOST_TRIED = 100_000_000
"""Other settings are tried only up to this many points × terms² × models."""


class Logistic(Classifier, SupervisedDescent):
    """A position is each model's θ, end to end."""

    objective: LogisticCost | OneAgainstRest
    settings: ClassifySettings

    def __init__(
        self,
        table: Dataset,
        settings: ClassifySettings,
        start: Floats | None = None,
        seed: int = 0,
        solved: bool = False,
    ) -> None:
        """With no usable `start`, draw an S-curve whose middle is among the points.

        One that is `solved` starts at its goal, for someone who wants only the answer.
        """
        Classifier.__init__(self, table, settings)
        self._scaled = scaled = settings.design(table)
        self.basis = Basis(self.training, self.columns, scaled, settings.scaling)
        self.costs = [
            LogisticCost(self.basis, self.labels == label, settings.penalty)
            for label in self.learnt
        ]
        """One for each model."""
        self.cut = math.log(settings.threshold / (1 - settings.threshold))
        cost = OneAgainstRest(self.costs) if self.many else self.costs[0]
        self.misfit: Misfit | None = None
        """Once the run is `near` its goal: what the held-out points show of the settings."""
        self._judged = len(self.held_out) < FEWEST_HELD
        self.solved, self.penalised = solved, settings.penalty > 0
        if solved:
            Descent.__init__(self, cost, settings, cost.to_user(cost.goal), seed, cost.goal)
            return
        if start is None or start.shape != cost.goal.shape:
            start = self._random_start(scaled, seed)
        Descent.__init__(self, cost, settings, start, seed)
        _ = (
            self.basis.shape,
            self.columns.bulks,
        )  # The worker visits the points, and not the window.

    @property
    def design(self) -> Design:
        return self.basis.design

    @property
    def separable(self) -> bool:
        """Whether each model can have every point on its own side."""
        return all(cost.separable for cost in self.costs)

    def position_names(self) -> list[str]:
        names = [f"θ{lowered(j)}" for j in range(len(self.terms))]
        if not self.many:
            return names
        return [f"{name} of {self.classes[label]}" for label in self.learnt for name in names]

    def thetas_at(self, moment: Moment) -> Floats:
        return moment.position.reshape(len(self.learnt), -1)

    def carried(self, position: Floats, table: Dataset, settings: ClassifySettings) -> Floats:
        if position.shape != self.start.shape or settings.learner != "logistic":
            return position
        old, thetas = self._scaled, position.reshape(len(self.learnt), -1)
        return np.concatenate([carried(theta, old, table, settings) for theta in thetas])

    @np.errstate(all="ignore")
    def scores(self, moment: Moment, rows: Ints | slice) -> Floats:
        return self.lifted(self.theta_at(moment)) @ self.basis.x[:, rows]

    @np.errstate(all="ignore")
    def scores_of(self, moment: Moment, columns: Sequence[Floats]) -> Floats:
        x = self.basis.at(self.by_place(columns))
        return np.where(np.isfinite(x).all(axis=0), self.lifted(self.theta_at(moment)) @ x, np.nan)

    @np.errstate(all="ignore")
    def held_costs(self, states: Floats) -> Floats:
        """J at the held-out points for each row, without λ's part: NaN if there are none."""
        if not len(self.held_out):
            return np.full(len(states), np.nan)
        own = self.thetas(states).reshape(len(states), len(self.learnt), -1) @ self.basis.lift
        labels = self.held_out.values[self.target]
        costs = [
            mean_loss(own[:, n], self._held_x, 1.0 * (labels == label))
            for n, label in enumerate(self.learnt)
        ]
        return np.asarray(np.sum(costs, axis=0))

    @property
    def testing_work(self) -> int:
        return len(self.held_out) * (len(self.terms) + 10) * len(self.learnt)

    def tested(self, states: Floats) -> Floats:
        return self.held_costs(states)

    def costs_of(self, state: Floats) -> Costs:
        """The held-out cost is NaN if no point is held out."""
        thetas = self.thetas(state).reshape(len(self.costs), 1, -1)
        pairs = zip(thetas @ self.basis.lift, self.costs, strict=True)
        training = sum(float(mean_loss(own, self.basis.x, cost.y)[0]) for own, cost in pairs)
        return Costs(training, float(self.held_costs(state[np.newaxis])[0]))

    def goal_costs(self) -> Costs:
        """At the optimum, or if there is none, at a θ that is nearly as good as any."""
        return self.costs_of(self.objective.goal)

    def near(self, cost: float) -> bool:
        return cost < self.objective.limit + 0.03 * self.objective.usual_cost

    def measure(self, states: Floats) -> tuple[Floats, Floats]:
        """Trials are work for the run's own thread, and wait so as not to slow a drag."""
        costs, gaps = super().measure(states)
        if not self._judged and self.near(float(costs.min())):
            self._judged, self.misfit = True, misfit(self.settings, self.goal_costs(), self._tried)
        return costs, gaps

    def _tried(self, changes: dict[str, Any]) -> Costs | None:
        settings = replace(self.settings, **changes, method="newton")
        try:
            work = len(self.labels) * settings.design(self.table).size ** 2 * len(self.costs)
            other = Logistic(self.table, settings, solved=True) if work <= MOST_TRIED else None
        except Refusal:
            return None
        return other.goal_costs() if other and other.objective.best is not None else None

    @cached_property
    def _held_x(self) -> Floats:
        return self.basis.at(dict(enumerate(self.held_out.values)))

    def lifted(self, theta: Floats) -> Floats:
        """Descent's θ as a row for each model, which multiplies the terms of the basis."""
        return theta.reshape(len(self.learnt), -1) @ self.basis.lift

    def _random_start(self, scaled: Design, seed: int) -> Floats:
        """Straight boundaries, which the other terms then bend."""
        few, scaling = sample(len(self.labels), 2000), scaled.of_features
        seen = _scaled(self.columns, scaling, few)
        thetas = np.zeros((len(self.learnt), len(self.terms)))
        for n, label in enumerate(self.learnt):
            theta = _random_theta(self.columns, scaled, seed + n)
            theta = _costlier_way(theta, seen, self.labels[few] == label)
            thetas[n, : len(theta)] = scaling.to_user(theta)
        return thetas.ravel()


def _scaled(columns: Columns, scaling: Scaling, rows: Ints) -> Floats:
    """The features of some points, with a row for each point."""
    return (np.transpose([c[rows] for c in columns.values]) - scaling.means) / scaling.deviations


def _random_theta(columns: Columns, scaled: Design, seed: int) -> Floats:
    chance = random.Random(seed)
    weights = np.array([chance.gauss(0, 1) * (low < high) for low, high in scaled.ranges.tolist()])
    weights *= chance.uniform(1.5, 3) / np.linalg.norm(weights)
    rows = np.array(chance.choices(range(len(columns.values[0])), k=3))
    return np.array([-weights @ _scaled(columns, scaled.of_features, rows).mean(axis=0), *weights])


def _costlier_way(theta: Floats, seen: Floats, ones: Bools) -> Floats:
    """θ or −θ, whichever costs more. That is over log 2, so there is always a descent to watch."""
    return -theta if (theta[0] + seen @ theta[1:]) @ (ones - 0.5) > 0 else theta
