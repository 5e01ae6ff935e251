"""What the tumours lab draws on the canvas."""

from typing import Any

import numpy as np

from gui import theme
from gui.canvas.canvas import Canvas, Overlay
from gui.labs.tumours import shading
from gui.labs.tumours.logistic_overlay import LOGISTIC_LAYERS, LogisticOverlay
from gui.labs.tumours.svm_overlay import SVM_LAYERS, SvmOverlay
from gui.plots.sketch import Sketch
from gui.state.comparison import Comparison
from gui.state.player import Player
from model.labs.tumours.problem import Classifier
from model.running.timeline import Moment


class ClassOverlay(Overlay):
    def __init__(self, canvas: Canvas, player: Player[Classifier], comparison: Comparison) -> None:
        self.canvas, self._player = canvas, player
        self.shown = {*LOGISTIC_LAYERS, *SVM_LAYERS} - {"mistakes"}
        self._learners: dict[str, LogisticOverlay | SvmOverlay] = {
            "logistic": LogisticOverlay(canvas, self.shown, comparison),
            "svm": SvmOverlay(canvas.lens, self.shown),
        }
        self.asked: list[float] = []
        """The features of the place whose prediction is marked."""
        comparison.changed.connect(canvas.redraw)

    @property
    def current(self) -> tuple[Classifier, Moment[Any]] | None:
        """The run on screen, unless it is about to give way to one with other features."""
        moment, features = self._player.moment, self.canvas.document.settings.features
        if moment and moment.problem.settings.features == features:
            return moment.problem, moment
        return None

    def under(self, sketch: Sketch) -> None:
        lens = self.canvas.lens
        if lens.rows:
            sketch.still("rows", lens.points, lambda still: shading.rows(still, lens.points))
        if self.current:
            problem, moment = self.current
            self._learners[problem.settings.learner].under(sketch, moment)

    def over(self, sketch: Sketch) -> None:
        if not self.current:
            return
        problem, moment = self.current
        learner = self._learners[problem.settings.learner]
        learner.over(sketch, moment)
        if len(self.asked) == problem.settings.features:
            x, y = self.asked[0], self.asked[-1]
            if len(self.asked) == 1:
                y = float(learner.height(problem.scores_at(moment, np.array([x]))[0]))
            view, guide = sketch.view, theme.faded(theme.now.model, 0.5)
            sketch.segments([x, view.left], [view.bottom, y], x, y, guide, smooth=False)
            sketch.dots(x, y, theme.now.card, 11, "diamond", theme.now.model, 2)
