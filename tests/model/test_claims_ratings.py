"""Each claim of the recommender's status, on awkward tables, against plain numpy."""

import re

import numpy as np
import pytest

from model.labs.ratings.spec import SPEC
from model.running.stepper import Stepper
from tests.model.awkward_tables import seeds
from tests.model.ratings import drawn, typical_error

FIGURE = r"(−?[\d,.]*\d(?: × 10\S+?)?)"
RAISED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹−", "-0123456789-", ",")


def about(text):
    return pytest.approx(float(text.translate(RAISED).replace(" × 10", "e")), rel=6e-3)


def begins(problem, step, mean):
    assert step == 0
    assert problem.ratings.given[~problem.ratings.held].mean() == about(mean)
    assert typical_error(problem, 0) == pytest.approx(problem.ratings.spread)


def errors(problem, step, training, held=None):
    tolerance = 1e-5 * problem.ratings.spread
    assert (found := typical_error(problem, step)) < tolerance * 100 or found == about(training)
    assert (held is None) == (not problem.ratings.held.any())
    assert held is None or typical_error(problem, step, held=True) == about(held)


def stopped(problem, step, *figures):
    errors(problem, step, *figures)
    assert problem.trail.steps[step].cost - problem.trail.reach(step + 20).cost < 2e-3


def overfitting(problem, step, since, before, now):
    assert typical_error(problem, step) < typical_error(problem, int(since))
    held = [typical_error(problem, each, held=True) for each in (int(since), step)]
    assert held == [about(before), about(now)] and held[0] < held[1]


def by_heart(problem, step, *figures):
    errors(problem, step, *figures)
    assert 10 * typical_error(problem, step) < typical_error(problem, step, held=True)


def shrunk(problem, step):
    _, people, items = problem.trail.learnt(step)
    assert problem.penalty > 0 and np.abs(people[:, 1:] @ items[:, 1:].T).max() < 0.01


ERRORS = "The typical error is # on the training ratings(?:, and # on the held-out ones)?"
CLAIMS = {
    "Every guess begins at the mean rating, #": begins,
    ERRORS: errors,
    f"J has almost stopped falling. {ERRORS}": stopped,
    f"It has learnt the training ratings by heart. {ERRORS}": by_heart,
    "It is overfitting: since step # the training error has fallen, but the held-out error has "
    "risen from # to #": overfitting,
    "λ has shrunk the tastes to almost 0, so the guesses come from the biases alone": shrunk,
}


@pytest.mark.parametrize("seed", seeds(60))
def test_every_sentence_is_true(seed):
    stepper = Stepper(problem := drawn(seed))
    for goal in (0, 1, 7, 30, 300):
        stepper.finish(goal)
        status = SPEC.status(problem, stepper.record, stepper.ending)
        ((check, found),) = [
            (check, found)
            for pattern, check in CLAIMS.items()
            if (found := re.fullmatch(pattern.replace("#", FIGURE) + r"\.", status.sentence))
        ]
        check(problem, stepper.taken, *found.groups())
        if status.fix:
            raises = problem.ratings.usual_penalty > problem.penalty
            assert status.fix.label.startswith("Raise" if raises else "Lower")
