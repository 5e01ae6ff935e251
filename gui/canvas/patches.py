"""The canvas cut into squares, to choose which points of a crowd get a mark."""

import numpy as np

from gui.plots.frame import Frame
from model.arrays import Ints
from model.data.points import Points


def patches(points: Points, frame: Frame, side: float) -> tuple[Ints, Ints]:
    """The rows that are in view, and the number of the square in which each lies."""
    across = (frame.px(points.x) - frame.left) / side
    down = (frame.py(points.y) - frame.top) / side
    wide, high = frame.width / side, frame.height / side
    seen = np.flatnonzero((across >= 0) & (across < wide) & (down >= 0) & (down < high))
    return seen, down[seen].astype(np.int64) * (int(wide) + 1) + across[seen].astype(np.int64)


def one_in_each(rows: Ints, patch: Ints) -> Ints:
    """The last row of each square, so that a mark stays put while other points come and go."""
    last = np.full(patch.max(initial=0) + 1, -1)
    np.maximum.at(last, patch, rows)
    return last[last >= 0]
