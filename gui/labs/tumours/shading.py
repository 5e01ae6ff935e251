"""Drawing a number that varies over the canvas. A grid's first axis runs along x."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage

from gui import theme
from gui.canvas.cloud import ROOMY, look
from gui.plots.sketch import Sketch
from model.arrays import Floats, Ints, Labels, sample
from model.data.points import Box, Points

STRONGEST = 0.2
"""The opacity of the shading where the model is sure."""
BINS = 60
MOST_BINNED = 20_000


def ticks(sketch: Sketch, pixels: int, features: int) -> tuple[Floats, Floats]:
    """Places this far apart that span the view. One feature needs only one height."""
    view, frame = sketch.view, sketch.frame
    x = np.linspace(view.left, view.right, int(frame.width // pixels) + 2)
    high = int(frame.height // pixels) + 2 if features == 2 else 1
    return x, np.linspace(view.bottom, view.top, high)


def shade(sketch: Sketch, leanings: Floats) -> None:
    """Tint the view by a grid of values: −1 is surely class 0, and +1 surely class 1."""
    tint(sketch, (leanings > 0).astype(np.intp), np.abs(leanings))


def tint(sketch: Sketch, groups: Ints, strengths: Floats) -> None:
    """Give each place of a grid its class's colour, with a strength from 0 to 1."""
    inks = np.array([QColor(ink).rgb() & 0xFFFFFF for ink in theme.now.series], np.uint32)
    opacities = (np.nan_to_num(strengths).clip(0, 1) * (255 * STRONGEST)).astype(np.uint32) << 24
    pixels = np.ascontiguousarray((inks[groups] | opacities).T[::-1])
    high, wide = pixels.shape
    image = QImage(pixels.data, wide, high, QImage.Format.Format_ARGB32)
    # A tick is at the middle of its pixel, so the picture overhangs the view by half of one.
    view = sketch.view
    dx, dy = view.width / (wide - 1) / 2, view.height / max(high - 1, 1) / 2
    box = Box(view.left - dx, view.right + dx, view.bottom - dy, view.top + dy)
    sketch.image(image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied), box)


def rows(sketch: Sketch, points: Points, classes: int) -> None:
    """The rows. Where points are too many to tell apart, bars show how they are spread."""
    for group in range(classes):
        top = sketch.frame.py(float(group)) - theme.px(11)
        band = QRectF(sketch.frame.left, round(top), sketch.frame.width, theme.px(22))
        sketch.painter.fillRect(band, theme.faded(look(group)[0], 0.1))
    if len(points) <= ROOMY:
        return
    few = points[sample(len(points), MOST_BINNED)]
    edges = np.linspace(sketch.view.left, sketch.view.right, BINS + 1)
    counts = class_counts(few.x, few.label, edges, classes)
    heights = 0.25 * counts / max(counts.max(), 1)
    for group, rise in enumerate((1, -1) if classes == 2 else (2,) * classes):
        bars(sketch, edges, group, rise * heights[group], group)


def class_counts(values: Floats, labels: Labels | None, edges: Floats, classes: int) -> Floats:
    """For each class, how many of its points have their value in each of these equal bins."""
    assert labels is not None
    bins = len(edges) - 1
    with np.errstate(all="ignore"):
        places = np.floor((values - edges[0]) * (bins / (edges[-1] - edges[0]))).clip(-1, bins)
    # A bin at each end gathers what is out of range.
    cells = places.astype(np.intp) + 1 + (bins + 2) * labels.astype(np.intp)
    counts = np.bincount(cells, minlength=classes * (bins + 2))
    return counts.reshape(classes, -1)[:, 1:-1].astype(float)


def bars(sketch: Sketch, edges: Floats, base: float, heights: Floats, group: int) -> None:
    tops = np.r_[base, base + np.repeat(heights, 2), base]
    sketch.area([np.column_stack([np.repeat(edges, 2), tops])], theme.faded(look(group)[0], 0.4))
