"""The grid of scores that the canvas draws, from thousands of support vectors."""

import numpy as np
import pytest

from model.labs.tumours import lecture
from model.labs.tumours.bells import gathered
from model.labs.tumours.kernels import Gaussian

X, Y = np.linspace(-4, 4, 41), np.linspace(-3, 5, 30)
HELD = np.full((1, 1), 0.4)


def one_by_one(rows, weights, ticks, gamma):
    places = np.stack(np.broadcast_arrays(*ticks), axis=-1)
    sums = [lecture.kernel(line, rows.T, gamma) @ weights for line in places]
    return np.array(sums)


@pytest.mark.parametrize(("gamma", "c"), [(0.5, 1), (0.01, 1e-3), (3, 100), (0.1, 1e6)])
@pytest.mark.parametrize(
    "ticks",
    [
        [X[:, None], Y[None]],
        [Y[None], HELD, X[:, None]],
        [X[:, None]],
        [X[:, None] / 100, Y[None] / 100],
        [X[:, None] + 500, Y[None]],
        [X[:, None] > 0, X[:, None] > 2, Y[None]],
    ],
    ids=["two", "one held", "one", "zoomed in", "far away", "words"],
)
def test_the_grid_has_the_lectures_scores(ticks, gamma, c):
    rng, ticks = np.random.default_rng(1), [each.astype(float) for each in ticks]
    rows, weights = rng.normal(size=(len(ticks), 3000)), c * rng.choice([-1.0, 1], 3000)
    rows[:, :1000], rows[0, -1] = rows[:, :1000].round(), 1e4  # Ties, and a wild value.
    found, wanted = (
        Gaussian(gamma).grid(rows, weights, ticks),
        one_by_one(rows, weights, ticks, gamma),
    )
    assert found == pytest.approx(wanted, abs=2e-3)


def test_bells_are_gathered_only_where_many_share_a_square():
    middles, weights = np.random.default_rng(2).normal(size=(2, 5000)), np.ones(5000)
    wanted = one_by_one(middles, weights, [X[:, None], Y[None]], 1)
    assert gathered(middles, weights, X, Y) == pytest.approx(wanted, abs=1e-3)
    assert gathered(middles[:, :50], weights[:50], X, Y) is None
    assert gathered(50 * middles, weights, 50 * X, 50 * Y) is None
