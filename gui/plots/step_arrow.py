"""The arrow that shows where descent goes next."""

import math
from typing import NamedTuple, Self

import numpy as np

from gui import theme
from gui.plots.frame import Frame, round_step
from gui.plots.plane import Plane
from gui.plots.sketch import Sketch
from model.arrays import Floats
from model.display import fixed

SHORTEST = 26
"""A paused arrow has at least this many pixels."""
HIDDEN = 8
"""An arrow with no more lies under the dot."""
MOST_STRETCH = 1000
CROSS = 7
"""A lengthened arrow stops this many pixels before the optimum."""


class StepArrow(NamedTuple):
    x: float
    y: float
    dx: float
    dy: float
    name: str

    @classmethod
    def of(
        cls, frame: Frame, plane: Plane, x: float, y: float, to_x: float, to_y: float
    ) -> Self | None:
        """A step that is too short to see is drawn longer if it can be, and its name says so."""
        dx, dy = float(to_x - x), float(to_y - y)
        length = math.hypot(dx / frame.pixel[0], dy / frame.pixel[1])
        if not 1e-200 < length < math.inf:
            return None
        stretch = round_step(max(theme.px(SHORTEST) / length, 1))
        if stretch > (room := _room(frame, plane, np.array([x, y]), np.array([dx, dy]), stretch)):
            unit = 10 ** math.floor(math.log10(room))
            stretch = room // unit * unit
        name = "next step"
        if stretch * length <= theme.px(HIDDEN):
            return cls(x, y, 0, 0, "the next step is\ntoo short to see")
        if stretch > MOST_STRETCH:
            name = "direction of\nthe next step"
        elif stretch > 1:
            name = f"next step,\ndrawn {fixed(stretch, 0)}× longer"
        return cls(x, y, dx * stretch, dy * stretch, name)

    def draw(self, sketch: Sketch) -> None:
        x, y, dx, dy, name = self
        sketch.arrow(x, y, x + dx, y + dy, theme.now.text, 3, edge=theme.now.card)
        if not sketch.view.holds(x, y):
            return
        tail = sketch.frame.point(x, y)
        way = sketch.frame.point(x + dx, y + dy) - tail
        way *= theme.px(60) / max(math.hypot(way.x(), way.y()), theme.px(60))
        for share in (0, 0.3, 0.6, 0.9):
            sketch.names.keep_clear(tail + way * share, 6)
        aside = way.transposed()
        aside.setX(-aside.x())
        aside *= -1 if aside.y() > 0 else 1
        # A lengthened arrow would mislead without its name, so that goes wherever there is room.
        rect = sketch.frame.rect
        for at in (tail + way / 2, tail + way, tail, rect.topLeft(), rect.topRight()):
            if sketch.names.write(at, name, theme.now.text, aside, bold=True, gap=11):
                break


def _room(frame: Frame, plane: Plane, here: Floats, step: Floats, wanted: float) -> float:
    """How many times longer a step can be drawn, and pass no minimum that it does not pass."""
    times = np.geomspace(0.5, 2 * wanted, 200)
    lowest = int(plane.cost(*(here + times[:, np.newaxis] * step).T).argmin())
    room = max(times[lowest - 1], 1) if times[lowest] >= 1 else math.inf
    if plane.best is not None:
        way, to_best = step / frame.pixel, (plane.best - here) / frame.pixel
        length = math.hypot(*way)
        if (ahead := to_best @ (way / length)) >= length:
            room = min(room, max((ahead - theme.px(CROSS)) / length, 1))
    return float(room)
