"""One value of a column, typed or chosen: a number, a date or a word."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from gui.widgets.fields import Combo, NumberField
from gui.widgets.labels import explain
from gui.widgets.layout import row
from model.data.dataset import Column, checked_numbers
from model.display import rounded

LETTERS = 9
MOST_LETTERS, DIGITS = 12, 7
"""A number that is longer is rounded to these digits, and its tooltip has them all."""


class ColumnValue(QWidget):
    def __init__(
        self, column: Column, name: str, tip: str, accept: Callable[[float | None], object]
    ) -> None:
        """`accept` is given None when the box is emptied."""
        super().__init__()
        self.column, self._accept = column, accept
        self._name, self._tip = name, tip
        self.box: Combo | NumberField
        if column.classes:
            self.box = words = Combo()
            explain(words, name, tip)
            words.addItems(column.classes)
            words.setSizeAdjustPolicy(Combo.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            words.setMinimumContentsLength(LETTERS - 2)
            words.activated.connect(lambda place: accept(float(place)))
        else:
            self.box = NumberField(name, tip, self._typed, LETTERS)
            self.box.take_dates(column.origin)
        self.setLayout(row(self.box))

    def display(self, value: float) -> None:
        if isinstance(self.box, Combo):
            self.box.setCurrentIndex(round(value))
        else:
            text = whole = self.column.editable(value)
            if len(whole) > MOST_LETTERS and not self.column.origin:
                large = 10**DIGITS <= abs(value) < 1e16
                text = self.column.editable(round(value) if large else rounded(value, DIGITS))
            self.box.display(text)
            self.box.setMinimumWidth(self.box.fontMetrics().horizontalAdvance(text) + 20)
            tip = self._tip + f" In full, it is {whole}." * (text != whole)
            if tip != self.box.accessibleDescription():
                explain(self.box, self._name, tip)

    def _typed(self, value: float | None) -> None:
        checked_numbers([value or 0])
        self._accept(value)
