"""What large tables are given in place of the lecture's own steps is equal to those steps."""

import numpy as np
import pytest

from model.data.bulk import Bulk, huddled
from model.data.dataset import Column, Dataset
from model.data.settings import Roles
from model.descent import lecture as methods
from model.descent import stochastic
from model.descent.diagnosis import LATELY
from model.labs.housing import lecture as line
from model.labs.housing.problem import Fit
from model.labs.housing.settings import FitSettings
from model.labs.housing.status import status
from model.labs.tumours import lecture as logistic
from model.labs.tumours.overlap import Overlap
from model.labs.tumours.settings import ClassifySettings
from model.labs.tumours.spec import build, solve
from model.labs.tumours.status import logistic_status
from model.running.status import State
from model.running.stepper import Stepper


def table_and_roles(x, y, classes=()):
    columns = [*(Column(f"x{j}") for j in range(len(x))), Column("y", classes=classes)]
    return Dataset.of(columns, [*x, y]), Roles(tuple(range(len(x))), len(x))


def with_ones(x):
    return np.vstack([np.ones(x.shape[1]), x]).T


def scaled(x):
    return with_ones((x - x.mean(axis=1, keepdims=True)) / x.std(axis=1, keepdims=True))


def classified(x, y, **settings):
    table, roles = table_and_roles(x, y, ("no", "yes"))
    return table, ClassifySettings(roles=roles, features=len(x), **settings)


@pytest.mark.parametrize(("m", "n", "penalty"), [(300, 2, 0), (20_000, 2, 0), (20_000, 9, 30)])
@pytest.mark.parametrize("wild", [0, 1e7, -1e7])
def test_the_solved_classifier_is_where_the_lectures_gradient_is_0(m, n, penalty, wild):
    chance = np.random.default_rng(m + n)
    x = chance.normal(5, 2, (n, m)) + chance.normal(size=m)
    y = chance.random(m) < logistic.g(x[0] - x[1])
    x[0, 3] += wild  # The search begins with some of the points, and not this one.
    problem = solve(*classified(x, y, penalty=penalty))
    theta, X = problem.objective.best, scaled(x)
    lam = np.array([0] + [penalty] * n)
    slope = logistic.gradient(theta, X, y) + methods.penalty_gradient(theta, lam, m)
    hessian = logistic.hessian(theta, X, y) + methods.penalty_hessian(theta, lam, m)
    assert np.median(np.abs(X @ np.linalg.solve(hessian, slope))) < 1e-8
    stepper = Stepper(problem)
    assert stepper.ending is State.CONVERGED
    cost = logistic.J(theta, X, y) + methods.penalty(theta, lam, m)
    assert stepper.record.costs[-1] == pytest.approx(cost, rel=1e-9)


def test_descent_arrives_at_the_solved_answer():
    chance = np.random.default_rng(1)
    x = chance.normal(size=(3, 10_000))
    given = classified(x, chance.random(10_000) < logistic.g(x[0]))
    stepper = Stepper(build(*given))
    stepper.finish(1000)
    assert stepper.ending is State.CONVERGED
    end = stepper.problem.positions(stepper.record.states[-1])
    assert end == pytest.approx(solve(*given).start, abs=1e-8)


@pytest.mark.parametrize(
    ("stray", "expected"), [(-0.5, Overlap.NONE), (0, Overlap.TOUCH), (0.5, Overlap.REAL)]
)
def test_one_point_among_many_decides_the_overlap(stray, expected):
    x = np.random.default_rng(2).normal(size=20_000).round(1)
    y = x >= 0
    x[3], y[3] = stray, False
    assert solve(*classified(x[np.newaxis], y)).objective.overlap is expected


@pytest.mark.parametrize("unlike", [1, 1e-3, 1e-5, 1e-8])
@pytest.mark.parametrize("noise", [1, 1e-4, 0])
def test_a_long_table_keeps_the_digits_of_least_squares(unlike, noise):
    chance, m = np.random.default_rng(3), 12_000
    x = 100 + chance.normal(size=m) + unlike * chance.normal(size=(4, m))
    y = [1, -2, 3, 4] @ x + noise * chance.normal(size=m)
    table, roles = table_and_roles(x, y)
    cost, X = Fit(table, FitSettings(roles=roles)).objective, scaled(x)
    theta = np.linalg.lstsq(X, y - y.mean())[0] + [y.mean(), 0, 0, 0, 0]
    assert np.abs(cost.best - theta).max() < 1e-11 / unlike * np.abs(theta[1:]).max()
    assert cost.least == pytest.approx(line.J(theta, X, y), rel=1e-7, abs=1e-20)


