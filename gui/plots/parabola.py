"""The lecture's first picture: J against θ₁ alone, while θ₀ is held at 0."""

import numpy as np
from PySide6.QtCore import QPointF

from gui import theme
from gui.plots.cost_surface import CostSurface
from gui.plots.sketch import Sketch
from gui.plots.start_plot import StartPlot
from model.arrays import Floats
from model.data.points import Box
from model.descent.descent import Descent
from model.display import denoised, number
from model.running.timeline import Moment

MOST_STEPS = 60
ZOOMS = 1, 2, 4
"""The view follows a diverging run to these multiples of its start's distance, then lets it go."""
TANGENT = 52
"""How far the tangent reaches each way, in pixels."""


class Parabola(StartPlot):
    TIP = "The cost of each slope θ₁, with θ₀ held at 0. Click to start from there."

    def __init__(self, cost_surface: CostSurface) -> None:
        super().__init__("Parabola", cost_surface)
        self._framed: object = None
        self.up.least = 0
        self.setToolTip(self.TIP)

    def refresh(self) -> None:
        descent, moment = self._cost_surface.slope_alone, self._player.moment
        self.show_axes(descent is not None)
        if descent and moment and not self._dragging:
            self.set_titles(self._cost_surface.slope_title, "Cost J(θ₁)")
            self._frame_run(descent, moment)
        self.redraw()

    def draw(self, sketch: Sketch) -> None:
        descent, moment = self._cost_surface.slope_alone, self._player.moment
        if descent is None or moment is None:
            sketch.note("The cost of every possible θ₁ appears here.")
            return
        sketch.still("curve", descent.objective, lambda still: self._curve(still, descent))
        paths = self._cost_surface.traces()
        for thetas, colour, shape, _ in paths:
            slopes = thetas[:MOST_STEPS, 1]
            costs = self._costs(descent, slopes)
            sketch.curve(slopes, costs, theme.faded(colour, 0.75), 1.2)
            sketch.dots(slopes, costs, colour, 6, shape or "circle")
        x = float(moment.position[1])
        y = float(self._costs(descent, np.array([x]))[0])
        bottom = _bottom(descent)
        least = float(self._costs(descent, np.array([bottom]))[0])
        sketch.dots(bottom, least, theme.now.best, 13, "plus")
        sketch.names.keep_clear(self.frame.point(x, y))
        sketch.names.write(
            self.frame.point(bottom, least), "optimum", theme.now.best, QPointF(0, 1)
        )
        if self._player.shows_tangent and self.view.holds(x, y):
            self._tangent(sketch, descent, x, y)
        if (then := self._player.upcoming()) is not None:
            self._step(sketch, descent, x, y, float(then[1]))
        sketch.dots(x, y, theme.now.model, 11, edge=theme.now.card)
        for thetas, _, shape, name in paths:
            if name and not shape and len(thetas) > 1:
                slopes = thetas[:MOST_STEPS, 1]
                sketch.name_curve(slopes, self._costs(descent, slopes), name, theme.now.muted, 0)

    def start_at(self, at: QPointF) -> Floats | None:
        if self._cost_surface.slope_alone is None:
            return None
        slope = np.clip(self.frame.data(at)[:1], self.view.left, self.view.right)
        return np.append(0.0, self.frame.resolved(slope, slope)[0])

    def _costs(self, descent: Descent, slopes: Floats) -> Floats:
        with np.errstate(all="ignore"):
            thetas = descent.objective.from_user(np.column_stack([0 * slopes, slopes]))
        return self._cost_surface.costs(descent, thetas)

    def _frame_run(self, descent: Descent, moment: Moment) -> None:
        """The bottom is in the middle. The view stays still while it holds the run well."""
        objective, origin, bottom = descent.objective, self._player.origin, _bottom(descent)
        starts = [descent.start[1], *([] if origin is None else [origin[1]])]
        starts += [each[1] for each in self._player.landmarks]
        stride = objective.to_user(
            np.full_like(objective.from_user(descent.start), objective.stride)
        )
        first = max(*(abs(start - bottom) for start in starts), abs(stride[1]) / 4)
        farthest = np.abs(moment.trace(MOST_STEPS).states[..., 1:] - bottom).max(initial=0)
        reach = first * next((zoom for zoom in ZOOMS if farthest <= 1.25 * zoom * first), ZOOMS[-1])
        half = self.view.width / 2
        if self._framed is objective and reach <= half <= 1.9 * reach:
            return
        self._framed, half = objective, 1.3 * reach
        top = float(self._costs(descent, bottom + np.array([-half, half])).max())
        self.set_view(Box(bottom - half, bottom + half, -0.16 * top, top))

    def _curve(self, sketch: Sketch, descent: Descent) -> None:
        self.grid(sketch)
        slopes = np.linspace(self.view.left, self.view.right, 121)
        costs = self._costs(descent, slopes)
        outline = np.column_stack([np.r_[slopes, slopes[[-1, 0]]], np.r_[costs, 0, 0]])
        sketch.area([outline], theme.faded(theme.now.point, 0.08))
        sketch.curve(slopes, costs, theme.now.point, 2)

    def _tangent(self, sketch: Sketch, descent: Descent, x: float, y: float) -> None:
        wide, high = self.frame.pixel
        low, top = self._costs(descent, x + np.array([-wide, wide]) / 20)
        slope = denoised(float((top - low) / (wide / 10)), 100 * high / wide)
        dx = theme.px(TANGENT) * wide / np.hypot(1, slope * wide / high)
        ink = theme.now.series[1]
        sketch.segments(x - dx, y - slope * dx, x + dx, y + slope * dx, ink, 2)
        # Between the curve's arms there is room, and the name covers no step.
        top_middle = QPointF(self.frame.rect.center().x(), self.frame.top)
        name = f"the tangent’s\nslope is {number(slope, 3)}"
        if descent.settings.scaling:
            scale = number(float(descent.objective.from_user(np.array([0.0, 1.0]))[-1]), 4)
            name += f"\nx is scaled: θ′₁ = {scale} θ₁\nand g₁ = slope ÷ {scale}"
        for at in (top_middle, self.frame.rect.center()):
            if sketch.names.write(at, name, ink, QPointF(0, 1), gap=3):
                break

    def _step(self, sketch: Sketch, descent: Descent, x: float, y: float, to: float) -> None:
        """A step changes θ₁, so it goes sideways, and the cost follows."""
        then = float(self._costs(descent, np.array([to]))[0])
        sketch.segments(to, y, to, then, theme.now.muted, 1)
        sketch.dots(to, then, theme.now.card, 8, edge=theme.now.text, edge_width=1.5)
        sketch.arrow(x, y, to, y, theme.now.text, 2.5)
        if not self._player.playing and self.view.holds(x, y):
            tail = self.frame.point(x, y)
            way = float(np.clip(self.frame.px(to) - tail.x(), -theme.px(60), theme.px(60)))
            toward = QPointF(np.sign(way), -1)
            name = "next step" if abs(way) >= theme.px(6) else "the next step is\ntoo short to see"
            sketch.names.write(tail + QPointF(way / 2, 0), name, theme.now.text, toward, True)


def _bottom(descent: Descent) -> float:
    best = descent.objective.best
    return float((descent.start if best is None else descent.objective.to_user(best))[1])
