"""The supervised learners beside scikit-learn. Each checks that the answers agree."""

import warnings
from functools import partial
from itertools import product

import numpy as np

from model.data.dataset import Column, Dataset
from model.data.points import Points
from model.data.settings import Roles
from model.running.stepper import Stepper
from tests.benchmarks.learning import SAME, our_ms, solve, their_ms
from tests.benchmarks.synthetic import classes, features, houses, table_and_roles
from tests.benchmarks.timing import timed
from tests.plain import HOUSES as AXES
from tests.plain import table_of


def batch_steps(m, alpha, steps):
    """With the sums taken afresh and the history kept."""
    from model.labs.housing.problem import Fit, FitSettings

    x, y = houses(m)

    def descend():
        end = solve(Fit(table_of(Points(x, y), AXES), FitSettings(alpha=alpha)), steps)
        assert end.taken == steps

    return our_ms(descend)


def stochastic(m, n, steps):
    """Steps of one point at one α. The orders differ, so both must only end near the least cost.

    Each side scales the features in its own time.
    """
    from sklearn.linear_model import SGDRegressor

    from model.labs.housing.problem import Fit, FitSettings

    x, y = features(m, n)
    table, roles = table_and_roles(x, y)
    settings = FitSettings(roles=roles, method="stochastic")
    end = solve(Fit(table, settings), steps)
    peer = SGDRegressor(penalty=None, learning_rate="constant", eta0=end.problem.alpha, tol=None)
    peer.set_params(max_iter=steps // m, random_state=0)

    def theirs():
        peer.fit(z := (x - x.mean(axis=0)) / x.std(axis=0), y)
        return z

    z = theirs()
    costs = end.record.costs[-1], np.mean(np.square(peer.predict(z) - y)) / 2
    assert end.taken == steps and max(costs) < 1.1 * end.problem.floor
    return our_ms(lambda: solve(Fit(table[:], settings), steps)), their_ms(theirs)


def linear(m, n):
    """Batch descent to its end. `table[:]` is a table of which nothing is remembered."""
    from sklearn.linear_model import LinearRegression

    from model.labs.housing.problem import Fit, FitSettings

    x, y = features(m, n)
    table, roles = table_and_roles(x, y)
    settings, peer = FitSettings(roles=roles), LinearRegression().fit(x, y)
    end = solve(Fit(table, settings))
    theta = end.problem.positions(end.record.states[-1])
    assert np.allclose(theta, [peer.intercept_, *peer.coef_], rtol=1e-6)
    return our_ms(lambda: solve(Fit(table[:], settings))), their_ms(peer.fit, x, y)


def logistic(m, n, how):
    """Against the quickest solver that reaches our cost.

    `how` is "end", for what `descent classify` does by default, or "tolerance", where the same
    steps stop by scikit-learn's rule: when no part of the gradient is over its default tolerance.
    """
    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import log_loss

    from model.data.features import columns_of
    from model.labs.tumours import spec
    from model.labs.tumours.basis import Basis
    from model.labs.tumours.bowl import Bowl
    from model.labs.tumours.goal import jumps

    x, score = features(m, n)
    table, roles = table_and_roles(x, y := score > 0, ("no", "yes"))
    settings = spec.ClassifySettings(roles=roles, features=n)
    least, tried = Stepper(spec.solve(table, settings)).record.costs[-1], {}

    def to_the_end():
        return Stepper(spec.solve(table[:], settings))

    def to_the_tolerance():
        new = table[:]
        basis = Basis(new, columns_of(new, roles.features), settings.design(new), scaling=True)
        ends = (jump.end for jump in jumps(Bowl(basis.x, new.values[n].astype(float))))
        end = next(end for end in ends if np.abs(end.slope()).max() <= tolerance)
        return end, basis.design.to_user(end.theta @ basis.drop)

    tolerance = LogisticRegression().tol
    assert to_the_tolerance()[0].cost < least * (1 + 1e-5)

    def given(scaled):
        return (x - x.mean(axis=0)) / x.std(axis=0) if scaled else x

    def fit(peer, scaled):
        peer.fit(given(scaled), y)

    warnings.simplefilter("ignore")
    for solver, scaled in product(("lbfgs", "newton-cholesky", "newton-cg", "liblinear"), (1, 0)):
        peer = LogisticRegression(C=1e10 if solver == "liblinear" else np.inf, solver=solver)
        seconds = timed(work := partial(fit, peer, scaled))
        cost = log_loss(y, peer.predict_proba(given(scaled)))
        assert least <= cost * (1 + 1e-12)
        if cost < least * (1 + 1e-5):
            tried[work] = seconds
    quick = (work for work in tried if tried[work] < 2 * min(tried.values()) + 0.05)
    ours = {"end": to_the_end, "tolerance": to_the_tolerance}[how]
    return our_ms(ours), min(map(their_ms, quick))


def svm(m, n, share, kernel, c=1, gamma=None):
    """As `descent classify --svm` trains it, until it ends or meets SVC's default tolerance.

    At a large C that tolerance leaves J well above the least, so the dual objectives are compared.
    LinearSVC also charges for b, so it counts only where it ends at the same cost.
    """
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.metrics.pairwise import pairwise_kernels
    from sklearn.svm import SVC, LinearSVC

    from model.labs.tumours.machine import Machine
    from model.labs.tumours.settings import ClassifySettings
    from model.labs.tumours.svm import Svm

    (x, label), gamma = classes(m, n, share), gamma or 1 / n
    rows, y = np.ascontiguousarray(x.T), 2.0 * label - 1
    columns = [*(Column(f"x{j}") for j in range(n)), Column("y", classes=("no", "yes"))]
    roles = Roles(tuple(range(n)), n)
    settings = ClassifySettings(roles, features=n, learner="svm", kernel=kernel, c=c, gamma=gamma)

    def ours(steps):
        machine = Svm(Dataset.of(columns, [*x, label]), settings)
        machine.watched = False
        return solve(machine, steps).record

    def hinges(scores):
        return c * np.maximum(1 - y * scores, 0).sum()

    def bound(support, weights):
        alike = pairwise_kernels(rows[support], None, kernel, filter_params=True, gamma=gamma)
        return np.abs(weights).sum() - weights @ alike @ weights / 2

    def near(machine):
        errors, pulls = y - machine.scores, machine.weights
        rising, falling = pulls < c * (y > 0), pulls > -c * (y < 0)
        return errors[rising].max() - errors[falling].min() < peer.tol

    peer, machines = SVC(kernel=kernel, C=c, gamma=gamma), list(map(Machine.read, ours(999).states))
    steps = next((step for step, machine in enumerate(machines[:-1]) if near(machine)), 999)
    found, least = machines[: steps + 1][-1], machines[-1].cost
    theirs = [their_ms(peer.fit, rows, y)]
    for each in (found.support, found.weights[found.support]), (peer.support_, peer.dual_coef_[0]):
        assert abs(bound(*each) / least - 1) < SAME / 10
    if kernel == "linear":
        peer = LinearSVC(C=c, loss="hinge", random_state=0)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            took = their_ms(peer.fit, rows, y)
        reached = np.square(peer.coef_).sum() / 2 + hinges(peer.decision_function(rows))
        theirs += [took] * bool(reached / least - 1 < SAME)
    return our_ms(lambda: ours(steps)), min(theirs)
