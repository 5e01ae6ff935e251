"""One plot in the room of the whole lab."""

from PySide6.QtWidgets import QWidget

from gui.labs.lab import Lab
from gui.plots.finding import card_of, plots_in
from gui.plots.plot import Plot


class Spotlight:
    """The status and the transport stay."""

    def __init__(self) -> None:
        self.plot: Plot | None = None
        self._others: list[Plot] = []
        self._hidden: list[QWidget] = []

    def choices(self, lab: Lab) -> list[Plot]:
        return self._others if self.plot else plots_in(lab)

    def turn_on(self, lab: Lab, plot: Plot, spared: QWidget | None) -> None:
        """What is `spared` is neither hidden nor shown."""
        self.turn_off()
        self.plot, self._others = plot, plots_in(lab)
        part = card_of(plot) if len(plots_in(card_of(plot))) == 1 else plot
        while (holder := part.parentWidget()) and holder is not lab:
            self._hidden += [
                other
                for other in holder.children()
                if isinstance(other, QWidget)
                and other not in (part, spared)
                and other.isVisible()
                and not other.inherits("QSplitterHandle")
            ]
            part = holder
        for other in self._hidden:
            other.hide()
        lab.take_keyboard()

    def turn_off(self) -> None:
        for other in self._hidden:
            other.show()
        self.plot, self._hidden, self._others = None, [], []
