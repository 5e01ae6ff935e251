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

MOST_OF_CARD = 0.3


class Legend(Live, QWidget):
    """Under the cost plot. Each run ends in its own shape as well as colour."""

    def __init__(self, player: Player, comparison: Comparison) -> None:
        super().__init__()
        self._player, self._comparison = player, comparison
        self.entries: list[tuple[str, str]] = []
        self.whole = False
        """Whether it keeps its full size and words, however little that leaves the plot."""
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
        return round(max((cell.bottom() for _, cell in self._laid_out(width)[1]), default=0))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.updateGeometry()

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.paint(painter, self.width())

    def paint(self, painter: QPainter, width: float) -> None:
        size, cells = self._laid_out(width)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(theme.font(size))
        for place, (name, cell) in enumerate(cells):
            colour, high = self.entries[place][1], cell.height()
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

    def _laid_out(self, width: float) -> tuple[float, list[tuple[str, QRectF]]]:
        """The size of the type, and each name's place. In a low card they are packed tightly."""
        names, cells = [name for name, _ in self.entries], self._cells(width)
        room = MOST_OF_CARD * (self.parentWidget() or self).height()
        if self.whole or not cells or cells[-1].bottom() <= room:
            return 11, list(zip(names, cells, strict=True))
        short = [name.partition(", ")[0] for name in names]
        size, high = 11 / theme.now.scale, 16
        metrics, packed, x, y = QFontMetrics(theme.font(size)), [], 0.0, 0.0
        for name in short if len(set(short)) == len(names) else names:
            wide = min(metrics.horizontalAdvance(name) + 1.8 * high, width)
            if x + wide > width:
                x, y = 0, y + high
            packed.append((name, QRectF(x, y, wide, high)))
            x += wide
        return size, packed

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