@pytest.mark.parametrize(
    ("m", "n", "penalty"),
    [
        (7, 1, 0),
        (900, 1, 0),
        (900, 3, 5),
        (200, 20, 0),
        (200, 70, 0),
        (200, 40, 5),
        (260_000, 3, 0),
    ],
)
def test_every_stochastic_step_is_the_lectures(m, n, penalty):
    chance = np.random.default_rng(m)
    x = chance.normal(3, 2, (n, m))
    y = x.sum(axis=0) + chance.normal(size=m)
    table, roles = table_and_roles(x, y)
    fit = Fit(table, FitSettings(roles=roles, method="stochastic", penalty=penalty), seed=4)
    stepper, X, lam = Stepper(fit), scaled(x), np.array([0] + [penalty] * n)
    for goal in (1, 2, 31, 700, 2500):
        stepper.finish(goal)
    thetas, batches = [stepper.record.states[0]], methods.batches(m, 1, 4)
    for _ in range(2500):
        theta, rows = thetas[-1], next(batches)
        slope = line.gradient(theta, X[rows], y[rows]) + methods.penalty_gradient(theta, lam, m)
        thetas.append(methods.batch(theta, slope, fit.alpha))
    assert np.abs(stepper.record.states - thetas).max() < 1e-11


def stochastic_thetas(problem, slope, steps=700):
    """Every θ of the run, and of the lecture's steps, whose `slope` takes θ and some rows."""
    stepper, settings, m = Stepper(problem), problem.settings, problem.objective.m
    for goal in (1, 33, steps):
        stepper.finish(goal)
    thetas, batches = [stepper.record.states[0]], methods.batches(m, settings.batch_size, 4)
    for _ in range(steps):
        thetas.append(methods.batch(thetas[-1], slope(thetas[-1], next(batches)), problem.alpha))
    return stepper.record.states, np.array(thetas)


@pytest.mark.parametrize("loss", ["squared", "huber", "tukey"])
@pytest.mark.parametrize(("n", "penalty", "size"), [(1, 0, 1), (1, 0, 7), (3, 5, 1), (3, 5, 60)])
def test_stochastic_steps_of_any_size_under_any_loss(loss, n, penalty, size):
    chance = np.random.default_rng(size)
    x = chance.normal(3, 2, (n, 100))
    y = x.sum(axis=0) + chance.standard_t(2, 100)
    table, roles = table_and_roles(x, y)
    given = {"method": "stochastic", "batch_size": size, "penalty": penalty, "loss": loss}
    fit = Fit(table, FitSettings(roles=roles, **given), seed=4)
    X, lam, width = scaled(x), np.array([0] + [penalty] * n), fit.objective.width

    def slope(theta, rows):
        e = X[rows] @ theta - y[rows]
        tukey = e * np.maximum(1 - (e / width) ** 2, 0) ** 2
        pulls = {"squared": e, "huber": e.clip(-width, width), "tukey": tukey}[loss]
        return pulls @ X[rows] / size + methods.penalty_gradient(theta, lam, 100)

    ours, lectures = stochastic_thetas(fit, slope)
    assert np.abs(ours - lectures).max() < 1e-10


@pytest.mark.parametrize("scaling", [True, False])
@pytest.mark.parametrize(
    ("classes", "penalty", "size"), [(2, 0, 1), (2, 3, 9), (4, 3, 1), (4, 0, 9)]
)
def test_stochastic_steps_of_logistic_regression(classes, penalty, size, scaling):
    chance = np.random.default_rng(size)
    y = chance.integers(classes, size=100)
    x = chance.normal(3, 2, (2, 100)) + y
    table, roles = table_and_roles(x, y, tuple("ABCD"[:classes]))
    given = {"method": "stochastic", "batch_size": size, "penalty": penalty, "scaling": scaling}
    problem = build(table, ClassifySettings(roles=roles, features=2, **given), seed=4)
    X, lam = scaled(x) if scaling else with_ones(x), np.array([0, penalty, penalty])

    def slope(thetas, rows):
        models = zip(thetas.reshape(-1, 3), [1] if classes == 2 else range(classes), strict=True)
        return np.concatenate(
            [
                logistic.gradient(theta, X[rows], y[rows] == label)
                + methods.penalty_gradient(theta, lam, 100)
                for theta, label in models
            ]
        )

    ours, lectures = stochastic_thetas(problem, slope)
    assert np.abs(ours - lectures).max() < 1e-10


