"""Logistic regression that no one line or S-curve shows: curves, more classes, more features."""

import numpy as np

from gui import theme
from gui.canvas.cloud import look
from gui.canvas.lens import Lens
from gui.canvas.section import Section
from gui.labs.tumours import shading
from gui.labs.tumours.rows import RISE
from gui.labs.tumours.survey import Survey
from gui.plots.marks import SHAPES
from gui.plots.sketch import Sketch
from gui.state.comparison import Comparison
from model.arrays import Floats
from model.labs.tumours.curve import g
from model.labs.tumours.logistic import Logistic
from model.running.timeline import Moment

TRAIL = 3
MANY_TERMS = 40
"""With more, the canvas is surveyed more coarsely."""


class CurvedOverlay:
    def __init__(self, lens: Lens, shown: set[str], comparison: Comparison) -> None:
        self._lens, self._shown, self._comparison = lens, shown, comparison
        self._prepared: object = None
        self._best: tuple[Floats, Floats] | None = None
        self._x = self._y = self._terms = np.empty(0)

    def under(self, sketch: Sketch, moment: Moment[Logistic], section: Section) -> None:
        problem = moment.problem
        self._prepare(sketch, problem, section)
        now = self._survey(problem, problem.theta_at(moment))
        if "shading" in self._shown and problem.many:
            now.shade_regions(sketch, problem.learnt)
        elif "shading" in self._shown:
            shading.shade(sketch, 2 * g(now.scores[0] - problem.cut) - 1)
        if "trail" in self._shown and not moment.ending and not problem.many:
            for age, old in enumerate(moment.trace(slice(-TRAIL - 1, -1)).states[::-1]):
                course = self._course(problem, problem.objective.from_user(old))
                sketch.curve(*course, theme.faded(theme.now.model, 0.3 * 0.7**age))
        if self._lens.rows:  # A curve runs along the rows, where it would hide the points.
            self._models(sketch, moment)

    def over(self, sketch: Sketch, moment: Moment[Logistic], section: Section) -> None:
        problem = moment.problem
        if self._lens.rows:
            now = self._survey(problem, problem.theta_at(moment))
            sketch.stroke(*now.boundary(problem.cut), theme.now.muted, 1.2, dashed=True)
        else:
            self._models(sketch, moment)

    def _models(self, sketch: Sketch, moment: Moment[Logistic]) -> None:
        problem, theta = moment.problem, moment.problem.theta_at(moment)
        for place, trace, colour in self._comparison.alike():
            for kept in trace.states[-1:]:
                course = self._course(problem, problem.objective.from_user(kept))
                sketch.curve(*course, colour, 1.3, SHAPES[place], place / 7)
        if "best" in self._shown and problem.objective.best is not None:
            course = self._best = self._best or self._course(problem, problem.objective.best)
            sketch.stroke(*course, theme.now.best, 1.6, dashed=True)
            sketch.name_curve(*course, "best fit", theme.now.best, 0.85)
        x, y = self._course(problem, theta)
        if problem.many and self._lens.rows:
            curves = zip(problem.learnt, y.reshape(len(problem.learnt), -1), strict=True)
            for label, heights in curves:
                sketch.stroke(x[: len(heights)], heights, look(label)[0], 2.2)
            return
        sketch.stroke(x, y, theme.now.model, 2.2 if problem.many else 3)
        if not self._lens.rows:
            sketch.name_curve(x, y, "boundary", theme.now.model_text, 0.1)

    def _course(self, problem: Logistic, theta: Floats) -> tuple[Floats, Floats]:
        """The boundary, or with one feature each model's curve of chances."""
        survey = self._survey(problem, theta)
        if not self._lens.rows:
            return survey.boundary(problem.cut)
        heights = g(survey.scores[..., 0])
        if problem.many:
            heights = RISE * heights + np.array(problem.learnt)[:, np.newaxis]
        parted = np.pad(heights, ((0, 0), (0, 1)), constant_values=np.nan)
        return np.tile(np.r_[survey.x, np.nan], len(heights)), parted.ravel()

    def _survey(self, problem: Logistic, theta: Floats) -> Survey:
        scores = problem.lifted(theta) @ self._terms
        return Survey(self._x, self._y, scores.reshape(-1, len(self._x), len(self._y)))

    def _prepare(self, sketch: Sketch, problem: Logistic, section: Section) -> None:
        """The terms at each place stay the same from step to step."""
        if self._prepared == (key := (problem, sketch.frame, section)):
            return
        pixels = 3 if self._lens.rows else 8 if len(problem.terms) > MANY_TERMS else 5
        x, y = shading.ticks(sketch, pixels, len(section.axes))
        columns = section.columns(np.repeat(x, len(y)), np.tile(y, len(x)))
        everywhere = [np.broadcast_to(each, len(x) * len(y)) for each in columns]
        terms = problem.basis.at(problem.by_place(everywhere))
        terms[:, ~np.isfinite(terms).all(axis=0)] = np.nan
        self._prepared, self._x, self._y, self._terms = key, x, y, terms
        self._best = None
