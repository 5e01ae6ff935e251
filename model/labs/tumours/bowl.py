"""The logistic cost of some points, with its slope and its curvature, in the terms of a basis."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from model.arrays import BLOCK, Floats, Ints, blocks
from model.labs.tumours.curve import log_loss

PART = BLOCK // 4
"""Points worked on at once."""


@dataclass(frozen=True, eq=False)
class Bowl:
    x: Floats
    """A row for each term, and a column for each point."""
    y: Floats
    springs: Floats | None = None
    """λ adds |θ·springs|²/2 to the cost."""

    @cached_property
    def signs(self) -> Floats:
        return 2 * self.y - 1

    def over(self, rows: Ints) -> Self:
        return replace(self, x=self.x.take(rows, axis=1), y=self.y[rows])

    def costs(self, thetas: Floats) -> Floats:
        costs = mean_loss(thetas, self.x, self.y)
        if self.springs is not None:
            costs += np.square(thetas @ self.springs).sum(axis=1) / 2
        return costs

    def slope(self, theta: Floats, margins: Floats | None = None) -> Floats:
        """1/m · Σ (h(x) − y)·x, just as for a line. Without λ, several θs and ys may be stacked."""
        m = self.x.shape[1]
        total: Floats = np.zeros(theta.shape)
        for part in blocks(m, PART):
            x, signs = self.x[:, part], self.signs[..., part]
            seen = theta @ x * signs if margins is None else margins[part]
            total -= misses(seen) * signs @ x.T
        total /= m
        return total if self.springs is None else total + self.shrinking(theta)

    def shrinking(self, theta: Floats) -> Floats | float:
        """λ's part of the slope."""
        return 0.0 if self.springs is None else self.springs @ (theta @ self.springs)

    @cached_property
    def stiffness(self) -> Floats | float:
        """λ's part of H."""
        return 0.0 if self.springs is None else self.springs @ self.springs.T


class Spot:
    """One θ in a bowl. All that Newton's method asks of it comes from one set of scores."""

    def __init__(self, bowl: Bowl, theta: Floats) -> None:
        self.bowl, self.theta = bowl, theta
        self.margins: Floats = theta @ bowl.x
        """Each point's score, which is above 0 on the side of its own class."""
        self.margins *= bowl.signs

    @cached_property
    def cost(self) -> float:
        m, springs = len(self.margins), self.bowl.springs
        loss = sum(log_loss(self.margins[part], 1).sum() for part in blocks(m, PART)) / m
        return float(loss if springs is None else loss + np.square(self.theta @ springs).sum() / 2)

    def slope(self) -> Floats:
        return self.bowl.slope(self.theta, self.margins)

    def slope_and_hessian(self) -> tuple[Floats, Floats]:
        bowl, m, size = self.bowl, len(self.margins), len(self.theta)
        slope, hessian = np.zeros(size), np.zeros((size, size))
        for part in blocks(m, PART):
            x, off = bowl.x[:, part], misses(self.margins[part])
            slope -= x @ (off * bowl.signs[part])
            # A point that is surely wrong pulls with no curvature, which would leave H with no
            # inverse, so it is given a trace.
            weighted = x * np.sqrt(off * (1 + 1e-12 - off))
            hessian += weighted @ weighted.T
        return slope / m + bowl.shrinking(self.theta), hessian / m + bowl.stiffness


def misses(margins: Floats) -> Floats:
    """|h − y|, with all its digits however sure h is."""
    off: Floats = np.reciprocal(1 + np.exp(np.minimum(margins, 700.0)))
    return off


def mean_loss(thetas: Floats, x: Floats, y: Floats) -> Floats:
    total = np.zeros(len(thetas))
    for part in blocks(len(y), PART):
        for rows in blocks(len(thetas), PART // len(y[part])):
            total[rows] += log_loss(thetas[rows] @ x[:, part], y[part]).sum(axis=1)
    return total / len(y)
