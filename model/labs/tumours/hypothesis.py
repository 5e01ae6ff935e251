"""The S-curve h(x) = g(θ₀ + θ₁x₁ + θ₂x₂ + …), and what a wrong answer costs."""

import math

import numpy as np

from model.arrays import Floats
from model.data.features import Columns
from model.display import denoised, fixed, linear, lowered, number


def g(z: Floats) -> Floats:
    """The logistic function 1 / (1 + e⁻ᶻ), in a form that cannot overflow."""
    return 0.5 + 0.5 * np.tanh(0.5 * z)


def log_loss(z: Floats, y: Floats) -> Floats:
    """−y·log g(z) − (1 − y)·log(1 − g(z)), in a form that never takes log 0."""
    loss: Floats = np.log1p(np.exp(-np.abs(z))) + (np.maximum(z, 0) - y * z)
    return loss


def score(theta: Floats, *columns: Floats) -> Floats:
    """θ₀ + θ₁x₁ + θ₂x₂ + …, which is above 0 where class 1 is the likelier."""
    total: Floats = theta[0]
    for weight, column in zip(theta[1:], columns, strict=False):
        total = total + weight * column
    return total


def written(theta: Floats, columns: Columns, digits: int = 4) -> list[str]:
    """Each θ, with enough digits to redraw the boundary among the bulk of the points."""
    bulks = columns.bulks
    remoteness = max(bulk.remoteness for bulk in bulks)
    digits = min(15, digits + int(math.log10(remoteness)))
    scales = [remoteness, *(1 / (bulk.extent or bulk.size) for bulk in bulks)]
    return [number(denoised(t, s), digits) for t, s in zip(theta, scales, strict=True)]


def feature_names(count: int, letter: str = "x") -> list[str]:
    return [letter] if count == 1 else [letter + lowered(j + 1) for j in range(count)]


def equation(theta: Floats, columns: Columns, digits: int = 4) -> str:
    constant, *weights = written(theta, columns, digits)
    names = feature_names(len(weights))
    return f"h(x) = g({linear(constant, *zip(weights, names, strict=True))})"


def chance(probability: float) -> str:
    """A percentage that never claims certainty."""
    if probability < 0.001:
        return f"under {fixed(0.1, 1)}%"
    return f"over {fixed(99.9, 1)}%" if probability > 0.999 else f"{fixed(100 * probability, 1)}%"
