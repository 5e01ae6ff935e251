"""Ready-made comparisons: several settings, all run from one start."""

from collections.abc import Callable
from typing import Any

from model.descent.descent import Descent
from model.descent.optimisers import METHODS
from model.display import rounded

Race = list[dict[str, Any]]
"""For each rival, how its settings differ. The user's own run stays as it is."""


def rates(descent: Descent) -> Race:
    good = descent.automatic_alpha
    large = descent.alpha_limit * 1.03 if descent.alpha_limit else good * 30
    alphas = rounded(good / 10, 2), good, rounded(large, 3)
    return [{"alpha": alpha} for alpha in alphas if alpha != descent.alpha]


def scalings(descent: Descent) -> Race:
    return [{"scaling": not descent.settings.scaling, "alpha": None}]


def methods(descent: Descent) -> Race:
    return [{"method": name, "alpha": None} for name in METHODS if name != descent.settings.method]


RACES: dict[str, Callable[[Descent], Race]] = {
    "Too small, good and too large α": rates,
    "Scaled against unscaled": scalings,
    "Race the methods": methods,
}
