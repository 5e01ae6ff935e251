"""What the tumours lab draws on the canvas."""

import numpy as np

from gui import theme
from gui.canvas.canvas import Canvas, Overlay
from gui.canvas.cloud import mark_size
from gui.labs.tumours import shading
from gui.labs.tumours.svm_overlay import SVM_LAYERS, SvmOverlay
from gui.plots.sketch import Colour, Sketch
from gui.state.comparison import Comparison
from gui.state.player import Player
from model.arrays import Floats, sample
from model.display import amount, denoised
from model.labs.tumours.hypothesis import g, score
from model.labs.tumours.logistic import Logistic
from model.labs.tumours.svm import Machine, Svm
from model.running.timeline import Moment

MOST_RINGS = 1500
TRAIL = 8

LOGISTIC_LAYERS = {
    "shading": ("Shading", "The likelier class at each place: the stronger, the surer."),
    "best": ("Best fit", "The exact answer, dashed. Descent never looks at it."),
    "trail": ("Earlier steps", "The last few steps, fading."),
    "mistakes": ("Mistakes", "A ring round each point that is given the wrong class."),
}


class ClassOverlay(Overlay):
    def __init__(self, canvas: Canvas, player: Player, comparison: Comparison) -> None:
        self.canvas, self._player, self._comparison = canvas, player, comparison
        self.shown = {*LOGISTIC_LAYERS, *SVM_LAYERS} - {"mistakes"}
        self._machine = SvmOverlay(canvas.lens, self.shown)
        self.asked: list[float] = []
        """The features of the place whose prediction is marked."""
        comparison.changed.connect(canvas.redraw)

    @property
    def current(self) -> tuple[Logistic | Svm, Moment] | None:
        """The run on screen, unless it is about to give way to one with other features."""
        moment, features = self._player.moment, self.canvas.document.settings.features
        if moment and isinstance(problem := moment.problem, Logistic | Svm):
            return (problem, moment) if problem.settings.features == features else None
        return None

    def under(self, sketch: Sketch) -> None:
        lens = self.canvas.lens
        if lens.rows:
            sketch.still("rows", lens.points, lambda still: shading.rows(still, lens.points))
        if not self.current:
            return
        problem, moment = self.current
        if isinstance(problem, Svm):
            self._machine.under(sketch, problem, moment)
            return
        theta = moment.position
        if "shading" in self.shown:
            x, y = shading.ticks(sketch, 6, len(theta) - 1)
            with np.errstate(all="ignore"):
                chances = g(score(theta, x[:, np.newaxis], y))
            shading.shade(sketch, 2 * chances - 1)
        if "trail" in self.shown and not moment.ending:
            for age, old in enumerate(moment.trace(slice(-TRAIL - 1, -1)).states[::-1]):
                _model(sketch, old, theme.faded(theme.now.model, 0.3 * 0.8**age), 1)
        if lens.rows:  # A curve runs along the rows, where it would hide the points.
            self._models(sketch, problem, theta)

    def over(self, sketch: Sketch) -> None:
        if not self.current:
            return
        problem, moment = self.current
        if isinstance(problem, Svm):
            self._machine.over(sketch, problem, moment)
        else:
            self._logistic(sketch, problem, moment.position)
        if len(self.asked) == problem.settings.features:
            x, y = self.asked[0], self.asked[-1]
            if len(self.asked) == 1:
                found = score_at(problem, moment, self.asked)
                y = (found + 1) / 2 if isinstance(problem, Svm) else float(g(np.array(found)))
            view, guide = sketch.view, theme.faded(theme.now.model, 0.5)
            sketch.segments([x, view.left], [view.bottom, y], x, y, guide, smooth=False)
            sketch.dots(x, y, theme.now.card, 11, "diamond", theme.now.model, 2)

    def _logistic(self, sketch: Sketch, problem: Logistic, theta: Floats) -> None:
        if "mistakes" in self.shown:
            points = self.canvas.lens.points
            few = points[sample(len(points), MOST_RINGS)]
            with np.errstate(all="ignore"):
                wrong = few[(score(theta, few.x, few.y) >= 0) != few.label]
            sketch.dots(wrong.x, wrong.y, None, mark_size(len(points)) + 7, edge=theme.now.danger)
        if len(theta) == 3:
            self._models(sketch, problem, theta)
        elif theta[1]:
            x, view = -float(theta[0]) / float(theta[1]), sketch.view
            sketch.upright(x, theme.now.muted, 1.2, dashed=True)
            if view.left <= x <= view.right:
                where = amount(denoised(x, view.width), self.canvas.document.axes.x.unit)
                sketch.dots(x, 0.5, theme.now.model, 8, edge=theme.now.card)
                at = sketch.frame.point(x, 0.42 if theta[1] > 0 else 0.5)
                sketch.tag(at, f"Threshold, h = ½: {where}")

    def _models(self, sketch: Sketch, problem: Logistic, theta: Floats) -> None:
        for _, trace, colour in self._comparison.shown():
            for kept in trace.states[-1:]:
                _model(sketch, kept, colour, 1.5)
        cost = problem.objective
        if "best" in self.shown and cost.best is not None:
            _model(sketch, cost.to_user(cost.best), theme.now.best, 1.6, dashed=True)
        _model(sketch, theta, theme.now.model, 3)


def score_at(problem: Logistic | Svm, moment: Moment, place: list[float]) -> float:
    """Above 0 for class 1."""
    features = np.array(place)[:, np.newaxis]
    with np.errstate(all="ignore"):
        if isinstance(problem, Svm):
            return float(
                problem.decisions(Machine.read(moment.record.states[-1]), *features).item()
            )
        return float(score(moment.position, features[0], features[-1]).item())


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
        with np.errstate(all="ignore"):
            if theta_1 and not dashed:  # However steep the curve, its bend gets its own points.
                x = np.union1d(x, ((np.linspace(-7, 7, 57) - theta_0) / theta_1).clip(x[0], x[-1]))
            y = g(theta_0 + theta_1 * x)
        every = 2 if dashed else 1
        sketch.segments(x[:-1:every], y[:-1:every], x[1::every], y[1::every], colour, width)
