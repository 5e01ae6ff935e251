"""One track against the other, with a dot for each instant."""

import numpy as np
from PySide6.QtCore import QRectF

from gui import theme
from gui.labs.cocktail.mixer import MICROPHONE, OUTPUT, Mixer
from gui.labs.cocktail.pens import write
from gui.plots.plot import Plot
from gui.plots.sketch import Sketch
from gui.widgets.labels import explain
from model.arrays import Floats
from model.data.points import Box

MOST_EARLIER = 12


class Scatter(Plot):
    """Loudness means nothing here, so the view is always one unit high each way."""

    def __init__(self, mixer: Mixer, kind: str, tip: str) -> None:
        super().__init__(f"{kind} scatter")
        self.mixer, self._kind = mixer, kind
        self.across.names = self.up.names = {0.0: "0"}
        self.set_titles(f"{kind} 1", f"{kind} 2")
        explain(self, self.name, tip)
        self.follow(mixer.changed)

    def refresh(self) -> None:
        aspect = self.frame.width / self.frame.height
        wide, high = max(aspect, 1), max(1 / aspect, 1)
        self.set_view(Box(-wide, wide, -high, high))
        self.redraw()

    def blends(self) -> Floats | None:
        return self.mixer.blends(self._kind)

    def draw(self, sketch: Sketch) -> None:
        blends, overview = self.blends(), self.mixer.overview
        if blends is None or overview is None:
            sketch.note("Each instant of the sound appears here as a dot.")
            return

        def cloud(still: Sketch) -> None:
            self.grid(still)
            dots = blends @ overview.dots
            x, y = dots / (1.15 * np.quantile(np.abs(dots), 0.995) or 1.0)
            still.dots(x, y, theme.faded(theme.now.point, 0.4), 3)

        sketch.still("cloud", (overview, blends.tobytes()), cloud)


class OutputScatter(Scatter):
    def __init__(self, mixer: Mixer) -> None:
        tip = "One output against the other. It stands upright once they are independent."
        super().__init__(mixer, OUTPUT, tip)

    def blends(self) -> Floats | None:
        blends, overview = super().blends(), self.mixer.overview
        if blends is None or overview is None:
            return None
        return np.array([overview.levelled(blend) for blend in blends])


class MicrophoneScatter(Scatter):
    def __init__(self, mixer: Mixer) -> None:
        tip = (
            "One microphone against the other. A voice alone puts its dots on a dashed line. "
            "Descent turns each output's arrow until it lies along one."
        )
        super().__init__(mixer, MICROPHONE, tip)

    def draw(self, sketch: Sketch) -> None:
        super().draw(sketch)
        if self.mixer.known:
            for x, y in self.mixer.party.microphones.T:
                sketch.line(0, y / x, theme.now.best, 1.3, dashed=True)
        if (moment := self.mixer.player.moment) is None:
            return
        if moment.record.size > 1:
            x, y = directions(moment.trace(slice(-MOST_EARLIER, -1)).states).reshape(-1, 2).T
            sketch.segments(-x, -y, x, y, theme.faded(theme.now.model, 0.16))
        for place, (x, y) in enumerate(directions(moment.position)):
            sketch.segments(-x, -y, x * 0.95, y * 0.95, theme.now.model, 2)
            sketch.arrow(0, 0, x, y, theme.now.model)
            # The two numbers are at different distances, so they never hide each other.
            away = (0.72, 0.5)[place]
            sketch.dots(
                x * away, y * away, theme.now.card, 17, edge=theme.now.model, edge_width=1.5
            )
            box = QRectF(0, 0, theme.px(20), theme.px(20))
            box.moveCenter(self.frame.point(x * away, y * away))
            write(sketch, box, str(place + 1), theme.now.model_text, bold=True)
        if self.mixer.known:
            for place, (x, y) in enumerate(self.mixer.party.microphones.T, start=1):
                sketch.name_line(0, y / x, f"voice {place}", theme.now.best, 0.06)


def directions(positions: Floats) -> Floats:
    """Where a sound must lie to reach only one output: square to the other output's weights."""
    radians = np.radians(positions[..., ::-1])
    ways = np.stack([-np.sin(radians), np.cos(radians)], axis=-1)
    upward: Floats = ways * np.where(ways.sum(axis=-1, keepdims=True) < 0, -0.97, 0.97)
    return upward
