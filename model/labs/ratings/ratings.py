"""A table of ratings, made ready to learn from."""

import math
from dataclasses import replace
from functools import cached_property

import numpy as np

from model.arrays import Floats, Ints
from model.data import held_out
from model.data.dataset import Column, Dataset
from model.data.memory import remembered
from model.data.settings import Roles
from model.display import number, rounded
from model.errors import Refusal, TooLittle
from model.labs.ratings.sides import Side, sorting

COLUMNS = Column("Person"), Column("Item"), Column("Rating")
MOST_LEVELS = 11
MOST_PENALTY = 12.0
FEW = 300
"""Up to this many items are shown in the table's own order."""


class Ratings:
    """Descent works on y = (rating − mean) ÷ spread, so that one λ suits any scale."""

    def __init__(self, table: Dataset, roles: Roles) -> None:
        self.people, self.items = (table.columns[place].classes for place in roles.features)
        self.who, self.what, self.given = (table.values[place] for place in roles.used)
        self.held = held_out.marks(table, roles)
        training = self.given[~self.held]
        if not len(table):
            raise TooLittle("There are no ratings yet. Open a sample, or a table of your own.")
        if not (self.people and self.items):
            raise Refusal("This lab needs a column of people and a column of items.")
        if not len(training):
            raise Refusal("Every rating is held out, so there is none to learn from.")
        self.m, self.tests = len(training), len(table) - len(training)
        self.low, self.high = float(training.min()), float(training.max())
        self.mean, self.spread = float(training.mean()), float(training.std())
        if self.low == self.high or not self.spread:
            raise Refusal(
                f"Every rating to learn from is {number(self.low)}, so nothing tells what anyone "
                "likes more. It takes at least two different ratings."
            )
        self.scale = (self.low - self.mean) / self.spread, (self.high - self.mean) / self.spread
        who, what, y = self.who[~self.held], self.what[~self.held], self.scaled(training)
        sizes = len(self.people), len(self.items)
        self.by_person, self.by_item = Side(who, what, y, *sizes), Side(what, who, y, *sizes[::-1])
        totals = np.bincount(what, training, len(self.items))
        self.item_means = totals / np.maximum(self.by_item.counts, 1)
        ends = np.append(0, np.bincount(self.who, minlength=len(self.people)).cumsum())
        self._in_order_of_people = sorting(self.who, len(self.people)), ends
        self.order = np.arange(len(self.people)), _busiest(self.by_item.counts)
        """The people and the items, in the order in which they are shown."""

    def scaled(self, ratings: Floats) -> Floats:
        return (ratings - self.mean) / self.spread

    def on_scale(self, h: Floats) -> Floats:
        """Predictions as the user's ratings, and never beyond the lowest or the highest."""
        return np.asarray(self.mean + self.spread * np.asarray(h, float)).clip(self.low, self.high)

    def of_person(self, person: int) -> Ints:
        """The table's rows that are this person's, held out or not."""
        order, ends = self._in_order_of_people
        return order[ends[person] : ends[person + 1]]

    @cached_property
    def testing(self) -> Side:
        held = self.held
        y = self.scaled(self.given[held]).clip(-1e15, 1e15)
        return Side(self.who[held], self.what[held], y, len(self.people), len(self.items))

    @cached_property
    def usual_penalty(self) -> float:
        """λ removes any pattern weaker than itself, and a small table has only weak ones."""
        return min(rounded(self.m**0.25, 2), MOST_PENALTY)

    @cached_property
    def levels(self) -> list[float]:
        """The ratings that the user can give. On a short scale, n stars are a rating of n."""
        span = self.high - self.low
        for step in (1, 5, 10):
            first, last = (math.floor(end / step + 0.5) for end in (self.low, self.high))
            whole = not (self.low % step or self.high % step)
            if (whole or span >= 2 * step) and last - first < MOST_LEVELS:
                first = min(first, 1) if last < MOST_LEVELS else first
                return [float(step * n) for n in range(first, last + 1)]
        return [self.low + span * n / 4 for n in range(5)]


def table_of(
    people: tuple[str, ...], items: tuple[str, ...], who: Ints, what: Ints, given: Floats
) -> Dataset:
    person, item, rating = COLUMNS
    columns = replace(person, classes=people), replace(item, classes=items), rating
    return Dataset.of(columns, [who, what, given])


@remembered
def ratings_of(table: Dataset, roles: Roles) -> Ratings:
    return Ratings(table, roles)


def _busiest(counts: Ints) -> Ints:
    return np.arange(len(counts)) if len(counts) <= FEW else np.argsort(-counts, kind="stable")
