"""What both learners offer: a score for each place, and a count of right and wrong answers."""

from abc import abstractmethod
from collections.abc import Sequence
from enum import Enum, auto

import numpy as np

from model.arrays import BLOCK, Floats, Ints, Labels, blocks
from model.data.dataset import MOST_CLASSES, Dataset
from model.data.features import Columns
from model.data.held_out import split
from model.labs.tumours.answers import Confusion, chosen
from model.labs.tumours.settings import ClassifySettings
from model.progress import Progress, unwatched
from model.running.problem import Problem
from model.running.timeline import Moment


class Lack(Enum):
    POINTS = auto()
    SECOND_CLASS = auto()
    SPREAD = auto()
    FEW_CLASSES = auto()
    ROOM = auto()
    """There are more points than the learner can take."""


class NoBoundary(Exception):
    def __init__(self, lack: Lack) -> None:
        self.lack = lack


class Classifier(Problem):
    """It has a model for each class that is `learnt`, which scores that class against the rest.

    Scores have a row for each model, and a column for each place.
    """

    margins: tuple[float, ...] = ()
    """The scores at which it has a margin."""
    cut = 0.0
    """With two classes, the least score that is given class 1."""
    resumes = True
    """Whether a run can go on from the position that another reached."""
    automatic_gamma: float | None = None
    """The γ that suits the points, if it has a kernel."""

    def __init__(self, table: Dataset, settings: ClassifySettings) -> None:
        assert settings.roles.target is not None
        self.table, self.settings = table, settings
        self.training, self.held_out = split(table, settings.roles)
        self.target = settings.roles.target
        self.classes = table.columns[self.target].classes
        self.labels: Labels = self.training.values[self.target]
        if len(self.classes) > MOST_CLASSES:
            raise NoBoundary(Lack.FEW_CLASSES)
        if (present := np.count_nonzero(np.bincount(self.labels))) < 2:
            raise NoBoundary(Lack.SECOND_CLASS if present else Lack.POINTS)
        self.learnt, self.terms = settings.learnt(table), settings.terms(table)
        features = self.terms.features
        self.columns = Columns(tuple(f.of(self.training.values[f.place]) for f in features))
        """Each feature of the training points."""
        if all(values.min() == values.max() for values in self.columns.values):
            raise NoBoundary(Lack.SPREAD)

    @property
    def many(self) -> bool:
        return len(self.classes) > 2

    @abstractmethod
    def thetas_at(self, moment: Moment) -> Floats | None:
        """A row for each model, in the user's units. A curved machine has none."""

    @abstractmethod
    def scores_of(self, moment: Moment, columns: Sequence[Floats]) -> Floats:
        """At any places, given each column in use, in the user's units.

        A word is its place in the column's list. A place that has no root or log scores NaN.
        """

    @abstractmethod
    def scores(self, moment: Moment, rows: Ints | slice) -> Floats:
        """Of some of the points that it learns from."""

    def by_place(self, columns: Sequence[Floats]) -> dict[int, Floats]:
        return dict(zip(self.settings.feature_places, columns, strict=True))

    def scores_at(self, moment: Moment, place: Floats) -> Floats:
        """One for each model."""
        return self.scores_of(moment, list(place[:, np.newaxis]))[:, 0]

    def answers(self, scores: Floats) -> Labels:
        return chosen(scores, self.learnt, self.cut)

    def answer(self, scores: Floats) -> int:
        """For one place."""
        return int(self.answers(scores[:, np.newaxis])[0])

    def confusion(self, moment: Moment) -> Confusion:
        answers = [self.answers(self.scores(moment, part)) for part in blocks(len(self.labels))]
        return Confusion.of(self.labels, np.concatenate(answers), len(self.classes))

    def held_columns(self) -> list[Floats]:
        return [self.held_out.values[place] for place in self.settings.feature_places]

    def held_out_confusion(
        self, moment: Moment, progress: Progress = unwatched
    ) -> Confusion | None:
        if not len(held := self.held_out):
            return None
        columns, answers = self.held_columns(), []
        for part in blocks(len(held), BLOCK // 8):
            progress(part.start / len(held))
            answers.append(self.answers(self.scores_of(moment, [each[part] for each in columns])))
        return Confusion.of(held.values[self.target], np.concatenate(answers), len(self.classes))
