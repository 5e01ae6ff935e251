"""Held-out points on the canvas: hollow marks, and a key that names them."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor

from gui import theme
from gui.canvas.patches import patches
from gui.plots import marks
from gui.plots.frame import Frame
from gui.plots.sketch import Sketch
from model.arrays import Ints, sample
from model.data.points import Points

MOST_RINGS = 400
PATCH = 14
"""Pixels along the side of a patch. A point that is alone in its patch always gets its mark."""


def some(held: Points, frame: Frame) -> Ints:
    """Those to mark in a crowd, where a mark for each would hide the rest."""
    seen, patch = patches(held, frame, PATCH)
    chosen = np.bincount(patch)[patch] == 1
    chosen[sample(len(seen), MOST_RINGS)] = True
    return seen[np.flatnonzero(chosen)]


def _entries(crowded: bool) -> tuple[str, str]:
    return "training", "held out" + " (only some are marked)" * crowded


def place_key(sketch: Sketch, points: Points, crowded: bool) -> QRectF:
    """Keep names out of the corner where the key covers the fewest points."""
    painter, frame, entries = sketch.painter, sketch.frame, _entries(crowded)
    painter.setFont(theme.font(11))
    line = theme.px(16)
    box = QRectF(0, 0, painter.fontMetrics().horizontalAdvance(entries[1]) + 1.7 * line, 2.3 * line)
    room = frame.rect.adjusted(4, 4, -4 - box.width(), -4 - box.height())
    corners = room.topLeft(), room.bottomRight(), room.topRight(), room.bottomLeft()
    few = points[sample(len(points), 2000)]
    x, y = frame.px(few.x), frame.py(few.y)

    def covered(place: QRectF) -> float:
        near = place.adjusted(-6, -6, 6, 6)
        under = (x > near.left()) & (x < near.right()) & (y > near.top()) & (y < near.bottom())
        return np.inf if any(map(place.intersects, sketch.names.taken)) else float(under.sum())

    box = min(map(box.translated, corners), key=covered)
    sketch.names.taken.append(box)
    return box


def draw_key(sketch: Sketch, box: QRectF, crowded: bool) -> None:
    painter, entries, line = sketch.painter, _entries(crowded), theme.px(16)
    painter.setFont(theme.font(11))
    ink, card = QColor(theme.now.muted), QColor(theme.now.card)
    marks.dress(
        painter, theme.faded(theme.now.card, 0.94).rgba(), QColor(theme.now.border).rgba(), 1
    )
    painter.drawRoundedRect(box, 4, 4)
    for place, (text, fill) in enumerate(zip(entries, (ink, card), strict=True)):
        cell = QRectF(box.left(), box.top() + (place + 0.15) * line, box.width(), line)
        marks.dress(painter, fill.rgba(), ink.rgba(), 1.5)
        marks.paint(
            painter, QPointF(cell.left() + 0.65 * line, cell.center().y()), "circle", line / 2
        )
        painter.drawText(cell.adjusted(1.25 * line, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, text)
