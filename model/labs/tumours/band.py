"""The RBF kernel at a large γ, where each point is like only its neighbours.

With the points in order along one feature, all that counts of K lies in a band about its diagonal.
"""

import numpy as np

from model.arrays import Floats, blocks

STRIP = 128
NARROW = 25
"""Once γ times a feature's variance is over this, the band is under half of K."""


def narrow_along(x: Floats, gamma: float) -> Floats | None:
    """The feature that gives the narrowest band, if that is worth the trouble."""
    variances = x.var(axis=1)
    return x[variances.argmax()] if gamma * variances.max() > NARROW else None


class Band:
    def __init__(self, kernel: Floats, along: Floats, gamma: float) -> None:
        """`along` is the feature at the kernel's points, and rises."""
        reach = (-float(np.log(np.finfo(kernel.dtype).eps)) / gamma) ** 0.5
        self._strips = []
        for rows in blocks(len(along), STRIP):
            first, last = along[rows][[0, -1]]
            near = slice(
                along.searchsorted(first - reach), along.searchsorted(last + reach, "right")
            )
            self._strips.append((kernel[rows, near].copy(), near))

    def __matmul__(self, vector: Floats) -> Floats:
        return np.concatenate([strip @ vector[near] for strip, near in self._strips])
