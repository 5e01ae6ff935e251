"""The support vector machine on the canvas: its boundary, margins and support vectors."""

import numpy as np

from gui import theme
from gui.canvas.cloud import ROOMY, look, mark_size
from gui.canvas.lens import Lens
from gui.canvas.patches import one_in_each, patches
from gui.canvas.section import Section
from gui.labs.tumours import shading
from gui.labs.tumours.survey import Survey
from gui.plots.sketch import Sketch
from model.arrays import Ints
from model.data.points import Points, points_of
from model.labs.tumours.kernels import Gaussian
from model.labs.tumours.machine import Machine
from model.labs.tumours.svm import Svm
from model.running.timeline import Moment

SVM_LAYERS = {
    "scores": ("Shading", "The class at each place, strongest beyond the margin."),
    "margins": ("Margins", "With two classes: where the score is −1 and +1. A point inside costs."),
    "support": ("Support vectors", "Rings round the points that the boundary depends on."),
}
TOO_FINE = "With this γ, the boundary is\ntoo fine to draw at this scale."
SOME_RINGED = "Only some support vectors have a ring."
MOST_RINGS = 300
"""If more support vectors are in view, they are a crowd."""
FAINTEST = 1e-70
"""A smaller score is made of the bells' levelled tails, so its sign means nothing."""


class SvmOverlay:
    def __init__(self, lens: Lens, shown: set[str]) -> None:
        self._lens, self._shown = lens, shown
        self._surveyed: tuple[object, Survey | None] | None = None

    def under(self, sketch: Sketch, moment: Moment[Svm], section: Section) -> None:
        svm = moment.problem
        if not len(support := _support(moment)):
            return
        survey = self._survey(sketch, moment, section)
        if survey and "scores" in self._shown and svm.many:
            survey.shade_regions(sketch, svm.learnt)
        elif survey and "scores" in self._shown:
            shading.shade(sketch, survey.scores[0])
        if survey and self._lens.rows and not svm.many:  # The two rows are at the margins.
            sketch.curve(
                survey.x, (np.nan_to_num(survey.scores[0, :, 0]) + 1) / 2, theme.now.model, 3
            )
        if "support" in self._shown and not _crowded(svm, support):
            _ring(sketch, self._points(svm, support), mark_size(len(svm.labels)) + 8)

    def over(self, sketch: Sketch, moment: Moment[Svm], section: Section) -> None:
        svm = moment.problem
        if not len(support := _support(moment)):
            return
        thinned = False
        if "support" in self._shown and _crowded(svm, support):  # The points would hide the rings.
            thinned = _ring_some(sketch, self._points(svm, support), mark_size(len(svm.labels)) + 5)
        if survey := self._survey(sketch, moment, section):
            self._draw_lines(sketch, survey, svm.many)
        else:
            sketch.remark(TOO_FINE, theme.now.model)
        if thinned:
            sketch.remark(SOME_RINGED, theme.now.muted)
        if not moment.ending and not svm.many and Machine.at(moment).moved.pairs:
            pair = self._points(svm, np.array(Machine.at(moment).moved.pair))
            size = mark_size(len(svm.labels)) + 13
            sketch.dots(pair.x, pair.y, None, size, edge=theme.now.model, edge_width=2.5)

    def _draw_lines(self, sketch: Sketch, survey: Survey, many: bool) -> None:
        if "margins" in self._shown and not many:
            for group, level in enumerate((-1, 1)):
                sketch.curve(*(course := survey.level(level)), look(group)[0], 1.2)
                sketch.name_curve(*course, "margin", look(group)[0], 0.5 + 0.35 * level)
        ink, width = (theme.now.muted, 1.2) if self._lens.rows else (theme.now.model, 3)
        sketch.curve(*(course := survey.boundary()), ink, width)
        sketch.name_curve(*course, "boundary", ink, 0.5)

    def _points(self, svm: Svm, rows: Ints) -> Points:
        return self._lens.shown(points_of(svm.training, self._lens.document.settings.roles)[rows])

    def _survey(self, sketch: Sketch, moment: Moment[Svm], section: Section) -> Survey | None:
        """It has fewer places, if each costs more. None, if they would miss the detail."""
        key = moment, sketch.frame, section
        if not self._surveyed or self._surveyed[0] != key:
            svm = moment.problem
            machines = svm.machines(moment.record.states[-1])
            count = sum(len(machine.support) for machine in machines)
            pixels = 4 if count < 400 else 8 if count < 8_000 else 16
            x, y = shading.ticks(sketch, pixels, len(section.axes))
            columns = section.columns(x[:, np.newaxis], y[np.newaxis])
            if svm.too_fine_for(*columns):
                self._surveyed = key, None
                return None
            scores = np.empty((len(machines), len(x), len(y)))
            for grid, machine in zip(scores, machines, strict=True):
                grid[:] = svm.decisions(machine, *columns)
            scores = np.nan_to_num(scores)
            if not svm.many and isinstance(svm.kernel, Gaussian):
                scores[np.abs(scores) < FAINTEST] = np.nan
            self._surveyed = key, Survey(x, y, scores)
        return self._surveyed[1]


def _crowded(svm: Svm, support: Ints) -> bool:
    return len(svm.labels) > 5 * ROOMY or len(support) > MOST_RINGS


def _ring(sketch: Sketch, points: Points, size: float) -> None:
    sketch.dots(points.x, points.y, None, size, edge=theme.faded(theme.now.text, 0.8))


def _ring_some(sketch: Sketch, points: Points, size: float) -> bool:
    """A ring for each of many would make one blot, so some go without. Say whether any did."""
    seen, patch = patches(points, sketch.frame, theme.px(2.2 * size))
    some = one_in_each(seen, patch) if len(seen) > MOST_RINGS else seen
    _ring(sketch, points[some], size)
    return len(some) < len(seen)


def _support(moment: Moment[Svm]) -> Ints:
    """The support vectors of every class's machine."""
    machines = moment.problem.machines(moment.record.states[-1])
    return np.flatnonzero(np.any([machine.weights for machine in machines], axis=0))
