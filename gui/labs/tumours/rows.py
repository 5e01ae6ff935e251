"""One feature or more: where points are shown, and what a click makes."""

import numpy as np

from gui.canvas.canvas import shortened
from gui.canvas.lens import Lens
from gui.state.document import Document
from model.arrays import Floats, Ints, sample
from model.data.held_out import split
from model.data.points import LEVEL, Box, Points, shown
from model.data.terms import features_in
from model.display import lowered

HOME = Box(0, 8, 20, 80)
BELOW, ABOVE = -0.14, 1.14
"""The heights that are in view while there is one feature and two classes."""
RISE = 0.8
"""With more classes, how far above its row a class's curve is where h is 1."""


class Rows(Lens):
    """With one feature each class has a row, and a point's y is kept but not shown."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.painting = 0
        """The class of a new point, while there is more than one feature."""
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
        if self.rows:
            return "x", "x₂"
        table, settings = self.document.table, self.document.settings
        features = features_in(split(table, settings.roles)[0], settings.feature_places)
        named = {each.place: "x" + lowered(j + 1) for j, each in enumerate(features)}
        across, up, _ = shown(table.columns, settings.roles)
        x, y = ("x" if table.columns[p].classes else named.get(p, "x") for p in (across, up))
        return x, y

    @property
    def across_title(self) -> str:
        return super().across_title if self.rows else self._titled(0, super().across_title)

    @property
    def up_ticks(self) -> dict[float, str]:
        if not self.rows:
            return dict(enumerate(map(shortened, self.document.axes.y.classes)))
        if len(self.rows) > 2:
            return dict(enumerate(map(shortened, self.rows)))
        svm = self.document.settings.learner == "svm"
        low, middle, high = ("−1", "0", "+1") if svm else ("0%", "50%", "100%")
        first, last = shortened(self.rows[0]), shortened(self.rows[-1])
        return {0: f"{first}\n{low}", 0.5: middle, 1: f"{last}\n{high}"}

    @property
    def up_title(self) -> str:
        if not self.rows:
            return self._titled(1, super().up_title)
        if len(self.rows) > 2:
            logistic = self.document.settings.learner == "logistic"
            return "Class, with its h(x) above its row" if logistic else "Class"
        svm = self.document.settings.learner == "svm"
        return "Score f(x)" if svm else f"Chance of {shortened(self.rows[1])}, h(x)"

    def shown(self, points: Points) -> Points:
        if not self.rows or points.label is None:
            return points
        return Points(points.x, points.label.astype(float), points.label)

    def framed(self, view: Box) -> Box:
        if len(self.rows) > 2:
            return view._replace(bottom=-0.4, top=len(self.rows) - 0.05)
        return view._replace(bottom=BELOW, top=ABOVE) if self.rows else view

    def move(self, rows: Ints, x: Floats, y: Floats, gesture: object = None) -> None:
        if not self.rows:
            super().move(rows, x, y, gesture)
            return
        self.document.move(rows, Points.of(x, self.document.points.y[rows], self._row(y)), gesture)

    def add(self, new: Points, gesture: object = None) -> None:
        """Give new points the class of the nearer row, or else the one being painted."""
        if self.rows:
            others = self.document.points.y if len(self.document.table) else np.array([LEVEL])
            middle = np.quantile(others[sample(len(others), 2001)], 0.5, method="lower")
            new = Points.of(new.x, np.full(len(new), middle), self._row(new.y))
        elif new.label is None:
            new = Points.of(
                new.x,
                new.y,
                np.full(len(new), min(self.painting, len(self.document.axes.classes) - 1)),
            )
        super().add(new, gesture)

    def _titled(self, axis: int, title: str) -> str:
        """A column of words is several features, so no one symbol stands for it."""
        return title if (symbol := self.symbols[axis]) in ("x", title) else f"{symbol}: {title}"

    def _row(self, heights: Floats) -> Floats:
        return np.floor(heights + 0.5).clip(0, len(self.rows) - 1)
