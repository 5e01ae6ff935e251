"""Other settings tried out on some of the points, so that no fix is offered on a guess."""

from typing import NamedTuple

import numpy as np

from model.arrays import Floats, sample
from model.labs.tumours.kernels import Gaussian, Linear
from model.labs.tumours.smo import Smo

MOST_TRIED = 500
"""Points."""
MOST_STEPS = 300


class Trial(NamedTuple):
    """Of a machine that finished its training."""

    mistakes: float
    """The share of the points that it gets wrong, or right only through their own weight."""

    @classmethod
    def of(cls, x: Floats, y: Floats, kernel: Linear | Gaussian, c: float) -> "Trial | None":
        some = sample(len(y), MOST_TRIED)
        x, y = x[:, some], y[some]
        if not np.ptp(y):
            return None
        smo = Smo(x, y, kernel, c)
        for step in range(MOST_STEPS):
            moved = smo.step(step)
            cost, bound = smo.costs(bias := smo.bias())
            if smo.finished(step + 1, cost, bound):
                unaided = y - smo.errors + bias - smo.weights * kernel.diagonal(x)
                return cls(float(np.mean(y * unaided <= 0)))
            if not moved.pairs:
                break
        return None
