"""Which class a click adds. In an exported picture it is the key to the classes."""

import math
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QShortcut
from PySide6.QtWidgets import QWidget

from gui import theme
from gui.canvas.canvas import shortened
from gui.canvas.cloud import group_icon, look
from gui.labs.tumours.rows import Rows
from gui.plots import marks
from gui.widgets.buttons import Switch, button
from gui.widgets.fields import Combo
from gui.widgets.labels import explain, label
from gui.widgets.layout import row
from model.data.dataset import MOST_CLASSES


class ClassPicker(QWidget):
    def __init__(self, rows: Rows) -> None:
        super().__init__()
        self._rows, self._document = rows, rows.document
        self._switch = Switch(*(button("", "", role="flat") for _ in range(2)))
        self._list = Combo()
        """It stands in for the buttons when there are more than two classes."""
        self._list.setSizeAdjustPolicy(Combo.SizeAdjustPolicy.AdjustToContents)
        explain(self._list, "Class to add", "The class of new points. (Keys 1 to 9, and 0)")
        self._switch.switched.connect(self._choose)
        self._list.activated.connect(self._choose)
        for n in range(MOST_CLASSES):
            QShortcut(str((n + 1) % 10), self, partial(self._choose, n))
        self.setObjectName("classes")
        self._title, self._is_key = label("Add", "muted"), False
        self.setLayout(row(self._title, self._switch, self._list, spacing=3))
        self._list.hide()

    def be_a_key(self, so: bool) -> None:
        """Where no point can be added, it only names the classes."""
        self._is_key = so
        self.refresh()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._is_key:
            with QPainter(self) as painter:
                self.paint(painter, self.width())

    def refresh(self) -> None:
        classes = self._document.axes.classes
        self._title.setVisible(not self._is_key)
        self._switch.setVisible(len(classes) == 2 and not self._is_key)
        self._list.setVisible(len(classes) > 2 and not self._is_key)
        wide = 110 * min(len(classes), 3)
        self.setMinimumSize(*(round(theme.px(side)) * self._is_key for side in (wide, 28)))
        self._list.clear()
        for n, name in enumerate(classes):
            self._list.addItem(group_icon(n), shortened(name))
        for n, choice in enumerate(self._switch.buttons):
            choice.setText(shortened(classes[n]).replace("&", "&&"))
            choice.setIcon(group_icon(n))
            explain(choice, f"Add {classes[n]}", f"New points are “{classes[n]}”. ({n + 1})")
        self._choose(min(self._rows.painting, len(classes) - 1))

    def _choose(self, n: int) -> None:
        if n < len(self._document.axes.classes):
            self._rows.painting = n
            self._list.setCurrentIndex(n)
            if n < len(self._switch.buttons):
                self._switch.choose(n)

    def paint(self, painter: QPainter, width: float) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        names = self._document.axes.classes
        lines = 1 if len(names) <= 5 else 2
        painter.setFont(theme.font(13 if lines == 1 else 10))
        metrics, each = painter.fontMetrics(), math.ceil(len(names) / lines)
        size, high = theme.px(10 if lines == 1 else 7), self.height() / lines
        if not self._is_key and (bar := self.parentWidget()):  # It is wider than the list.
            width = max(width, bar.width() - self.x())
        room = min(width / each, max(map(metrics.horizontalAdvance, names)) + 3 * size)
        for n, name in enumerate(names):
            (colour, shape), left, top = look(n), n % each * room, n // each * high
            marks.dress(painter, QColor(colour).rgba(), 0, 0)
            marks.paint(painter, QPointF(left + size, top + high / 2), shape, size)
            box = QRectF(left + 2 * size, top, room - 2 * size, high)
            short = metrics.elidedText(name, Qt.TextElideMode.ElideRight, int(box.width()))
            painter.setPen(QColor(theme.now.text))
            painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, short)
