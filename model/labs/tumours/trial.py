"""Other settings tried out on some of the points, so that no fix is offered on a guess."""

from collections import deque
from itertools import islice

import numpy as np

from model.arrays import Floats, sample
from model.labs.tumours.kernels import Kernel
from model.labs.tumours.smo import CLOSE
from model.labs.tumours.trainers import to_watch

MOST_TRIED = 500
"""Points."""
MOST_STEPS = 300


def tried(x: Floats, signs: Floats, kernel: Kernel, c: float) -> float | None:
    """The share that is wrong, or right only through its own weight, if training finishes."""
    some = sample(m := signs.shape[1], MOST_TRIED)
    x, signs, rows = x[:, some], signs[:, some], []
    if not np.ptp(signs, axis=1).all():
        return None
    for run in to_watch(x, signs, kernel, c, m):
        if (last := deque(islice(run, MOST_STEPS + 1), 1).pop()).spare > CLOSE:
            return None
        rows.append(last.scores - last.weights * kernel.diagonal(x))
    if len(rows) == 1:
        return float(np.mean(signs[0] * rows[0] <= 0))
    return float(np.mean(np.argmax(rows, axis=0) != signs.argmax(axis=0)))
