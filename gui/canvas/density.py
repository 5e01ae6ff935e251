"""A large point set, counted into small cells so that it can be drawn as a picture."""

import math

import numpy as np
from PySide6.QtGui import QColor, QImage

from gui.plots.frame import Frame
from model.arrays import Floats, Ints, blocks, sample
from model.data.points import Box, Points

CELL = 2
"""Pixels along a cell's side."""
PATCH = 6
"""Cells along the side of a patch. Points that are nearly alone in theirs are drawn as dots."""
AT_ONCE = 300_000
GLIMPSE = 60_000
SHADES = 32

Cells = tuple[Ints, Points, Ints, Ints]


class Density:
    """Until every point has been counted, a sample stands in for them."""

    def __init__(self, points: Points, frame: Frame) -> None:
        self.frame = frame
        self.rows, self.columns = (
            PATCH * math.ceil(pixels / (CELL * PATCH)) for pixels in (frame.height, frame.width)
        )
        self._wide, self._high = (CELL * size for size in frame.pixel)
        self._classes = 1 if points.label is None else max(int(points.label.max(initial=0)) + 1, 2)
        self._points, self._counted = points, 0
        # A rim of cells gathers whatever is out of view.
        self._counts = np.zeros((self._classes, self.rows + 2, self.columns + 2), np.int64)
        self._glimpse = self._counts.copy()
        self._cells: Cells | None = None
        if len(points) <= AT_ONCE:
            self.count_more()
        else:
            self._tally(self._glimpse, points[sample(len(points), GLIMPSE)], 1)

    @property
    def complete(self) -> bool:
        return self._counted >= len(self._points)

    @property
    def box(self) -> Box:
        left, top = self.frame.view.left, self.frame.view.top
        return Box(left, left + self.columns * self._wide, top - self.rows * self._high, top)

    def count_more(self) -> None:
        self._tally(self._counts, self._points[self._counted : self._counted + AT_ONCE], 1)
        self._counted += AT_ONCE
        if self.complete:
            self._points = Points.of()

    def follow(self, gone: Points, come: Points) -> bool:
        """Take an edit into the counts, if that is quicker than counting afresh."""
        if not self.complete or len(gone) + len(come) > AT_ONCE:
            return False
        if come.label is not None and come.label.max(initial=0) >= self._classes:
            return False
        self._tally(self._counts, gone, -1)
        self._tally(self._counts, come, 1)
        return True

    def cells(self) -> Cells:
        """For each cell with points: its number, its centre, its count, and its patch's count.

        Where points have labels, a centre has the commonest one.
        """
        self._cells = self._cells or self._find_cells()
        return self._cells

    def _find_cells(self) -> Cells:
        counts = (self._counts if self.complete else self._glimpse)[:, 1:-1, 1:-1]
        total = counts.sum(axis=0)
        bands = total.reshape(-1, PATCH, self.columns).sum(axis=1)
        patches = bands.reshape(len(bands), -1, PATCH).sum(axis=2)
        filled = np.flatnonzero(total.ravel() > 0)
        row = filled // self.columns
        column = filled - row * self.columns
        label = None
        if self._classes > 1:
            label = counts[:, row, column].argmax(axis=0).astype(np.int8)
        view = self.frame.view
        x, y = view.left + (column + 0.5) * self._wide, view.top - (row + 0.5) * self._high
        around = patches[row // PATCH, column // PATCH]
        return filled, Points(x, y, label), total.ravel()[filled], around

    def picture(self, filled: Ints, counts: Ints, groups: Ints | int, colours: list[str]) -> QImage:
        """Colour cells by group, the fuller the stronger."""
        opacities = np.linspace(70, 255, SHADES).astype(np.uint32) << 24
        inks = np.array([QColor(colour).rgb() & 0xFFFFFF for colour in colours], np.uint32)
        strength = np.log(counts.astype(np.float32))
        shades = (strength * ((SHADES - 1) / float(strength.max(initial=2)))).astype(np.intp)
        pixels = np.zeros(self.rows * self.columns, np.uint32)
        pixels[filled] = inks[groups] | opacities[shades]
        image = QImage(pixels.data, self.columns, self.rows, QImage.Format.Format_ARGB32)
        return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)

    def _tally(self, counts: Ints, points: Points, weight: int) -> None:
        view, self._cells = self.frame.view, None
        for part in blocks(len(points)):
            cell = _cell(points.y[part], view.top, -self._high, self.rows)
            if points.label is not None:
                cell += points.label[part].astype(np.int64) * (self.rows + 2)
            cell *= self.columns + 2
            cell += _cell(points.x[part], view.left, self._wide, self.columns)
            np.add.at(counts.reshape(-1), cell, weight)


def _cell(values: Floats, start: float, size: float, count: int) -> Ints:
    with np.errstate(over="ignore"):
        places = (values - (start - size)) * (1 / size)
    return places.clip(0, count + 1, out=places).astype(np.int64)
