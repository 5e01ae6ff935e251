"""Under a prediction: a value for each feature that the canvas does not show."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from gui.panels.column_value import ColumnValue
from gui.state.document import Document
from gui.widgets.labels import Readout
from gui.widgets.layout import column, group
from gui.widgets.live import Live
from model.data.dataset import Column


class OtherFeatures(Live, QWidget):
    """They are the values at which the canvas holds them, so the answer agrees with the picture."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._grid, self._values = group(column()), dict[int, ColumnValue]()
        self._column = column(self._grid)
        self.setLayout(self._column)
        self.follow(document.changed, document.sliced)

    def refresh(self) -> None:
        others = self._document.others
        named = {place: self._document.columns[place] for place in others}
        if named != {place: value.column for place, value in self._values.items()}:
            self._list(named)
        for place, value in others.items():
            self._values[place].display(value)

    def _list(self, named: dict[int, Column]) -> None:
        grid, self._values = QGridLayout(), {}
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(2)
        grid.setColumnStretch(0, 1)
        for line, (place, each) in enumerate(named.items()):
            name = Readout(f"{each.name} label", "muted")
            name.setText(each.label)
            name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            tip = f"The “{each.name}” to predict for. The canvas holds it at this value too."
            hold = partial(self._document.hold_at, place)
            self._values[place] = ColumnValue(each, f"Predict with {each.name}", tip, hold)
            grid.addWidget(name, line, 0)
            grid.addWidget(self._values[place], line, 1)
        old, self._grid = self._grid, group(grid)
        self._column.replaceWidget(old, self._grid)
        old.hide()
        old.deleteLater()
