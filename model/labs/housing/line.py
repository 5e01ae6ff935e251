"""Lines: the height of one at plain x, with no column of ones, and ways to draw one."""

import random
from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from model.arrays import Floats
from model.data.points import Box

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
