"""On awkward data, each thing that the status says of a line or an S-curve must be true.

For a long search, give a range of seeds: DESCENT_LAB_CLAIMS=100-2000.
"""

import os
import re
from decimal import InvalidOperation

import numpy as np
import pytest

from model.data.points import Points
from model.descent.optimisers import METHODS
from model.labs.housing.explain import readouts
from model.labs.housing.writing import written
from model.labs.tumours.overlap import Overlap
from model.running.status import State
from tests.model import exact
from tests.model.classes import learn, matrix
from tests.model.lines import fit, run, status, status_at, theta
from tests.plain import HOUSES

SEEDS = range(*map(int, os.environ.get("DESCENT_LAB_CLAIMS", "0-40").split("-")))
STEPS = 600


def spoiled(values, rng):
    """As columns come: rounded, with a wild value or a code for “unknown”, or far from 0."""
    kind = rng.choice(["plain", "whole", "wild", "sentinels", "offset"])
    values = values.round() if kind == "whole" or rng.random() < 0.3 else values.round(2)
    if kind == "wild":
        values[rng.integers(len(values))] = rng.choice([-1, 1]) * 10.0 ** rng.integers(3, 10)
    if kind == "sentinels":
        values[rng.integers(len(values), size=len(values) // 4)] = rng.choice([-9999, 999_999_999])
    return values + (kind == "offset") * 10.0 ** rng.integers(3, 10)


def some_settings(rng):
    method = rng.choice(list(METHODS)) if rng.random() < 0.5 else "batch"
    return {"method": str(method), "scaling": bool(rng.random() < 0.8)}


def with_some_rate(make, settings, rng):
    if rng.random() < 0.4:
        settings["alpha"] = make(**settings).alpha * float(rng.choice([1e-3, 0.1, 5, 15, 100]))
    return make(**settings)


def figure(text):
    """Read a number back from the screen."""
    text = text.translate(str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", ","))
    for name, power in (("trillion", 12), ("billion", 9), ("million", 6)):
        text = text.replace(f" {name}", f"e{power}")
    return float(text.replace(" × 10", "e"))


class Witness:
    """Checks sentences against the points alone. A subclass knows the lab's cost."""

    def __init__(self, problem, points):
        self.problem, self.points, self.stepper = problem, points, run(problem, STEPS)

    def check_all(self):
        record, ending = self.stepper.record, self.stepper.ending
        for step in [s for s in (0, 1, 5, 40, 100, 300) if s < self.stepper.taken]:
            self.check(record.until(step), None)
        self.check(record, ending)

    def check(self, record, ending):
        self.record, self.said = record, status_at(self.problem, record, ending)
        self.thetas = self.problem.positions(record.states)
        claims = [(re.search(words, self.said.sentence), name) for words, name in CLAIMS.items()]
        assert any(found for found, _ in claims), self.said.sentence
        for found, name in claims:
            if found:
                assert getattr(self, name)(*found.groups()), (record.steps[-1], self.said)
        if self.said.state in (State.CRAWLING, State.OVERSHOOTING, State.STUCK, State.DIVERGED):
            assert self.said.fix

    def start(self):
        return self.record.size == 1

    def changed(self, verb, percent):
        before, after = map(self.cost, self.thetas[-2:])
        change = 100 * (after / before - 1) * (1 if verb == "rose" else -1)
        return change == pytest.approx(figure(percent), rel=0.06, abs=self.blur)

    def multiplied(self, times):
        before, after = map(self.cost, self.thetas[-2:])
        return after / before == pytest.approx(figure(times), rel=0.06)

    def level(self):
        before, after = map(self.cost, self.thetas[-2:])
        return 100 * abs(after - before) <= (0.011 + self.blur) * before

    def arrived(self):
        return self.distance() < 1e-7

    def nearly(self):
        return self.level() and self.distance() < 0.03

    def not_yet(self):
        return self.level() and (
            self.stepper.ending is None or self.stepper.taken > self.record.size
        )

    def swings(self):
        costs = [self.cost(each) for each in self.thetas[-13:]]
        return (np.diff(costs) > 0).any() and self.problem.alpha > self.safe_alpha

    def jumps(self):
        moves = np.diff(self.problem.thetas(self.record.states[-3:]), axis=0)
        if self.problem.alpha_limit:
            return self.problem.alpha > self.safe_alpha * (1 - 1e-6)
        return moves[0] @ moves[1] < 0 and self.problem.alpha > self.safe_alpha

    def shakes(self):
        recent = self.thetas[len(self.thetas) // 2 :]
        turned = (np.diff(np.sign(np.diff(recent, axis=0)), axis=0) != 0).any()
        return turned and (self.stepper.ending is None or self.stepper.taken > 2 * len(recent) + 20)

    def slow(self):
        """It is not about to arrive."""
        return self.stepper.ending is None or self.stepper.taken > self.record.steps[-1] + 200

    def remain(self, steps):
        if (steps := figure(steps)) > 100_000:
            return run(self.problem, 30_000).ending is None
        left = run(self.problem, 200_000).taken - self.record.steps[-1]
        return left == pytest.approx(steps, rel=0.5)

    def unscaled(self):
        return not self.problem.settings.scaling and np.linalg.cond(self.design) > 9

    def tiny(self):
        return self.problem.alpha < self.problem.automatic_alpha

    def thrown(self):
        return self.problem.alpha > self.problem.automatic_alpha

    def stable_below(self, limit):
        expected = 2 * self.safe_alpha
        return figure(limit) == pytest.approx(expected, rel=0.01) and self.problem.alpha > expected

    @property
    def design(self):
        return np.column_stack([np.ones(len(self.points)), self.features])

    @property
    def safe_alpha(self):
        """Up to this rate, no step along the gradient can pass the bottom."""
        if self.problem.settings.method == "newton":
            return 1.0 if self.problem.alpha_limit else 0.0
        x, momentum = self.features, self.problem.settings.method == "momentum"
        if self.problem.settings.scaling:
            x = (x - x.mean(axis=0)) / np.where(np.ptp(x, axis=0), x.std(axis=0), np.inf)
        design = np.column_stack([np.ones(len(x)), x])
        greatest = np.linalg.eigvalsh(design.T @ design / len(x))[-1]
        return (1.9 if momentum else 1) / (self.bend * greatest)

    @property
    def blur(self):
        """In per cent: what θ in the user's units loses to rounding, far from the origin."""
        reach = (np.abs(self.design) @ np.abs(self.thetas[-1])).mean()
        return 1e-11 * reach / max(min(self.cost(self.thetas[-1]), 1), 1e-300)


class LineWitness(Witness):
    bend = 1

    def __init__(self, problem, points):
        super().__init__(problem, points)
        self.features, self.loss = matrix(points, 1), problem.settings.loss
        self.width = problem.objective.width

    def errors(self, theta):
        return theta[0] - self.points.y + theta[1] * self.points.x

    def cost(self, theta):
        e, w = np.abs(self.errors(theta)), self.width
        if self.loss == "tukey":
            u = np.minimum(e / w, 1) ** 2
            return np.mean(w * w / 6 * u * (3 - 3 * u + u * u))
        return np.mean(np.minimum(e, w) * (e - np.minimum(e, w) / 2))

    def distance(self):
        """From the line to the bottom of its valley, at the middle points, in spreads of y."""
        y, line = self.points.y, self.thetas[-1]
        spread = np.median(np.abs(np.unique(y) - np.median(np.unique(y)))) or 1
        loss = exact.line_loss(self.loss, self.width)
        try:
            _, moves = exact.way_to_the_bottom(self.design, y, line, loss)
        except (ZeroDivisionError, InvalidOperation):  # The bottom, if this is one, is level.
            return 0.0 if self.is_lowest_nearby(1e-6 * spread, -1e-12) else 1e-3
        rounding = 1e-12 * np.mean(np.abs(self.design) @ np.abs(line))
        return max(np.median(np.abs(moves)) - rounding, 0) / spread

    def is_lowest_nearby(self, by, margin):
        line, x = self.thetas[-1], self.points.x
        nudges = [np.array([1, 0]), *(np.array([-at, 1]) / np.ptp(x) for at in x)]
        nearby = [self.cost(line + sign * by * nudge) for nudge in nudges for sign in (1, -1)]
        return min(nearby) >= self.cost(line) * (1 + margin)

    def valley(self):
        return self.is_lowest_nearby(self.width / 1000, -1e-9 - self.blur)

    def beaten(self, percent):
        best = self.problem.objective.to_user(self.problem.objective.best)
        saved = 100 * (1 - self.cost(best) / self.cost(self.thetas[-1]))
        return saved == pytest.approx(figure(percent), rel=0.06, abs=self.blur)

    def none_pull(self):
        return (np.abs(self.errors(self.thetas[-1])) >= self.width * (1 - 1e-3)).all()

    def most_are_far(self):
        return np.median(np.abs(self.errors(self.thetas[-1]))) > self.width

    def narrow(self):
        return self.most_are_far()


class CurveWitness(Witness):
    bend = 1 / 4

    def __init__(self, problem, points):
        super().__init__(problem, points)
        self.features = matrix(points, problem.settings.features)
        self.lie = exact.how_classes_lie(self.features, points.label.tolist())

    def cost(self, theta):
        return np.logaddexp(0, (1 - 2 * self.points.label) * (self.design @ theta)).mean()

    def distance(self):
        if self.lie != "overlap":
            return np.inf
        design, line = self.design, self.thetas[-1]
        try:
            _, moves = exact.way_to_the_bottom(design, self.points.label, line, exact.logistic)
        except (ZeroDivisionError, InvalidOperation):  # Features that say the same.
            return 1e-3 * (self.said.state is not State.CONVERGED)
        rounding = 1e-13 * np.median(np.abs(design) @ np.abs(line))
        rounding += 1e-14 * np.abs(design - design.mean(axis=0)).max(axis=0) @ np.abs(line)
        return np.median(np.maximum(np.abs(moves) - rounding, 0) / (5 + np.abs(design @ line)))

    def separable(self):
        return self.lie == "apart"

    def touching(self):
        return self.lie == "touch"

    def far_value(self):
        steps = [np.diff(np.unique(column)) for column in self.features.T]
        return any(len(each) and each.max() > 50 * each.min() for each in steps)


CLAIMS = {
    r"^Descent starts from here": "start",
    r"^The cost (fell|rose) (\S+)% in the last step": "changed",
    r"^The cost rose to (.+) times its size": "multiplied",
    r"fits as well as any": "arrived",
    r"only the last digits still change": "nearly",
    r"this is not yet the minimum": "not_yet",
    r"so the cost swings up and down": "swings",
    r"each step jumps past the minimum": "jumps",
    r"keeps shaking|swings from side to side": "shakes",
    r"thousands of steps or more remain|will never arrive": "slow",
    r"About (.+) steps remain": "remain",
    r"^Unscaled": "unscaled",
    r"makes the steps tiny": "tiny",
    r"its steps threw": "thrown",
    r"largest stable α here is (.+)\.$": "stable_below",
    r"local optimum|lowest valley found|The cost is level here": "valley",
    r"another line costs (.+)% less": "beaten",
    r"so none pulls": "none_pull",
    r"^Most points are too far from the line": "most_are_far",
    r"so narrow that the points barely pull": "narrow",
    r"can separate the classes": "separable",
    r"touch but do not overlap": "touching",
    r"^A value far from the others": "far_value",
}


def follow_the_fixes(make, problem):
    """Press the button for as long as there is one. The run must end up well."""
    for seed in range(8):
        stepper = run(problem, STEPS)
        said = status(stepper)
        if said.state in (State.DESCENDING, State.HOVERING, State.CONVERGED):
            return
        start = problem.start if said.state is State.DIVERGED else theta(stepper)
        settings = vars(problem.settings) | said.fix.changes
        problem = make(start=start if said.fix.changes else None, seed=seed, **settings)
    pytest.fail(f"The fixes do not help: {said}")


def awkward_houses(rng):
    x = rng.uniform(0, 10, rng.choice([5, 12, 30]))
    y = spoiled(2 + rng.normal() * x + rng.normal(size=len(x)), rng)
    return Points.of(spoiled(x, rng) if rng.random() < 0.5 else x.round(1), y)


def awkward_classes(rng):
    label = (rng.random(rng.choice([6, 12, 24])) < rng.choice([0.1, 0.5])).astype(int)
    label[:2] = 0, 1
    x, y = (rng.normal(rng.choice([1, 3]) * label, 1.2) for _ in "xy")
    x[:2] = -1, 2
    return Points.of(spoiled(x, rng), spoiled(y, rng), label)


@pytest.mark.parametrize("seed", SEEDS)
def test_what_is_said_of_a_line(seed):
    rng = np.random.default_rng([1, seed])
    points, settings = awkward_houses(rng), some_settings(rng)
    settings["loss"] = str(rng.choice(["squared", "huber", "tukey"]))
    settings["width"] = [None, None, 0.1, 2.0][rng.integers(4)]

    def make(start=None, seed=seed, **settings):
        return fit(points, start, seed, **settings)

    problem = with_some_rate(make, settings, rng)
    LineWitness(problem, points).check_all()
    follow_the_fixes(make, problem)


@pytest.mark.parametrize("seed", SEEDS)
def test_what_is_said_of_an_s_curve(seed):
    rng = np.random.default_rng([2, seed])
    points, settings = awkward_classes(rng), some_settings(rng)
    settings["features"] = int(rng.integers(1, 3))

    def make(start=None, seed=seed, **settings):
        return learn(points, start, seed, **settings)

    problem = with_some_rate(make, settings, rng)
    CurveWitness(problem, points).check_all()
    follow_the_fixes(make, problem)


@pytest.mark.parametrize("seed", SEEDS)
def test_classes_are_apart_touching_or_overlapping_as_geometry_says(seed):
    rng = np.random.default_rng([3, seed])
    names = {Overlap.NONE: "apart", Overlap.TOUCH: "touch", Overlap.REAL: "overlap"}
    for features in (1, 2, 2, 2):
        points = awkward_classes(rng)
        expected = exact.how_classes_lie(matrix(points, features), points.label.tolist())
        assert names[learn(points, features=features).objective.overlap] == expected


@pytest.mark.parametrize("seed", SEEDS)
def test_the_written_equation_redraws_the_line_and_a_cost_is_0_only_if_it_is(seed):
    rng = np.random.default_rng([4, seed])
    points = awkward_houses(rng)
    problem = fit(points, loss=str(rng.choice(["squared", "huber", "tukey"])), method="newton")
    witness = LineWitness(problem, points)
    line, cost = theta(witness.stepper), witness.stepper.record.costs[-1]
    shown = np.array([figure(each) for each in written(line, points)])
    heights = witness.design @ line
    allowed = 0.03 * max(np.ptp(np.sort(heights)[1:-1]), np.ptp(np.sort(points.y)[1:-1]), 1)
    assert np.median(np.abs(witness.design @ shown - heights)) < allowed
    printed = figure(readouts(problem, line, cost, HOUSES).cost)
    assert printed == pytest.approx(witness.cost(line), rel=2e-3, abs=1e-9)


@pytest.mark.parametrize("seed", SEEDS)
def test_with_lambda_an_s_curve_comes_to_rest_where_none_costs_less(seed):
    rng = np.random.default_rng([5, seed])
    points, penalty = awkward_classes(rng), float(rng.choice([1e-4, 1, 100]))
    stepper = run(learn(points, seed=seed, features=2, penalty=penalty, method="newton"), STEPS)
    assert "costs less than this one" in status(stepper).sentence
    x, found = matrix(points), stepper.problem.thetas(stepper.record.states[-1])
    z = (x - x.mean(axis=0)) / np.where(np.ptp(x, axis=0), x.std(axis=0), np.inf)

    def cost(each):
        losses = np.logaddexp(0, (1 - 2 * points.label) * (each[0] + z @ each[1:]))
        return (losses.sum() + penalty / 2 * each[1:] @ each[1:]) / len(z)

    assert stepper.record.costs[-1] == pytest.approx(cost(found), rel=1e-5)
    assert cost(found) <= min(map(cost, found + 1e-2 * np.vstack([np.eye(3), -np.eye(3)])))
