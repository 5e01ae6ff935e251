"""A list of controls, one line for each column of a table, which may have hundreds."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QGridLayout, QWidget

from gui.widgets.layout import column, group
from gui.widgets.live import Live

AT_ONCE = 5
GAP = 2


class Rows(Live, QWidget):
    """The first few lines are made at once, and the others between frames, while it is on show."""

    def __init__(
        self,
        make: Callable[[int], tuple[QWidget, QWidget]],
        display: Callable[[list[int]], None],
        wide_boxes: bool = False,
    ) -> None:
        """`make` gives the name and the box for a column's place. `display` fills in new ones."""
        super().__init__()
        self._make, self._display, self._wide_boxes = make, display, wide_boxes
        self._waiting: list[int] = []
        self._across = 1
        self._batches: list[QWidget] = []
        self._column = column(None, spacing=GAP)
        self.setLayout(self._column)
        self._later = QTimer(self, interval=1, singleShot=True)
        self._later.timeout.connect(self._grow_if_shown)

    @property
    def growing(self) -> bool:
        return bool(self._waiting) and self.isVisible()

    def fill(self, places: Iterable[int], across: int = 1) -> None:
        """A few short ones may stand side by side, so many `across`."""
        self._across = across
        for old in self._batches:
            old.hide()
            old.deleteLater()
        self._batches, self._waiting = [], list(places)
        self.setMinimumHeight(0)
        if self._waiting:
            self._grow()

    def refresh(self) -> None:
        if self._waiting:
            self._later.start()

    def _grow_if_shown(self) -> None:
        if self.growing:
            self._grow()

    def _grow(self) -> None:
        places, self._waiting = self._waiting[:AT_ONCE], self._waiting[AT_ONCE:]
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(GAP)
        grid.setColumnStretch(int(self._wide_boxes), int(self._across == 1))
        self._column.insertWidget(len(self._batches), batch := group(grid))
        self._batches.append(batch)
        for count, place in enumerate(places):
            name, value = self._make(place)
            line, pair = divmod(count, self._across)
            grid.addWidget(name, line, 2 * pair)
            grid.addWidget(value, line, 2 * pair + 1)
            grid.setRowMinimumHeight(line, value.sizeHint().height())
        self._display(places)
        batch.show()  # Qt would show it later, and until then the list would be too short.
        # Room is kept for the lines to come, so that what is below them does not slide down.
        batches = len(self._batches) + len(self._waiting) / AT_ONCE
        room = round(batches * (grid.sizeHint().height() + GAP)) - GAP
        self.setMinimumHeight(room if self._waiting else 0)
        self.refresh()
