"""The runs that are saved with a document: the present one, and those kept to compare with."""

from dataclasses import dataclass
from typing import NamedTuple

from model.data.terms import Recipe
from model.running.curve import Curve

MOST_KEPT = 6


@dataclass(frozen=True)
class Bookmark:
    """A place in a run. Replaying from `start` reaches it exactly."""

    origin: tuple[float, ...]
    """The first start, to which Reset returns."""
    start: tuple[float, ...]
    """Where the present run began, in the user's units."""
    first: int = 0
    """The iteration at which it began."""
    iteration: int = 0
    seed: int = 0
    playing: bool = True
    """False if the user had paused."""
    earlier: Curve | None = None
    """The runs that came before the present one."""
    rewound: int | None = None
    """The iteration on screen, if it is one of `earlier`."""
    steps: Curve | None = None
    """The present run's states, if it is too slow to replay. It may go on past `iteration`."""


@dataclass(frozen=True)
class KeptRun:
    """A run left on the plots to compare with."""

    name: str
    curve: Curve
    racing: bool = False
    """Whether it keeps pace with the playhead. Otherwise it is shown whole."""
    outdated: bool = False
    """Whether the points have been edited since."""
    terms: Recipe | None = None
    """What its θs multiply, where that is known."""


class Runs(NamedTuple):
    """What has been learnt from a document's points."""

    present: Bookmark | None = None
    kept: tuple[KeptRun, ...] = ()
