"""Holding points out of the fit, and what they say of it."""

from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

import numpy as np
from PySide6.QtWidgets import QWidget

from gui.plots.cards import ChoiceCard
from gui.plots.sweep import Against, DegreePlot, PenaltyPlot, SizePlot
from gui.state.document import Document
from gui.state.player import Player
from gui.tasks import run_task
from gui.widgets.buttons import button
from gui.widgets.fields import NumberField
from gui.widgets.labels import Facts, explain, label, remark
from gui.widgets.layout import column, row
from gui.widgets.lazy import Lazy
from gui.widgets.live import Live
from model.arrays import Bools
from model.data import held_out
from model.display import UNKNOWN, fixed, number, plural
from model.errors import Refusal
from model.running.timeline import Moment

PLOTS = {"by-degree": DegreePlot, "by-penalty": PenaltyPlot, "by-size": SizePlot}
FIGURES = {
    "training_cost": (
        "Training cost",
        "The cost at the points that it learns from, without λ’s part.",
    ),
    "held_cost": ("Held-out cost", "The same cost at the points that it has never seen."),
    "held_accuracy": ("Held-out accuracy", "The share of those points that get their own class."),
}
MOST_LIVE = 20_000
"""In a longer table, the figures wait for the run to stop."""


class Sweeps(Protocol):
    """A lab's `sweeps` module."""

    @property
    def against_degree(self) -> Against: ...
    @property
    def against_penalty(self) -> Against: ...
    @property
    def against_size(self) -> Against: ...


def add_sweeps(views: ChoiceCard, document: Document, player: Player[Any], lab: Sweeps) -> None:
    """Give the lower card the three plots that `SweepsPanel` turns to."""
    works = lab.against_degree, lab.against_penalty, lab.against_size
    for (name, plot), work in zip(PLOTS.items(), works, strict=True):
        build: Callable[[], QWidget] = partial(plot, document, player, work)
        views.add_unlisted(name, f"By {plot.BUTTON.lower()}", Lazy(build, plot.TIP))


class HeldPanel(Live, QWidget):
    def __init__(self, document: Document, player: Player[Any]) -> None:
        super().__init__()
        self.setObjectName("held")
        self._document, self._player = document, player
        self.share = NumberField(
            "Percent held out",
            "Hold out this percentage of the points, chosen at random. They test the fit, and "
            "never change it.",
            self._hold_share,
            5,
        )
        self.share.setPlaceholderText("0")
        usual, none = partial(self._hold_share, 30), partial(self._hold_share, 0)
        self.quick = button("Hold out 30%", "Choose 30% of the points at random.", usual)
        self.clear = button("Hold out none", "Train on every point again.", none)
        self.mark = button("Hold out selected", "", self._mark)
        self.count = remark("Held-out points")
        self._figures = [name for name in FIGURES if name in document.spec.measures]
        self.facts = Facts(dict(FIGURES[name] for name in self._figures))
        heading = row(label("Held-out points", "heading"), None, self.share, label("%", "muted"))
        self.setLayout(column(heading, self.quick, self.clear, self.mark, self.count, self.facts))
        self.clear.hide()
        self.follow(document.changed, document.selected)
        player.moved.connect(self._show_figures)

    @property
    def _marks(self) -> Bools:
        return held_out.marks(self._document.table, self._document.settings.roles)

    def refresh(self) -> None:
        marks, chosen = self._marks, self._document.selection
        held, m = int(np.count_nonzero(marks)), len(marks)
        self.share.display(number(100 * held / m, 3) if held else "")
        self.share.setEnabled(m > 1)
        self.quick.setEnabled(m > 1)
        self.quick.setVisible(not held)
        self.clear.setVisible(bool(held))
        back = bool(len(chosen) and marks[chosen].all())
        text = "Train on selected" if back else "Hold out selected"
        self.mark.setText(text)
        explain(self.mark, text, "First select some points, on the canvas or on the Points page.")
        self.mark.setEnabled(bool(len(chosen)))
        self.count.setText(
            f"{fixed(m - held, 0)} for training, {fixed(held, 0)} held out."
            if held
            else "They test the fit, and never change it."
        )
        self.facts.setVisible(bool(held))
        self._show_figures()

    def figure(self, name: str, moment: Moment[Any]) -> object:
        return self._document.spec.measures[name](moment)

    def _show_figures(self) -> None:
        if not self.facts.isVisible():
            return
        player, document = self._player, self._document
        moment, texts = player.moment, []
        waits = len(document.table) > MOST_LIVE and player.playing and moment and not moment.ending
        for name in self._figures:
            value = self.figure(name, moment) if moment and not waits else None
            unit = "%" * name.endswith("accuracy")
            texts.append(number(value, 3) + unit if isinstance(value, float) else UNKNOWN)
        self.facts.fill(*texts)

    def _hold_share(self, percent: float | None) -> None:
        if not 0 <= (percent or 0) < 100:
            raise Refusal("Type a percentage that is at least 0 and below 100, such as 30.")
        m, share = len(self._document.table), (percent or 0) / 100
        marks = run_task(self, "Choosing the points…", lambda _: held_out.drawn(m, share, 0))
        self._document.hold_out(marks, f"hold out {plural(int(marks.sum()), 'point')}")
        self.refresh()

    def _mark(self) -> None:
        marks, chosen = self._marks.copy(), self._document.selection
        marks[chosen] = hold = not marks[chosen].all()
        verb = "hold out" if hold else "train on"
        self._document.hold_out(marks, f"{verb} {plural(len(chosen), 'point')}")


class SweepsPanel(QWidget):
    """A button shows its plot in the lower card, and a second press brings back the last view."""

    def __init__(self, views: ChoiceCard) -> None:
        super().__init__()
        self.setObjectName("sweeps")
        self._views, self._before = views, 0
        self.buttons = {
            views.ids.index(name): button(plot.BUTTON, plot.TIP, partial(self._show, name))
            for name, plot in PLOTS.items()
        }
        for each, plot in zip(self.buttons.values(), PLOTS.values(), strict=True):
            explain(each, f"Plot {plot.NAME.lower()}", plot.TIP)
            each.setCheckable(True)
            each.setMinimumWidth(30)
        self.setLayout(
            column(label("Plot the cost against", "heading"), row(*self.buttons.values()))
        )
        views.switch.switched.connect(self._follow)
        self._follow()

    def _show(self, name: str) -> None:
        place, switch = self._views.ids.index(name), self._views.switch
        switch.choose(self._before if switch.chosen == place else place)
        self._follow()

    def _follow(self) -> None:
        chosen = self._views.switch.chosen
        self._before = self._before if chosen in self.buttons else chosen
        for place, each in self.buttons.items():
            each.setChecked(place == chosen)
