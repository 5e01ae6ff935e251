"""Which way a support vector machine is trained."""

from collections.abc import Callable

import numpy as np

from model.arrays import Floats
from model.labs.tumours.bold import Bold
from model.labs.tumours.kernels import Gaussian, Linear
from model.labs.tumours.smo import CLOSE, Smo
from model.labs.tumours.smoothed import Smoothed
from model.labs.tumours.table import RoughGaussian, rounding
from model.labs.tumours.together import Together

MOST_WATCHED = 5_000
"""The steps of so many points are pairs. Documents replay watched steps, so none may change."""
MOST_UNWATCHED = 1_000
"""Where only the end is wanted, pairs are as quick for so many points."""
MANY = 10_000
"""With fewer points, looking for a stand-in for the RBF kernel pays for two features at most."""
MOST_ROUGH = 30 / 2**23
"""A kernel's rounding grows with γ‖x‖², and C magnifies it. Up to here it is well below `CLOSE`."""
LENIENCE = 100
"""Steps bear so many times more, if their end is checked."""


Trainers = Callable[[Floats, Floats, Linear | Gaussian, float], list[Smo]]
"""Takes the features, a row of signs for each machine, the kernel and C."""


def trainers_for(m: int, watched: bool) -> Trainers:
    if watched:
        return _quick if m > MOST_WATCHED else _pairs
    return _quickest if m > MOST_UNWATCHED else _pairs


def _pairs(x: Floats, signs: Floats, kernel: Linear | Gaussian, c: float) -> list[Smo]:
    return [Smo(x, y, kernel, c) for y in signs]


def _quick(x: Floats, signs: Floats, kernel: Linear | Gaussian, c: float) -> list[Smo]:
    if trainers := _together(x, signs, kernel, c):
        return trainers
    assert isinstance(kernel, Gaussian)
    rough = max(c, 1) * rounding(x, kernel.gamma, np.float32) <= MOST_ROUGH
    return _pairs(x, signs, RoughGaussian(kernel.gamma) if rough else kernel, c)


def _quickest(x: Floats, signs: Floats, kernel: Linear | Gaussian, c: float) -> list[Smo]:
    if isinstance(kernel, Linear):
        return [Smoothed(x, y, c) for y in signs]
    if x.shape[1] > MANY and (trainers := _together(x, signs, kernel, c)):
        return trainers
    for precision, lenience in (np.float32, LENIENCE), (np.float64, 1):
        if max(c, 1) * rounding(x, kernel.gamma, precision) <= lenience * MOST_ROUGH:
            return [Bold(x, y, kernel.gamma, c, precision) for y in signs]
    return _pairs(x, signs, kernel, c)


def _together(x: Floats, signs: Floats, kernel: Linear | Gaussian, c: float) -> list[Smo]:
    """None at all, unless a few features can stand in for the kernel."""
    flat = kernel.flattened(x, CLOSE / 5 / max(c, 1))
    return [] if flat is None else [Together(flat, y, c) for y in signs]
