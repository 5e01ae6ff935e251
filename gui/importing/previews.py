"""The import dialog's two views: the table as it was read, and the points that it gives."""

from collections.abc import Mapping
from heapq import nlargest

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFontMetrics
from PySide6.QtWidgets import QTableWidget, QTableWidgetItem

from gui import theme
from gui.canvas import views
from gui.canvas.cloud import draw_marks, groups_of, mark_size
from gui.canvas.held import draw_key, place_key
from gui.plots.plot import Plot
from gui.plots.sketch import Sketch
from gui.widgets.labels import explain
from model.arrays import Bools, sample
from model.data import held_out
from model.data.dataset import Dataset
from model.data.points import Points, axes_of, points_of
from model.data.settings import Roles
from model.display import cut
from model.files.tables.cells import shown
from model.files.tables.table import Table

MOST_ROWS, MOST_COLUMNS, MOST_LETTERS = 50, 40, 40
MOST_CELLS = 1000
MOST_DOTS = 3000
MEASURED = 4


class TablePreview(QTableWidget):
    def __init__(self) -> None:
        super().__init__()
        explain(
            self, "Table", "The first rows, numbered as in the file. Skipped ones are crossed out."
        )
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setCornerButtonEnabled(False)
        self.verticalHeader().setDefaultSectionSize(theme.px(22))
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.horizontalHeader().setStretchLastSection(True)

    def display(self, table: Table, roles: Mapping[int | None, str], kept: Bools | None) -> None:
        """`roles` marks the columns that are used, and `kept` the rows."""
        columns = [i for i in range(len(table.names)) if i < MOST_COLUMNS or i in roles]
        rows = table.preview(min(MOST_ROWS, max(MOST_CELLS // len(columns), 5)))
        crossed = theme.font()
        crossed.setStrikeOut(True)
        self.setRowCount(len(rows))
        self.setColumnCount(len(columns))
        self.setVerticalHeaderLabels([str(table.line(row)) for row in range(len(rows))])
        for place, column in enumerate(columns):
            name = short(table.names[column])
            heading = f"{roles[column]}: {name}" if column in roles else name
            self.setHorizontalHeaderItem(place, QTableWidgetItem(heading))
            for row, cells in enumerate(rows):
                item = QTableWidgetItem(short(cells[column]))
                if kept is not None and not kept[row]:
                    item.setFont(crossed)
                    item.setForeground(QColor(theme.now.muted))
                elif column in roles:
                    item.setBackground(QColor(theme.now.tint))
                self.setItem(row, place, item)
            self.setColumnWidth(place, self._width(heading, [cells[column] for cells in rows]))

    def _width(self, heading: str, cells: list[str]) -> int:
        """Qt would measure every cell. The few with the most letters are enough."""
        texts = heading, *map(short, nlargest(MEASURED, cells, key=len))
        return max(map(QFontMetrics(theme.font()).horizontalAdvance, texts)) + theme.px(14)


class ScatterPreview(Plot):
    def __init__(self) -> None:
        super().__init__("Preview of the points")
        self.points: Points | None = None
        self.held: Bools = np.zeros(0, bool)

    def display(self, table: Dataset | None, roles: Roles) -> None:
        self.points = None if table is None else points_of(table, roles)
        if table is not None:
            self.held = held_out.marks(table, roles)
            axes = axes_of(table, roles)
            self.across.verbatim = self.up.verbatim = True
            self.set_origins(axes.x.origin, axes.y.origin)
            self.set_titles(axes.x.label, axes.y.label)
            self.set_view(views.around(points_of(table, roles).box))
        self.show_axes(table is not None)

    def draw(self, sketch: Sketch) -> None:
        if self.points is None:
            sketch.note("These choices give no points.")
            return
        self.grid(sketch)
        rows = sample(len(self.points), MOST_DOTS)
        points, held = self.points[rows], self.held[rows]
        size = mark_size(len(points)) * 0.7
        draw_marks(sketch, points[~held], groups_of(points[~held], None), size)
        if held.any():
            draw_marks(
                sketch, points[held], groups_of(points[held], None), max(size, 5.5), hollow=True
            )
            draw_key(sketch, place_key(sketch, points, crowded=False), crowded=False)


def row_text(cells: list[str]) -> str:
    return short(", ".join(filter(None, map(shown, cells[:MOST_COLUMNS]))))


def short(text: str) -> str:
    return cut(" ".join(text[: 2 * MOST_LETTERS].split()), MOST_LETTERS)
