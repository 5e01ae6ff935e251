"""The table of points, in which each cell can be typed over."""

import numpy as np

from gui.canvas.lens import Lens
from gui.panels.point_table import PointTable
from model.data.points import Points
from model.display import decimal_mark, exact
from model.errors import Refusal
from model.files.numbers import parse_typed


class PointEditor(PointTable):
    editable = True

    def __init__(self, lens: Lens) -> None:
        super().__init__("Points", lens.document)
        self._lens = lens
        self.follow(lens.document.changed)

    @property
    def _columns(self) -> list[int]:
        """Which of x, y and the label are listed."""
        return [0, 2] if self._lens.rows else list(range(len(self.document.points.columns)))

    def refresh(self) -> None:
        points, axes = self.document.points, self.document.axes
        headers = axes.x.label, axes.y.label, "Class"
        self.reshape([headers[each] for each in self._columns], len(points))

    def text(self, row: int, column: int) -> str:
        points = self.document.points
        if row >= len(points) or column >= len(self._columns):
            return ""
        column = self._columns[column]
        value = points.columns[column][row]
        return exact(float(value)) if column < 2 else self.document.axes.classes[int(value)]

    def enter(self, row: int, column: int, text: str) -> None:
        rows, column = np.array([row]), self._columns[column]
        values = [each[rows] for each in self.document.points.columns]
        values[column][0] = parse_typed(text, decimal_mark()) if column < 2 else self._label(text)
        if self._lens.rows:
            self._lens.move(rows, values[0], values[2])
        else:
            self.document.move(rows, Points.of(*values))

    def _label(self, text: str) -> int:
        """The class whose name starts so."""
        names, start = self.document.axes.classes, text.strip().casefold()
        found = [n for n, name in enumerate(names) if name.casefold() == start] or [
            n
            for n, name in enumerate(names)
            if name.casefold().startswith(start) or start == str(n)
        ]
        if len(found) != 1:
            raise Refusal(f"Type “{names[0]}” or “{names[1]}”.")
        return found[0]
