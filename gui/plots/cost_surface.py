"""What the cost map and the 3D bowl both show: J over two parameters, and paths across it."""

import re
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
from model.descent.supervised import Supervised

PLURAL = re.compile(r"[a-z]{2,}[dkmnrty]s")
"""Of a unit such as rooms or years, whose singular has no s."""
MOST_VERTICES = 600
FIRST_BOUNCES = 5
"""Of a diverging run that is kept, so many steps are drawn. The rest would cover the map."""
MOST_UNEQUAL = 8
"""The axes have one scale, unless that would squeeze the valley by more than this."""


class Mappable(Protocol):
    """An objective of two parameters that can be drawn."""

    best: Floats | None
    stride: float
    surface: Callable[[Floats], Floats]


class Path(NamedTuple):
    thetas: Floats
    colour: str
    shape: str = ""
    """The mark along it, if any."""
    name: str = ""


class Words(NamedTuple):
    """What the two axes are, in the user's words and units."""

    across: str
    up: str
    worth: float
    """How much of θ₁ one unit upward is."""


class CostSurface:
    """Everything here is in the coordinates that the present descent runs in."""

    def __init__(self, document: Document, player: Player, comparison: Comparison) -> None:
        self._document, self.player, self.comparison = document, player, comparison

    @property
    def descent(self) -> Descent | None:
        descent = self.player.descent
        return (
            descent if descent and len(descent.start) == 2 and not holds_theta_0(descent) else None
        )

    @property
    def slope_alone(self) -> Descent | None:
        """The run, if θ₁ is all that it can change."""
        descent = self.player.descent
        return descent if descent and len(descent.start) == 2 and holds_theta_0(descent) else None

    @property
    def slope_title(self) -> str:
        x = self._document.axes.x
        y, unit = self._output
        one = x.unit[:-1] if PLURAL.fullmatch(x.unit) else x.unit
        return f"θ₁: {y} per {one or f'unit of {_in_a_sentence(x.name)}'}{unit}"

    @property
    def _output(self) -> tuple[str, str]:
        """What θ₀ + θ₁x is called, and its unit in brackets."""
        axes = self._document.axes
        if axes.classes:
            return "score", ""
        return _in_a_sentence(axes.y.name), axes.y.unit and f" ({axes.y.unit})"

    def costs(self, descent: Descent, thetas: Floats) -> Floats:
        with np.errstate(all="ignore"):
            return np.nan_to_num(cast(Mappable, descent.objective).surface(thetas))

    def cost(self, descent: Descent, theta_0: Floats, theta_1: Floats) -> Floats:
        thetas = np.column_stack([theta_0.ravel(), theta_1.ravel()])
        return self.costs(descent, thetas).reshape(theta_0.shape)

    def feature(self, descent: Descent) -> tuple[float, float]:
        """The mean and the root mean square of the feature, which give the valley its slant."""
        x = self._document.points.x
        if descent.settings.scaling or not len(x):
            return 0.0, 1.0
        x = x[sample(len(x), 500)]
        return float(x.mean()), float(np.sqrt(x @ x / len(x))) or 1.0

    def stretch(self, descent: Descent) -> float:
        """How many times longer a unit is upward than across."""
        size = self.feature(descent)[1]
        return 1.0 if 1 / MOST_UNEQUAL <= size <= MOST_UNEQUAL else size

    def words(self, descent: Descent) -> Words:
        axes = self._document.axes
        x = _in_a_sentence(axes.x.name)
        y, unit = self._output
        across = f"θ₀: {y} at {x} 0{unit}"
        if descent.settings.scaling:
            across = f"{'Score' if axes.classes else axes.y.name} at the average {x}{unit}"
        ends = descent.objective.to_user(np.array([[0.0, 0.0], [0.0, 1.0]]))
        return Words(across, self.slope_title, float(ends[1, 1] - ends[0, 1]))

    def view(self, descent: Descent, aspect: float, present: Box | None) -> Box:
        """A view that holds the start and the optimum: `present`, if it still does that well."""
        objective, origin, moment = descent.objective, self.player.origin, self.player.moment
        assert moment
        landmarks = [each for each in self.player.landmarks if each.shape == descent.start.shape]
        held = objective.from_user(
            np.array([descent.start if origin is None else origin, descent.start, *landmarks])
        )
        centre = objective.best
        if centre is None:
            centre, held = held[0], np.vstack([held, objective.from_user(moment.position)])
        size = self.stretch(descent)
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
        with np.errstate(all="ignore"):
            convert = descent.objective.from_user
            return [path._replace(thetas=convert(path.thetas)) for path in self.traces()]

    def traces(self) -> list[Path]:
        """Earlier runs, kept runs, and last the present one, in the user's units."""
        moment = self.player.moment
        assert moment
        traces = [(moment.earlier, theme.now.faint, "", "earlier run")]
        for place, (_, trace, colour) in enumerate(self.comparison.shown(), start=1):
            wild = trace.size > FIRST_BOUNCES and trace.costs[-1] > 1.2 * trace.costs[0]
            shown = trace.rows(slice(FIRST_BOUNCES + 1)) if wild else trace
            traces.append((shown, colour, SHAPES[place], "and so on" * bool(wild)))
        traces.append((moment.trace(MOST_VERTICES), theme.now.model, "", ""))
        return [
            Path(trace.thinned(MOST_VERTICES).states, colour, shape, name)
            for trace, colour, shape, name in traces
            if trace.size
        ]


def holds_theta_0(descent: Descent) -> bool:
    return isinstance(descent.settings, Supervised) and not descent.settings.intercept


def _in_a_sentence(name: str) -> str:
    return name.lower() if name[1:].islower() else name
