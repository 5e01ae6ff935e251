"""Every fast path of the tumours, clusters and cocktail labs gives what its `lecture.py` gives."""

from itertools import islice

import numpy as np
import pytest

from model.data.settings import Roles
from model.kmeans.lloyd import Did, lloyd
from model.kmeans.members import PlainMembers
from model.kmeans.starts import SHORT_RUN, spread
from model.labs.clusters import lecture as k_means
from model.labs.clusters.membership import Membership
from model.labs.clusters.miniature import Miniature
from model.labs.clusters.nearest import Finder
from model.labs.clusters.tries import short_runs
from model.labs.cocktail import lecture as ica
from model.labs.cocktail.cost import Dependence
from model.labs.tumours import curve, lecture
from model.labs.tumours.machine import Machine
from model.labs.tumours.settings import ClassifySettings
from model.labs.tumours.spec import build
from tests.model.classes import spread_table
from tests.model.lines import run

pytestmark = pytest.mark.parametrize("seed", range(1, 5))


@pytest.mark.parametrize("scaling", [True, False])
def test_logistic_regression(seed, scaling):
    table, places, x, y = spread_table(seed)
    problem = build(table, ClassifySettings(Roles(places, 0), features=seed, scaling=scaling))
    cost, rows = problem.objective, np.arange(3, 40)
    X = np.column_stack([np.ones(len(y)), (x - x.mean(0)) / x.std(0) if scaling else x])
    for theta, after in zip(problem.states(), islice(problem.states(), 1, 6), strict=False):
        theta = np.array(theta)
        slope, h = lecture.gradient(theta, X, y), lecture.h(theta, X)
        assert curve.g(curve.score(cost.to_user(theta), *x.T)) == pytest.approx(h)
        assert curve.g(cost.scores(theta)) == pytest.approx(h)
        assert cost.measure(theta[np.newaxis])[0] == pytest.approx(lecture.J(theta, X, y))
        assert cost.surface(theta[np.newaxis]) == pytest.approx(lecture.J(theta, X, y))
        assert cost.gradient(theta) == pytest.approx(slope)
        assert cost.gradient_over(rows, theta) == pytest.approx(
            lecture.gradient(theta, X[rows], y[rows])
        )
        assert lecture.hessian(theta, X, y) @ cost.way_up(theta) == pytest.approx(slope)
        assert after == pytest.approx(lecture.update(theta, X, y, problem.alpha))


@pytest.mark.parametrize("kernel", ["rbf", "linear"])
def test_the_support_vector_machine(seed, kernel):
    table, places, x, y = spread_table(seed)
    settings = ClassifySettings(Roles(places, 0), features=seed, learner="svm", kernel=kernel, c=3)
    svm, z, y = build(table, settings), (x - x.mean(0)) / x.std(0), 2 * y - 1
    K = lecture.kernel(z, z, svm.gamma if kernel == "rbf" else None)
    for machine in map(Machine.read, run(svm).record.states):
        a, b = np.abs(machine.weights), machine.bias
        assert machine.scores == pytest.approx(lecture.f(a, b, K, y), abs=1e-8)
        assert machine.cost == pytest.approx(lecture.svm_J(a, b, K, y, 3))
    if seed <= 2:  # The grid that is drawn has the points along its diagonal.
        grid = svm.decisions(machine, x[:, :1], *x.T[1:, None])
        assert (grid.ravel() if seed == 1 else grid.diagonal()) == pytest.approx(
            lecture.f(a, b, K, y)
        )


@pytest.mark.parametrize(("kernel", "c"), [("rbf", 1), ("rbf", 3), ("linear", 1), ("linear", 50)])
def test_the_support_vector_machine_on_its_way_straight_to_the_end(seed, kernel, c):
    table, places, x, y = spread_table(seed, 1100)
    settings = ClassifySettings(Roles(places, 0), features=seed, learner="svm", kernel=kernel, c=c)
    svm, z, y = build(table, settings), (x - x.mean(0)) / x.std(0), 2 * y - 1
    svm.watched = False
    K, bounds = lecture.kernel(z, z, svm.gamma if kernel == "rbf" else None), []
    for machine in map(Machine.read, run(svm).record.thinned(16).states):
        a, b = y * machine.weights, machine.bias
        assert a.min() >= 0 and a.max() <= c and abs(a @ y) <= 1e-9 * a.sum()
        assert machine.scores == pytest.approx(lecture.f(a, b, K, y), abs=1e-4)
        assert machine.cost == pytest.approx(cost := lecture.svm_J(a, b, K, y, c), rel=1e-5)
        bounds.append(a.sum() - (a * y) @ K @ (a * y) / 2)
    assert np.diff(bounds).min() > -1e-9 * cost and bounds[-1] == pytest.approx(cost, rel=1.1e-5)


