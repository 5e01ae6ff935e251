"""The cost map works out few of its costs, and its contours are where all of them would be."""

import numpy as np
import pytest

from gui.plots.cost_map import GRID

LOSSES = {
    "squared": lambda z, y: (z - y) ** 2,
    "logistic": lambda z, y: np.logaddexp(0, z) - (y > 0) * z,
    "huber": lambda z, y: np.where(abs(z - y) < 0.3, (z - y) ** 2 / 0.6, abs(z - y) - 0.15),
    "tukey": lambda z, y: 1 - (1 - np.minimum(abs(z - y) / 1.4, 1) ** 2) ** 3,
}


def survey(loss, m, reach):
    """Heights as shares of the whole: as drawn, and true. Then the share that was worked out."""
    chance, asked = np.random.default_rng(m), []
    x = chance.normal(size=m)
    y = x + 0.3 * chance.normal(size=m)

    def cost(a, b):
        asked.append(a.size)
        return 7 + LOSSES[loss](a[..., np.newaxis] + b[..., np.newaxis] * x, y).mean(axis=-1)

    a, b = reach * GRID.along, 1 + reach * (GRID.across - 0.3 * GRID.along)
    drawn, share = GRID.costs(cost, a, b), sum(asked) / a.size
    drawn, true = (np.sqrt(costs - costs.min()) for costs in (drawn, cost(a, b)))
    return drawn / true.max(), true / true.max(), share


@pytest.mark.parametrize("reach", [0.01, 1, 5, 15])
@pytest.mark.parametrize("m", [3, 20, 200])
@pytest.mark.parametrize("loss", LOSSES)
def test_the_heights_are_near_the_true_ones(loss, m, reach):
    drawn, true, _ = survey(loss, m, reach)
    assert np.quantile(abs(drawn - true), 0.95) < 0.005
    assert abs(drawn - true).max() < (1e-6 if loss == "squared" else 0.015)


@pytest.mark.parametrize("loss", ["squared", "logistic", "huber"])
def test_most_of_a_usual_map_is_not_worked_out(loss):
    assert survey(loss, 200, 3)[2] < 0.3


def test_costs_that_overflow_are_worked_out():
    def cost(a, b):
        with np.errstate(over="ignore"):
            return np.nan_to_num(np.exp(900 * np.hypot(a, b)))

    assert np.isfinite(GRID.costs(cost, GRID.along, GRID.across)).all()
