"""The S-curve h(x) = g(θ₀ + θ₁x₁ + θ₂x₂ + …), and what a wrong answer costs, worked out quickly."""

import numpy as np

from model.arrays import Floats


def g(z: Floats) -> Floats:
    """The logistic function 1 / (1 + e⁻ᶻ), in a form that cannot overflow."""
    return 0.5 + 0.5 * np.tanh(0.5 * z)


def log_loss(z: Floats, y: Floats | float) -> Floats:
    """−y·log g(z) − (1 − y)·log(1 − g(z)), in a form that never takes log 0."""
    loss: Floats = np.log1p(np.exp(-np.abs(z))) + (np.maximum(z, 0) - y * z)
    return loss


def score(theta: Floats, *columns: Floats) -> Floats:
    """θ₀ + θ₁x₁ + θ₂x₂ + …, which is above 0 where class 1 is the likelier."""
    total: Floats = theta[0]
    for weight, column in zip(theta[1:], columns, strict=False):
        total = total + weight * column
    return total
