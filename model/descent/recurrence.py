"""Stochastic steps of one point under squared error, thousands at a time.

Such a step, θ ← θ − α·(θ·x − y)·x, is linear in θ, so a stretch of steps is one matrix, which does
not depend on where the stretch begins. The matrices of many stretches are found side by side. They
tell where each stretch begins, and that tells the pull, α·(θ·x − y), at each of its steps.
"""

import numpy as np

from model.arrays import Floats, Ints, uncopied
from model.descent.objective import ScoreCost

DEPTH = 32
"""The steps in a stretch."""
MOST_THETAS = 28
"""With more, the matrices cost more than they save."""


def most_steps(size: int) -> int:
    """A few milliseconds' worth. The matrices should fit the cache, yet give numpy long rows."""
    return DEPTH * min(max(24_000 // (size**2 + size), 64), 1300)


@uncopied()
def steps(theta: Floats, cost: ScoreCost, rows: Ints, alpha: float) -> Floats:
    """Give θ after the step at each of these points, which must fill whole stretches."""
    size = len(theta)
    x, y = cost.at(rows.reshape(-1, DEPTH).T.ravel())
    # The axes are the step within its stretch, the θ, and the stretch.
    x, y = np.ascontiguousarray(x).reshape(size, DEPTH, -1).transpose(1, 0, 2), y.reshape(DEPTH, -1)
    kept = 1 - alpha * cost.shrink[:, np.newaxis] if cost.penalised else None

    matrices, shares = _stretches(x, y, kept, alpha)
    starts = _starts(np.append(theta, 1)[np.newaxis], matrices)[:, 0].T.copy()

    # Fresh memory is slow, so x is turned into the moves, and those into the θs.
    x *= np.einsum("nks,ks->ns", shares, starts)[:, np.newaxis]
    before = starts[:size]
    for move in x:
        before = np.subtract(before if kept is None else before * kept, move, out=move)
    return x.transpose(1, 2, 0).reshape(size, -1).T


def _stretches(x: Floats, y: Floats, kept: Floats | None, alpha: float) -> tuple[Floats, Floats]:
    """What (θ, 1) at a stretch's start is multiplied by to give the same at its end, and each pull.

    A matrix's rows take the steps as θ would. All but the last take y as 0.
    """
    _, size, stretches = x.shape
    matrices = np.repeat(np.eye(size + 1)[..., np.newaxis], stretches, axis=2)
    thetas = matrices[:, :size]
    shares, moves = np.empty((DEPTH, size + 1, stretches)), np.empty(thetas.shape)
    for n, pulls in enumerate(shares):
        np.einsum("kjs,js->ks", thetas, x[n], out=pulls)
        pulls[-1] -= y[n]
        pulls *= alpha
        if kept is not None:
            thetas *= kept
        thetas -= np.multiply(pulls[:, np.newaxis], x[n], out=moves)
    return matrices.transpose(2, 0, 1).copy(), shares


def _starts(first: Floats, matrices: Floats) -> Floats:
    """The row `first`, times none of the matrices, then times one, then two, up to all but one."""
    starts = np.empty((len(matrices), *first.shape))
    starts[0] = first
    if len(matrices) > 1:
        evens, odds = matrices[::2], matrices[1::2]
        pairs = evens.copy()
        pairs[: len(odds)] = evens[: len(odds)] @ odds
        starts[::2] = _starts(first, pairs)
        starts[1::2] = starts[::2][: len(odds)] @ evens[: len(odds)]
    return starts
