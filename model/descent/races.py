"""Ready-made comparisons: several settings, all run from one start."""

from collections.abc import Callable
from typing import Any, NamedTuple

from model.descent.descent import Descent
from model.descent.optimisers import METHODS
from model.display import rounded


class Race(NamedTuple):
    own: dict[str, Any]
    """Changes to the settings for the run on screen."""
    rivals: list[dict[str, Any]]


def rates(descent: Descent) -> Race:
    good = descent.automatic_alpha
    large = descent.alpha_limit * 1.03 if descent.alpha_limit else good * 30
    return Race({"alpha": None}, [{"alpha": rounded(good / 10, 2)}, {"alpha": rounded(large, 3)}])


def scalings(descent: Descent) -> Race:
    return Race({"scaling": True, "alpha": None}, [{"scaling": False, "alpha": None}])


def methods(descent: Descent) -> Race:
    others = [name for name in METHODS if name != descent.settings.method]
    return Race({"alpha": None}, [{"method": name, "alpha": None} for name in others])


RACES: dict[str, Callable[[Descent], Race]] = {
    "Too small, good and too large α": rates,
    "Scaled against unscaled": scalings,
    "Race the methods": methods,
}
