"""Columns that are wide enough for their numbers."""

from PySide6.QtWidgets import QHeaderView, QTableView

from gui import theme

ROWS_MEASURED = 6


class Columns:
    """They share the table's width, and the table scrolls sideways before a number is cut."""

    def __init__(self, table: QTableView) -> None:
        self._table, self._header = table, table.horizontalHeader()
        self._needs: list[int] = []
        self._header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self._header.setMinimumSectionSize(10)
        table.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self._header.geometriesChanged.connect(self._share)
        table.verticalScrollBar().valueChanged.connect(lambda: self.fit())

    def fit(self, afresh: bool = False) -> None:
        """A column narrows only `afresh`, so that changing numbers do not shake the table."""
        table, cells = self._table, self._table.model()
        count, top = cells.columnCount(), max(table.rowAt(0), 0)
        if afresh or len(self._needs) != count:
            self._needs = [theme.px(44)] * count
        rows = range(top, min(top + 3 * ROWS_MEASURED, cells.rowCount()))
        rows = rows if afresh or len(rows) <= 2 * ROWS_MEASURED else rows[::3]
        width = table.fontMetrics().horizontalAdvance
        for column in range(count):
            texts = [str(cells.index(row, column).data() or "") for row in rows]
            longest = max(map(len, texts), default=0)
            widths = (width(text) for text in set(texts) if len(text) == longest)
            need = max(widths, default=0) + theme.px(12)
            self._needs[column] = max(self._needs[column], min(need, theme.px(220)))
        self._share()

    def _share(self) -> None:
        """The widest get what they need, and the others share the rest equally."""
        room, left = self._table.viewport().width(), len(self._needs)
        for need, column in sorted(((n, j) for j, n in enumerate(self._needs)), reverse=True):
            width = max(need, room // left)
            self._header.resizeSection(column, width)
            room, left = room - width, left - 1
