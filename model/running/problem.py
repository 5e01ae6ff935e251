"""What an algorithm must offer in order to be run and played."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from model.arrays import Bools, Floats
from model.data.dataset import Dataset
from model.data.terms import Recipe
from model.display import lowered
from model.running.history import EMPTY, Record
from model.running.status import State, Status

UNFINISHED = ()


class Problem(ABC):
    """An algorithm with its points, settings, start and seed, which fix every step.

    A *state* is all that the algorithm knows after a step, in whatever coordinates it works in.
    A *position* is the part of it that the user sees, in the user's units. A lab's `build`
    raises `Refusal` where there is too little to work on.
    """

    start: Floats
    """The position at step 0."""
    floor: float | None = None
    """The least cost, where it is known."""
    noise = 0.0
    """A cost below this is only what rounding has left of 0."""
    penalised = False
    """Whether its cost has a part for λ, which the `tested` cost leaves out."""
    patience = 1
    """How many states in a row must have arrived. A coasting method can pass through its goal."""
    stays_finished = False
    """Whether a change after its end shows the new end at once. It must not go on."""
    goes_on = True
    """Whether a position is enough to go on from. If not, a change takes the steps again."""
    stores_steps = False
    """Whether its steps are too slow to replay, so that a document keeps them all."""
    stores_long_runs = False
    """Whether a document keeps some of the states of a run that is too long to replay."""

    @property
    def title(self) -> str:
        """What a legend calls its run."""
        return "Kept run"

    @property
    def recipe(self) -> Recipe | None:
        """What the numbers of a position multiply, if they are the θs of some terms."""
        return None

    @abstractmethod
    def states(self) -> Iterator[Sequence[float] | Floats]:
        """Yield the starting state, then one state a step. To return is to converge.

        A step that is longer than a frame yields `UNFINISHED` wherever the worker may rest.
        """

    def recognised(self, stored: Record) -> Record:
        """Those of a document's steps that can be this run's, and need no replay."""
        return EMPTY

    def states_after(self, state: Floats, taken: int) -> Iterator[Sequence[float] | Floats]:
        """Go on from the state that step `taken` reached. Only a problem that stores any can."""
        raise NotImplementedError

    def leaps(self, state: Floats, taken: int) -> Iterator[Floats] | None:
        """The states after that one, many rows at a time and for ever, if that is quicker."""
        return None

    @abstractmethod
    def measure(self, states: Floats) -> tuple[Floats, Floats]:
        """Give the cost and the gap (see `Record.gaps`) of each row."""

    @abstractmethod
    def positions(self, states: Floats) -> Floats:
        """Give each row's position."""

    def position_names(self) -> list[str]:
        return [f"θ{lowered(place)}" for place in range(len(self.start))]

    def start_names(self) -> list[str]:
        """The numbers of a start that the user may choose: all of a position, or none."""
        return self.position_names()

    def check_start(self, start: Floats) -> None:  # noqa: B027
        """Raise `Refusal` for a start of the right length from which no run can begin."""

    def carried(self, position: Floats, table: Dataset, settings: Any) -> Floats:
        """One of its positions, as a start for the problem that this table and settings make."""
        return position

    @property
    def testing_work(self) -> int:
        """About how many numbers `tested` visits for a row, or 0 if it has no held-out cost."""
        return 0

    def tested(self, states: Floats) -> Floats:
        """Give each row's cost at the held-out points, to draw."""
        return np.full(len(states), np.nan)

    def motionless(self, record: Record) -> bool:
        """Whether the last few steps together moved nothing on screen by a pixel."""
        return False

    def watchable_pace(self, record: Record) -> float | None:
        """The steps a second at which the last one is best seen, if that is not the usual speed."""
        return None

    def diverged(self, record: Record) -> Bools:
        """Mark the rows at which the run should be given up."""
        return np.zeros(record.size, dtype=bool)


if TYPE_CHECKING:  # A default lets `Moment` alone mean `Moment[Problem]`. Python has it from 3.13.
    import typing_extensions

    P = typing_extensions.TypeVar("P", bound=Problem, covariant=True, default=Problem)
else:
    P = TypeVar("P", bound=Problem, covariant=True)

Explain = Callable[[P, Record, State | None], Status]
"""Explains the last step of a record. It is asked at every frame, so it must be quick."""
