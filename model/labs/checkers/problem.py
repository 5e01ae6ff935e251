"""Practice as a run: each step tests the program a little, and then has it play itself once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain

import numpy as np

from model.arrays import Floats
from model.data.dataset import Dataset
from model.data.points import Box
from model.data.settings import Settings
from model.display import number, percentage
from model.errors import Refusal
from model.labs.checkers.features import FEATURES
from model.labs.checkers.games import Habits, self_play, trial
from model.labs.checkers.match import Match
from model.labs.checkers.score import tests_by
from model.labs.checkers.standing import COST, GAMES, MOST_ALPHA, MOST_GAMES, NAMES, Standing, sound
from model.running.history import EMPTY, Record
from model.running.problem import UNFINISHED, Problem
from model.running.timeline import Moment

USUAL_ALPHA = 0.002
FIRST_PACES = 3, 0.1, 0.25
"""Games a second: for the empty start, and for the first two games, which are there to follow."""
QUICKEST_PACE = 60


@dataclass(frozen=True)
class CheckersSettings(Settings):
    OWN_WORK = ("match",)

    alpha: float = USUAL_ALPHA
    exploration: float = 0.3
    """The share of its moves that are picked by chance."""
    off: tuple[str, ...] = ()
    """The features that it may not see."""
    games: int = 500
    match: Match = field(default_factory=Match)

    def __post_init__(self) -> None:
        if not 0 < self.alpha <= MOST_ALPHA:
            raise Refusal("α must be above 0, and at most 1.")
        if not 0 <= self.exploration <= 1:
            raise Refusal("Exploration is a share of the moves, from 0 to 1.")
        if not 0 <= self.games <= MOST_GAMES:
            raise Refusal(f"It can practise for 0 to {MOST_GAMES:,} games.")
        if unknown := [name for name in self.off if name not in FEATURES]:
            raise Refusal(f"There is no feature “{unknown[0][:40]}”. Use {', '.join(FEATURES)}.")

    @property
    def habits(self) -> Habits:
        return Habits(self.alpha, self.exploration, tuple(key not in self.off for key in FEATURES))


class Practice(Problem):
    stores_steps = True

    def __init__(
        self,
        table: Dataset,
        settings: CheckersSettings,
        start: Floats | None = None,
        seed: int = 0,
        view: Box | None = None,
        tested: bool = True,
    ) -> None:
        """A start is a whole row, or the weights alone. Tests never change what is learnt."""
        self.settings, self.seed, self._tested = settings, seed, tested
        self.start = np.array(Standing().row, float)
        if start is not None and len(start) == len(FEATURES):
            start = np.concatenate([start, self.start[GAMES:]])
        if start is not None and sound(start[np.newaxis])[0]:
            self.start = start

    @property
    def title(self) -> str:
        alpha, exploration, seen = self.settings.habits
        off = "" if all(seen) else f", {seen.count(False)} off"
        return f"α = {number(alpha)}, explores {percentage(exploration)}{off}"

    def states(self) -> Iterator[Sequence[float] | Floats]:
        return chain([self.start], self._after(Standing.read(self.start)))

    def recognised(self, stored: Record) -> Record:
        """From the start, up to the first game that is missing."""
        whole = stored.rows(np.logical_and.accumulate(stored.steps == np.arange(stored.size)))
        states = whole.states
        if not np.array_equal(states[0], self.start) or not sound(states).all():
            return EMPTY
        return whole if (np.diff(states[:, GAMES]) == 1).all() else EMPTY

    def states_after(self, state: Floats, taken: int) -> Iterator[Sequence[float]]:
        return self._after(Standing.read(state))

    def measure(self, states: Floats) -> tuple[Floats, Floats]:
        return states[:, COST], np.where(states[:, GAMES] < self.settings.games, np.inf, 0)

    def positions(self, states: Floats) -> Floats:
        return states

    def position_names(self) -> list[str]:
        return NAMES

    def start_names(self) -> list[str]:
        return []

    def watchable_pace(self, record: Record) -> float | None:
        games = int(record.states[-1, GAMES]) if record.size else len(FIRST_PACES)
        return FIRST_PACES[games] if games < len(FIRST_PACES) else min(games, QUICKEST_PACE)

    def _after(self, now: Standing) -> Iterator[Sequence[float]]:
        habits = self.settings.habits
        off = sum(1 << place for place, on in enumerate(habits.seen) if not on)
        while now.games < self.settings.games:
            games, points, turns = now.games + 1, [], []
            for test in range(tests_by(now.games), tests_by(games)) if self._tested else ():
                points.append((yield from trial(now.weights, self.seed, test)))
            for turn in self_play(now.weights, habits, self.seed, games):
                turns.append(turn)
                yield UNFINISHED
            now = Standing(
                *(turns[-1].after, games, habits.alpha, habits.exploration, off),
                cost=sum(turn.surprise**2 for turn in turns) / (2 * len(turns)),
                overshot=sum(turn.overshot for turn in turns) / len(turns),
                tests=now.tests + len(points),
                wins=now.wins + points.count(1),
                draws=now.draws + points.count(0.5),
            )
            yield now.row


def rows_of(moment: Moment) -> Floats:
    """Every game up to a moment, across any changes of the settings."""
    return moment.earlier.then(moment.record).states


def standing_at(moment: Moment | None) -> Standing:
    """A row that cannot have come from practice counts as no practice."""
    known = moment is not None and sound(moment.position[np.newaxis])[0]
    return Standing.read(moment.position) if moment and known else Standing()
