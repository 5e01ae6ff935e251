"""The line h(x) = θ₀ + θ₁x."""

import math
import random
from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from model.arrays import Floats
from model.data.points import Box, Points
from model.display import denoised, linear, number

X = TypeVar("X", float, Floats)


def h(theta: Sequence[float] | Floats, x: X) -> X:
    return theta[0] + theta[1] * x


def through(x0: float, y0: float, x1: float, y1: float) -> Floats:
    slope = (y1 - y0) / (x1 - x0)
    return np.array([y0 - slope * x0, slope])


def random_line(box: Box, seed: int) -> Floats:
    """A line that crosses `box` from side to side."""
    chance = random.Random(seed)
    left, right = (box.bottom + chance.uniform(0.05, 0.95) * (box.top - box.bottom) for _ in "lr")
    return through(box.left, left, box.right, right)


def written(theta: Floats, points: Points, digits: int = 4) -> tuple[str, str]:
    """θ₀ and θ₁, with enough digits to redraw the line over the bulk of the points."""
    x, y = points.bulks
    theta_0 = denoised(float(theta[0]), y.size * x.remoteness)
    theta_1 = denoised(float(theta[1]), y.size / x.extent)
    # Far from x = 0 the two terms nearly cancel, and far from y = 0 most of θ₀ is the offset.
    offset = abs(theta_0) / max(y.spread or y.size, abs(theta_1) * x.spread)
    spent = (int(math.log10(min(max(x.remoteness, each), 1e15))) for each in (offset, 1))
    digits_0, digits_1 = (min(15, digits + each) for each in spent)
    return number(theta_0, digits_0), number(theta_1, digits_1)


def equation(theta: Floats, points: Points, digits: int = 4) -> str:
    theta_0, theta_1 = written(theta, points, digits)
    return f"h(x) = {linear(theta_0, (theta_1, 'x'))}"
