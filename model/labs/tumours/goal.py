"""Newton's method finds the best θ, or if there is none, one that is nearly as good as any."""

import math
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from model.arrays import Floats, sample
from model.descent.objective import TOLERANCE, firm_inverse, solved
from model.labs.tumours.bowl import Bowl, Spot
from model.labs.tumours.overlap import Overlap, overlap

MOST_JUMPS = 200
MOST_GUESSES = 12
MOST_STRETCH = 5
MANY_POINTS = 8_000
"""With more, and plenty for each term, the search begins at the answer for an eighth of them."""


class Jump(NamedTuple):
    end: Spot
    way: Floats
    """H⁻¹g, of which it may have gone only a part."""
    fall: float
    """Twice what the cost would fall by, if H were the same all the way."""
    reach: float
    """The most that the whole way changes a score."""
    inverse: Floats | None
    """H⁻¹, unless rounding could have spoilt it."""
    bounded: bool
    """Whether the jumps so far prove that the cost has a lowest point."""


class Goal:
    @np.errstate(all="ignore")
    def __init__(self, bowl: Bowl, straight: bool) -> None:
        """`straight` says that the terms are plain features."""
        self._bowl, before = bowl, 0.0
        for steps, jump in enumerate(islice(jumps(bowl), MOST_JUMPS), 1):
            self.theta, self.steps, self._bounded = jump.end.theta, steps, jump.bounded
            if _settled(bowl, jump, before, straight) and self.finite:
                break
            if not jump.bounded and _endless(bowl, jump) and not self.finite:
                break
            before = jump.reach
        self.cost = jump.end.cost

    @property
    def finite(self) -> bool:
        """Whether there is a best θ."""
        return self._bowl.springs is not None or self.overlap is Overlap.REAL

    @cached_property
    def overlap(self) -> Overlap:
        bowl = self._bowl
        if self._bounded and bowl.springs is None:
            return Overlap.REAL
        if (self.theta @ bowl.x * bowl.signs).min() > 1:
            return Overlap.NONE
        return overlap(bowl.x, bowl.signs)


def _settled(bowl: Bowl, jump: Jump, before: float, straight: bool) -> bool:
    """`before` is the reach of the jump before."""
    if jump.bounded and jump.inverse is not None and jump.reach < min(1e-3, before / 2):
        # The next jump would be as much shorter again, and a usual score moves a third as far.
        return jump.reach**2 <= 3 * TOLERANCE * before
    if jump.fall > 1e-9:
        return False
    # Among high powers, rounding alone can move the scores by more than is allowed below.
    if not straight and jump.fall < 1e-20:
        return True
    # Beside a wild value θ hardly moves until that point's score has grown enough.
    return bool((np.abs(jump.way @ bowl.x) < 1e-7 * (1 + np.abs(jump.end.margins))).all())


def _endless(bowl: Bowl, jump: Jump) -> bool:
    """Whether θ still grows, though the cost has all but stopped falling."""
    flat = jump.fall * len(bowl.y) < 1e-3
    return flat and bool(np.abs(jump.way).max() > 1e-3 * np.abs(jump.end.theta).max())


def jumps(bowl: Bowl) -> Iterator[Jump]:
    """Newton's steps, for ever. H takes the longest, so it is kept while the scores hardly move.

    A step that changes no score by as much as 1 must lower the cost. It also shows that the
    classes overlap: see `overlap.py`.
    """
    here, inverse = _first_guess(bowl)
    bounded, drift = False, 0.0
    while True:
        if fresh := inverse is None:
            slope, hessian = here.slope_and_hessian()
            inverse, drift = firm_inverse(hessian), 0.0
        else:
            slope = here.slope()
        way = part = solved(hessian, slope) if inverse is None else inverse @ slope
        there = Spot(bowl, here.theta - way)
        moves = there.margins - here.margins
        reach = float(np.abs(moves, out=moves).max())
        bounded |= fresh and inverse is not None and reach < 0.5
        sure = inverse is not None and reach < 1
        while not sure and not there.cost <= here.cost * (1 + 1e-9):
            there = Spot(bowl, here.theta - (part := part / 2))
        here = there
        yield Jump(here, way, float(way @ slope), reach, inverse, bounded)
        if (drift := drift + reach) > 0.1 or not bounded:
            inverse = None


def _first_guess(bowl: Bowl) -> tuple[Spot, Floats | None]:
    """Where to begin, and perhaps an H⁻¹ that is good enough for the first step."""
    terms, m = bowl.x.shape
    if m > max(MANY_POINTS, 400 * terms):
        few = islice(jumps(bowl.over(sample(m, m // 8))), MOST_GUESSES)
        jump = next((jump for jump in few if jump.bounded), None)
        # The few points may have missed a wild one, which their answer gets far wrong.
        if jump and (guess := Spot(bowl, jump.end.theta)).margins.min() > -30:
            return guess, jump.inverse
    return _as_if_normal(bowl), None


def _as_if_normal(bowl: Bowl) -> Spot:
    """The answer for two normal clouds is Newton's step from θ = 0, stretched (Fisher, 1936)."""
    x, m = bowl.x, len(bowl.y)
    pulls = x @ bowl.signs / m
    lean = float(pulls[0])  # The first term is 1.
    inverse = firm_inverse(x @ x.T / (4 * m) + bowl.stiffness)
    if inverse is None or abs(lean) == 1:
        return Spot(bowl, np.zeros(len(x)))
    step, variance = inverse @ pulls / 2, 1 - lean**2
    theta = step / max(1 - float(step @ pulls) / 2, variance / MOST_STRETCH)
    theta[0] += 2 * (math.atanh(lean) - lean / variance)
    guess = Spot(bowl, theta)
    return guess if guess.cost < math.log(2) else Spot(bowl, step)
