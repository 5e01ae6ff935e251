"""A grouping as steps that can be played."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from model.arrays import Floats, Ints
from model.data.dataset import Dataset
from model.errors import TooLittle
from model.files.tables.names import folded
from model.labs.news import feed, k_piles
from model.labs.news.agreement import agreement
from model.labs.news.centres import Centres
from model.labs.news.settings import MOST_TYPED, TEXT, TRUTH, TYPED, NewsSettings, check_size
from model.labs.news.sparse import Sparse
from model.labs.news.steps import Step
from model.labs.news.words import Words
from model.running.problem import Problem
from model.running.timeline import Moment

GLIMPSE, GLIMPSED_STORIES = 160, 10
FORESEEN = 5_000
"""Steps are taken ahead until more headlines than this have arrived, and then only as asked."""


class Grouping(Problem):
    """A state is the place of a step in `steps`.

    Headlines are counted in the order that they arrive: shuffled, with the typed ones last. Those
    move no other headline, so an `earlier` grouping of the rest is used again.
    """

    goes_on, stays_finished = False, True

    def __init__(
        self,
        table: Dataset,
        settings: NewsSettings,
        seed: int = 0,
        earlier: "Grouping | None" = None,
    ) -> None:
        if not len(table):
            raise TooLittle("There are no headlines yet. Type some, paste them, or open a sample.")
        self.table, self.settings, self.seed, self.start = table, settings, seed, np.zeros(0)
        texts, typed = table.values[TEXT], np.flatnonzero(table.values[TYPED])[-MOST_TYPED:]
        check_size(texts.tolist())
        if settings.method == "k-means" and len(typed) > len(table) - len(typed):
            typed = typed[:0]  # The others are too few to make the centres alone.
        given = np.delete(np.arange(len(table)), typed)
        self.given = m = len(given)
        """How many come before the typed ones."""
        self._texts: np.ndarray = texts[given]
        if earlier and not np.array_equal(earlier._texts, self._texts):
            earlier = None
        self._words: Words = earlier._words if earlier else Words.of(self._texts.tolist())
        self.words = self._words.then(texts[typed].tolist()) if len(typed) else self._words
        order = np.append(np.random.default_rng(seed).permutation(m), np.arange(m, len(table)))
        self.rows: Ints = np.append(given, typed)[order]
        """Each headline's row in the table."""
        self.x = x = self.words.numbers(m).take(order)

        self.steps: list[Step] = []
        """Those taken so far. Only the worker adds to them."""
        self.finished = False
        self._totals: dict[Step, float] = {}
        self._agreements: dict[Step, float | None] = {}
        known = []
        if earlier and earlier.finished and (earlier.settings, earlier.seed) == (settings, seed):
            known = [step for step in earlier.steps if step.read <= m]
            self._totals = {s: earlier._totals[s] for s in known if s in earlier._totals}
        self._coming = _steps(x, m, settings, seed, known)
        while self._take() and (known or self.steps[-1].read <= FORESEEN):
            pass
        self.outlook = next((s for s in self.steps if s.read > FORESEEN), self.steps[-1])
        """The step for which the views keep room and colours: of few headlines, the last."""

    def finish(self) -> Step:
        """Take all the steps that remain, and give the last."""
        while self._take():
            pass
        return self.steps[-1]

    def is_last(self, place: int) -> bool:
        return self.finished and place == len(self.steps) - 1

    def _take(self) -> bool:
        if step := next(self._coming, None):
            self.steps.append(step)
        self.finished = step is None
        return not self.finished

    def place(self, moment: Moment) -> int:
        """Which of `steps` is on show."""
        return int(moment.record.states[-1, 0]) if moment.record.size else 0

    def follows(self, other: "Grouping") -> bool:
        """Whether the same headlines arrive in the same order, but for typed ones."""
        return self._words is other._words and self.seed == other.seed

    def text(self, headline: int) -> str:
        return str(self.table.values[TEXT][self.rows[headline]])

    @cached_property
    def arrivals(self) -> Ints:
        """For each row of the table, its headline."""
        arrivals = np.empty_like(self.rows)
        arrivals[self.rows] = np.arange(len(self.rows))
        return arrivals

    def groups(self, step: Step) -> Ints:
        """For each row of the table, its story's place in `step.stories()`, or −1."""
        groups = np.full(len(self.rows), -1)
        places = step.stories().searchsorted(step.pile)
        groups[self.rows[: step.read]] = np.where(step.pile < 0, -1, places)
        return groups

    @cached_property
    def truth(self) -> Ints:
        """A number for each headline's true story, or −1 if it has none."""
        places = {"": -1}
        names = self.table.values[TRUTH].tolist()
        same = {name: places.setdefault(folded(name), len(places)) for name in dict.fromkeys(names)}
        return np.array([same[name] for name in names])[self.rows]

    def agreement(self, step: Step) -> float | None:
        """With the true stories, of the headlines that have arrived and have one."""
        if step not in self._agreements:
            known = (truth := self.truth[: step.read]) >= 0
            pair = truth[known], step.pile[known] + 1
            self._agreements[step] = agreement(*pair) if known.sum() > 1 else None
        return self._agreements[step]

    @cached_property
    def by_word(self) -> Sparse:
        """A row for each word, and a column for each headline."""
        return self.x.transposed()

    @cached_property
    def glimpse(self) -> tuple[Ints, Floats]:
        """Few enough headlines to draw the likeness of every two, and those likenesses.

        Of many, they come from large stories: a few at random would share no story.
        """
        chosen, last = np.arange(len(self.rows)), self.outlook
        if len(chosen) > GLIMPSE:
            piles = np.argsort(-np.bincount(last.pile + 1)[1:], kind="stable")[:GLIMPSED_STORIES]
            parts = [last.members(pile)[: GLIMPSE // len(piles)] for pile in piles.tolist()]
            chosen = np.sort(np.concatenate(parts)) if parts else chosen[:GLIMPSE]
        x = self.x.take(chosen)
        return chosen, x.times(x.transposed())

    def cost(self, step: Step) -> float:
        """The mean of 1 − likeness with the own pile. A headline in no pile counts as 1."""
        if step not in self._totals:
            x, pile = self.x.between(0, step.read), step.pile
            if step.centres is None:
                self._totals[step] = float(Centres(x, pile).with_own().sum())
            else:
                self._totals[step] = float(k_piles.likeness(x, step.centres, pile).sum())
        return max(round(1 - self._totals[step] / len(self.rows), 12), 0.0)

    def states(self) -> Iterator[tuple[float, ...]]:
        place = 0
        while place < len(self.steps) or self._take():
            yield (place,)
            place += 1

    def measure(self, states: Floats) -> tuple[Floats, Floats]:
        places = states[:, 0].astype(int).tolist()
        costs = [self.cost(self.steps[place]) for place in places]
        return np.array(costs), np.where(list(map(self.is_last, places)), 0, np.inf)

    def positions(self, states: Floats) -> Floats:
        steps = [self.steps[int(place)] for place in states.ravel()]
        positions = np.array([(step.read, len(step.stories())) for step in steps], float)
        return positions.reshape(*states.shape[:-1], 2)

    def position_names(self) -> list[str]:
        return ["Headlines read", "Stories"]

    def start_names(self) -> list[str]:
        return []


def _steps(
    x: Sparse, m: int, settings: NewsSettings, seed: int, known: list[Step]
) -> Iterator[Step]:
    """Those of the first m headlines, which may be `known`, and then those of the typed ones."""
    given, by_k, least = x.between(0, m), settings.method == "k-means", settings.likeness
    fresh = k_piles.steps(given, settings.k, seed) if by_k else feed.steps(given, least)
    for last in known or fresh:
        yield last
    yield from k_piles.typed(x, last) if by_k else feed.typed(x, last, least)
