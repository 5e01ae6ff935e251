"""What both learners offer: a score for each place, and a count of right and wrong answers."""

from abc import abstractmethod
from enum import Enum, auto
from typing import NamedTuple, Self

import numpy as np

from model.arrays import Bools, Floats, Ints, Labels
from model.data.dataset import Dataset
from model.data.features import columns_of
from model.data.points import Points, points_of
from model.labs.tumours.settings import ClassifySettings
from model.running.problem import Problem
from model.running.timeline import Moment


class Confusion(NamedTuple):
    """Counts of points. Positive means that the classifier answered class 1."""

    true_negatives: int
    false_positives: int
    false_negatives: int
    true_positives: int

    @classmethod
    def of(cls, actual: Bools, answered: Bools) -> Self:
        ones, positives, hits = (
            int(np.count_nonzero(marks)) for marks in (actual, answered, actual & answered)
        )
        return cls(len(actual) - ones - positives + hits, positives - hits, ones - hits, hits)

    @property
    def correct(self) -> int:
        return self.true_negatives + self.true_positives


class Lack(Enum):
    POINTS = auto()
    SECOND_CLASS = auto()
    SPREAD = auto()
    ROOM = auto()
    """There are more points than the learner can take."""


class NoBoundary(Exception):
    def __init__(self, lack: Lack) -> None:
        self.lack = lack


class Classifier(Problem):
    """It answers class 1 where its score is 0 or more."""

    margins: tuple[float, ...] = ()
    """The scores at which it has a margin."""
    resumes = True
    """Whether a run can go on from the position that another reached."""
    automatic_gamma: float | None = None
    """The γ that suits the points, if it has a kernel."""

    def __init__(self, table: Dataset, settings: ClassifySettings) -> None:
        assert settings.roles.target is not None
        self.table, self.settings = table, settings
        self.columns = columns_of(table, settings.roles.features[: settings.features])
        self.classes = table.columns[settings.roles.target].classes
        self.labels: Labels = table.values[settings.roles.target]
        if np.count_nonzero(self.labels) in (0, len(table)):
            raise NoBoundary(Lack.SECOND_CLASS if len(table) else Lack.POINTS)
        if all(low == high for low, high in self.columns.ranges):
            raise NoBoundary(Lack.SPREAD)

    @property
    def points(self) -> Points:
        """As a canvas shows them."""
        return points_of(self.table, self.settings.roles)

    @abstractmethod
    def confusion(self, moment: Moment) -> Confusion: ...

    @abstractmethod
    def scores(self, moment: Moment, rows: Ints | slice) -> Floats:
        """Of some of its own points."""

    @abstractmethod
    def score_at(self, moment: Moment, place: Floats) -> float:
        """`place` has a number for each feature, in the user's units."""
