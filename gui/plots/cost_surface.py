"""What the cost map and the 3D bowl both show: J over two parameters, and paths across it."""

import math
import re
from typing import NamedTuple, cast

import numpy as np
from PySide6.QtCore import QObject, Signal

from gui import theme
from gui.plots.marks import SHAPES
from gui.plots.plane import Mappable, Plane
from gui.state.comparison import Comparison
from gui.state.document import Document
from gui.state.player import Player
from model.arrays import Floats, sample
from model.data.points import Box
from model.descent.descent import Descent
from model.descent.supervised import Supervised
from model.display import lowered

PLURAL = re.compile(r"[a-z]{2,}[dkmnrty]s")
"""Of a unit such as rooms or years, whose singular has no s."""
MOST_VERTICES = 600
FIRST_BOUNCES = 5
"""Of a diverging run that is kept, so many steps are drawn. The rest would cover the map."""
MOST_UNEQUAL = 8
"""The axes have one scale, unless that would squeeze the valley by more than this."""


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


class CostSurface(QObject):
    """Everything here is in the coordinates that the present descent runs in."""

    paired = Signal()
    """Another two θs have been chosen."""

    def __init__(self, document: Document, player: Player, comparison: Comparison) -> None:
        super().__init__(document)
        self._document, self.player, self.comparison = document, player, comparison
        self._pair = 0, 1
        self._names: tuple[object, list[str]] = None, []
        self._plane: Plane | None = None
        self._slanted: tuple[Plane, tuple[float, float]] | None = None

    @property
    def plane(self) -> Plane | None:
        descent = self.player.descent
        if descent is None or descent.size < 2 or self.slope_alone:
            return None
        pair = self._pair if max(self._pair) < descent.size > 2 else (0, 1)
        if not self._plane or (self._plane.descent, self._plane.pair) != (descent, pair):
            self._plane = Plane(descent, pair)
        return self._plane

    def choose(self, axis: int, place: int) -> None:
        """To choose the θ that the other axis has is to swap the two."""
        if plane := self.plane:
            pair = [plane.pair[axis] if each == place else each for each in plane.pair]
            pair[axis] = place
            self._pair = pair[0], pair[1]
            self.paired.emit()

    def names(self, descent: Descent) -> list[str]:
        """Of each θ that descent moves, with its term. A prime marks one for scaled terms."""
        key = descent.recipe, len(descent.start), descent.settings.scaling, self._document.columns
        if self._names[0] != key:
            self._names = key, self._named(descent)
        return self._names[1]

    def _named(self, descent: Descent) -> list[str]:
        count, table = len(descent.start), self._document.table
        terms = [""] * count
        if descent.recipe and len(descent.recipe.terms) == count:
            terms[1:] = [f": {name}" for name in descent.recipe.terms.in_words(table)]
        theta = "θ′" if descent.settings.scaling else "θ"
        return [f"{theta}{lowered(j)}{terms[j]}" for j in range(count - descent.size, count)]

    @property
    def slope_alone(self) -> Descent | None:
        """The run, if θ₁ is all that it can change."""
        descent = self.player.descent
        return descent if descent and len(descent.start) == 2 and holds_theta_0(descent) else None

    @property
    def slope_title(self) -> str:
        x = self._document.axes.x
        y, unit = self._output
        name = _in_a_sentence(x.name)
        if PLURAL.fullmatch(counted := x.unit or name):
            one = counted[:-1]
        else:
            one = x.unit or f"unit of {name}"
        return f"θ₁: {y} per {'day' if x.origin else one}{unit}"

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

    def feature(self, plane: Plane) -> tuple[float, float]:
        """The mean and the root mean square of the upward θ's term, which slant the valley.

        Both are measured against the other θ's term, which for a line is 1.
        """
        if self._slanted is None or self._slanted[0] is not plane:
            self._slanted = plane, self._measure_feature(plane)
        return self._slanted[1]

    def _measure_feature(self, plane: Plane) -> tuple[float, float]:
        table, descent = self._document.table, plane.descent
        if descent.settings.scaling or not len(table):
            return 0.0, 1.0
        rows = sample(len(table), 500)
        if descent.recipe:
            terms = descent.recipe.terms
            with np.errstate(all="ignore"):
                values = terms.values(terms.inputs(table[rows].values))[list(plane.indices)]
            a, x = np.nan_to_num(values, posinf=0, neginf=0)
        elif plane.whole:
            x = self._document.points.x[rows]
            a = np.ones_like(x)
        else:
            return 0.0, 1.0
        weight = float(a @ a) or 1.0
        return float(a @ x) / weight, math.sqrt(float(x @ x) / weight) or 1.0

    def stretch(self, plane: Plane) -> float:
        """How many times longer a unit is upward than across."""
        size = self.feature(plane)[1]
        return 1.0 if 1 / MOST_UNEQUAL <= size <= MOST_UNEQUAL else size

    def words(self, plane: Plane) -> Words:
        axes, descent = self._document.axes, plane.descent
        if len(descent.start) > 2 or axes.x.classes:
            across, up = (self.names(descent)[place] for place in plane.pair)
            return Words(across, up, 1.0)
        x = _in_a_sentence(axes.x.name)
        y, unit = self._output
        across = f"θ₀: {y} at {x} 0{unit}"
        if axes.x.origin:
            x = "date"
        elif not axes.x.unit and PLURAL.fullmatch(x):
            across, x = f"θ₀: {y} at 0 {x}{unit}", f"number of {x}"
        if descent.settings.scaling:
            across = f"{'Score' if axes.classes else axes.y.name} at the average {x}{unit}"
        ends = plane.to_user(np.array([[0.0, 0.0], [0.0, 1.0]]))
        return Words(across, self.slope_title, float(ends[1, 1] - ends[0, 1]))

    def here(self, plane: Plane) -> Floats:
        moment = self.player.moment
        assert moment
        return plane.flat(plane.descent.theta_at(moment))

    def view(self, plane: Plane, aspect: float, present: Box | None) -> Box:
        """A view that holds the start and the optimum: `present`, if it still does that well."""
        descent, origin = plane.descent, self.player.origin
        held = plane.from_user(
            np.array([descent.start if origin is None else origin, descent.start])
        )
        centre, moment = plane.best, self.player.moment
        if centre is None:
            centre, held = held[0], np.vstack([held, self.here(plane)])
        elif not descent.objective.convex and moment and any(moment.cost < moment.record.costs[:1]):
            held = np.vstack([held, self.here(plane)])  # It may be going down another valley.
        size = self.stretch(plane)
        shape = np.array([max(aspect, 1), max(1 / aspect, 1) / size])
        stride = descent.objective.stride
        reach = max((np.abs(held - centre) / shape).max(), stride * min(size, 1) / 2)
        least = 1e-12 * np.abs(centre / shape).max()  # A smaller view is lost in rounding.
        half = 1.2 * max(reach, least) * shape
        if present and all(present.holds(x, y, 0.03) for x, y in (centre, *held)):
            wider, higher = present.width / (2 * half[0]), present.height / (2 * half[1])
            if wider < 2.5 and abs(wider / higher - 1) < (0.002 if size == 1 else 0.3):
                return present
        return Box(
            centre[0] - half[0], centre[0] + half[0], centre[1] - half[1], centre[1] + half[1]
        )

    def paths(self, plane: Plane) -> list[Path]:
        return [path._replace(thetas=plane.from_user(path.thetas)) for path in self.traces()]

    def traces(self) -> list[Path]:
        """Earlier runs, kept runs, and last the present one, in the user's units."""
        moment = self.player.moment
        assert moment
        traces = [(moment.earlier, theme.now.faint, "", "earlier run")]
        for place, trace, colour in self.comparison.alike():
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
