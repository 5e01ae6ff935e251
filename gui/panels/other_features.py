"""Under a prediction: a value for each feature that the canvas does not show."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.panels.column_value import ColumnValue
from gui.state.document import Document
from gui.widgets.labels import Readout
from gui.widgets.layout import column
from gui.widgets.live import Live
from gui.widgets.rows import Rows
from model.data.dataset import Column


class OtherFeatures(Live, QWidget):
    """They are the values at which the canvas holds them, so the answer agrees with the picture."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._named: dict[int, Column] = {}
        self._values: dict[int, ColumnValue] = {}
        self._rows = Rows(self._line, self._display)
        self.setLayout(column(self._rows))
        self.follow(document.changed, document.sliced)

    def refresh(self) -> None:
        others = self._document.others
        named = {place: self._document.columns[place] for place in others}
        if named != self._named:
            self._named, self._values = named, {}
            self._rows.fill(named)
        self._display(self._values)

    def _display(self, places: Iterable[int]) -> None:
        others = self._document.others
        for place in places:
            self._values[place].display(others[place])

    def _line(self, place: int) -> tuple[QWidget, QWidget]:
        each = self._named[place]
        name = Readout(f"{each.name} label", "muted")
        name.setText(each.label)
        name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        tip = f"The “{each.name}” to predict for. The canvas holds it at this value too."
        hold = partial(self._document.hold_at, place)
        self._values[place] = value = ColumnValue(each, f"Predict with {each.name}", tip, hold)
        return name, value
