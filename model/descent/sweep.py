"""How the training and the held-out cost of the best fit change with a setting."""

from typing import NamedTuple

from model.arrays import Floats

PENALTIES = (0.0, *(float(f"{first}e{power}") for power in range(-4, 4) for first in (1, 3)))


class Sweep(NamedTuple):
    """Neither cost has λ's part. A value that gives no best fit is left out."""

    values: Floats
    training: Floats
    held: Floats
