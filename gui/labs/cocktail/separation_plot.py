"""The separation against the iteration."""

import math

import numpy as np

from gui import theme
from gui.labs.cocktail.mixer import Mixer
from gui.plots.plot import Plot
from gui.plots.sketch import Sketch
from gui.widgets.labels import explain
from model.arrays import Floats
from model.data.points import Box

MOST_VERTICES = 400
TIP = (
    "How far the worse output has its own voice above the other. Each 10 dB is ten times the power."
)


class SeparationPlot(Plot):
    def __init__(self, mixer: Mixer) -> None:
        super().__init__("Separation plot")
        self._mixer = mixer
        self._curve: tuple[Floats, Floats] | None = None
        self.across.whole = True
        self.set_titles("Iteration", "Separation (dB)")
        self.set_view(Box(-1, 32, -10, 60))
        explain(self, self.name, TIP)
        self.follow(mixer.changed)

    def refresh(self) -> None:
        """Earlier runs may have had another room, so only the present one is scored."""
        moment, self._curve = self._mixer.player.moment, None
        if moment and not moment.rewound and self._mixer.scored:
            trace = moment.trace(MOST_VERTICES)
            scores = self._mixer.separation(trace.states)
            self._curve = trace.steps.astype(float), scores
            span = 2 ** math.ceil(math.log2(max(self._mixer.player.furthest - moment.first, 32)))
            low, high = np.floor(min(scores.min(), 0) / 10), np.ceil(max(scores.max(), 60) / 10)
            left = moment.first
            self.set_view(Box(left - span / 40, left + span * 1.02, 10 * low - 2, 10 * high + 2))
        self.redraw()

    def draw(self, sketch: Sketch) -> None:
        if self._curve is None:
            sketch.note("Where the true voices are known, the present run is scored here.")
            return
        steps, scores = self._curve
        self.grid(sketch)
        sketch.curve(steps, scores, theme.now.model, 1.8)
        sketch.dots(steps[-1], scores[-1], theme.now.model, 8, edge=theme.now.card)
