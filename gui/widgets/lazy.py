"""A part that is not built until it is first seen, so that the window opens sooner."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from gui.widgets.layout import column
from gui.widgets.live import Live
from gui.widgets.notation import put


class Lazy(Live, QWidget):
    def __init__(self, build: Callable[[], QWidget], tip: str = "") -> None:
        super().__init__()
        self._build = build
        self._column = column()
        self.setLayout(self._column)
        put(self, "toolTip", tip)

    def refresh(self) -> None:
        if self._column.isEmpty():
            built = self._build()
            self._column.addWidget(built)
            built.setGeometry(self.rect())  # Or it would first be laid out at another size.
            built.show()
