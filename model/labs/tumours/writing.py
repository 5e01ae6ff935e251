"""A classifier's equation, chances and counts, written for people."""

import math

import numpy as np

from model.arrays import Floats
from model.data.features import Columns
from model.data.terms import Terms
from model.display import denoised, fixed, linear, number, percentage
from model.labs.tumours.answers import Confusion
from model.labs.tumours.problem import Classifier


def _written(theta: Floats, columns: Columns, terms: Terms, digits: int) -> list[str]:
    """Each θ, with enough digits to redraw the boundary among the bulk of the points."""
    if terms.straight:
        size = max(bulk.remoteness for bulk in columns.bulks)
        scales = [size, *(1 / (bulk.extent or bulk.size) for bulk in columns.bulks)]
    else:  # Large terms may nearly cancel.
        with np.errstate(all="ignore"):
            largest = np.abs(terms.values(np.abs(columns.ranges).max(axis=1, keepdims=True)))
            largest = np.maximum(largest[:, 0], 1e-150)
            largest[[bool(term.function) for term in terms.each]] += 1
            size, scales = min(max(np.abs(theta) @ largest / 10, 1), 1e15), list(1 / largest)
    digits = min(15, digits + int(math.log10(size)))
    return [number(denoised(t, s), digits) for t, s in zip(theta, scales, strict=True)]


def weighted_sum(theta: Floats, problem: Classifier, digits: int) -> str:
    constant, *weights = _written(theta, problem.columns, problem.terms, digits)
    return linear(constant, *zip(weights, problem.terms.names(), strict=True))


def weights_and_bias(theta: Floats, problem: Classifier) -> tuple[str, str]:
    """A linear machine's w and b."""
    bias, *weights = _written(theta, problem.columns, problem.terms, 4)
    return weights[0] if len(weights) == 1 else f"({'; '.join(weights)})", bias


def equation(theta: Floats, problem: Classifier, digits: int = 4) -> str:
    return f"h(x) = g({weighted_sum(theta, problem, digits)})"


def chance(probability: float) -> str:
    """A percentage that never claims certainty."""
    if probability < 0.001:
        return f"under {fixed(0.1, 1)}%"
    return f"over {fixed(99.9, 1)}%" if probability > 0.999 else f"{fixed(100 * probability, 1)}%"


def accuracy(confusion: Confusion) -> str:
    return percentage(confusion.correct / confusion.total)


def tally(confusion: Confusion) -> str:
    return f"{fixed(confusion.correct, 0)} of {fixed(confusion.total, 0)}"
