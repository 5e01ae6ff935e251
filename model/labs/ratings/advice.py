"""What one person may like, and why."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from model.arrays import Floats, Ints
from model.display import decimal_mark, fixed, number, plural
from model.labs.ratings import lecture
from model.labs.ratings.descent import FAINT, Learnt
from model.labs.ratings.problem import Tastes
from model.progress import Progress, unwatched

ALIKE = 0.3
"""The least cosine between the tastes of two items that are called alike."""


class Suggestion(NamedTuple):
    item: int
    title: str
    rating: float
    reason: str


class Advice:
    """For a person in the table, or with None for the user, whose ratings are `mine`."""

    def __init__(
        self,
        problem: Tastes,
        learnt: Learnt,
        person: int | None,
        mine: Sequence[tuple[int, float]] = (),
    ) -> None:
        self._ratings = ratings = problem.ratings
        self._penalty, self._items, self.person = problem.penalty, learnt.items, person
        if person is None:
            pairs = np.array([pair for pair in mine if pair[0] < len(ratings.items)]).reshape(-1, 2)
            self.seen: Ints = pairs[:, 0].astype(np.int64)
            self._rated, self._given = self.seen, pairs[:, 1]
            y = ratings.scaled(self._given.clip(ratings.low, ratings.high))
            self.row = lecture.newcomer(self._items[self._rated], y, self._penalty)
        else:
            rows = ratings.of_person(person)
            training = rows[~ratings.held[rows]]
            self.seen, self.row = ratings.what[rows], learnt.people[person]
            self._rated, self._given = ratings.what[training], ratings.given[training]
        self.evidence = len(self._rated)
        """How many ratings tell this person's tastes."""
        self.liking: Floats = self._items[:, 1:] @ self.row[1:].astype(np.float32)
        """p · q for each item: how much more than most people this person should like it."""
        self._h = self.row[0] + self._items[:, 0] + self.liking
        self.guesses = ratings.on_scale(self._h)

    def best(
        self, most: int, personal: bool = False, progress: Progress = unwatched
    ) -> list[Suggestion]:
        """Among the items that others have rated and this person has not."""
        open_to = self._ratings.by_item.counts > 0
        open_to[self.seen] = False
        items = np.flatnonzero(open_to & (self.liking > FAINT) if personal else open_to)
        scores = -(self.liking if personal else self._h)[items]
        if len(items) > most:
            leading = np.sort(scores.argpartition(most)[:most])
            items, scores = items[leading], scores[leading]
        found: list[Suggestion] = []
        for item in items[scores.argsort(kind="stable")].tolist():
            progress(len(found) / len(items))
            title, guess = self._ratings.items[item], float(self.guesses[item])
            found.append(Suggestion(item, title, guess, self._why(item)))
        return found

    @cached_property
    def _parts(self) -> tuple[Floats, Floats]:
        """A column for each rating: its part in the best p. And how far it is above the usual."""
        rated = self._items[self._rated].astype(float)
        x = np.column_stack([np.ones(len(rated)), rated[:, 1:]])
        inverse = np.linalg.pinv(x.T @ x + self._penalty * np.eye(x.shape[1]))
        above = self._ratings.scaled(self._given) - rated[:, 0]
        return (inverse @ x.T * above)[1:], above

    def _why(self, item: int) -> str:
        """The alike item that raises this guess most, or an opposite one, or else its mean."""
        ratings, q = self._ratings, self._items[item, 1:]
        if self.liking[item] > max(FAINT, self._items[item, 0] / 3) and len(self._rated):
            parts, above = self._parts
            others = self._items[self._rated, 1:]
            least = ALIKE * np.linalg.norm(others, axis=1) * np.linalg.norm(q)
            shares = np.where(np.sign(above) * (others @ q) > least, q @ parts, 0)
            if (alike := shares * (above > 0)).max() > 0:
                shares = alike
            if shares[best := int(shares.argmax())] > 0:
                how = "Like" if above[best] > 0 else "Unlike"
                title, rating = ratings.items[self._rated[best]][:100], number(self._given[best])
                who = "you" if self.person is None else "they"
                return f"{how} “{title}”, which {who} rated {rating}"
        count = int(ratings.by_item.counts[item])
        mean = rating_text(float(ratings.item_means[item]), ratings.high - ratings.low)
        if count == 1:
            return f"Its one rating is {mean}"
        return f"The mean of its {plural(count, 'rating')} is {mean}"


def rating_text(rating: float, span: float) -> str:
    """To about a fortieth of the scale."""
    if not 1e-3 < span < 1e9:
        return number(rating, 3)
    decimals = max(int(np.ceil(np.log10(25 / span))), 0)
    mark = "." if decimal_mark() == "point" else ","
    whole, _, part = fixed(rating, decimals).partition(mark)
    return f"{whole}{mark}{part:0<{decimals}}" if decimals else whole
