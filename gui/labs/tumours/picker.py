"""Which class a click adds. In an exported picture it is the key to the classes."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QShortcut
from PySide6.QtWidgets import QWidget

from gui import theme
from gui.canvas.canvas import shortened
from gui.canvas.cloud import group_icon, look
from gui.labs.tumours.rows import Rows
from gui.plots import marks
from gui.widgets.buttons import Switch, button
from gui.widgets.labels import explain, label
from gui.widgets.layout import row


class ClassPicker(QWidget):
    def __init__(self, rows: Rows) -> None:
        super().__init__()
        self._document = rows.document
        self._switch = Switch(*(button("", "", role="flat") for _ in range(2)))
        self._switch.switched.connect(partial(setattr, rows, "painting"))
        for n in range(2):
            QShortcut(str(n + 1), self._switch, partial(self._switch.choose, n))
        self.setObjectName("classes")
        self.setLayout(row(label("Add", "muted"), self._switch, spacing=3))

    def refresh(self) -> None:
        for n, name in enumerate(self._document.axes.classes[:2]):
            choice = self._switch.buttons[n]
            choice.setText(shortened(name).replace("&", "&&"))
            choice.setIcon(group_icon(n))
            explain(choice, f"Add {name}", f"New points are “{name}”. ({n + 1})")

    def paint(self, painter: QPainter, width: float) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(theme.font(13))
        left, size, high = 0.0, theme.px(10), self.height()
        for n, name in enumerate(map(shortened, self._document.axes.classes)):
            colour, shape = look(n)
            marks.dress(painter, QColor(colour).rgba(), 0, 0)
            marks.paint(painter, QPointF(left + size, high / 2), shape, size)
            wide = painter.fontMetrics().horizontalAdvance(name) + size
            box = QRectF(left + 2 * size, 0, wide, high)
            painter.setPen(QColor(theme.now.text))
            painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, name)
            left = box.right()
