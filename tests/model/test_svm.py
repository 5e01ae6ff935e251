import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import confusion_matrix
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from model.data.points import Points
from model.errors import Refusal
from model.labs.tumours.answers import chosen
from model.labs.tumours.band import Band
from model.labs.tumours.machine import Machine
from model.labs.tumours.settings import ClassifySettings
from model.labs.tumours.spec import build
from model.labs.tumours.svm import MOST_SVM_POINTS
from model.running.status import State
from tests.benchmarks.synthetic import classes, table_and_roles
from tests.model.classes import last, learn, matrix, overlapping, sample
from tests.model.lines import run, status
from tests.plain import points_in


def train(points, steps=5000, features=2, **settings):
    stepper = run(learn(points, learner="svm", features=features, **settings), steps)
    return stepper, Machine.read(stepper.record.states[-1])


def trained(x, label, watched, **settings):
    table, roles = table_and_roles(x.T, label, ("no", "yes"))
    svm = build(table, ClassifySettings(roles, features=len(x), learner="svm", **settings))
    svm.watched = watched
    stepper = run(svm, 5000)
    return status(stepper), Machine.read(stepper.record.states[-1])


@pytest.mark.parametrize("scaling", [True, False])
@pytest.mark.parametrize("features", [1, 2])
@pytest.mark.parametrize(("kernel", "c"), [("rbf", 0.01), ("rbf", 30), ("linear", 1)])
def test_decision_values_agree_with_libsvm(kernel, c, features, scaling):
    points = points_in(sample("moons"))
    stepper, machine = train(points, 5000, features, kernel=kernel, c=c, gamma=0.7, scaling=scaling)
    assert stepper.ending is State.CONVERGED
    oracle = make_pipeline(
        StandardScaler(with_std=scaling), SVC(kernel=kernel, C=c, gamma=0.7, tol=1e-9)
    )
    oracle.fit(matrix(points, features), points.label)
    ticks = [np.linspace(-1, 2, 9), np.linspace(-1, 1, 7)][:features]
    grid = np.stack(np.meshgrid(*ticks, indexing="ij"), axis=-1).reshape(-1, features)
    found = stepper.problem.decisions(
        machine, ticks[0][:, None], *(t[None] for t in ticks[1:])
    ).ravel()
    assert found == pytest.approx(oracle.decision_function(grid), abs=1e-3)
    scores = oracle.decision_function(matrix(points, features))
    counts, ties = confusion_matrix(points.label, scores > 0).ravel(), sum(abs(scores) < 1e-5)
    found = stepper.problem.confusion(last(stepper)).counts
    assert np.ravel(found) == pytest.approx(counts, abs=int(ties))


def test_the_support_vectors_are_libsvms():
    points = points_in(sample("rings"))
    _, machine = train(points, gamma=0.5, scaling=False)
    oracle = SVC(gamma=0.5, tol=1e-9).fit(matrix(points), points.label)
    assert list(machine.support) == sorted(oracle.support_)


def test_two_points_give_the_margin_worked_by_hand():
    stepper, machine = train(
        Points.of([1, 5], [0, 1], [0, 1]), 9, 1, kernel="linear", scaling=False
    )
    assert stepper.taken == 1
    assert stepper.problem.decisions(machine, np.array([[1], [3], [5]])).ravel() == pytest.approx(
        [-1, 0, 1]
    )
    assert machine.cost == pytest.approx(0.5**2 / 2)


@given(
    st.lists(st.tuples(*[st.integers(0, 5)] * 2, st.integers(0, 1)), max_size=25),
    st.sampled_from(["rbf", "linear"]),
    st.sampled_from([0.01, 1, 100]),
)
def test_the_bound_rises_to_meet_the_cost_within_the_constraints(rows, kernel, c):
    points = Points.of(*np.transpose([(0, 0, 0), (1, 2, 1), *rows]))
    stepper, machine = train(points, kernel=kernel, c=c)
    bounds = stepper.record.states[:, 1]
    assert stepper.ending is State.CONVERGED
    assert (np.diff(bounds) > -1e-9).all() and (stepper.record.costs > bounds - 1e-9).all()
    assert machine.cost == pytest.approx(machine.bound, abs=1e-5 * c * len(points))
    sizes = machine.weights * (2 * points.label - 1)
    assert sizes.min() >= 0 and sizes.max() <= c and abs(machine.weights.sum()) < 1e-9


def test_rings_defeat_a_line_and_the_fix_parts_them():
    points = points_in(sample("rings"))
    straight, _ = train(points, kernel="linear")
    _, curved = train(points, **status(straight).fix.changes)
    assert ((curved.scores > 0) == points.label).all()


