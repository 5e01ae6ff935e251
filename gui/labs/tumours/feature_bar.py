"""The bar above the canvas: how many features, and which class a click adds."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gui import theme
from gui.labs.tumours.picker import ClassPicker
from gui.labs.tumours.rows import Rows
from gui.widgets.buttons import Switch
from gui.widgets.labels import label
from gui.widgets.layout import group, row
from gui.widgets.live import Live


class FeatureBar(Live, QWidget):
    noticed = Signal(str)

    def __init__(self, rows: Rows) -> None:
        super().__init__()
        self._rows, self._document = rows, rows.document
        self.features = Switch.of(
            {
                "One feature": "Learn from one feature, x. The second is kept for later.",
                "Two features": "Learn from x₁ and x₂. Colour and shape show the class, y.",
            }
        )
        self.features.switched.connect(self._use)
        self.count = label(role="muted")
        self.picker = ClassPicker(rows)
        how_many = group(row(self.features, self.count))
        how_many.setObjectName("features")
        self.setLayout(row(how_many, 8, self.picker, None, spacing=2))
        self.follow(self._document.adjusted, self._document.replaced, theme.events.changed)

    def refresh(self) -> None:
        count = self._document.settings.features
        self.features.choose(min(count, 2) - 1)
        self.features.setVisible(count <= 2)
        self.count.setVisible(count > 2)
        self.count.setText(f"2 of {count} features")
        self.picker.setVisible(not self._rows.rows)
        self.picker.refresh()

    def _use(self, place: int) -> None:
        document = self._document
        if place + 1 == min(document.settings.features, 2):
            return
        roles = replace(document.settings.roles, shown=())
        settings = replace(document.settings, features=place + 1, roles=roles)
        document.assign("change the features", settings=settings)
        if place and len(document.table) and not document.points.has_y:
            self.noticed.emit(
                f"These points had no “{self._document.axes.y.name}”, so they all start level. "
                "Drag them up or down, or add more."
            )
