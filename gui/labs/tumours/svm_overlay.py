"""The support vector machine on the canvas: its boundary, margins and support vectors."""

import numpy as np

from gui import theme
from gui.canvas.cloud import ROOMY, look, mark_size
from gui.canvas.lens import Lens
from gui.labs.tumours import shading
from gui.plots.sketch import Sketch
from model.arrays import Floats
from model.labs.tumours.machine import Machine
from model.labs.tumours.svm import Svm
from model.running.timeline import Moment

SVM_LAYERS = {
    "scores": ("Shading", "The class at each place, strongest beyond the margin."),
    "margins": ("Margins", "Where the score is −1 and +1. A point inside its margin costs."),
    "support": ("Support vectors", "A ring round each point that the boundary depends on."),
}


class SvmOverlay:
    def __init__(self, lens: Lens, shown: set[str]) -> None:
        self._lens, self._shown = lens, shown
        self._surveyed: object = None
        self._grid: tuple[Floats, Floats, Floats] = np.empty(0), np.empty(0), np.empty(0)

    def height(self, found: Floats) -> Floats:
        """The rows of the two classes are at the margins."""
        return (found + 1) / 2

    def under(self, sketch: Sketch, moment: Moment[Svm]) -> None:
        svm, machine = moment.problem, Machine.at(moment)
        if not len(machine.support):
            return
        x, _, scores = self._survey(sketch, moment)
        if "scores" in self._shown:
            shading.shade(sketch, scores)
        if self._lens.rows:
            sketch.curve(x, self.height(scores[:, 0]), theme.now.model, 3)
        if "support" in self._shown:
            held, count = self._lens.shown(svm.points[machine.support]), len(svm.points)
            room, strength = (8, 0.8) if count <= 5 * ROOMY else (4, 0.3)
            ink = theme.faded(theme.now.text, strength)
            sketch.dots(held.x, held.y, None, mark_size(count) + room, edge=ink)

    def over(self, sketch: Sketch, moment: Moment[Svm]) -> None:
        svm, machine = moment.problem, Machine.at(moment)
        if not len(machine.support):
            return
        grid = self._survey(sketch, moment)
        if "margins" in self._shown:
            for group, level in enumerate((-1, 1)):
                shading.contour(sketch, *grid, level, look(group)[0], 1.2, "margin")
        ink, width = (theme.now.muted, 1.2) if self._lens.rows else (theme.now.model, 3)
        shading.contour(sketch, *grid, 0, ink, width, "boundary")
        if not moment.ending:
            pair = self._lens.shown(svm.points[np.array(machine.moved.pair)])
            size = mark_size(len(svm.points)) + 13
            sketch.dots(pair.x, pair.y, None, size, edge=theme.now.model, edge_width=2.5)

    def _survey(self, sketch: Sketch, moment: Moment[Svm]) -> tuple[Floats, Floats, Floats]:
        """Ticks along x and y, and the score at each crossing: fewer, if each costs more."""
        if self._surveyed != (moment, sketch.frame):
            svm, machine = moment.problem, Machine.at(moment)
            features = svm.settings.features
            x, y = shading.ticks(sketch, 4 if len(machine.support) < 400 else 8, features)
            with np.errstate(all="ignore"):
                scores = np.nan_to_num(svm.decisions(machine, *(x, y)[:features]))
            self._surveyed, self._grid = (moment, sketch.frame), (x, y, scores.reshape(len(x), -1))
        return self._grid
