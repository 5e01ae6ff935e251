"""What the tumours lab draws on the canvas."""

from typing import Any

import numpy as np

from gui import theme
from gui.canvas.canvas import Canvas, Overlay
from gui.canvas.cloud import mark_size
from gui.canvas.section import Section, SectionNote
from gui.labs.tumours import shading
from gui.labs.tumours.curved_overlay import CurvedOverlay
from gui.labs.tumours.logistic_overlay import LOGISTIC_LAYERS, LogisticOverlay
from gui.labs.tumours.svm_overlay import SVM_LAYERS, SvmOverlay
from gui.plots.sketch import Sketch
from gui.state.comparison import Comparison
from gui.state.player import Player
from model.arrays import Floats, sample
from model.labs.tumours.curve import g
from model.labs.tumours.problem import Classifier
from model.running.timeline import Moment

MOST_RINGS = 1500


class ClassOverlay(Overlay):
    def __init__(self, canvas: Canvas, player: Player[Classifier], comparison: Comparison) -> None:
        self.canvas, self._player = canvas, player
        self.shown = {*LOGISTIC_LAYERS, *SVM_LAYERS} - {"mistakes"}
        self._plain = LogisticOverlay(canvas, self.shown, comparison)
        self._curved = CurvedOverlay(canvas.lens, self.shown, comparison)
        self._svm = SvmOverlay(canvas.lens, self.shown)
        self.note = SectionNote(canvas.document, "a point can seem to be on the wrong side")
        self.asked: list[float] = []
        """Where on the canvas's axes a prediction is marked."""
        comparison.changed.connect(canvas.redraw)

    @property
    def current(self) -> tuple[Classifier, Moment[Any]] | None:
        """The run on screen, unless it is about to give way to one with other columns."""
        moment, document = self._player.moment, self.canvas.document
        if (
            moment
            and moment.problem.settings.feature_places == document.settings.feature_places
            and len(moment.problem.classes) == len(document.axes.classes)
            and len(moment.problem.table.columns) > max(document.settings.roles.used)
        ):
            return moment.problem, moment
        return None

    @property
    def section(self) -> Section:
        return Section.of(self.canvas.lens, self.canvas.document.settings.feature_places)

    def under(self, sketch: Sketch) -> None:
        lens = self.canvas.lens
        if count := len(lens.rows):
            key = lens.points, count
            sketch.still("rows", key, lambda still: shading.rows(still, lens.points, count))
        if self.current:
            (problem, moment), section = self.current, self.section
            self._drawer(problem, section).under(sketch, moment, section)

    def over(self, sketch: Sketch) -> None:
        if not self.current:
            return
        (problem, moment), section = self.current, self.section
        if "mistakes" in self.shown and problem.settings.learner == "logistic":
            self._ring_mistakes(sketch, moment)
        self._drawer(problem, section).over(sketch, moment, section)
        if len(self.asked) == len(section.axes):
            x, y = self.asked[0], self.asked[-1]
            if len(self.asked) == 1:
                y = _height(problem, problem.scores_at(moment, section.place(x)))
            view, guide = sketch.view, theme.faded(theme.now.model, 0.5)
            sketch.segments([x, view.left], [view.bottom, y], x, y, guide, smooth=False)
            sketch.dots(x, y, theme.now.card, 11, "diamond", theme.now.model, 2)

    def _drawer(
        self, problem: Classifier, section: Section
    ) -> LogisticOverlay | CurvedOverlay | SvmOverlay:
        if problem.settings.learner == "svm":
            return self._svm
        whole = section.axes == section.places and not any(section.words)
        return (
            self._plain if whole and problem.terms.straight and not problem.many else self._curved
        )

    def _ring_mistakes(self, sketch: Sketch, moment: Moment[Classifier]) -> None:
        """Each point is judged by all its own features."""
        problem, table, points = moment.problem, self.canvas.document.table, self.canvas.lens.points
        rows = sample(len(table), MOST_RINGS)
        columns = [table.values[place][rows] for place in problem.settings.feature_places]
        few = points[rows]
        wrong = few[problem.answers(problem.scores_of(moment, columns)) != few.label]
        sketch.dots(wrong.x, wrong.y, None, mark_size(len(points)) + 7, edge=theme.now.danger)


def _height(problem: Classifier, scores: Floats) -> float:
    """Where among the rows a place with these scores is marked."""
    if problem.many:
        return np.nan if np.isnan(scores).any() else problem.answer(scores)
    return float(((scores + 1) / 2 if problem.margins else g(scores))[0])
