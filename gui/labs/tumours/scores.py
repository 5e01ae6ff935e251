"""How the two classes are spread along the model's score. Learning pulls them apart."""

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
from model.arrays import sample
from model.data.points import Box

BINS = 40
MOST_SCORED = 10_000


class Scores(Plot):
    def __init__(self, overlay: ClassOverlay, player: Player) -> None:
        super().__init__("Scores")
        self._overlay = overlay
        self.counts = np.zeros((2, BINS))
        self._edges = np.zeros(BINS + 1)
        self.setToolTip("How many points of each class have each score. The boundary is at 0.")
        self.follow(player.moved, overlay.canvas.document.adjusted)

    def refresh(self) -> None:
        document = self._overlay.canvas.document
        names = dict(zip((-0.5, 0.5), map(shortened, document.axes.classes[:2]), strict=True))
        if names != self.up.names:
            self.up.names, self.up.picture = names, None
            self.arrange()
        svm = document.settings.learner == "svm"
        self.set_titles("Score f(x)" if svm else "Score: the sum inside g", "Points")
        reach = 2.0
        if current := self._overlay.current:
            problem, moment = current
            few = sample(len(problem.labels), MOST_SCORED)
            points, scores = problem.points[few], np.nan_to_num(problem.scores(moment, few)[0])
            reach = 2.0 ** math.ceil(math.log2((1.001 * np.abs(scores).max()).clip(2, 1e300)))
            self._edges = np.linspace(-reach, reach, BINS + 1)
            # Support vectors lie on a bin's edge, and rounding would scatter them over both sides.
            self.counts = shading.class_counts(scores * (1 + 1e-4 * svm), points, self._edges)
        marks = {-1.0: "−1", 0.0: "0", 1.0: "+1"} if svm and reach <= 8 else {}
        if marks != self.across.names:
            self.across.names, self.across.picture = marks, None
            self.across.update()
        self.set_view(Box(-1.02 * reach, 1.02 * reach, -1.05, 1.05))
        self.redraw()

    def draw(self, sketch: Sketch) -> None:
        if not (current := self._overlay.current):
            sketch.note("How well the score separates the classes appears here.")
            return
        heights = self.counts / max(self.counts.max(), 1)
        heights[self.counts > 0] += 0.02  # A lone point still shows.
        sketch.line(0, 0, theme.now.edge)
        for group, side in enumerate((-1, 1)):
            shading.bars(sketch, self._edges, 0, side * heights[group], group)
            if side in current[0].margins:
                sketch.upright(side, look(group)[0], 1.2, dashed=True)
                at, outward = self.frame.point(side, -0.75 * side), QPointF(side, 0)
                sketch.names.write(at, "margin", look(group)[0], outward, gap=2)
        sketch.upright(0, theme.now.model, 2)
        sketch.name(0, 1, "boundary", theme.now.model_text)
