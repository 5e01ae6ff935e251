"""What the cost map and the 3D bowl both show: J over two parameters, and paths across it."""

from collections.abc import Callable
from typing import NamedTuple, Protocol, cast

import numpy as np

from gui import theme
from gui.plots.marks import SHAPES
from gui.state.comparison import Comparison
from gui.state.document import Document
from gui.state.player import Player
from model.arrays import Floats, sample
from model.data.points import Box
from model.descent.descent import Descent

MOST_VERTICES = 600


class Mappable(Protocol):
    """An objective of two parameters that can be drawn."""

    best: Floats | None
    stride: float
    surface: Callable[[Floats], Floats]


class Path(NamedTuple):
    thetas: Floats
    colour: str
    shape: str = ""
    """The mark at its end, if any."""


class CostSurface:
    """Everything here is in the coordinates that the present descent runs in."""

    def __init__(self, document: Document, player: Player, comparison: Comparison) -> None:
        self._document, self.player, self.comparison = document, player, comparison

    @property
    def descent(self) -> Descent | None:
        descent = self.player.descent
        return descent if descent and len(descent.start) == 2 else None

    def cost(self, descent: Descent, theta_0: Floats, theta_1: Floats) -> Floats:
        thetas = np.column_stack([theta_0.ravel(), theta_1.ravel()])
        with np.errstate(all="ignore"):
            costs = cast(Mappable, descent.objective).surface(thetas)
        return np.nan_to_num(costs).reshape(theta_0.shape)

    def feature(self, descent: Descent) -> tuple[float, float]:
        """The mean and the root mean square of the feature, which give the valley its slant."""
        x = self._document.points.x
        if descent.settings.scaling or not len(x):
            return 0.0, 1.0
        x = x[sample(len(x), 500)]
        return float(x.mean()), float(np.sqrt(x @ x / len(x))) or 1.0

    def view(self, descent: Descent, aspect: float, present: Box | None) -> Box:
        """A view that holds the start and the optimum: `present`, if it still does that well."""
        objective, origin, moment = descent.objective, self.player.origin, self.player.moment
        assert moment
        held = objective.from_user(
            np.array([descent.start if origin is None else origin, descent.start])
        )
        centre = objective.best
        if centre is None:
            centre, held = held[0], np.vstack([held, objective.from_user(moment.position)])
        size = self.feature(descent)[1]
        shape = np.array([max(aspect, 1), max(1 / aspect, 1) / size])
        reach = max((np.abs(held - centre) / shape).max(), objective.stride * min(size, 1) / 2)
        half = 1.2 * reach * shape
        if present and all(present.holds(x, y, 0.03) for x, y in (centre, *held)):
            wider, higher = present.width / (2 * half[0]), present.height / (2 * half[1])
            if wider < 2.5 and abs(wider / higher - 1) < (0.002 if size == 1 else 0.3):
                return present
        return Box(
            centre[0] - half[0], centre[0] + half[0], centre[1] - half[1], centre[1] + half[1]
        )

    def paths(self, descent: Descent) -> list[Path]:
        """Earlier runs, kept runs, and last the present one, converted from the user's units."""
        moment = self.player.moment
        assert moment
        traces = [(moment.earlier, theme.now.faint, "")]
        for place, (_, trace, colour) in enumerate(self.comparison.shown(), start=1):
            traces.append((trace, colour, SHAPES[place]))
        traces.append((moment.trace(MOST_VERTICES), theme.now.model, ""))
        with np.errstate(all="ignore"):
            return [
                Path(
                    descent.objective.from_user(trace.thinned(MOST_VERTICES).states), colour, shape
                )
                for trace, colour, shape in traces
                if trace.size
            ]
