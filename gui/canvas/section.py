"""The canvas as a cut through all the features: one or two vary, and the others are held."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np
from PySide6.QtWidgets import QWidget

from gui.canvas.lens import Lens
from gui.state.document import Document
from gui.widgets.labels import remark
from gui.widgets.layout import column
from model.arrays import Floats
from model.data.points import shown


@dataclass(frozen=True)
class Section:
    places: tuple[int, ...]
    """The columns that are learnt from."""
    axes: tuple[int, ...]
    """Those that run across the canvas and up it."""
    words: tuple[int, ...]
    """How many words each axis has. One of numbers has none."""
    held: Mapping[int, float]
    """The value of each column that is on no axis."""

    @classmethod
    def of(cls, lens: Lens, places: tuple[int, ...]) -> Self:
        columns = lens.document.columns
        axes = shown(columns, lens.document.settings.roles)[: 1 if lens.rows else 2]
        values = lens.document.others
        held = {place: values.get(place, 0.0) for place in places if place not in axes}
        return cls(places, axes, tuple(len(columns[place].classes) for place in axes), held)

    def columns(self, *along: Floats) -> list[Floats]:
        """Each column's values, given those along the axes. A held column has just one."""
        given = {
            place: values.round().clip(0, words - 1) if words else values
            for place, values, words in zip(self.axes, along, self.words, strict=False)
        }
        one = (1,) * along[0].ndim
        return [given[p] if p in given else np.full(one, self.held[p]) for p in self.places]

    def place(self, *along: float) -> Floats:
        """Every column's value at one place of the canvas."""
        return np.concatenate(self.columns(*np.array(along)[:, np.newaxis]))


class SectionNote(QWidget):
    """Says that the canvas does not show every feature, and what follows from that."""

    def __init__(self, document: Document, consequence: str) -> None:
        super().__init__()
        self._document, self._consequence = document, consequence
        self._label = remark("About the canvas")
        self.setLayout(column(self._label))
        document.changed.connect(self._show)
        self.hide()

    def _show(self) -> None:
        count = len(self._document.others)
        others = "One more feature is" if count == 1 else f"{count} more features are"
        self._label.setText(f"{others} held fixed here, so {self._consequence}." if count else "")
        self.setVisible(bool(count))
