"""One feature or two: where points are shown, and what a click makes."""

from dataclasses import replace

import numpy as np

from gui.canvas.canvas import shortened
from gui.canvas.lens import Lens
from gui.state.document import Document
from model.arrays import Floats, Ints, sample
from model.data.points import Box, Points
from model.labs.tumours.classes import class_names, features_held, label_is_y

HOME = Box(0, 8, 20, 80)
BELOW, ABOVE = -0.14, 1.14
"""The heights that are in view while there is one feature."""


class Rows(Lens):
    """With one feature each class has a row, and a point's y is kept but not shown.

    Points that never had a second feature hold their label in y.
    """

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.painting = 0
        """The class of a new point, while there are two features."""
        self._source = self._flat = document.points

    @property
    def rows(self) -> tuple[str, ...]:
        return class_names(self.document.axes) if self.document.settings.features == 1 else ()

    @property
    def points(self) -> Points:
        if not self.rows:
            return self.document.points
        if self._source is not self.document.points:
            self._source, self._flat = self.document.points, self.shown(self.document.points)
        return self._flat

    @property
    def up_title(self) -> str:
        if not self.rows:
            return super().up_title
        svm = self.document.settings.learner == "svm"
        return "Score f(x), from −1 to +1" if svm else f"Chance of {shortened(self.rows[1])}, h(x)"

    @property
    def has_y(self) -> bool:
        return features_held(self.document.points, self.document.settings) == 2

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
        label = y >= 0.5
        kept = self.document.points.y[rows] if self.has_y else label
        self.document.move(rows, Points.of(x, kept, label), gesture)

    def classed(self, new: Points) -> Points:
        """Give new points the class of the nearer row, or else the one being painted."""
        if new.label is not None:
            return new
        if not self.rows:
            return Points.of(new.x, new.y, np.full(len(new), self.painting))
        label = new.y >= 0.5
        if not self.has_y:
            return Points.of(new.x, label, label)
        others = self.document.points.y if len(self.document.points) else np.zeros(1)
        middle = np.quantile(others[sample(len(others), 2001)], 0.5, method="lower")
        return Points.of(new.x, np.full(len(new), middle), label)

    def use_features(self, count: int) -> bool:
        """Say whether the points had no second feature, and so were all given the same one."""
        document = self.document
        if count == document.settings.features:
            return False
        points = document.points
        keeps_y = count == 1 and len(points) > 0 and label_is_y(points)
        settings = replace(document.settings, features=count, keeps_y=keeps_y)
        if count == 1 or self.has_y or not len(points):
            document.assign("change the features", settings=settings)
            return False
        level = Points(points.x, np.full(len(points), HOME.bottom + HOME.height / 2), points.label)
        document.assign("change the features", settings=settings, points=level)
        return True
