"""The costs over a grid. Most follow from their neighbours, and need not visit the points."""

from collections.abc import Callable

import numpy as np

from model.arrays import Floats

APART = 3
"""Every third place along each side is worked out first."""
UNSEEN = 0.001
"""An error of this share of the relief's height moves a contour by less than a pixel."""


class Relief:
    """A square grid. Its `ticks` rise, and there is one more of them than a multiple of `APART`."""

    def __init__(self, ticks: Floats) -> None:
        self.along, self.across = np.meshgrid(ticks, ticks)
        self._weights = [_weights(ticks, ticks[::APART], count) for count in (6, 4)]
        places = np.arange(len(ticks))
        self._near = (np.abs(np.subtract.outer(places, places)) < APART).astype(float)

    @np.errstate(all="ignore")
    def costs(self, cost: Callable[[Floats, Floats], Floats], x: Floats, y: Floats) -> Floats:
        """At the places (x, y), which may be any straight stretch or slant of the grid.

        A place is worked out too if two curves through its neighbours disagree about it, or
        about a place near it.
        """
        first = cost(x[::APART, ::APART], y[::APART, ::APART])
        lowest = first.min()
        rises, others = (weights @ (first - lowest) @ weights.T for weights in self._weights)
        sure = np.abs(np.sqrt(rises) - np.sqrt(others)) <= UNSEEN * np.sqrt(first.max() - lowest)
        sure = self._near @ ~sure @ self._near == 0
        costs: Floats = rises + lowest
        costs[::APART, ::APART], sure[::APART, ::APART] = first, True
        if not sure.all():
            costs[~sure] = cost(x[~sure], y[~sure])
        return costs


def _weights(ticks: Floats, known: Floats, count: int) -> Floats:
    """For each tick, the weights of the polynomial through the `count` known ticks around it."""
    firsts = (np.arange(len(ticks)) // APART - count // 2 + 1).clip(0, len(known) - count)
    near = firsts[:, np.newaxis] + np.arange(count)
    weights = np.zeros((len(ticks), len(known)))
    for j in range(count):
        own, rest = known[near[:, j : j + 1]], known[np.delete(near, j, axis=1)]
        shares = (ticks[:, np.newaxis] - rest) / (own - rest)
        weights[np.arange(len(ticks)), near[:, j]] = shares.prod(axis=1)
    return weights
