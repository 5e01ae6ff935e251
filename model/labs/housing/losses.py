"""What one error e = h(x) − y costs. J is the mean of this over the points."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from model.arrays import Floats

OfError = Callable[[Floats, float], Floats]


def squared(e: Floats, width: float) -> Floats:
    return e * e / 2


def squared_slope(e: Floats, width: float) -> Floats:
    return e


def squared_bend(e: Floats, width: float) -> Floats:
    return np.ones_like(e)


def huber(e: Floats, width: float) -> Floats:
    """e²/2 within the width, and a straight line beyond it (Huber, 1964)."""
    within: Floats = e.clip(-width, width)
    return within * (e - within / 2)


def huber_slope(e: Floats, width: float) -> Floats:
    return e.clip(-width, width)


def huber_weight(e: Floats, width: float) -> Floats:
    return width / np.maximum(np.abs(e), width)


def huber_bend(e: Floats, width: float) -> Floats:
    return (np.abs(e) <= width).astype(float)


def _share(e: Floats, width: float) -> Floats:
    """(e / width)², and 1 for any error beyond the width."""
    within: Floats = e.clip(-width, width)
    return np.square(within / width)


def tukey(e: Floats, width: float) -> Floats:
    """width²/6 · (1 − (1 − (e/width)²)³), level beyond the width (Beaton and Tukey, 1974)."""
    u = _share(e, width)
    within: Floats = e.clip(-width, width)
    return within * within / 6 * (3 + u * (u - 3))


def tukey_slope(e: Floats, width: float) -> Floats:
    return e * tukey_weight(e, width)


def tukey_weight(e: Floats, width: float) -> Floats:
    return np.square(1 - _share(e, width))


def tukey_bend(e: Floats, width: float) -> Floats:
    u = _share(e, width)
    return (1 - u) * (1 - 5 * u)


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
    cost_code: str
    slope_code: str
    """The cost and its slope in numpy, for an exported script."""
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
        "e**2 / 2",
        "e",
    ),
    "huber": Loss(
        "Huber",
        "Beyond the width, a larger error pulls no harder.",
        huber,
        huber_slope,
        huber_weight,
        huber_bend,
        "np.where(abs(e) <= width, e**2 / 2, width * (abs(e) - width / 2))",
        "np.clip(e, -width, width)",
        widths=1.345,
    ),
    "tukey": Loss(
        "Tukey’s biweight",
        "Beyond the width, a point does not pull at all, so the cost can have several valleys.",
        tukey,
        tukey_slope,
        tukey_weight,
        tukey_bend,
        "width**2 / 6 * (1 - (1 - np.clip(e / width, -1, 1) ** 2) ** 3)",
        "(e * (1 - np.clip(e / width, -1, 1) ** 2) ** 2)",
        widths=4.685,
        convex=False,
    ),
}