@pytest.mark.parametrize("alpha", [0.9, 1.5, 1e12])
def test_stochastic_steps_diverge_at_the_step_at_which_single_ones_do(alpha, monkeypatch):
    x, y = np.random.default_rng(5).normal(size=(2, 500))
    fit = Fit(table_and_roles([x], y)[0], FitSettings(method="stochastic", alpha=alpha))
    quick = Stepper(fit)
    monkeypatch.setattr(fit, "leaps", lambda state, taken: None)
    plain = Stepper(fit)
    quick.finish(5000)
    plain.finish(5000)
    assert (quick.ending, quick.taken) == (plain.ending, plain.taken)
    assert quick.record.costs == pytest.approx(plain.record.costs, rel=1e-6)


@pytest.mark.parametrize("alpha", [None, 3.0, 400.0])
@pytest.mark.parametrize(("classes", "penalty"), [(2, 0), (3, 2)])
def test_guessed_steps_are_the_very_numbers_of_single_ones(classes, penalty, alpha, monkeypatch):
    """A wild run magnifies the least difference, and documents reopen by replay."""
    chance = np.random.default_rng(classes)
    y = chance.integers(classes, size=70)
    table, roles = table_and_roles(chance.normal(size=(2, 70)) + y, y, tuple("ABC"[:classes]))
    given = {"method": "stochastic", "penalty": penalty * (alpha != 400), "alpha": alpha}
    problem = build(table, ClassifySettings(roles=roles, features=2, **given), seed=2)
    quick, plain = Stepper(problem), Stepper(problem)
    quick.finish(2000)
    monkeypatch.setattr(stochastic, "MOST_THETAS", 0)
    plain.finish(2000)
    assert quick.taken == 2000 and np.array_equal(quick.record.states, plain.record.states)


@pytest.mark.parametrize("method", ["batch", "momentum"])
@pytest.mark.parametrize(
    ("n", "penalty", "alpha"), [(1, 0, None), (3, 0, None), (3, 40, None), (2, 0, 1e-11)]
)
def test_a_crawl_takes_the_lecture_s_steps(method, n, penalty, alpha):
    chance = np.random.default_rng(n)
    x = chance.normal([[1500], [3], [40]], [[500], [1], [20]], (3, 60))[:n]
    y = 100 * x.sum(axis=0) + chance.normal(0, 9000, 60)
    table, roles = table_and_roles(x, y)
    given = {"method": method, "penalty": penalty, "alpha": alpha, "scaling": False}
    fit = Fit(table, FitSettings(roles=roles, **given), seed=4)
    assert fit.leaps(np.array(next(fit.states())), 0) is not None
    stepper = Stepper(fit)
    stepper.finish(20_000)

    X, lam = with_ones(x), np.array([0] + [penalty] * n)
    thetas, velocity = [fit.start], np.zeros(n + 1)
    for _ in range(20_000):
        g = line.gradient(theta := thetas[-1], X, y) + methods.penalty_gradient(theta, lam, 60)
        ball, velocity = methods.momentum(theta, g, fit.alpha, velocity)
        thetas.append(ball if method == "momentum" else methods.batch(theta, g, fit.alpha))
    ours = fit.thetas(stepper.record.states)
    assert (np.abs(ours - thetas) < 1e-11 * np.abs(thetas).max(axis=0)).all()
    assert (np.abs(ours - thetas) < 1e-4 * np.ptp(thetas, axis=0)).all()
    if method == "momentum":
        assert stepper.record.states[-1, n + 1 :] == pytest.approx(velocity, rel=1e-6)


