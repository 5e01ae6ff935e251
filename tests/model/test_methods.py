from itertools import islice

import numpy as np
import pytest
from sklearn.neural_network._stochastic_optimizers import AdamOptimizer, SGDOptimizer

from model.data.points import Points
from model.descent.optimisers import METHODS
from model.running.status import State
from tests.model.lines import fit, houses, least_squares, run, status, theta

every_method = pytest.mark.parametrize("method", METHODS)


@every_method
@pytest.mark.parametrize(("x_unit", "y_unit"), [(1, 1), (1e-9, 1e12), (1e6, 1e-14)])
@pytest.mark.parametrize("seed", range(3))
def test_default_rates_reach_the_minimum_in_any_units(method, x_unit, y_unit, seed):
    base = houses(47, seed)
    problem = fit(Points.of(base.x * x_unit, base.y * y_unit), method=method, seed=seed)
    stepper = run(problem, 3000)
    assert stepper.record.costs[-1] <= 1.05 * problem.floor
    assert status(stepper).state in (State.CONVERGED, State.HOVERING)


@every_method
def test_default_rates_are_stable_unscaled(method):
    stepper = run(fit(houses(), method=method, scaling=False), 2000)
    assert stepper.ending is (State.CONVERGED if method == "newton" else None)
    assert stepper.record.costs[-1] < stepper.record.costs[0]


@every_method
def test_a_run_replays_and_resumes_exactly(method):
    problem = fit(houses(), method=method, batch_size=3, seed=4)
    states = run(problem, 60, exactly=True).record.states
    again = fit(houses(), method=method, batch_size=3, seed=4)
    assert np.array_equal(list(islice(again.states_after(states[25], 25), 35)), states[26:])


@every_method
def test_only_a_true_limit_is_given(method):
    assert (fit(houses(), method=method).alpha_limit is None) == (
        method not in ("batch", "momentum", "newton")
    )
    assert fit(houses(), method=method, loss="huber").alpha_limit is None


@pytest.mark.parametrize(
    ("method", "oracle"),
    [
        ("adam", lambda p: AdamOptimizer(p, 0.05, epsilon=0)),
        ("momentum", lambda p: SGDOptimizer(p, 0.05, nesterov=False)),
    ],
)
def test_agrees_with_scikit_learn_in_three_dimensions(method, oracle):
    def gradient(at):
        return np.array([1.0, 3.0, 0.2]) * (np.array(at) - [1, -2, 5])

    expected = [np.zeros(3)]
    reference = oracle(expected)
    state = [[0.0] * 3] * len(METHODS[method].rule)
    for found in islice(METHODS[method].steps(state, gradient, 0.05, 0), 50):
        reference.update_params(expected, [gradient(expected[0])])
        assert found[:3] == pytest.approx(expected[0], rel=1e-9)


def test_each_pass_of_stochastic_descent_sees_every_point_once():
    problem = fit(houses(12), method="stochastic", batch_size=4)
    passes = [np.concatenate([problem.batch_after(3 * n + k) for k in range(3)]) for n in (0, 1)]
    assert sorted(passes[0]) == sorted(passes[1]) == list(range(12))
    assert list(passes[0]) != list(passes[1])


def test_a_batch_of_everything_is_batch_descent():
    whole = run(fit(houses(), method="stochastic", batch_size=99))
    assert np.array_equal(theta(whole), theta(run(fit(houses()))))


def test_momentum_passing_through_the_optimum_has_not_converged():
    assert run(fit(houses(), method="momentum", alpha=1), 5).ending is None


@pytest.mark.parametrize("scaling", [True, False])
def test_one_whole_newton_step_is_the_normal_equation(scaling):
    stepper = run(fit(houses(), method="newton", alpha=1, scaling=scaling), 1)
    assert theta(stepper) == pytest.approx(least_squares(houses()), rel=1e-11)