@pytest.mark.parametrize("k", [1, 2, 7, 50])
@pytest.mark.parametrize("n", [1, 2, 12])
def test_the_nearest_centre_among_ties_and_wild_values(seed, n, k):
    rng = np.random.default_rng(seed)
    X = rng.integers(6, size=(3000, n)) + rng.normal(size=(3000, n)) * [0, 1e-7, 1, 1][seed - 1]
    X[5] *= [1, 1, 1, 1e25][seed - 1]
    X = (X + rng.choice([0, 1e7])) * rng.choice([2.0**-300, 1, 2.0**300])
    centres, some = X[:k], np.arange(0, 3000, 7)
    apart = np.sort([np.linalg.norm(X - centre, axis=1) for centre in centres], axis=0)
    cluster, lead = (finder := Finder(np.ascontiguousarray(X.T))).nearest(centres)
    assert np.array_equal(cluster, k_means.assign(X, centres))
    assert np.array_equal(Finder(X.T).nearest(centres, some)[0], cluster[some])
    assert k == 1 or (lead <= (apart[1] - apart[0]) / finder.unit).all()


@pytest.mark.parametrize("plain", [True, False])
@pytest.mark.parametrize("lost", [0, 2])
def test_k_means(seed, lost, plain):
    X = spread_table(seed, 400)[2]
    centres = X[:6] + 1000 * (np.arange(6) < lost)[:, np.newaxis]
    members = (
        PlainMembers(Miniature.of(X.T, 6), centres) if plain else Membership(Finder(X.T), centres)
    )
    for step in lloyd(members):
        if step.did is not Did.MOVE:
            cluster = k_means.assign(X, centres)
        else:
            cluster = k_means.refill(X, centres, cluster)
            centres = k_means.move(X, cluster, 6)
        assert step.centres == pytest.approx(centres)
        assert step.sizes.tolist() == np.bincount(cluster, minlength=6).tolist()
        assert step.cost == pytest.approx(k_means.J(X, centres, cluster))


@pytest.mark.parametrize("m", [40, 4000])
def test_a_huge_value_that_changes_cluster_takes_no_digits_with_it(seed, m):
    X = np.random.default_rng(seed).normal(size=(m, 3))
    X[0, 0] = 1e14
    members = Membership(Finder(X.T), np.array([[1.0, 0, 0], [-1, 0, 0]]))
    members.centres = centres = -members.centres
    assert members.assign() == m
    members.move()
    assert members.centres == pytest.approx(k_means.move(X, k_means.assign(X, centres), 2))


@pytest.mark.parametrize("lost", [0, 1])
@pytest.mark.parametrize("n", [2, 12])
def test_short_runs_side_by_side(seed, n, lost):
    X = np.random.default_rng(seed).lognormal(size=(300, n))
    starts = X[:24].reshape(6, 4, n).copy()
    starts[3, 2] += 1000 * lost
    for one, centres in zip(short_runs(Miniature.of(X.T, 4), starts), starts, strict=True):
        assert np.array_equal(one.start, centres)
        for _ in range(SHORT_RUN):
            centres = k_means.move(X, k_means.refill(X, centres, k_means.assign(X, centres)), 4)
        assert one.end == pytest.approx(centres)
        assert one.cost == pytest.approx(k_means.J(X, centres, k_means.assign(X, centres)))


@pytest.mark.parametrize(("m", "k"), [(40, 1), (40, 6), (2000, 40)])
def test_tries_side_by_side_are_those_made_one_by_one(seed, m, k):
    few = Miniature.of(np.random.default_rng(seed).normal(size=(2, m)), k)
    together = np.concatenate(list(spread(few, k, np.random.default_rng(seed), 7)))
    chance = np.random.default_rng(seed)
    assert np.array_equal(together, [next(spread(few, k, chance, 1))[0] for _ in range(7)])


@pytest.mark.parametrize(("powers", "within"), [([4, 4], 1e-4), ([1, 1], 0.03), ([1, 4], 0.03)])
def test_unmixing(seed, powers, within):
    """The series rounds each instant's angle, and for p = 1 also the corner of |y|."""
    rng = np.random.default_rng(seed)
    sources = [rng.laplace(size=20_000) if p == 1 else rng.uniform(-2, 2, 20_000) for p in powers]
    x = (np.eye(2) + rng.uniform(0.1, 0.6, (2, 2))) @ sources
    x -= x.mean(axis=1, keepdims=True)
    cost, z = Dependence(x, np.array([0.0, 90.0])), ica.whiten(x)
    p = np.array([entropy.shape.p for entropy in cost.entropies])
    assert sorted(p) == powers
    for theta in cost.best + rng.uniform(-0.6, 0.6, (8, 2)):
        above_least = ica.J(theta, z, p) - ica.J(cost.best, z, p)
        assert cost.measure(theta[np.newaxis])[0] == pytest.approx(above_least, abs=within)
        stepped = theta - np.array(cost.gradient(theta))
        assert stepped == pytest.approx(ica.update(theta, z, p, 1), abs=within)
        angles = np.radians(cost.to_user(theta))
        heard = ica.outputs(angles, x)
        assert np.allclose(heard / heard.std(axis=0), ica.outputs(theta, z))
