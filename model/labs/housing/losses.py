"""What one error e = h(x) − y costs. J is the mean of this over the points."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from model.arrays import Floats
from model.labs.housing.lecture import h

OfError = Callable[[Floats, float], Floats]


def squared(e: Floats, width: float) -> Floats:
    return e * e / 2


def squared_slope(e: Floats, width: float) -> Floats:
    return e


def squared_bend(e: Floats, width: float) -> Floats:
    return np.ones_like(e)


def huber(e: Floats, width: float) -> Floats:
    """e²/2 within the width, and a straight line beyond it (Huber, 1964)."""
    within = e.clip(-width, width)
    return within * (e - within / 2)


def huber_slope(e: Floats, width: float) -> Floats:
    return e.clip(-width, width)


def huber_weight(e: Floats, width: float) -> Floats:
    return width / np.maximum(np.abs(e), width)


def huber_bend(e: Floats, width: float) -> Floats:
    return (np.abs(e) <= width).astype(float)


def share(e: Floats, width: float) -> Floats:
    """(e / width)², and 1 for any error beyond the width."""
    return np.square(e.clip(-width, width) / width)


def tukey(e: Floats, width: float) -> Floats:
    """width²/6 · (1 − (1 − (e/width)²)³), level beyond the width (Beaton and Tukey, 1974)."""
    u, within = share(e, width), e.clip(-width, width)
    return within * within / 6 * (3 + u * (u - 3))


def tukey_slope(e: Floats, width: float) -> Floats:
    return e * tukey_weight(e, width)


def tukey_weight(e: Floats, width: float) -> Floats:
    return np.square(1 - share(e, width))


def tukey_bend(e: Floats, width: float) -> Floats:
    u = share(e, width)
    return (1 - u) * (1 - 5 * u)


def lecture_with(
    loss: OfError, slope: OfError, weight: OfError, width: float
) -> tuple[Callable[..., Any], ...]:
    """What takes the place of `lecture.py`'s functions under another loss."""

    def J(theta: Floats, X: Floats, y: Floats) -> float:
        return np.sum(loss(h(theta, X) - y, width)) / len(y)

    def gradient(theta: Floats, X: Floats, y: Floats) -> Floats:
        return X.T @ slope(h(theta, X) - y, width) / len(y)

    def hessian(theta: Floats, X: Floats, y: Floats) -> Floats:
        """That of squared error, with less weight on the points that are far from the line."""
        return X.T * weight(h(theta, X) - y, width) @ X / len(y)

    return J, gradient, hessian


@dataclass(frozen=True)
class Loss:
    title: str
    about: str
    cost: OfError
    slope: OfError
    weight: OfError
    """The slope over the error."""
    bend: OfError
    """The second derivative, which is never above 1."""
    widths: float | None = None
    """The default width, in typical errors: 95% as efficient as squares on normal noise."""
    convex: bool = True


LOSSES = {
    "squared": Loss(
        "Squared error",
        "Twice the error costs four times as much, so outliers pull hard.",
        squared,
        squared_slope,
        squared_bend,
        squared_bend,
    ),
    "huber": Loss(
        "Huber",
        "Beyond the width, a larger error pulls no harder.",
        huber,
        huber_slope,
        huber_weight,
        huber_bend,
        widths=1.345,
    ),
    "tukey": Loss(
        "Tukey’s biweight",
        "Beyond the width, a point does not pull at all, so the cost can have several valleys.",
        tukey,
        tukey_slope,
        tukey_weight,
        tukey_bend,
        widths=4.685,
        convex=False,
    ),
}
