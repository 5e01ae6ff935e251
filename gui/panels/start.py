"""A typed start, and a run of exactly so many steps from it, for any number of parameters."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from gui.state.player import Player
from gui.widgets.buttons import button
from gui.widgets.fields import NumberField, bounded, complain, whole
from gui.widgets.labels import Readout, explain, label
from gui.widgets.layout import column, laid_out_once, row
from gui.widgets.live import Live
from gui.widgets.rows import Rows
from model.display import UNKNOWN, exact, number, rounded
from model.errors import Refusal
from model.running.timeline import Moment

DIGITS = 7
PRESENT = "At the step on screen."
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
        self._starts = Rows(self._start_line, self._display_starts)
        self._present = Rows(self._present_line, self._display_present, wide_boxes=True)
        running = row(self.run, self.steps, label("steps", "muted"))
        self.setLayout(column(self._heading, self._starts, running, self._present))
        self._lay_out(names)
        self.follow(player.moved)

    def refresh(self) -> None:
        moment = self._player.moment
        self.setEnabled(moment is not None)
        if moment and (names := tuple(moment.problem.start_names())) != self._names:
            self._lay_out(names)
        self._display_starts(self.fields)
        self._display_present(self._values)

    def _lay_out(self, names: tuple[str, ...]) -> None:
        self._names = names
        self.fields: dict[int, NumberField] = {}
        self._values: dict[int, Readout] = {}
        self._heading.setText("Start from" if names else "From the start")
        self._short = len(names) <= SHORT and all(len(name) <= SHORT for name in names)
        with laid_out_once(self):
            self._starts.fill(range(len(names)), across=2 if self._short else 1)
            self._present.fill(range(len(names)))
            for part in (self._starts, self._present):
                part.setVisible(bool(names))

    def _start_line(self, j: int) -> tuple[QWidget, QWidget]:
        name = self._names[j]
        tip, letters = f"{name} at step 0.", 9 if self._short else 11
        self.fields[j] = NumberField(f"Start {name}", tip, partial(self._set, j), letters)
        return label(name, "muted"), self.fields[j]

    def _present_line(self, j: int) -> tuple[QWidget, QWidget]:
        name = f"{self._names[j]} now"
        title, self._values[j] = label(name, "muted"), Readout(name, right=True)
        explain(title, f"{name} label", PRESENT)
        explain(self._values[j], name, PRESENT)
        return title, self._values[j]

    def _display_starts(self, places: Iterable[int]) -> None:
        origin = self._player.origin
        if origin is not None and len(origin) != len(self._names):
            origin = None
        for j in places:
            self.fields[j].display("" if origin is None else exact(rounded(origin[j], DIGITS)))

    def _display_present(self, places: Iterable[int]) -> None:
        moment = self._player.moment
        known = moment and self._names and len(moment.position) == len(self._names)
        texts = self._written(moment) if moment and known else [UNKNOWN] * len(self._names)
        for j in places:
            self._values[j].setText(texts[j])

    def _set(self, j: int, value: float | None) -> None:
        value = bounded(value)
        moment, origin = self._player.moment, self._player.origin
        if moment and origin is not None and len(origin) == len(self._names):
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
