"""The sentence that says what is happening, with the button that fixes it."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gui.state.player import Player
from gui.widgets.buttons import button
from gui.widgets.labels import Readout, label
from gui.widgets.layout import restyle, row
from gui.widgets.live import Live
from model.running.status import State, Status

TONES = {
    State.CONVERGED: "good",
    State.FINISHED: "good",
    State.OVERSHOOTING: "warning",
    State.CRAWLING: "warning",
    State.HOVERING: "warning",
    State.REFUSED: "warning",
    State.STUCK: "warning",
    State.DIVERGING: "danger",
    State.DIVERGED: "danger",
    State.FAILED: "danger",
}


class StatusBar(Live, QWidget):
    def __init__(self, player: Player, status: Callable[[], Status]) -> None:
        super().__init__()
        self._player, self._status = player, status
        self.offers_fixes = True
        self.state = label(role="heading")
        self.sentence = Readout("Status")
        self.fix = button("Fix", "Make the change that fixes this run.", self._mend)
        # The bar keeps its height when the button comes and goes, so the canvas stays still.
        self._strut = button("", "")
        self._strut.setFixedWidth(0)
        self._strut.setEnabled(False)
        layout = row(self.state, self.sentence, self.fix, self._strut, spacing=4)
        layout.setContentsMargins(14, 3, 0, 3)
        self.setLayout(layout)
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.follow(player.moved)

    def refresh(self) -> None:
        status = self._status()
        improvable = status.state is State.CONVERGED and status.fix and status.fix.changes
        poor = improvable or status.falls_short
        restyle(self, "tone", "warning" if poor else TONES.get(status.state, "plain"))
        self.state.setText(f"{status.state.value}.")
        self.sentence.setText(status.sentence)
        if status.fix:
            self.fix.setText(status.fix.label)
            self.fix.setAccessibleName(status.fix.label)
        self.fix.setVisible(status.fix is not None and self.offers_fixes)

    def _mend(self) -> None:
        if self.offers_fixes and (fix := self._status().fix):
            self._player.mend(fix)