def test_memorising_is_explained():
    assert "memorises" in status(train(overlapping(), gamma=500)[0]).sentence


@pytest.mark.parametrize(("kernel", "c"), [("rbf", 1), ("rbf", 100), ("linear", 1)])
def test_a_rare_class_among_a_common_one_is_finished_in_few_steps(kernel, c):
    rng = np.random.default_rng(0)
    points = Points.of(*rng.normal(size=(2, 1000)), rng.random(1000) < 0.1)
    stepper, machine = train(points, 400, kernel=kernel, c=c, gamma=0.5, scaling=False)
    assert status(stepper).state is State.CONVERGED
    oracle = SVC(kernel=kernel, C=c, gamma=0.5).fit(matrix(points), points.label)
    hinges = np.maximum(1 - (2.0 * points.label - 1) * oracle.decision_function(matrix(points)), 0)
    assert machine.cost == pytest.approx(c * hinges.sum(), rel=5e-3)
    assert "gives every point the class" in status(stepper).sentence or c > 1


@pytest.mark.parametrize(
    ("kernel", "n", "share", "c"),
    [
        ("linear", 2, 0.5, 1),
        ("linear", 2, 0.3, 30),
        ("linear", 20, 0.1, 1),
        ("rbf", 3, 0.5, 1),
        ("rbf", 5, 0.02, 1),
        ("rbf", 12, 0.1, 1),
        ("rbf", 12, 0.5, 20),
        ("rbf", 4, 0.3, 100),
        ("rbf", 20, 0.3, 100),
    ],
)
def test_the_way_straight_to_the_end_reaches_libsvms_machine(kernel, n, share, c):
    x, label = classes(1500, n, share)
    said, machine = trained(x, label, False, kernel=kernel, c=c, gamma=1 / n)
    oracle = SVC(kernel=kernel, C=c, gamma=1 / n, tol=1e-6).fit(x.T, label)
    assert said.state is State.CONVERGED
    assert machine.scores == pytest.approx(oracle.decision_function(x.T), abs=0.02)
    assert len(np.setxor1d(machine.support, oracle.support_)) <= 0.015 * len(oracle.support_)
    weights, support = oracle.dual_coef_[0], x.T[oracle.support_]
    pulls = pairwise_kernels(support, metric=kernel, filter_params=True, gamma=1 / n) @ weights
    assert machine.cost == pytest.approx(np.abs(weights).sum() - weights @ pulls / 2, rel=1.1e-5)


@pytest.mark.parametrize("n", [2, 5, 30])
def test_a_class_too_rare_for_any_line_takes_one_step_to_the_end(n):
    """The best is w = 0 and b = −1, where each rare point's hinge is 2."""
    x, label = classes(5000, n, 0.02)
    table, roles = table_and_roles(x.T, label, ("no", "yes"))
    svm = build(table, ClassifySettings(roles, features=n, learner="svm", kernel="linear"))
    svm.watched = False
    stepper = run(svm, 5000)
    machine = Machine.read(stepper.record.states[-1])
    assert stepper.taken == 1
    assert machine.scores == pytest.approx(-1, abs=1e-3)
    assert machine.cost == pytest.approx(2 * np.count_nonzero(label), rel=1e-5)


@pytest.mark.parametrize(
    ("kernel", "share", "tied"),
    [("linear", 0.02, True), ("rbf", 0.02, True), ("linear", 0.3, False), ("rbf", 0.5, False)],
)
def test_both_ways_count_the_same_support_vectors_or_say_that_they_can_vary(kernel, share, tied):
    (said, shown), (told, quick) = (
        trained(*classes(2000, 2, share), watched, kernel=kernel) for watched in (True, False)
    )
    assert quick.cost == pytest.approx(shown.cost, rel=1e-5)
    assert ("can vary" in said.sentence) == ("can vary" in told.sentence) == tied
    assert tied or len(quick.support) == pytest.approx(len(shown.support), rel=0.01)


def on_a_grid(m, levels, noise):
    chance = np.random.default_rng(0)
    x = chance.integers(1, levels + 1, (2, m)).astype(float)
    return x, (x.sum(axis=0) + chance.normal(0, noise, m) > levels + 1).astype(int)


@pytest.mark.parametrize("watched", [True, False])
@pytest.mark.parametrize(("kernel", "levels", "noise"), [("rbf", 5, 1), ("linear", 10, 4)])
def test_the_number_of_support_vectors_can_vary_on_a_grid(kernel, levels, noise, watched):
    said, _ = trained(*on_a_grid(2000, levels, noise), watched, kernel=kernel, c=10)
    assert "can vary" in said.sentence


