"""Which colour is which run."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui import theme
from gui.plots import marks
from gui.state.comparison import Comparison
from gui.state.player import Player
from gui.widgets.guard import guarded
from gui.widgets.live import Live
from gui.widgets.notation import written


class Legend(Live, QWidget):
    """Under the cost plot. Each run ends in its own shape as well as colour."""

    def __init__(self, player: Player, comparison: Comparison) -> None:
        super().__init__()
        self._player, self._comparison = player, comparison
        self.entries: list[tuple[str, str]] = []
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setAccessibleName("Legend")
        self.follow(player.moved, comparison.changed, theme.events.changed)

    def refresh(self) -> None:
        entries = [(written(name), colour) for name, _, colour in self._comparison.shown()]
        if entries and (moment := self._player.moment):
            entries.insert(0, (written(moment.problem.title), theme.now.model))
        if entries != self.entries:
            self.entries = entries
            self.setAccessibleDescription("; ".join(name for name, _ in entries))
            self.updateGeometry()
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(100, self.height_for(self.width()))

    def height_for(self, width: float) -> int:
        return round(max((cell.bottom() for cell in self._cells(width)), default=0))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.updateGeometry()

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.paint(painter, self.width())

    def paint(self, painter: QPainter, width: float) -> None:
        high = theme.px(17)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(theme.font(11))
        for place, cell in enumerate(self._cells(width)):
            name, colour = self.entries[place]
            middle = QPointF(cell.left() + high * 0.7, cell.center().y())
            painter.setPen(QPen(QColor(colour), 2))
            painter.drawLine(middle - QPointF(high / 2, 0), middle + QPointF(high / 2, 0))
            marks.dress(painter, QColor(colour).rgba(), 0, 0)
            marks.paint(painter, middle, marks.SHAPES[place], theme.px(7))
            painter.setPen(QColor(theme.now.text))
            cell.setLeft(cell.left() + high * 1.5)
            text = painter.fontMetrics().elidedText(
                name, Qt.TextElideMode.ElideRight, int(cell.width())
            )
            painter.drawText(cell, Qt.AlignmentFlag.AlignVCenter, text)

    def _cells(self, width: float) -> list[QRectF]:
        """Each entry takes half a row if it fits in that, and otherwise a whole one."""
        metrics, high = QFontMetrics(theme.font(11)), theme.px(17)
        cells: list[QRectF] = []
        halves = 0
        for name, _ in self.entries:
            size = 1 if metrics.horizontalAdvance(name) + 1.6 * high <= width / 2 else 2
            halves += halves % size
            cells.append(QRectF(halves % 2 * width / 2, halves // 2 * high, size * width / 2, high))
            halves += size
        return cells
