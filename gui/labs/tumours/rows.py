"""One feature or two: where points are shown, and what a click makes."""

import numpy as np

from gui.canvas.canvas import shortened
from gui.canvas.lens import Lens
from gui.state.document import Document
from model.arrays import Floats, Ints, sample
from model.data.points import LEVEL, Box, Points

HOME = Box(0, 8, 20, 80)
BELOW, ABOVE = -0.14, 1.14
"""The heights that are in view while there is one feature."""


class Rows(Lens):
    """With one feature each class has a row, and a point's y is kept but not shown."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.painting = 0
        """The class of a new point, while there are two features."""
        self._source = self._flat = document.points

    @property
    def rows(self) -> tuple[str, ...]:
        return self.document.axes.classes if self.document.settings.features == 1 else ()

    @property
    def points(self) -> Points:
        if not self.rows:
            return self.document.points
        if self._source is not self.document.points:
            self._source, self._flat = self.document.points, self.shown(self.document.points)
        return self._flat

    @property
    def symbols(self) -> tuple[str, str]:
        """Here y is the class."""
        return "x" if self.rows else "x₁", "x₂"

    @property
    def across_title(self) -> str:
        return super().across_title if self.rows else f"x₁: {super().across_title}"

    @property
    def up_ticks(self) -> dict[float, str]:
        if not self.rows:
            return {}
        svm = self.document.settings.learner == "svm"
        low, middle, high = ("−1", "0", "+1") if svm else ("0%", "50%", "100%")
        first, last = shortened(self.rows[0]), shortened(self.rows[-1])
        return {0: f"{first}\n{low}", 0.5: middle, 1: f"{last}\n{high}"}

    @property
    def up_title(self) -> str:
        if not self.rows:
            return f"x₂: {super().up_title}"
        svm = self.document.settings.learner == "svm"
        return "Score f(x)" if svm else f"Chance of {shortened(self.rows[1])}, h(x)"

    def shown(self, points: Points) -> Points:
        if not self.rows or points.label is None:
            return points
        return Points(points.x, points.label.astype(float), points.label)

    def framed(self, view: Box) -> Box:
        return view._replace(bottom=BELOW, top=ABOVE) if self.rows else view

    def move(self, rows: Ints, x: Floats, y: Floats, gesture: object = None) -> None:
        if not self.rows:
            super().move(rows, x, y, gesture)
            return
        self.document.move(rows, Points.of(x, self.document.points.y[rows], y >= 0.5), gesture)

    def add(self, new: Points, gesture: object = None) -> None:
        """Give new points the class of the nearer row, or else the one being painted."""
        if self.rows:
            others = self.document.points.y if len(self.document.table) else np.array([LEVEL])
            middle = np.quantile(others[sample(len(others), 2001)], 0.5, method="lower")
            new = Points.of(new.x, np.full(len(new), middle), new.y >= 0.5)
        elif new.label is None:
            new = Points.of(new.x, new.y, np.full(len(new), self.painting))
        super().add(new, gesture)