@pytest.mark.parametrize("watched", [True, False])
@pytest.mark.parametrize(("m", "levels", "noise"), [(2000, 5, 1.5), (6000, 7, 2), (6000, 20, 4)])
def test_a_row_of_points_on_the_best_line_all_get_one_class(m, levels, noise, watched):
    """A score of 0 is class 1."""
    x, label = on_a_grid(m, levels, noise)
    scaled = StandardScaler().fit_transform(x.T)
    rows, repeats = np.unique(np.column_stack([scaled, label]), axis=0, return_counts=True)
    oracle = SVC(kernel="linear", tol=1e-6).fit(rows[:, :2], rows[:, 2], repeats)
    scores = oracle.decision_function(scaled).round(2)
    assert np.count_nonzero(scores == 0) > 100
    said, machine = trained(x, label, watched, kernel="linear")
    assert said.state is State.CONVERGED
    assert (chosen(machine.scores[np.newaxis], (1,)) == (scores >= 0)).all()


@pytest.mark.parametrize("watched", [True, False])
@pytest.mark.parametrize(("m", "levels"), [(600, 4), (2000, 4), (5500, 5), (6000, 7)])
def test_where_linear_machines_tie_the_first_class_wins(m, levels, watched):
    """No line parts the middle class from the rest, so it scores −1, as the others' margins do."""
    x = on_a_grid(m, levels, 1)[0]
    noisy = x.sum(axis=0) + np.random.default_rng(1).normal(0, levels / 3, m)
    label = np.digitize(noisy, np.quantile(noisy, [1 / 3, 2 / 3]))
    table, roles = table_and_roles(x.T, label, ("a", "b", "c"))
    svm = build(table, ClassifySettings(roles, features=2, learner="svm", kernel="linear"))
    svm.watched = watched
    scaled = StandardScaler().fit_transform(x.T)
    rows, repeats = np.unique(np.column_stack([scaled, label]), axis=0, return_counts=True)
    oracles = (SVC(kernel="linear").fit(rows[:, :2], rows[:, 2] == n, repeats) for n in range(3))
    scores = np.array([oracle.decision_function(scaled) for oracle in oracles])
    answers = svm.answers(svm.scores(last(run(svm, 5000)), slice(None)))
    assert (answers == (scores > scores.max(axis=0) - 0.01).argmax(axis=0)).all()


@pytest.mark.parametrize("gamma", [30, 1e3, 1e20])
def test_the_band_multiplies_as_the_whole_kernel_does(gamma):
    chance = np.random.default_rng(0)
    x, vector = chance.normal(0, 1, (2, 700)).round(1), chance.normal(0, 1, 700)
    x = x[:, x[0].argsort()]
    kernel = np.exp(-gamma * np.square(x[:, :, np.newaxis] - x[:, np.newaxis]).sum(axis=0))
    product = Band(kernel.astype(np.float32), x[0], gamma) @ vector
    assert product == pytest.approx(kernel @ vector, abs=1e-5)


@pytest.mark.parametrize(
    ("n", "c", "gamma"), [(2, 100, 0.5), (10, 100, 0.1), (10, 10, 1), (2, 1, 100), (3, 10, 40)]
)
def test_single_precision_and_little_room_still_end_at_the_least_cost(n, c, gamma, monkeypatch):
    monkeypatch.setattr("model.labs.tumours.table.BYTES_KEPT", 100 * 4 * 1200)
    monkeypatch.setattr("model.labs.tumours.bold.MOST_TOGETHER", 400)
    x, label = classes(1200, n, 0.2)
    _, machine = trained(x, label, False, c=c, gamma=gamma)
    y, pulls = 2.0 * label - 1, pairwise_kernels(x.T, metric="rbf", gamma=gamma) @ machine.weights
    half_square = machine.weights @ pulls / 2
    cost = half_square + c * np.maximum(1 - y * (pulls + machine.bias), 0).sum()
    assert cost == pytest.approx(y @ machine.weights - half_square, rel=1.3e-5)
    assert cost == pytest.approx(machine.cost, rel=3e-6)


def test_the_limit_on_points_is_stated():
    assert train(overlapping(MOST_SVM_POINTS), kernel="linear")[1].spare < 1e-5
    with pytest.raises(Refusal, match="at most 50,000 points, and there are 50,001"):
        train(overlapping(MOST_SVM_POINTS + 1))
