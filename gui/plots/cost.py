"""The cost against the iteration."""

import math

import numpy as np
from PySide6.QtCore import QPointF

from gui import theme
from gui.plots.held_curve import HeldCurve
from gui.plots.marks import SHAPES
from gui.plots.plot import Plot
from gui.plots.sketch import Sketch
from gui.state.comparison import Comparison
from gui.state.player import Player
from model.arrays import Floats
from model.data.points import Box
from model.running.history import Record
from model.running.timeline import Moment

MOST_VERTICES = 800
MOST_DOTS = 70


class CostPlot(Plot):
    HEADING = "Cost"

    def __init__(self, player: Player, comparison: Comparison, title: str = "J(θ)") -> None:
        super().__init__(f"{self.HEADING} plot")
        self._player, self._comparison = player, comparison
        self.held = HeldCurve()
        self.across.whole = True
        self.set_titles("Iteration", title)
        self.set_view(Box(-1, 32, 0, 1))
        self.follow(player.moved, comparison.changed)

    def set_logarithmic(self, on: bool) -> None:
        self.up.logarithmic = bool(on)
        self.set_view(self.view._replace(bottom=0, top=1))
        self.arrange()
        self.refresh()

    def refresh(self) -> None:
        self.show_axes(self._player.moment is not None)
        if moment := self._player.moment:
            self.set_view(self._view_for(moment))
        self.redraw()

    def draw(self, sketch: Sketch) -> None:
        if (moment := self._player.moment) is None:
            sketch.note("The cost of each step appears here.")
            return
        if (floor := moment.problem.floor) is not None:
            sketch.line(float(self._heights(np.array(floor))), 0, theme.now.best, 1.2, dashed=True)
        self._curve(sketch, moment.earlier, 0, theme.now.faint)
        for place, (_, trace, colour) in enumerate(self._comparison.shown(), start=1):
            self._curve(sketch, trace, 0, colour, SHAPES[place], place / 7)
            sketch.dots(trace.steps[-1:], self._heights(trace.costs[-1:]), colour, 8, SHAPES[place])
        record = moment.record
        self._curve(sketch, record, moment.first, theme.now.model)
        if 0 < record.size <= MOST_DOTS and self.view.width < 2 * MOST_DOTS:
            sketch.dots(
                record.steps + moment.first, self._heights(record.costs), theme.now.model, 4
            )
        now = self._heights(np.array(moment.cost))
        sketch.dots(moment.iteration, now, theme.now.model, 8, edge=theme.now.card)
        self._draw_held(sketch, moment)
        if floor is not None:
            height = float(self._heights(np.array(floor)))
            sketch.name_line(height, 0, "least cost", theme.now.best, 1)
        if (earlier := moment.earlier).size > 1:
            sketch.name(
                earlier.steps[0],
                float(self._heights(earlier.costs[0])),
                "earlier run",
                theme.now.muted,
            )

    def _draw_held(self, sketch: Sketch, moment: Moment) -> None:
        """Its marks are hollow, as the held-out points are."""
        if not (held := self.held.at(moment)):
            return
        steps, heights, now = held[0].astype(float), self._heights(held[1]), theme.now
        sketch.curve(steps, heights, now.point, 1.8)
        if len(steps) <= MOST_DOTS and self.view.width < 2 * MOST_DOTS:
            sketch.dots(steps, heights, now.card, 4, edge=now.point)
        sketch.dots(steps[-1], heights[-1], now.card, 8, edge=now.point, edge_width=2)
        own_steps, own = envelope(moment.record)
        name = "training, with λ" if moment.problem.penalised else "training"
        curves = [
            (steps, heights, "held out", now.point),
            (own_steps + moment.first, self._heights(own), name, now.model_text),
        ]
        curves.sort(key=lambda curve: -curve[1][-1])
        for way, (x, y, name, colour) in zip((-1, 1), curves, strict=True):
            for end in (len(x) - 1, len(x) // 2, len(x) // 5, 0):
                at = self.frame.point(x[end], y[end])
                if sketch.names.write(at, name, colour, QPointF(1, way)):
                    break

    def _curve(
        self,
        sketch: Sketch,
        record: Record,
        first: int,
        colour: str,
        shape: str = "",
        phase: float = 0,
    ) -> None:
        if record.size > 1:
            steps, costs = envelope(record)
            sketch.curve(
                steps + first, self._heights(costs), colour, 1.3 if shape else 1.8, shape, phase
            )

    def _heights(self, costs: Floats) -> Floats:
        return np.log10(np.maximum(costs, 1e-300)) if self.up.logarithmic else costs

    def _view_for(self, moment: Moment) -> Box:
        """The view grows by doubling, so that the axes are seldom drawn again."""
        oldest = self._player.oldest
        whole = [run.curve.record for run in self._comparison.runs if not run.racing]
        last = max([self._player.furthest, *(int(trace.steps[-1]) for trace in whole)])
        span = 2 ** math.ceil(math.log2(max(last - oldest, 32)))

        costs = (moment.earlier if moment.rewound else moment.record).costs
        low, high = float(costs.min()), float(costs.max())
        if held := self.held.at(moment):
            low, high = min(low, float(np.nanmin(held[1]))), max(high, float(held[1][-1]))
        others = [trace for _, trace, _ in self._comparison.shown() if trace.size]
        if moment.earlier.size:
            others.append(moment.earlier)
        # Other curves may leave by the top, rather than flatten the present one.
        peak = max([high, *(float(trace.costs.max()) for trace in others)])
        floor = moment.problem.floor
        if self.up.logarithmic:
            low = min([low, *(float(trace.costs.min()) for trace in others)])
            heights = self._decades(min(low, floor or low), min(peak, high * 1000))
        else:
            room = 8 if moment.earlier.size else 2
            heights = self._linear(
                min(low, floor or 0, 0), min(peak, high * room) if high > 0 else high
            )
        return Box(oldest - span / 40, oldest + span * 1.02, *heights)

    def _linear(self, low: float, high: float) -> tuple[float, float]:
        bottom, top = self.view[2:]
        span = high - low or 1.0
        if bottom < low and high <= top and top - bottom < 2.3 * span:
            return bottom, top
        return low - span * 0.05, high + span * 0.15

    def _decades(self, low: float, high: float) -> tuple[float, float]:
        top = math.ceil(math.log10(high)) if high > 0 else 0
        bottom = math.floor(math.log10(low)) if low > 0 else top - 20
        bottom = min(max(bottom, top - 70), top - 1)
        margin = (top - bottom) / 25
        return bottom - margin, top + margin


def envelope(record: Record) -> tuple[Floats, Floats]:
    """Few enough vertices to draw, keeping the highest and lowest cost of every stretch."""
    steps, costs = record.steps, record.costs
    if record.size <= MOST_VERTICES:
        return steps.astype(float), costs
    marks = np.linspace(steps[0], steps[-1], MOST_VERTICES // 2).astype(np.int64)
    starts = np.unique(steps.searchsorted(marks))
    extremes = np.maximum.reduceat(costs, starts), np.minimum.reduceat(costs, starts)
    return np.repeat(steps[starts], 2).astype(float), np.column_stack(extremes).ravel()
