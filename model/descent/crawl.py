"""Batch and momentum steps under squared error, thousands at a time, for a run that crawls.

Such a step is linear, so two states that are d apart are d − d·B apart a step later. The same
holds for 2, 4, 8, … steps, each with its own B. So the ways to the first k states give the ways to
the next k. Each leap begins from the true gradient, so rounding does not pile up.
"""

from collections.abc import Iterator

import numpy as np

from model.arrays import BLOCK, Floats
from model.descent.objective import Objective

SLOWEST = 2e-5
"""A run crawls if a step closes less than this share of the way: it needs a million steps."""
MOST_THETAS = 100
"""With more, the matrices take too long to make."""


def leaps(cost: Objective, state: Floats, alpha: float, beta: float) -> Iterator[Floats]:
    """The state after each step: θ, and with momentum v. Each leap is twice as long, at first."""
    hessian = cost.hessian
    size, same = len(hessian), np.eye(len(hessian))
    closing = np.block([[alpha * hessian, -hessian], [alpha * beta * same, (1 - beta) * same]])
    closings = [closing[: len(state), : len(state)]]
    while True:
        before = state[size:] if beta else 0
        velocity = beta * before + np.array(cost.gradient(state[:size].tolist()))
        ways = np.empty((2 ** len(closings), len(state)))
        ways[0] = np.append(-alpha * velocity, velocity - before)[: len(state)]
        for power, closing in enumerate(closings):
            known = ways[: 2**power]
            ways[len(known) : 2 * len(known)] = known - known @ closing + known[-1]
        ways += state
        yield ways
        state = ways[-1]
        if ways.size < BLOCK:
            closings.append(2 * closing - closing @ closing)
