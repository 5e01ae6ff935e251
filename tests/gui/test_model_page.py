"""Curves, λ and several features in the housing lab."""

import numpy as np
import pytest


def test_a_degree_and_a_penalty_give_the_ridge_fit(user):
    user.add()
    user.tab("Model")
    user.type("Degree", "2")
    user.type("Regularisation λ", "0.5")
    moment = user.finish()
    x, y = np.transpose(user.points)
    z = (x - x.mean()) / x.std()
    terms = np.column_stack([z, z * z])
    terms = (terms - terms.mean(axis=0)) / terms.std(axis=0)
    ridge = np.linalg.solve(terms.T @ terms + 0.5 * np.eye(2), terms.T @ y)
    assert user.find("θ bars").values == pytest.approx(ridge, rel=1e-4)
    assert np.polyval(moment.position[::-1], x) == pytest.approx(y.mean() + terms @ ridge)
