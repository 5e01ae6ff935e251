"""Which way a support vector machine is trained. `signs` has a row for each machine.

Documents replay the steps that are watched, so none of those may ever change.
"""

import numpy as np

from model.arrays import Floats
from model.labs.tumours.bold import Bold
from model.labs.tumours.kernels import Gaussian, Kernel, Linear
from model.labs.tumours.smo import CLOSE, Smo
from model.labs.tumours.smoothed import Smoothed
from model.labs.tumours.table import Table, rounding
from model.labs.tumours.together import Together

MOST_WATCHED, MOST_UNWATCHED = 5_000, 1_000
"""So many points are trained by plain pairs."""
MANY = 3_000
"""With so many points in each class, a stand-in for the RBF kernel is quicker than bold steps."""
MOST_ROUGH = 30 / 2**23
"""C magnifies a table's rounding. Up to here it is well below `CLOSE`."""
LENIENCE = 100
"""Steps in single precision bear so many times more, if their end is checked."""


def to_watch(x: Floats, signs: Floats, kernel: Kernel, c: float, m: int) -> list[Smo]:
    """As for a set of m points, of which these may be a few."""
    if m <= MOST_WATCHED:
        return [Smo(x, y, kernel, c) for y in signs]
    if isinstance(kernel, Linear):
        return [Together(x, y, c) for y in signs]
    rough = max(c, 1) * rounding(x, kernel.gamma, np.float32) <= MOST_ROUGH
    row = Table(x, kernel.gamma, np.float32).row_in_double if rough else None
    return _standing_in(x, signs, kernel, c) or [Smo(x, y, kernel, c, row) for y in signs]


def to_the_end(x: Floats, signs: Floats, kernel: Kernel, c: float, m: int) -> list[Smo]:
    """When only the end is wanted."""
    if m <= MOST_UNWATCHED:
        return to_watch(x, signs, kernel, c, m)
    if isinstance(kernel, Linear):
        return [Smoothed(x, y, c) for y in signs]
    rarer = (m - np.abs(signs.sum(axis=1)).min()) / 2
    if rarer > MANY and (trainers := _standing_in(x, signs, kernel, c)):
        return trainers
    for precision, lenience in (np.float32, LENIENCE), (np.float64, 1):
        if max(c, 1) * rounding(x, kernel.gamma, precision) <= lenience * MOST_ROUGH:
            return [Bold(x, y, kernel.gamma, c, precision) for y in signs]
    return to_watch(x, signs, kernel, c, m)


def _standing_in(x: Floats, signs: Floats, kernel: Gaussian, c: float) -> list[Smo]:
    """None at all, unless a few features can stand in for the kernel."""
    flat = kernel.flattened(x, CLOSE / 5 / max(c, 1))
    return [] if flat is None else [Together(flat, y, c) for y in signs]
