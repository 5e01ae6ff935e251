"""Plain logistic regression on the canvas: its S-curve or straight boundary, and its shading."""

import numpy as np

from gui import theme
from gui.canvas.canvas import Canvas
from gui.canvas.section import Section
from gui.labs.tumours import shading
from gui.plots.inks import Colour
from gui.plots.marks import SHAPES
from gui.plots.sketch import Sketch
from gui.state.comparison import Comparison
from model.arrays import Floats
from model.display import amount, denoised, number
from model.labs.tumours.curve import g, score
from model.labs.tumours.logistic import Logistic
from model.running.timeline import Moment

TRAIL = 8
BEND = np.linspace(-7, 7, 57)
"""The scores at which an S-curve is not flat."""

LOGISTIC_LAYERS = {
    "shading": ("Shading", "The answer at each place: the stronger, the surer."),
    "best": ("Best fit", "The exact answer, dashed. Descent never looks at it."),
    "trail": ("Earlier steps", "The last few steps, fading."),
    "mistakes": ("Mistakes", "A ring round each point that is given the wrong class."),
}


class LogisticOverlay:
    def __init__(self, canvas: Canvas, shown: set[str], comparison: Comparison) -> None:
        self.canvas, self.shown, self._comparison = canvas, shown, comparison

    def under(self, sketch: Sketch, moment: Moment[Logistic], section: Section) -> None:
        theta, cut = moment.position, moment.problem.cut
        if "shading" in self.shown:
            x, y = shading.ticks(sketch, 6, len(theta) - 1)
            chances = g(score(theta, x[:, np.newaxis], y) - cut)
            shading.shade(sketch, 2 * chances - 1)
        if "trail" in self.shown and not moment.ending:
            trail = moment.trace(slice(-TRAIL - 1, -1)).states[::-1]
            for age in _in_sight(sketch, trail, theta):
                faded = theme.faded(theme.now.model, 0.3 * 0.8**age)
                _model(sketch, _drawn(trail[age], cut), faded, 1)
        if self.canvas.lens.rows:  # A curve runs along the rows, where it would hide the points.
            self._models(sketch, moment.problem, theta)

    def over(self, sketch: Sketch, moment: Moment[Logistic], section: Section) -> None:
        theta, cut = moment.position, moment.problem.cut
        if len(theta) == 3:
            self._models(sketch, moment.problem, theta)
        elif theta[1]:
            x, view = (cut - float(theta[0])) / float(theta[1]), sketch.view
            h = moment.problem.settings.threshold
            sketch.upright(x, theme.now.muted, 1.2, dashed=True)
            if view.left <= x <= view.right:
                where = amount(denoised(x, view.width), self.canvas.document.axes.x.unit)
                sketch.dots(x, h, theme.now.model, 8, edge=theme.now.card)
                at = sketch.frame.point(x, h - 0.08 if theta[1] > 0 else h)
                sketch.tag(at, f"Threshold, h = {'½' if h == 0.5 else number(h)}: {where}")

    def _models(self, sketch: Sketch, problem: Logistic, theta: Floats) -> None:
        theta = _drawn(theta, problem.cut)
        for place, trace, colour in self._comparison.alike():
            for kept in _drawn(trace.states[-1:], problem.cut):
                _model(sketch, kept, colour, 1.3)
                sketch.beads(*_course(sketch, kept), colour, SHAPES[place], place / 7)
        cost, best = problem.objective, None
        if "best" in self.shown and cost.best is not None:
            best = _drawn(cost.to_user(cost.best), problem.cut)
            _model(sketch, best, theme.now.best, 1.6, dashed=True)
        _model(sketch, theta, theme.now.model, 3)
        if len(theta) == 2 and theta[1]:  # No name goes where the threshold will be drawn.
            sketch.names.keep_upright_clear(sketch.frame.px((problem.cut - theta[0]) / theta[1]))
        if best is not None:
            sketch.name_curve(*_course(sketch, best), "best fit", theme.now.best, 0.85)
        if len(theta) == 3:
            sketch.name_curve(*_course(sketch, theta), "boundary", theme.now.model_text, 0.1)


def _in_sight(sketch: Sketch, trail: Floats, theta: Floats) -> list[int]:
    """The rows of `trail`, but for S-curves that the present one covers, which are slow to draw."""
    if len(theta) != 2 or not len(trail):
        return list(range(len(trail)))
    x, chances = _course(sketch, theta)
    apart = np.abs(g(trail[:, :1] + trail[:, 1:] * x) - chances).max(axis=1)
    return list(np.flatnonzero(~(apart * sketch.frame.height < sketch.view.height)).tolist())


def _drawn(thetas: Floats, cut: float) -> Floats:
    """The threshold moves a boundary, and leaves an S-curve where it is."""
    return thetas - np.array([cut, 0, 0]) if thetas.shape[-1] == 3 else thetas


def _course(sketch: Sketch, theta: Floats) -> tuple[Floats, Floats]:
    """Places along what `_model` draws, evenly spaced on screen."""
    view = sketch.view
    x, y = np.linspace(*view[:2], 60), np.linspace(*view[2:], 60)
    if len(theta) == 2:
        chances = np.linspace(0.02, 0.98, 60)
        return (np.log(chances / (1 - chances)) - theta[0]) / theta[1], chances
    if abs(theta[2]) * view.height > abs(theta[1]) * view.width:
        return x, -(theta[0] + theta[1] * x) / theta[2]
    return -(theta[0] + theta[2] * y) / theta[1], y


def _model(
    sketch: Sketch, theta: Floats, colour: Colour, width: float, dashed: bool = False
) -> None:
    """The S-curve of one feature, or the boundary of two."""
    theta_0, theta_1, *theta_2 = theta.tolist()
    if theta_2 and theta_2[0]:
        sketch.line(-theta_0 / theta_2[0], -theta_1 / theta_2[0], colour, width, dashed)
    elif theta_2 and theta_1:
        sketch.upright(-theta_0 / theta_1, colour, width, dashed)
    elif not theta_2:
        x = np.linspace(sketch.view.left, sketch.view.right, 110 if dashed else 30)
        if theta_1 and not dashed:  # However steep the curve, its bend gets its own points.
            x = np.union1d(x, ((BEND - theta_0) / theta_1).clip(x[0], x[-1]))
        y = g(theta_0 + theta_1 * x)
        every = 2 if dashed else 1
        sketch.segments(x[:-1:every], y[:-1:every], x[1::every], y[1::every], colour, width)
