"""Many shapes for a painter in one call, straight from an array."""

from typing import Any

from pyqtgraph.Qt.internals import PrimitiveArray

from model.arrays import Floats


class Batch:
    """Its memory is used again by the next call, so it is for the window's thread alone."""

    def __init__(self, kind: type, width: int) -> None:
        """A `kind` of Qt's is made of `width` numbers."""
        self._array = PrimitiveArray(kind, width)
        self._grow(64)

    def rows(self, count: int) -> Floats:
        """Fill these in, and hand the painter `first` and the count."""
        if count > len(self._rows):
            self._grow(2 * count)
        return self._rows[:count]

    def of(self, rows: Floats) -> tuple[Any, int]:
        """What the painter is handed, for these rows."""
        self.rows(len(rows))[:] = rows
        return self.first, len(rows)

    def _grow(self, count: int) -> None:
        self._array.resize(count)
        self._rows: Floats = self._array.ndarray()
        self.first: Any = self._array.drawargs()[0]
