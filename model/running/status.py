"""What a run is doing, in words."""

from dataclasses import dataclass
from enum import Enum
from typing import Any

from model.errors import Refusal


class State(Enum):
    NEEDS_POINTS = "Nothing to learn yet"
    REFUSED = "Cannot start"
    PREPARING = "Getting ready"
    DESCENDING = "Descending"
    PRACTISING = "Practising"
    FINISHED = "Finished"
    SORTING = "Sorting"
    PAUSED = "Paused"
    REWOUND = "Rewound"
    CONVERGED = "Converged"
    OVERSHOOTING = "Overshooting"
    CRAWLING = "Crawling"
    HOVERING = "Hovering"
    STUCK = "Stuck"
    DIVERGING = "Diverging"
    DIVERGED = "Diverged"
    FAILED = "Something went wrong"


@dataclass(frozen=True)
class Fix:
    """A button that mends a run."""

    label: str
    changes: dict[str, Any]
    """New values for the settings. With none, the cure is a new start."""
    start: tuple[float, ...] | None = None
    """That start, if it is not to be a random one, or one to go with the changes."""


@dataclass(frozen=True)
class Status:
    state: State
    sentence: str
    fix: Fix | None = None
    falls_short: bool = False
    """Whether the sentence tells of a poor result, so that its end is no success."""


class Mendable(Refusal):
    """A refusal to run that a button can mend."""

    def __init__(self, status: Status) -> None:
        super().__init__(status.sentence)
        self.status = status
