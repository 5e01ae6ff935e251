"""Under a cost map of many θs: which two it shows."""

from functools import partial

from PySide6.QtWidgets import QSizePolicy, QWidget

from gui import theme
from gui.plots.cost_surface import CostSurface
from gui.widgets.fields import Combo
from gui.widgets.labels import Readout, explain
from gui.widgets.layout import column, group, row
from gui.widgets.live import Live
from gui.widgets.notation import put, tip_of, written


class WithPairChoice(Live, QWidget):
    """While there are only two θs, it is the plot alone."""

    def __init__(self, surface: CostSurface, plot: QWidget) -> None:
        super().__init__()
        self._surface, self._names = surface, list[str]()
        self.boxes = Combo(), Combo()
        for axis, (box, way) in enumerate(zip(self.boxes, ("across", "up"), strict=True)):
            explain(box, f"Parameter {way}", f"The θ that runs {way} the map.")
            box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            box.activated.connect(partial(surface.choose, axis))
        self._rest = Readout("The other parameters", "small")
        self._choice = group(column(row(*self.boxes), self._rest, spacing=1))
        self.setLayout(column(plot, self._choice, spacing=2))
        self._choice.hide()
        put(self, "toolTip", tip_of(plot))
        self.follow(surface.player.launched, surface.paired, theme.events.changed)

    def refresh(self) -> None:
        plane = self._surface.plane
        self._choice.setVisible(plane is not None and not plane.whole)
        if plane is None or plane.whole:
            return
        names = [written(name) for name in self._surface.names(plane.descent)]
        for box, place in zip(self.boxes, plane.pair, strict=True):
            if names != self._names:
                box.clear()
                box.addItems(names)
            box.setCurrentIndex(place)
        self._names = names
        where = "their start" if plane.best is None else "the optimum"
        self._rest.setText(f"The map holds every other θ at {where}.")
