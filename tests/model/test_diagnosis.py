"""The status sentence must be true of the run, and its button must help."""

import numpy as np
import pytest

from model.data.points import Points
from model.descent.diagnosis import newton
from model.running.status import State
from tests.model.classes import learn
from tests.model.lines import fit, houses, run, status, status_at, theta


def mended(stepper):
    settings = vars(stepper.problem.settings) | status(stepper).fix.changes
    return fit(stepper.problem.objective.points, stepper.problem.start, **settings)


@pytest.mark.parametrize(
    ("settings", "state", "words"),
    [
        ({"alpha": 1e-5}, State.CRAWLING, "tiny"),
        ({"method": "adam", "scaling": False}, State.CRAWLING, "Unscaled"),
        ({"loss": "huber", "width": 1.0}, State.CRAWLING, "narrow"),
        ({"loss": "huber", "alpha": 50.0}, State.OVERSHOOTING, "swings up and down"),
        ({"method": "momentum", "alpha": 3.9}, State.DIVERGED, "stable α here is 3.8"),
        ({"method": "adam", "alpha": 1e60}, State.DIVERGED, "far from the points"),
        ({"method": "stochastic", "alpha": 3.0}, State.DIVERGED, "far from the points"),
    ],
)
def test_a_fault_is_named_and_its_fix_works(settings, state, words):
    stepper = run(fit(houses(), **settings), 200)
    assert status(stepper).state is state
    assert words in status(stepper).sentence
    assert run(mended(stepper), 1500).record.costs[-1] < 1.05 * mended(stepper).floor


def test_noisy_steps_hover_only_once_they_have_stopped_gaining():
    base = houses()
    problem = fit(Points.of(base.x / 1000, base.y), (9e5, -2e5), method="stochastic", scaling=False)
    record = run(problem, 40_000).record
    for step in range(200, 12_000, 100):
        if record.costs[step - 100 : step].min() > 2 * problem.floor:
            assert status_at(problem, record.until(step), None).state is not State.HOVERING
    assert status_at(problem, record, None).state is State.HOVERING


@pytest.mark.parametrize("m", [7, 40])
def test_a_run_that_has_long_hovered_is_always_said_to(m):
    problem = fit(houses(m), method="stochastic")
    record = run(problem, 300_000).record
    for step in range(20_000, 300_000, 997):
        assert status_at(problem, record.until(step)).state is State.HOVERING


def test_a_slow_fall_far_from_the_minimum_is_not_the_last_digits():
    slow = run(fit(houses(), loss="huber", width=1.0), 5)
    assert "not yet the minimum" in status(slow).sentence
    assert "last digits" in status(run(fit(houses()), 180)).sentence


def test_a_line_that_can_pivot_about_one_point_is_not_called_an_optimum():
    points = houses() + Points.of([3000], [5e6])
    stepper = run(fit(points, (4.99e6, 0), loss="tukey", width=2e5))
    assert theta(stepper) @ [1, 3000] == pytest.approx(5e6)
    assert status(stepper).state is State.STUCK
    assert "level" in status(stepper).sentence


@pytest.mark.parametrize("seed", range(5))
def test_a_logistic_cost_that_swings_is_not_crawling(seed):
    rng = np.random.default_rng(seed)
    x, y = rng.uniform(30, 100, (2, 60))
    points = Points.of(x, y, x + y + rng.normal(0, 12, 60) > 130)
    problem = learn(points, seed=seed, features=2, scaling=False, alpha=0.01)
    record = run(problem, 500).record
    for step in range(30, 500, 7):
        said = status_at(problem, record.until(step), None)
        assert said.state is State.OVERSHOOTING and "too large" in said.sentence


@pytest.mark.parametrize("loss", ["huber", "tukey"])
def test_a_robust_loss_after_squared_error_on_a_typing_slip_has_a_way_out(loss):
    base = houses(24)
    points = Points.of(base.x, base.y * np.where(np.arange(24) == 5, 1000, 1))
    slow = run(fit(points, theta(run(fit(points))), loss=loss), 100)
    said = status(slow)
    assert said.state in (State.CRAWLING, State.STUCK)
    start = theta(slow) if said.fix.changes else None
    mended = run(fit(points, start, loss=loss, **said.fix.changes), 500)
    assert mended.ending is State.CONVERGED
    assert theta(mended)[1] == pytest.approx(135, rel=0.25)


@pytest.mark.parametrize("far", [1e5, 1e9])
def test_a_far_value_is_named_and_newton_gets_past_it(far):
    x, label = [1, 2, 3, 4, 5, 6, 7], [0, 0, 1, 0, 1, 1, 1]
    points = Points.of([*x, far], [0] * 8, [*label, 1])
    slow = run(learn(points), 500)
    assert "far from the others" in status(slow).sentence and status(slow).fix == newton(
        slow.problem
    )
    mended = run(learn(points, theta(slow), **newton(slow.problem).changes), 200)
    assert mended.ending is State.CONVERGED
    assert theta(mended) == pytest.approx(theta(run(learn(Points.of(x, x, label)))), rel=1e-6)


def test_a_start_too_far_to_measure_is_still_explained():
    points = Points.of([1, 2, 3, 4, 5, 6], [0] * 6, [0, 0, 1, 0, 1, 1])
    far = run(learn(points, (0, 1e148)), 50)
    assert np.isfinite(far.record.gaps).all()
    assert status(far).state is State.CRAWLING


def test_a_slope_keeps_its_digits_when_y_is_near_a_billion():
    x = np.arange(20.0)
    y = np.random.default_rng(0).integers(-8, 8, 20) + x / 4
    stepper = run(fit(Points.of(x, y + 1e9)))
    assert theta(stepper)[1] == pytest.approx(np.polyfit(x, y, 1)[0], rel=1e-8)


@pytest.mark.parametrize("alpha", [np.nextafter(0.2, 0), 0.2, np.nextafter(0.2, 1)])
def test_a_rate_within_rounding_of_the_limit_is_at_the_limit(alpha):
    points = Points.of(np.array([1.0, 2, 5]), np.array([2.0, 4, 10]))  # The mean of x² is 10.
    stepper = run(fit(points, (0, 0), alpha=float(alpha), scaling=False, intercept=False), 50)
    assert stepper.record.costs == pytest.approx(20)
    assert "exactly the stable limit" in status(stepper).sentence
