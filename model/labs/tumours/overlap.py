"""Whether two classes overlap. It decides whether logistic regression has a best θ at all."""

from enum import Enum

import numpy as np

from model.arrays import Floats, Ints, sample

ROUNDING = 1e-13
FIRST_LOOK = 2_000
MANY_TERMS = 32
"""With more, the search for a blend is slow, and Newton's method is asked first."""


class Overlap(Enum):
    NONE = "A straight boundary has every point on its own side."
    TOUCH = "One has no point on the wrong side, but some must lie on the boundary itself."
    REAL = "Every straight boundary has a point on the wrong side."


def overlap(x: Floats, signs: Floats) -> Overlap:
    """`x` has a column for each point, beginning with its 1, and `signs` are −1 or +1.

    Take each point times its sign as an arrow. Unless some blend of the arrows adds up to nothing,
    one θ has them all on its positive side (Gordan, 1873). If a blend that uses every arrow does,
    no θ but 0 has none on its negative side (Stiemke, 1915).
    """
    if len(signs) > FIRST_LOOK:
        few = sample(len(signs), FIRST_LOOK)
        spanning = np.linalg.matrix_rank(x[:, few]) == len(x)
        if spanning and overlap(x[:, few], signs[few]) is Overlap.REAL:
            return Overlap.REAL
    arrows = x * (signs / np.linalg.norm(x, axis=0))
    if len(x) > MANY_TERMS and (found := _by_newton(arrows)):
        return found
    if _adds_up_to(arrows, -arrows.mean(axis=1)):
        return Overlap.REAL
    with_shares = np.vstack([np.ones(len(signs)), arrows])
    return Overlap.TOUCH if _adds_up_to(with_shares, np.eye(len(with_shares))[0]) else Overlap.NONE


def _by_newton(arrows: Floats) -> Overlap | None:
    """Lower Σ log(1 + e⁻ˢ) over the arrows' scores s, until a step proves the answer.

    A step that changes no score by as much as 1 shows a blend of all the arrows that adds up to
    nothing. One that lowers no score, and raises some by 1, can be taken for ever.
    """
    sizes, ways = np.linalg.eigh(arrows @ arrows.T)
    kept = sizes > 1e-15 * sizes[-1]
    even = (ways[:, kept] / np.sqrt(sizes[kept])).T @ arrows
    scores = np.zeros(arrows.shape[1])
    for _ in range(60):
        misses = np.exp(-np.logaddexp(0, scores))
        weighted = even * np.sqrt(misses * (1 - misses))
        bends, turns = np.linalg.eigh(weighted @ weighted.T)
        if bends[0] < 1e-14 * bends[-1]:
            break
        moves = turns @ (even @ misses @ turns / bends) @ even
        if np.abs(moves).max() < 0.5:
            # Directions that were too faint to keep might still part the classes.
            whole = kept.all() or np.linalg.matrix_rank(arrows) == kept.sum()
            return Overlap.REAL if whole else None
        if moves.min() > -1e-8 and (moves[scores <= 0] < 1e-8).any():
            return Overlap.TOUCH
        while np.logaddexp(0, -scores - moves).sum() > np.logaddexp(0, -scores).sum():
            moves /= 2
        scores += moves
        if scores.min() > 1e-6:
            return Overlap.NONE
    return None


def _adds_up_to(columns: Floats, target: Floats) -> bool:
    """Whether some of the columns, with positive weights, do (Lawson and Hanson, 1974)."""
    used: Ints = np.empty(0, np.int64)
    weights: Floats = np.empty(0)
    for _ in range(20 * len(target)):
        # What is missing is at right angles to the columns in use. Taking it so keeps its digits.
        across = np.linalg.qr(columns[:, used], mode="complete")[0][:, len(used) :]
        missing = across @ (target @ across)
        if (size := np.linalg.norm(missing)) <= ROUNDING * (1 + weights.sum()):
            return True
        gains = missing @ columns
        if gains.max() <= ROUNDING * size:
            return False
        used, weights = np.append(used, gains.argmax()), np.append(weights, 0)
        while (best := np.linalg.lstsq(columns[:, used], target)[0]).min(initial=1) <= 0:
            # Go towards the best weights until one reaches 0, and drop its column.
            falling = np.flatnonzero(best <= 0)
            shares = weights[falling] / np.maximum(weights[falling] - best[falling], 1e-300)
            weights = weights + shares.min() * (best - weights)
            used, weights = (np.delete(each, falling[shares.argmin()]) for each in (used, weights))
        weights = best.astype(float)
    return False
