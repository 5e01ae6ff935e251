"""Keeping runs to compare, and the ready-made races."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from gui.state.comparison import Comparison
from gui.state.player import Player
from gui.tasks import run_task
from gui.widgets.buttons import button
from gui.widgets.labels import label
from gui.widgets.layout import column, row
from gui.widgets.live import Live
from model.descent.descent import Descent
from model.descent.races import RACES, Race


class KeepPanel(Live, QWidget):
    def __init__(self, player: Player, comparison: Comparison) -> None:
        super().__init__()
        self.setObjectName("keep")
        self._player, self._comparison = player, comparison
        tip = "Leave this run on the plots. Then change something, and play from the same start."
        self.keep = button("Keep this run to compare", tip, comparison.keep)
        self.forget = button("Clear", "Take the kept runs off the plots.", comparison.clear)
        layout = row(self.keep, self.forget)
        layout.setStretchFactor(self.keep, 1)
        self.setLayout(layout)
        self.follow(player.launched, comparison.changed)

    def refresh(self) -> None:
        self.keep.setEnabled(self._player.moment is not None)
        self.forget.setVisible(bool(self._comparison.runs))


class RacePanel(Live, QWidget):
    def __init__(self, player: Player, comparison: Comparison) -> None:
        super().__init__()
        self.setObjectName("races")
        self._player, self._comparison = player, comparison
        tip = "Run each from the same start, side by side."
        races = [button(name, tip, partial(self._race, plan)) for name, plan in RACES.items()]
        self.setLayout(column(label("Compare", "heading"), *races))
        self.follow(player.launched)

    def refresh(self) -> None:
        self.setEnabled(self._player.descent is not None)

    def _race(self, plan: Callable[[Descent], Race]) -> None:
        if descent := self._player.descent:
            race = plan(descent)
            rivals = run_task(self, "Making the other runs…", self._comparison.prepare(race))
            self._comparison.begin(rivals)
