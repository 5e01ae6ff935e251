"""Each claim of the SVM's status, on awkward points.

The oracle works the primal and dual costs out afresh from the weights. Every allowed set of
weights has a dual cost below the least J, so the two prove how near the least J a machine is.
"""

from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from model.data.points import Points, points_of
from model.errors import Refusal
from model.labs.tumours.machine import Machine
from model.labs.tumours.settings import ClassifySettings
from model.labs.tumours.spec import build
from model.labs.tumours.status import TIED
from model.labs.tumours.svm import CRAWL
from model.running.status import State
from tests.model.awkward_tables import claim, seeds, spoil
from tests.model.lines import run, status, status_at
from tests.plain import TUMOURS, table_of


def draw(seed):
    rng = np.random.default_rng(seed)
    m = rng.choice([4, 9, 30, 90, 250, 700], p=[0.1, 0.2, 0.3, 0.25, 0.12, 0.03])
    label = rng.random(m) < rng.choice([0.5, 0.5, 0.1, 0.03, 0.9])
    label[:2] = 0, 1
    table = rng.normal(size=(m, 2))
    if rng.random() < 0.3:
        table *= np.where(label, 0.3, 2)[:, np.newaxis]
    else:
        table += rng.choice([0, 1, 5]) * label[:, np.newaxis]
    settings = ClassifySettings(
        learner="svm",
        features=int(rng.integers(1, 3)),
        kernel=str(rng.choice(["rbf", "linear"])),
        c=float(rng.choice([1, 1, 1, 1e-3, 100, 1e6])),
        gamma=[None, None, 0.5, 300][rng.integers(4)],
        scaling=bool(rng.random() < 0.7),
    )
    return Points.of(*spoil(rng, table).T, label), settings


def points(svm):
    return points_of(svm.table, svm.settings.roles)


class Oracle:
    def __init__(self, svm, state):
        settings, machine = svm.settings, Machine.read(state)
        x = np.column_stack(points(svm).columns[: settings.features])
        x = x - svm.features.scaling.means
        if settings.scaling:
            assert svm.features.scaling.deviations == pytest.approx(x.std(0) + ~x.any(0), rel=1e-5)
            x = x / svm.features.scaling.deviations
        self.x = x
        self.y, self.weights = y, w = 2.0 * points(svm).label - 1, machine.weights
        assert (y * w).min() >= 0 and (y * w).max() <= settings.c
        assert abs(w.sum()) <= 1e-9 * np.abs(w).sum() + 1e-13 * settings.c
        if settings.kernel == "rbf":
            pulls = np.exp(-svm.gamma * cdist(x, x, "sqeuclidean")) @ w
            square, sizes = w @ pulls, np.abs(w).sum()
        else:
            pulls, square = x @ (w @ x), np.square(w @ x).sum()
            sizes = np.abs(x) @ (np.abs(w) @ np.abs(x))
        self.scores, self.blur = pulls + machine.bias, 1e-9 + 1e-13 * sizes
        """Rounding decides the side of a point whose score is within `blur` of 0."""
        self.cost = square / 2 + settings.c * np.maximum(1 - y * self.scores, 0).sum()
        surely = settings.c * np.maximum(1 - y * self.scores - 1e-15 * sizes, 0).sum()
        self.spare = 1 - (y @ w - square / 2) / (square / 2 + surely or 1)

    def wrong(self, scores, claimed):
        sides = self.y * scores
        return np.sum(sides < -self.blur) <= claimed <= np.sum(sides <= self.blur)

    def missed(self, claimed, members, name):
        own = self.y == 2 * TUMOURS.classes.index(name) - 1
        return own.sum() == members and self.wrong(
            np.where(own, self.scores, self.y * np.inf), claimed
        )

    def memorised(self, claimed):
        own, unaided = self.y * self.scores, self.y * (self.scores - self.weights)
        surely, maybe = (np.sum((own > by) & (unaided < -by)) for by in (self.blur, -self.blur))
        return surely <= claimed <= maybe

    def mistakes(self, unaided):
        return np.sum(self.y * (self.scores - unaided * self.weights) <= self.blur)


