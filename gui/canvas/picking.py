"""Finding the points under the pointer."""

import numpy as np
from PySide6.QtCore import QPointF

from gui import theme
from gui.canvas.cloud import mark_size
from gui.plots.frame import Frame
from model.arrays import Floats, Ints
from model.data.points import Box, Points


def inside(points: Points, box: Box) -> Ints:
    rows = np.flatnonzero((points.x >= box.left) & (points.x <= box.right))
    y = points.y[rows]
    found: Ints = rows[(y >= box.bottom) & (y <= box.top)]
    return found


def near(points: Points, frame: Frame, at: QPointF, pixels: float) -> tuple[Ints, Floats]:
    """The rows within so many pixels, and their distances."""
    (x, y), (wide, high) = frame.data(at), frame.pixel
    dx, dy = pixels * wide, pixels * high
    rows = inside(points, Box(x - dx, x + dx, y - dy, y + dy))
    apart = np.hypot((points.x[rows] - x) / wide, (points.y[rows] - y) / high)
    return rows[apart <= pixels], apart[apart <= pixels]


def nearest(points: Points, frame: Frame, at: QPointF) -> Ints:
    """The row whose mark is under the pointer, as an array of one row or none."""
    rows, apart = near(points, frame, at, theme.px(mark_size(len(points)) / 2 + 3))
    return rows[[apart.argmin()]] if len(rows) else rows
