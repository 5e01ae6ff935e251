"""The training and the held-out cost of the best fit, against the degree, λ or m."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QHideEvent, QMouseEvent

from gui import theme
from gui.plots.plot import Plot
from gui.plots.sketch import Sketch
from gui.state.document import Document
from gui.state.player import Player
from gui.state.search import CALM_SECONDS, REST_MILLISECONDS, Seeker, Work
from gui.widgets.guard import guarded
from model.arrays import Bools, Floats
from model.data import held_out
from model.data.dataset import Dataset
from model.data.points import Box
from model.data.terms import MOST_DEGREE
from model.descent.sweep import PENALTIES, Sweep
from model.display import fixed, number
from model.progress import Progress

Against = Callable[[Dataset, Any, Progress], Sweep]
NOTHING = Sweep(*np.empty((3, 0)))
BELOW, ABOVE = 1.5, 3
"""How many decades the view reaches from the least held-out cost, so that its dip shows."""
ROUNDING = 10
"""A cost this many decades below that one is as good as 0, and has no say in the view."""


class SweepPlot(Plot):
    """It is worked out in another thread, whenever the points and the settings rest."""

    NAME = BUTTON = TIP = ACROSS = SETTING = ""

    def __init__(self, document: Document, player: Player[Any], against: Against) -> None:
        super().__init__(self.NAME)
        self._document, self._against = document, against
        self.sweep = NOTHING
        """It is drawn faint, and takes no click, while a newer one is on its way."""
        self._job: tuple[Dataset, Any] | None = None
        self._seeker = Seeker(self, self._show, NOTHING, CALM_SECONDS)
        self._hovered: int | None = None
        self.up.logarithmic = True
        self.set_titles(self.ACROSS, "Cost of the best fit")
        self.show_axes(False)
        self.setToolTip(self.TIP)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.follow(document.changed)
        player.moved.connect(self._seeker.note_frame)

    @property
    def ready(self) -> bool:
        return self._job is not None and not self._seeker.busy

    @property
    def now(self) -> float:
        return float(getattr(self._document.settings, self.SETTING))

    def places(self, values: Floats) -> Floats:
        """Where values go along the axis."""
        return values

    def ticks(self) -> dict[float, str]:
        return {}

    def pick(self, value: float) -> None:
        raise NotImplementedError

    def source(self, table: Dataset, settings: Any) -> tuple[Dataset, Any]:
        """What the values are tried on."""
        return table, settings

    def refresh(self) -> None:
        table, settings = self._document.table, self._document.settings
        usual = type(settings)()
        unused = filter(None, ("alpha", "method", "batch_size", self.SETTING))
        settings = replace(settings, **{name: getattr(usual, name) for name in unused})
        if not self._job or self._job[0] is not table or self._job[1] != settings:
            self._job, self._hovered = (table, settings), None
            rest = REST_MILLISECONDS if len(self.sweep.values) else 0
            self._seeker.seek(partial(self._work, table, settings), rest)
        elif self.ready:
            self._fit_view()
        self.redraw()

    def draw(self, sketch: Sketch) -> None:
        values, training, held = self.sweep
        if not len(values):
            sketch.note(self._why_empty() if self.ready else "Trying each value…")
            return
        x, now = self.places(values), theme.now
        if self.ready:
            sketch.upright(float(self.places(np.array(self.now))), theme.faded(now.model, 0.12), 14)
        curves = (
            ("training", self._heights(training), now.model, now.model_text, False),
            ("held out", self._heights(held), now.point, now.point, True),
        )
        for _, heights, colour, _, hollow in curves:
            ink = colour if self.ready else now.faint
            sketch.curve(x, heights, ink, 1.8)
            sketch.dots(x, heights, now.card if hollow else ink, 6, edge=ink, edge_width=1.5)
        if not self.ready:
            sketch.note("Trying each value again…")
            return
        if self._hints:
            sketch.note("Hold out some points to see their cost too.", 12, top=True)
        for (name, heights, _, colour, _), other in zip(curves, curves[::-1], strict=True):
            self._name(sketch, heights, other[1], name, colour)
        if self._hovered is not None and not sketch.exporting:
            at = self._hovered
            words = f"{self.BUTTON} {number(values[at])}\ntraining {number(training[at], 3)}"
            if np.isfinite(held[at]):
                words += f"\nheld out {number(held[at], 3)}"
            sketch.upright(float(x[at]), now.muted, 1, dashed=True)
            sketch.tag(self.frame.point(x[at], self.view.top), words)

    def _name(self, sketch: Sketch, own: Floats, other: Floats, name: str, colour: str) -> None:
        """Where the curves are furthest apart, and on the side away from the other."""
        x, lead = self.places(self.sweep.values), np.nan_to_num(own - other)
        for at in np.argsort(-np.abs(lead)).tolist():
            away = QPointF(0, -1 if lead[at] >= 0 else 1)
            seen = self.view.holds(x[at], own[at], 0.1)
            if seen and sketch.names.write(self.frame.point(x[at], own[at]), name, colour, away):
                return
        sketch.name_curve(x, own, name, colour)

    def pointed(self, at: QPointF, event: QMouseEvent) -> None:
        if (nearest := self._nearest(at)) != self._hovered:
            self._hovered = nearest
            self.redraw()

    def pressed(self, at: QPointF, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (place := self._nearest(at)) is not None:
            self.pick(float(self.sweep.values[place]))

    def leaveEvent(self, event: object) -> None:
        self._hovered = None
        self.redraw()

    @guarded
    def hideEvent(self, event: QHideEvent) -> None:
        if not self.ready:
            self._job = self._hovered = None
            self._seeker.give_up()

    @property
    def _held_count(self) -> int:
        return int(held_out.marks(self._document.table, self._document.settings.roles).sum())

    @property
    def _hints(self) -> bool:
        return not np.isfinite(self.sweep.held).any() and not self._held_count

    def _why_empty(self) -> str:
        if why := self._document.settings.why_no_sweep:
            return str(why)
        if not len(self._document.table):
            return "Add some points, and the cost of each value appears here."
        return "No value here has a best fit for the training points."

    def _nearest(self, at: QPointF) -> int | None:
        if not self.ready or not len(self.sweep.values):
            return None
        return int(np.abs(self.places(self.sweep.values) - self.frame.data(at)[0]).argmin())

    def _heights(self, costs: Floats) -> Floats:
        return np.log10(np.maximum(costs, 1e-300))

    def _work(self, table: Dataset, settings: Any) -> Work[Sweep]:
        if settings.why_no_sweep or not len(table):
            return lambda progress: NOTHING
        table, settings = self.source(table, settings)
        # A copy, so that what is remembered of the run on screen stays.
        return partial(self._against, table[:], settings)

    def _show(self, sweep: Sweep) -> None:
        self.sweep = sweep
        self._fit_view()
        self.redraw()

    def _fit_view(self) -> None:
        """Show the dip in the held-out cost, and the value in use."""
        values, training, held = self.sweep
        costs = np.concatenate([training, held])
        known = np.isfinite(costs)
        self.show_axes(bool(known.any()))
        if not known.any():
            return
        heights, tested = self._heights(costs), self._heights(held[np.isfinite(held)])
        middle = float(tested.min() if len(tested) else heights[known].max() - ABOVE)
        wanted = (heights >= middle - BELOW) & (heights <= middle + ABOVE + 1e-9)
        wanted |= np.tile(values == self.now, 2)
        wanted[np.argmax(training)] = True
        near = heights[wanted & known & (heights > middle - ROUNDING)]
        bottom = math.floor(near.min())
        top = max(math.ceil(near.max()), bottom + 1)
        ends = self.places(np.array([values[0], values[-1], self.now]))
        left, right = float(ends.min()), float(ends.max())
        beside, below = (right - left) / 20 or 1, (top - bottom) / 20
        above = 6 * below if self._hints else below
        self.across.names = self.ticks()
        self.set_view(Box(left - beside, right + beside, bottom - below, top + above))
        self.arrange()


class DegreePlot(SweepPlot):
    NAME, BUTTON, ACROSS, SETTING = "Cost against degree", "Degree", "Degree", "degree"
    TIP = "The best fit of each degree. Click the degree at which the held-out cost is low."

    def ticks(self) -> dict[float, str]:
        every = 1 if self.width() > theme.px(340) else 2
        return {degree: str(degree) for degree in range(every, MOST_DEGREE + 1, every)}

    def pick(self, value: float) -> None:
        self._document.adjust(degree=int(value))


class PenaltyPlot(SweepPlot):
    NAME, BUTTON, ACROSS, SETTING = "Cost against λ", "λ", "λ", "penalty"
    TIP = "The best fit under each λ. Click the λ at which the held-out cost is low."

    def places(self, values: Floats) -> Floats:
        """0 has a place of its own, left of the rest."""
        return np.log10(np.maximum(values, PENALTIES[1] / 10))

    def ticks(self) -> dict[float, str]:
        return {-5: "0", -3: "0.001", -1: "0.1", 1: "10", 3: "1,000"}

    def pick(self, value: float) -> None:
        self._document.adjust(penalty=value)


class SizePlot(SweepPlot):
    NAME, BUTTON, ACROSS = "Cost against m", "m", "Training points, m"
    TIP = (
        "The best fit to more and more of the training points. "
        "Click to train on only that many, and hold out the rest."
    )
    _before: Bools | None = None
    """The marks that its last click began from."""

    @property
    def now(self) -> float:
        return max(len(self._document.table) - self._held_count, 1)

    def places(self, values: Floats) -> Floats:
        return np.log10(values)

    def ticks(self) -> dict[float, str]:
        low, high = self.sweep.values[[0, -1]]
        leads = (1,) if high > 100 * low else (1, 2, 5)
        sizes = [n * 10**p for p in range(8) for n in leads if low <= n * 10**p <= high] or [high]
        return {math.log10(m): fixed(m, 0) for m in sizes[:: 1 + (high > 10_000)]}

    def pick(self, value: float) -> None:
        document = self._document
        self._before = self._unclicked(document.table, document.settings)
        held = held_out.narrowed(self._before, int(value))
        document.hold_out(held, f"train on {fixed(value, 0)} points")

    def source(self, table: Dataset, settings: Any) -> tuple[Dataset, Any]:
        """A click does not shorten the curve, so that another can go back to a larger m."""
        table, roles = held_out.marked(table, settings.roles, self._unclicked(table, settings))
        return table, replace(settings, roles=roles)

    def _unclicked(self, table: Dataset, settings: Any) -> Bools:
        """The marks without those that a click here added, unless they have changed since."""
        marks, before = held_out.marks(table, settings.roles), self._before
        if before is None:
            return marks
        clicked = held_out.narrowed(before, int(np.count_nonzero(~marks)))
        return before if np.array_equal(marks, clicked) else marks