@pytest.mark.parametrize(("alpha", "scaling"), [(None, False), (1e-5, True), (30.0, True)])
def test_a_skim_of_batch_steps_is_judged_as_the_whole_run_is(alpha, scaling):
    chance = np.random.default_rng(3)
    x = chance.normal(1500, 500, (1, 80))
    table, roles = table_and_roles(x, x[0] + chance.logistic(0, 300, 80) > 1500, ("no", "yes"))
    problem = build(table, ClassifySettings(roles=roles, alpha=alpha, scaling=scaling), seed=1)
    quick, plain = Stepper(problem), Stepper(problem)
    quick.skim(3000, 20, LATELY)
    plain.finish(3000)
    assert quick.record.size < plain.record.size / 2
    assert np.array_equal(quick.record.states[-LATELY:], plain.record.states[-LATELY:])
    said = logistic_status(problem, quick.record, None)
    assert said == logistic_status(problem, plain.record, None) and said.fix


@pytest.mark.parametrize(
    ("noise", "changes", "ending"),
    [
        (1, {}, None),
        (0, {"alpha": 0.01, "width": 1.0}, State.CONVERGED),
        (1, {"alpha": 1.0, "penalty": 102.0}, State.DIVERGED),
    ],
)
def test_a_skim_ends_where_a_run_with_every_cost_does(noise, changes, ending):
    x, errors = np.random.default_rng(8).normal(size=(2, 50))
    table, _ = table_and_roles([x], 3 * x + noise * errors)
    fit = Fit(table, FitSettings(method="stochastic", loss="huber", **changes))
    quick, plain = Stepper(fit), Stepper(fit)
    quick.skim(5000, 33, 1)
    plain.finish(5000)
    assert (quick.ending, quick.taken) == (ending, plain.taken) and plain.ending is ending
    assert quick.record.size < plain.record.size * 0.7
    assert quick.record.steps[-1] - quick.record.steps[-2] == 1
    same = plain.record.rows(quick.record.steps)
    assert np.array_equal(quick.record.states, same.states)
    assert quick.record.costs == pytest.approx(same.costs)
    assert status(fit, quick.record, ending) == status(fit, plain.record, ending)


def test_a_run_is_judged_though_thinning_left_one_row_of_its_later_half():
    x, y = np.random.default_rng(9).normal(size=(2, 50))
    fit = Fit(table_and_roles([x], y)[0], FitSettings(method="stochastic"))
    stepper = Stepper(fit)
    stepper.finish(30_000)
    thinned = stepper.record.rows(np.append(np.arange(10_000), 30_000))
    assert status(fit, thinned, None).state is State.HOVERING


def test_the_bulks_of_many_columns_count_each_value_once():
    columns = np.random.default_rng(6).integers(0, [[1], [2], [9], [999]], (4, 300)).astype(float)
    bulks = Bulk.of_each(columns, [(each.min(), each.max()) for each in columns])
    for values, bulk in zip(map(np.unique, columns), bulks, strict=True):
        assert bulk.centre == np.quantile(values, 0.5, method="lower")
        assert bulk.spread == np.quantile(np.abs(values - bulk.centre), 0.5, method="higher")


@pytest.mark.parametrize("share", [0.002, 0.3, 0.5, 0.9, 0.99])
@pytest.mark.parametrize("order", ["any", "sorted", "by turns"])
def test_a_glance_sees_that_wild_values_huddle_the_rest(share, order):
    x = np.random.default_rng(7).normal(size=(2, 1000))
    assert not huddled(x, x.std(axis=1))
    turns = np.diff(np.arange(1001) * share // 1) > 0
    wild = {"any": x[0] < np.quantile(x[0], share), "sorted": np.sort(turns), "by turns": turns}
    x[1, wild[order]] = 999_999
    assert huddled(x, x.std(axis=1))


@pytest.mark.parametrize("draw", ["normal", "lognormal", "standard_cauchy"])
@pytest.mark.parametrize(("offset", "gain"), [(0, 1), (-4, 1), (0, 5)])
def test_the_first_guess_does_not_change_the_answer_whatever_the_clouds(draw, offset, gain):
    chance = np.random.default_rng(8)
    x = getattr(chance, draw)(size=(5, 800))
    y = gain * np.tanh(x[0] - x[1]) + offset + chance.logistic(size=800) > 0
    X, theta = scaled(x), solve(*classified(x, y)).objective.best
    way = np.linalg.solve(logistic.hessian(theta, X, y), logistic.gradient(theta, X, y))
    assert np.median(np.abs(X @ way)) < 1e-8
