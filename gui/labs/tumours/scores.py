"""How the classes are spread along the model's score. Learning pulls them apart."""

import math

import numpy as np
from PySide6.QtCore import QPointF

from gui import theme
from gui.canvas.canvas import shortened
from gui.canvas.cloud import look
from gui.labs.tumours import shading
from gui.labs.tumours.overlay import ClassOverlay
from gui.plots.plot import Plot
from gui.plots.sketch import Sketch
from gui.state.player import Player
from model.arrays import Floats, Labels, sample
from model.data.points import Box
from model.labs.tumours.problem import Classifier

BINS = 40
MOST_SCORED = 10_000
SCORES_TIP = "How many points of each class have each score. Right of the boundary is class 1."
LEADS_TIP = "How far each point’s own class leads the best other. Left of 0, its answer is wrong."


class Scores(Plot):
    def __init__(self, overlay: ClassOverlay, player: Player) -> None:
        super().__init__("Scores")
        self._overlay = overlay
        self.counts = np.zeros((2, BINS))
        self._edges = np.zeros(BINS + 1)
        self.setToolTip("How the points of each class are spread along the score.")
        self.follow(player.moved, overlay.canvas.document.adjusted)

    def refresh(self) -> None:
        document = self._overlay.canvas.document
        classes, svm = document.axes.classes, document.settings.learner == "svm"
        many = len(classes) > 2
        heights = [n + 0.4 for n in range(len(classes))] if many else [-0.5, 0.5]
        names = dict(zip(heights, map(shortened, classes), strict=True))
        if names != self.up.names:
            self.up.names = names
            self.arrange()
        title = "Score f(x)" if svm else "Score: the sum inside g"
        self.set_titles("Own score − best other" if many else title, "Points")
        self.setToolTip(LEADS_TIP if many else SCORES_TIP)
        reach = 2.0
        if current := self._overlay.current:
            problem, moment = current
            few = sample(len(problem.labels), MOST_SCORED)
            labels, each = problem.labels[few], np.nan_to_num(problem.scores(moment, few))
            scores = np.nan_to_num(_leads(each, labels, problem.learnt)) if many else each[0]
            most = 1.001 * max(np.abs(scores).max(), abs(_cut(problem)))
            reach = 2.0 ** math.ceil(math.log2(min(max(most, 2), 1e300)))
            self._edges = np.linspace(-reach, reach, BINS + 1)
            # Support vectors lie on a bin's edge, and rounding would scatter them over both sides.
            scores = scores * (1 + 1e-4 * svm)
            self.counts = shading.class_counts(scores, labels, self._edges, len(classes))
        marks = {-1.0: "−1", 0.0: "0", 1.0: "+1"} if svm and reach <= 4 and not many else {}
        if marks != self.across.names:
            self.across.names = marks
            self.arrange()
        bottom, top = (-0.05, len(classes)) if many else (-1.05, 1.05)
        self.set_view(Box(-1.02 * reach, 1.02 * reach, bottom, top))
        self.redraw()

    def draw(self, sketch: Sketch) -> None:
        if not (current := self._overlay.current):
            sketch.note("How well the score separates the classes appears here.")
            return
        problem = current[0]
        heights = self.counts / max(self.counts.max(), 1)
        heights[self.counts > 0] += 0.08 if problem.many else 0.02  # A lone point still shows.
        if problem.many:
            for group, bars in enumerate(heights):
                sketch.line(group, 0, theme.now.edge)
                shading.bars(sketch, self._edges, group, 0.85 * bars, group)
        else:
            self._draw_two(sketch, heights, problem.margins)
        sketch.upright(_cut(problem), theme.now.model, 2)
        sketch.name(_cut(problem), self.view.top - 0.05, "boundary", theme.now.model_text)

    def _draw_two(self, sketch: Sketch, heights: Floats, margins: tuple[float, ...]) -> None:
        sketch.line(0, 0, theme.now.edge)
        for group, side in enumerate((-1, 1)):
            shading.bars(sketch, self._edges, 0, side * heights[group], group)
            if side in margins:
                sketch.upright(side, look(group)[0], 1.2, dashed=True)
                at, outward = self.frame.point(side, -0.75 * side), QPointF(side, 0)
                sketch.names.write(at, "margin", look(group)[0], outward, gap=2)


def _cut(problem: Classifier) -> float:
    return 0.0 if problem.many else problem.cut


@np.errstate(all="ignore")
def _leads(scores: Floats, labels: Labels, learnt: tuple[int, ...]) -> Floats:
    """How far each point's own class is ahead of the best of the others."""
    own = np.equal.outer(learnt, labels)
    leads: Floats = (scores * own).sum(axis=0) - np.where(own, -np.inf, scores).max(axis=0)
    return leads
