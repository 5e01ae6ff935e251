"""Every fast path of the housing lab gives what `lecture.py` gives."""

import inspect
from itertools import islice

import numpy as np
import pytest

from model.data.points import Points
from model.descent.lecture import batches
from model.descent.optimisers import METHODS
from model.labs.housing import lecture, line
from model.labs.housing.losses import LOSSES, lecture_with
from tests.model.lines import fit

pytestmark = pytest.mark.parametrize("seed", range(4))
every_loss = pytest.mark.parametrize("loss", LOSSES)
scaled_or_not = pytest.mark.parametrize("scaling", [True, False])


class Case:
    """A random problem, beside the same as the lecture has it."""

    def __init__(self, seed, **settings):
        self.rng = rng = np.random.default_rng(seed)
        x = rng.normal(rng.uniform(-5, 5), rng.uniform(0.5, 3), rng.integers(12, 60))
        self.y = (rng.normal() * x + rng.standard_t(3, len(x))) * 10.0 ** rng.integers(-3, 6)
        self.fit = fit(Points.of(x, self.y), seed=seed, **settings)
        self.cost = cost = self.fit.objective
        z = (x - x.mean()) / x.std() if self.fit.settings.scaling else x
        self.x, self.X, loss = x, np.column_stack([np.ones(len(x)), z]), cost.loss
        self.J, self.gradient, self.hessian = (
            (lecture.J, lecture.gradient, lecture.hessian)
            if cost.quadratic
            else lecture_with(loss.cost, loss.slope, loss.weight, cost.width)
        )
        self.thetas = cost.best + rng.normal(size=(5, 2)) * np.median(np.abs(self.y)) / 10


def close(expected, share=1e-9):
    return pytest.approx(expected, rel=0, abs=share * np.abs(expected).max())


@every_loss
@scaled_or_not
def test_the_cost_and_its_slopes(seed, loss, scaling):
    case = Case(seed, loss=loss, scaling=scaling)
    cost, X, y = case.cost, case.X, case.y
    costs = [case.J(theta, X, y) for theta in case.thetas]
    assert cost.measure(case.thetas)[0] == close(costs)
    assert cost.surface(case.thetas) == close(costs)
    assert cost.least == close(case.J(cost.best, X, y))
    for theta in case.thetas:
        rows, g = case.rng.permutation(len(y))[:7], case.gradient(theta, X, y)
        assert line.h(cost.to_user(theta), case.x) == close(lecture.h(theta, X))
        assert cost.gradient(theta.tolist()) == close(g)
        assert cost.gradient_over(rows, theta) == close(case.gradient(theta, X[rows], y[rows]))
        assert cost.way_up(theta) == close(np.linalg.solve(case.hessian(theta, X, y), g))


@every_loss
def test_the_gradient_is_the_slope_of_the_cost(seed, loss):
    case = Case(seed, loss=loss)
    theta, data, by = case.thetas[0], (case.X, case.y), 1e-6 * np.median(np.abs(case.y))
    rises = [case.J(theta + d, *data) - case.J(theta - d, *data) for d in by * np.eye(2)]
    assert case.gradient(theta, *data) == close(np.array(rises) / (2 * by), 1e-5)


@scaled_or_not
def test_batch_descent_is_the_update(seed, scaling):
    case = Case(seed, scaling=scaling)
    theta, *later = islice(case.fit.states(), 50)
    for found in later:
        theta = lecture.update(np.array(theta), case.X, case.y, case.fit.alpha)
        assert found == close(theta)


@every_loss
@scaled_or_not
@pytest.mark.parametrize("method", METHODS)
def test_each_step_of_each_method(seed, loss, scaling, method):
    case = Case(seed, loss=loss, scaling=scaling, method=method, batch_size=5)
    update, held = METHODS[method].update, ["theta", *list(METHODS[method].rule)[:-1]]
    states, shuffled = np.array(list(islice(case.fit.states(), 16))), batches(len(case.y), 5, seed)
    for step in range(1, len(states)):
        rows = next(shuffled) if method == "stochastic" else slice(None)
        known = vars(case) | dict(zip(held, states[step - 1].reshape(-1, 2), strict=True))
        known |= {"alpha": case.fit.alpha, "step": step}
        known["g"] = case.gradient(known["theta"], case.X[rows], case.y[rows])
        after = update(*(known[name] for name in inspect.signature(update).parameters))
        for found, part in zip(states[step].reshape(-1, 2), np.atleast_2d(after), strict=True):
            assert found == close(part, 1e-8)
