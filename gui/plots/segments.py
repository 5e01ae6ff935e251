"""The geometry of lines in pixels. Each segment is a row of `ends`: x₀, y₀, x₁ and y₁."""

import numpy as np

from model.arrays import Floats

FAR = 1e9
INKED = 4 / 7
"""The share of a dashed line that its dashes cover."""


def clipped(ends: Floats, middle: Floats, reach: Floats) -> Floats:
    """Cut segments to a box (Liang and Barsky, 1984), given as the x and y of its middle and of
    half its size. One with an end that is no number is dropped."""
    inside = np.abs(ends.reshape(-1, 2) - middle) <= reach
    if np.count_nonzero(inside) == inside.size:
        return ends
    low, high = (middle - reach)[:, np.newaxis], (middle + reach)[:, np.newaxis]
    start, end = both = ends.T.copy().reshape(2, 2, len(ends))
    # Measured from the nearer end, a far one costs no precision.
    swap = np.maximum(*np.abs(start)) > np.maximum(*np.abs(end))
    start, end = np.where(swap, both[::-1], both)
    way = end - start
    to_low, to_high = (low - start) / way, (high - start) / way
    enter = np.minimum(to_low, to_high).max(axis=0, initial=0)
    leave = np.maximum(to_low, to_high).min(axis=0, initial=1)
    cut = np.array([start + enter * way, start + leave * way])
    cut = np.where(swap, cut[::-1], cut).reshape(4, -1)
    kept: Floats = cut.T[(enter <= leave) & (np.abs(cut).max(axis=0) < FAR)]
    return kept


def dashes(ends: Floats, period: float) -> Floats:
    """The parts of some segments that a dashed pen would ink, if it went along them in turn."""
    ways = ends[:, 2:] - ends[:, :2]
    lengths = np.hypot(*ways.T)
    reached = np.r_[0, lengths.cumsum()]
    starts = np.arange(0, reached[-1], period)
    cuts = np.unique(np.r_[reached, starts, (starts + period * INKED).clip(max=reached[-1])])
    middles = (cuts[:-1] + cuts[1:]) / 2
    inked = np.flatnonzero((middles % period < period * INKED) & (middles < reached[-1]))
    part = reached.searchsorted(middles[inked], "right") - 1
    shares = ((cuts[at] - reached[part]) / lengths[part] for at in (inked, inked + 1))
    return np.hstack([ends[part, :2] + share[:, np.newaxis] * ways[part] for share in shares])


def spaced(ends: Floats, apart: float, most: int, phase: float) -> Floats:
    """Places along some segments, at least this far apart. The first is `phase` of a gap along."""
    if not len(ends):
        return ends[:, :2]
    ways = ends[:, 2:] - ends[:, :2]
    lengths = np.hypot(ways[:, 0], ways[:, 1])
    reached = np.add.accumulate(lengths)
    whole = reached.item(-1)
    apart = max(apart, whole / most)
    along = np.arange(phase * apart, whole * 0.999, apart)
    part = reached.searchsorted(along, "right")
    short = (reached[part] - along) / lengths[part]
    places: Floats = ends[:, 2:].take(part, 0) - short[:, np.newaxis] * ways.take(part, 0)
    return places
