"""Which way a support vector machine is trained. `signs` has a row for each machine.

Documents replay the steps that are watched, so none of those may ever change.
"""

from itertools import chain, islice

import numpy as np

from model.arrays import Floats
from model.labs.tumours.bold import Bold
from model.labs.tumours.kernels import Gaussian, Kernel, Linear
from model.labs.tumours.smo import CLOSE, Run, Smo
from model.labs.tumours.smoothed import Smoothed
from model.labs.tumours.table import Table, rounding
from model.labs.tumours.together import Together

MOST_WATCHED, MOST_UNWATCHED = 5_000, 1_000
"""So many points are trained by plain pairs."""
MANY = 400
"""A stand-in for the RBF kernel pays with more support vectors, for each unit of its detail."""
MOST_ROUGH = 30 / 2**23
"""C magnifies a table's rounding. Up to here it is well below `CLOSE`."""
LENIENCE = 100
"""Steps in single precision bear so many times more, if their end is checked."""


def to_watch(x: Floats, signs: Floats, kernel: Kernel, c: float, m: int) -> list[Run]:
    """As for a set of m points, of which these may be a few."""
    if m <= MOST_WATCHED:
        return [Smo(x, y, kernel, c).run(len(signs) > 1) for y in signs]
    if isinstance(kernel, Linear):
        return [Together(x, y, c).run(len(signs) > 1) for y in signs]
    rough = max(c, 1) * rounding(x, kernel.gamma, np.float32) <= MOST_ROUGH
    row = Table(x, kernel.gamma, np.float32).row_in_double if rough else None
    return _standing_in(x, signs, kernel, c) or [Smo(x, y, kernel, c, row).run() for y in signs]


@np.errstate(all="ignore")
def to_the_end(x: Floats, signs: Floats, kernel: Kernel, c: float, m: int) -> list[Run]:
    """When only the end is wanted. After one bold step, J ÷ C hints at the support vectors."""
    if m <= MOST_UNWATCHED:
        return to_watch(x, signs, kernel, c, m)
    if isinstance(kernel, Linear):
        return [Smoothed(x, y, c).run(len(signs) > 1) for y in signs]
    detail = len(x) ** 2 * (kernel.gamma * np.vdot(x, x) / m) ** 0.5
    for precision, lenience in (np.float32, LENIENCE), (np.float64, 1):
        if max(c, 1) * rounding(x, kernel.gamma, precision) <= lenience * MOST_ROUGH:
            first, *others = (Bold(x, y, kernel.gamma, c, precision).run() for y in signs)
            many = (begun := [*islice(first, 2)])[-1].cost / c > MANY * detail
            return (many and _standing_in(x, signs, kernel, c)) or [chain(begun, first), *others]
    return to_watch(x, signs, kernel, c, m)


def _standing_in(x: Floats, signs: Floats, kernel: Gaussian, c: float) -> list[Run]:
    """None at all, unless a few features can stand in for the kernel."""
    flat = kernel.flattened(x, CLOSE / 5 / max(c, 1))
    return [] if flat is None else [Together(flat, y, c).run() for y in signs]
