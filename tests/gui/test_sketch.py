"""What a sketch puts on the pixels, against plain geometry."""

import numpy as np
import pytest
from PySide6.QtGui import QImage, QPainter

from gui.plots.frame import Frame
from gui.plots.sketch import Sketch
from model.data.points import Box

SIDE = 200


def inked(draw):
    """The x and y of each pixel that `draw` covers, in a view of one unit a pixel."""
    image = QImage(SIDE, SIDE, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter, np.errstate(all="ignore"):
        draw(Sketch(painter, Frame(Box(0, SIDE, 0, SIDE), 0, 0, SIDE, SIDE), {}))
    opacity = np.frombuffer(image.constBits(), np.uint32).reshape(SIDE, SIDE) >> 24
    down, across = np.nonzero(opacity > 100)
    return across + 0.5, SIDE - down - 0.5


@pytest.mark.parametrize("far", [150, 1e4, 1e12, 1e100])
@pytest.mark.parametrize("way", [1, -1])
def test_a_line_keeps_its_course_however_far_its_end_is(far, way):
    x = np.array([20, far])[::way]
    seen_x, seen_y = inked(lambda sketch: sketch.curve(x, 30 + x / 2, "red", 2))
    assert np.abs(seen_y - 30 - seen_x / 2).max() < 2
    assert (seen_x.min(), seen_x.max()) == pytest.approx((20, min(far, SIDE)), abs=2)


def test_a_curve_has_a_gap_at_a_nan_and_nothing_where_it_is_out_of_view():
    x, y = np.array([10, 50, np.nan, 120, 160, 1e6, 2e6]), np.array([*[90] * 5, np.inf, 1e9])
    seen_x, _ = inked(lambda sketch: sketch.curve(x, y, "red", 2, "square"))
    assert set(seen_x // 10) - {0, 5, 11, 16} == {1, 2, 3, 4, 12, 13, 14, 15}
    assert not len(inked(lambda sketch: sketch.curve(x[5:], y[5:], "red", 2, "square"))[0])


def test_beads_are_evenly_spaced_along_the_curve():
    x, y = np.array([0.0, 30, 200]), np.full(3, 100.0)
    seen_x, seen_y = inked(lambda sketch: sketch.curve(x, y, "red", 1, "square", 0.5))
    beside = np.unique(seen_x[np.abs(seen_y - 100) > 1])
    beads = np.split(beside, np.flatnonzero(np.diff(beside) > 1) + 1)
    assert [bead.mean() for bead in beads] == pytest.approx([23, 69, 115, 161], abs=1)