def check(svm, record, ending):
    said, now = status_at(svm, record, ending), Oracle(svm, record.states[-1])
    support, straight = np.count_nonzero(now.weights), svm.settings.kernel == "linear"
    changed = np.sum(now.weights != Machine.read(record.states[-min(2, record.size)]).weights)
    consecutive = record.size > 1 and record.steps[-1] - record.steps[-2] == 1

    def at_most(percent):
        return min(now.spare, 1) <= percent / 100 + 1e-6

    def moved(pairs=1, together=0):
        return not consecutive or changed <= 2 * pairs + together

    checks = {
        "No point has any weight yet; each step changes the weights of some points.": (
            lambda: not support
        ),
        "Training is slow: after # steps, the cost can fall by #% at most.": lambda steps, left: (
            steps == record.steps[-1] >= CRAWL and at_most(left)
        ),
        "The computer keeps too few digits to finish, so this may not be the least cost.": (
            lambda: said.state is State.STUCK and ending
        ),
        "The boundary rests on # support vectors?; no other point pulls on it.": lambda n: (
            n == support < len(now.y)
        ),
        "The boundary rests on # support vectors: every point pulls on it.": lambda n: (
            n == support == len(now.y)
        ),
        "The boundary rests on # support vectors, but this straight one gets # points? wrong.": (
            lambda n, wrong: straight and n == support and now.wrong(now.scores, wrong)
        ),
        "The boundary rests on # support vectors, but it misses # of the # points? of the class "
        "“@”.": lambda n, *rest: n == support and now.missed(*rest),
        "The machine memorises: # points are on their own side only through their own weight.": (
            now.memorised
        ),
        "At the least cost, the @ machine gives every point the class “@”, "
        "and gets # wrong.": lambda kind, name, wrong: (
            kind.lower() == svm.settings.kernel
            and ((2 * TUMOURS.classes.index(name) - 1) * now.scores >= -now.blur).all()
            and wrong == np.sum(points(svm).label != TUMOURS.classes.index(name))
        ),
    }
    for did in ("two points", "# pairs of points", "# pairs of points, then # at once"):
        start = f"This step reweighted {did}. The cost"
        checks[f"{start} can fall by #% at most."] = lambda *n: moved(*n[:-1]) and at_most(n[-1])
        checks[f"{start} has almost settled."] = lambda *n: moved(*n) and at_most(0.01)
    start = "This step reweighted two points, then # at once. The cost"
    checks[f"{start} can fall by #% at most."] = lambda n, left: moved(1, n) and at_most(left)
    checks[f"{start} has almost settled."] = lambda n: moved(1, n) and at_most(0.01)
    start = "This step reweighted # points? at once. The cost"
    checks[f"{start} can fall by #% at most."] = lambda n, left: moved(0, n) and at_most(left)
    checks[f"{start} has almost settled."] = lambda n: moved(0, n) and at_most(0.01)
    if said.sentence.endswith(TIED):
        on = np.abs(np.abs(now.scores) - 1) < 1.1e-3
        pulling = {tuple(row) for row in now.x[on & (now.weights != 0) & (not straight)]}
        assert on.sum() - len(pulling) > 10 + len(now.x[0]) + np.count_nonzero(now.weights) / 50
    claim(said.sentence.removesuffix(TIED), checks)
    if said.state is State.CONVERGED:
        assert now.spare < 2e-5 and record.costs[-1] == pytest.approx(now.cost, rel=1e-3)
    return said, now


@pytest.mark.parametrize("as_if_many", [False, True])
@pytest.mark.parametrize("seed", seeds(60))
def test_every_claim_is_true_and_every_fix_helps(seed, as_if_many, monkeypatch):
    if as_if_many:
        monkeypatch.setattr("model.labs.tumours.trainers.MOST_WATCHED", 0)
    points, settings = draw(seed)
    try:
        svm = build(table_of(points, TUMOURS), settings)
    except Refusal:
        assert not np.ptp(points.columns[: settings.features], axis=1).any()
        return
    stepper = run(svm, CRAWL)
    for step in {0, 1, 2, 7, 41, 60, stepper.taken - 1}:
        if 0 <= step < stepper.taken:
            check(svm, stepper.record.until(step), None)
    said, before = check(svm, stepper.record, stepper.ending)
    assert said.state is State.CONVERGED or not settings.scaling or settings.c > 100
    if said.fix:
        mended = run(build(table_of(points, TUMOURS), replace(settings, **said.fix.changes)), CRAWL)
        assert status(mended).state is State.CONVERGED
        if said.state is State.CONVERGED:
            after, unaided = Oracle(mended.problem, mended.record.states[-1]), "γ" in said.fix.label
            assert after.mistakes(unaided) < before.mistakes(unaided)


@pytest.mark.parametrize("seed", seeds(60))
def test_every_claim_is_true_when_only_the_end_is_wanted(seed, monkeypatch):
    """It is trained as if the points were many."""
    monkeypatch.setattr("model.labs.tumours.trainers.MOST_UNWATCHED", 0)
    monkeypatch.setattr("model.labs.tumours.bold.MOST_DIRECT", [280, 8][seed % 2])
    monkeypatch.setattr("model.labs.tumours.trainers.MOST_ROUGH", 1e-12)  # As fine as the oracle.
    points, settings = draw(seed)
    if np.ptp(points.columns[: settings.features], axis=1).any():
        svm = build(table_of(points, TUMOURS), settings)
        svm.watched = False
        stepper = run(svm, CRAWL)
        said, _ = check(svm, stepper.record, stepper.ending)
        assert said.state is State.CONVERGED or not settings.scaling or settings.c > 100


@pytest.mark.parametrize("seed", [209, 318])
def test_a_first_step_that_leaves_no_point_pulling_is_not_the_end(seed, monkeypatch):
    """A line parts these classes and C is huge, so Newton's method clears the whole margin."""
    monkeypatch.setattr("model.labs.tumours.trainers.MOST_UNWATCHED", 0)
    points, settings = draw(seed)
    svm = build(table_of(points, TUMOURS), settings)
    svm.watched = False
    stepper = run(svm, CRAWL)
    assert check(svm, stepper.record, stepper.ending)[0].state is State.CONVERGED
