"""A column of dates, and the order in which its cells give the day and the month."""

import numpy as np

from model.arrays import Floats
from model.data.dates import DAY
from model.files.dates import ORDERS, Order, seconds_of, shape_of
from model.files.tables.cells import Bytes, alike


class DateColumn:
    def __init__(self, name: str, count: int) -> None:
        self.name = name
        self.seconds = {order: np.full(count, np.nan) for order in ORDERS}
        """Since 1970, for each row, if it is read in that order. NaN is no date."""
        self.is_open = False
        """Whether the order matters to the spelling of any cell."""

    def read(self, matrix: Bytes, start: int) -> None:
        figures = matrix - np.uint8(ord("0"))
        figures *= (figures < 10).view(np.uint8)
        for zeroed, rows in alike(matrix - figures):
            if shape := shape_of(zeroed):
                self.is_open |= shape.is_open
                cells, found = matrix.take(rows, axis=0), None
                for order, seconds in self.seconds.items():
                    if found is None or shape.is_open:
                        found = seconds_of(cells, shape, order)
                    seconds[start + rows] = found

    def doubt(self) -> tuple[list[Order], int | None]:
        """The orders that are possible, likeliest first, and a row on which two of them differ."""
        real = {order: ~np.isnan(seconds) for order, seconds in self.seconds.items()}
        best, *others = sorted(real, key=lambda order: -np.count_nonzero(real[order]))
        rivals = {
            order: real[order] & (self.seconds[order] != self.seconds[best])
            for order in others
            if (real[order] & ~real[best]).any() or (real[order] == real[best]).all()
        }
        rows = {order: int(differs.argmax()) for order, differs in rivals.items() if differs.any()}
        return [best, *rows], min(rows.values(), default=None)


def days_since_earliest(seconds: Floats) -> tuple[Floats, str]:
    """With the date of the earliest, whose midnight is 0."""
    first = int(seconds.min() // DAY)
    return (seconds - first * DAY) / DAY, str(np.datetime64(first, "D"))
