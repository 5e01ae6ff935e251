"""A typed start, and a run of exactly so many steps from it, for any number of parameters."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QGridLayout, QWidget

from gui.state.player import Player
from gui.widgets.buttons import button
from gui.widgets.fields import NumberField, bounded, complain, whole
from gui.widgets.labels import Facts, label
from gui.widgets.layout import column, group, laid_out_once, row
from gui.widgets.live import Live
from model.display import UNKNOWN, exact, number, rounded
from model.errors import Refusal
from model.running.timeline import Moment

DIGITS = 7
SHORT = 3
"""Names of up to this many letters stand two to a row, if there are no more of them."""


def _written(moment: Moment) -> list[str]:
    return [number(value, DIGITS) for value in moment.position.tolist()]


class StartPanel(Live, QWidget):
    def __init__(
        self,
        player: Player,
        steps: int = 1500,
        before_start: Callable[[], object] = lambda: None,
        before_run: Callable[[], object] = lambda: None,
        written: Callable[[Moment[Any]], list[str]] = _written,
        names: tuple[str, ...] = (),
    ) -> None:
        """`written` gives the numbers of a position. `names` are shown until there is a run."""
        super().__init__()
        self.setObjectName("start")
        self._player, self._written = player, written
        self._before_start, self._before_run = before_start, before_run
        self.steps = NumberField("Steps", "How many steps to take from the start.", whole, 7)
        self.steps.display(exact(steps))
        self.steps.returnPressed.connect(self._run)
        self.run = button(
            "Run exactly", "Go back to the start, take this many steps, and stop.", self._run
        )
        self._heading = label("Start from", "heading")
        self._column = column(self._heading, row(self.run, self.steps, label("steps", "muted")))
        self.setLayout(self._column)
        self._lay_out(names)
        self.follow(player.moved)

    def refresh(self) -> None:
        moment, origin = self._player.moment, self._player.origin
        self.setEnabled(moment is not None)
        if moment and (names := tuple(moment.problem.start_names())) != self._names:
            for old in (self._grid, self.now):
                old.hide()
                old.deleteLater()
            self._lay_out(names)
        known = origin is not None and len(origin) == len(self.fields)
        for j, field in enumerate(self.fields):
            field.display(exact(rounded(origin[j], DIGITS)) if known and origin is not None else "")
        unknown = [UNKNOWN] * len(self.fields)
        self.now.fill(*(self._written(moment) if moment and self.fields else unknown))

    def _lay_out(self, names: tuple[str, ...]) -> None:
        self._names = names
        self._heading.setText("Start from" if names else "From the start")
        self.fields = [
            NumberField(f"Start {name}", f"{name} at step 0.", partial(self._set, j))
            for j, name in enumerate(names)
        ]
        grid, across = (
            QGridLayout(),
            2 if all(len(name) <= SHORT for name in names) and len(names) <= SHORT else 1,
        )
        grid.setContentsMargins(0, 0, 0, 0)
        for j, (name, field) in enumerate(zip(names, self.fields, strict=True)):
            grid.addWidget(label(name, "muted"), j // across, j % across * 2)
            grid.addWidget(field, j // across, j % across * 2 + 1)
        self._grid = group(grid)
        self.now = Facts({f"{name} now": "At the step on screen." for name in names})
        self._column.insertWidget(1, self._grid)
        self._column.addWidget(self.now)
        with laid_out_once(self):
            for part in (self._grid, self.now):
                part.setVisible(bool(names))

    def _set(self, j: int, value: float | None) -> None:
        value = bounded(value)
        moment, origin = self._player.moment, self._player.origin
        if moment and origin is not None and len(origin) == len(self.fields):
            start = origin.copy()
            start[j] = value
            moment.problem.check_start(start)
            self._before_start()
            self._player.play(False)
            self._player.start_from(start)

    def _run(self) -> None:
        try:
            steps = whole(self.steps.value())
        except Refusal as refusal:
            complain(self.steps, refusal)
            return
        self._before_run()
        self._player.start_from(self._player.origin, exactly=steps)
