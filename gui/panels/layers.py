"""Tick boxes for what a canvas draws."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from gui import theme
from gui.panels import swatches
from gui.widgets.buttons import check_box
from gui.widgets.labels import label
from gui.widgets.layout import column
from gui.widgets.live import Live


def layers_panel(
    layers: Mapping[str, tuple[str, str]], shown: set[str], changed: Callable[[], None]
) -> QWidget:
    """`layers` gives each one's title and tip, by its id. The boxes edit the set `shown`."""

    def show(layer: str, on: bool) -> None:
        (shown.add if on else shown.discard)(layer)
        changed()

    grid = QGridLayout()
    grid.setHorizontalSpacing(2)
    grid.setVerticalSpacing(3)
    for place, (layer, (title, tip)) in enumerate(layers.items()):
        box = check_box(title, tip, layer in shown)
        box.setObjectName(layer)
        box.toggled.connect(partial(show, layer))
        grid.addWidget(box, *divmod(place, 2))
    panel = _Boxes()
    panel.setLayout(column(label("Show", "heading"), grid, spacing=3))
    panel.setObjectName("layers")
    return panel


class _Boxes(Live, QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.follow(theme.events.changed)

    def refresh(self) -> None:
        for box in self.findChildren(QCheckBox):
            box.setIconSize(swatches.size())
            box.setIcon(swatches.swatch(box.objectName()))
