"""k-means as steps that can be played."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from operator import is_

import numpy as np

from model.arrays import Floats, Labels
from model.data.dataset import Dataset
from model.data.features import Columns, Features, columns_of
from model.data.memory import remembered
from model.errors import Refusal
from model.kmeans.lloyd import HEAD, HalfStep, lloyd
from model.labs.clusters.digits import Digits
from model.labs.clusters.membership import Membership
from model.labs.clusters.miniature import MOST_SEARCHED, tally
from model.labs.clusters.nearest import nearest
from model.labs.clusters.search import distinct, end_of, finder_of, first_centres, quick_search
from model.labs.clusters.settings import ClusterSettings
from model.running.problem import UNFINISHED, Problem
from model.running.timeline import Moment

POOR = 0.03
"""An end is a poor local optimum if another start does better by this share."""
FARTHEST = 1e6
"""A start more than this many standard deviations from the points is no use."""


class TooFew(Exception):
    """The points cannot be parted into k clusters."""

    def __init__(self, different: int) -> None:
        self.different = different


class KMeans(Problem):
    """A position is the centres, end to end."""

    def __init__(
        self, table: Dataset, settings: ClusterSettings, start: Floats | None = None, seed: int = 0
    ) -> None:
        self.table, self.settings, k = table, settings, settings.k
        if not len(table):
            raise TooFew(0)
        self.columns = columns_of(table, settings.roles.features)
        self.scaled = settings.scales(table)
        self.features = features_of(self.columns, self.scaled)
        x = self.features.rows
        if distinct(x, k) < k:
            raise TooFew(len(tally(np.array(self.columns.values))[1]))
        self.finder = finder_of(self.features)
        self._is_new = start is None
        self.next_seed: int | None = None
        """One new start often follows another. If its seed is known, this run gets it ready."""
        if start is None or not self.can_start_at(start):
            centres = first_centres(self.finder, k, settings.init, seed)
            start = self.features.to_user(centres).ravel()
        self.start = start
        self.better: tuple[Floats, float] | None = None
        """Once the run has ended badly: another start, and the share of the cost that it saves."""

    @cached_property
    def digits(self) -> list[Digits]:
        """How to write each feature of a centre."""
        return [Digits.of(column) for column in self.columns.values]

    def centres(self, position: Floats) -> Floats:
        """A row for each."""
        return position.reshape(-1, len(self.columns.values))

    def improve_start(self) -> None:
        """Give up a start that leads to a poor local optimum, if there are few enough points."""
        if len(self.table) <= MOST_SEARCHED:
            end = end_of(self.finder, self.features.from_user(self.centres(self.start)))
            if better := self._rival(end.centres, end.distortion()):
                self.start = better[0]

    def _rival(self, end: Floats, reached: float) -> tuple[Floats, float] | None:
        features, good = self.features, (1 - POOR) * reached
        centres, cost = quick_search(self.finder, self.settings.k)
        start = features.to_user(_in_order_of(end, centres))
        if cost < good and features.m <= MOST_SEARCHED:
            # Ties go by the centres' order, so measure the very run that is offered.
            cost = end_of(self.finder, features.from_user(start)).distortion()
        return (start.ravel(), 1 - cost / reached) if cost < good else None

    def states(self) -> Iterator[Sequence[float] | Floats]:
        centres = self.features.from_user(self.centres(self.start))
        for step in lloyd(Membership(self.finder, centres)):
            if step.settled:
                yield UNFINISHED  # In a drag, most runs are given up before they need the search.
                self.better = self._rival(step.centres, step.cost)
                if self._is_new and self.next_seed is not None:
                    first_centres(self.finder, self.settings.k, self.settings.init, self.next_seed)
            yield step.state()

    def measure(self, states: Floats) -> tuple[Floats, Floats]:
        gaps = [0.0 if HalfStep.read(state).settled else np.inf for state in states]
        return states[:, 1], np.array(gaps)

    def positions(self, states: Floats) -> Floats:
        rows, k, n = states.shape[:-1], self.settings.k, len(self.columns.values)
        centres = states[..., HEAD : HEAD + k * n].reshape(*rows, k, n)
        return self.features.to_user(centres).reshape(*rows, k * n)

    def position_names(self) -> list[str]:
        n = len(self.columns.values)
        axes = "xy" if n == 2 else [f"x{i + 1}" for i in range(n)]
        return [f"Centre {j + 1} {axis}" for j in range(self.settings.k) for axis in axes]

    def start_names(self) -> list[str]:
        names = [self.table.columns[place].name for place in self.settings.roles.features]
        if len(set(names)) < len(self.columns.values):
            return self.position_names()
        return [f"Centre {j + 1} {name}" for j in range(self.settings.k) for name in names]

    def clusters(self, centres: Floats, *columns: Floats) -> Labels:
        """The nearest of these centres to each place. All are in the user's units."""
        if all(map(is_, columns, self.columns.values)):  # The run's own points are ready.
            return self.finder.nearest(self.features.from_user(centres))[0]
        places = np.ascontiguousarray(self.features.from_user(np.array(columns).T).T)
        return nearest(places, self.features.from_user(centres))

    def owners(self, moment: Moment) -> Floats:
        """Where the centres were when the points last chose among them, in the user's units."""
        if moment.rewound:
            return self.centres(moment.position)
        return self.features.to_user(HalfStep.read(moment.record.states[-1]).owners)

    def check_start(self, start: Floats) -> None:
        if not self.can_start_at(start):
            raise Refusal("That is too far from the points to start from.")

    def can_start_at(self, start: Floats) -> bool:
        if start.shape != (len(self.columns.values) * self.settings.k,):
            return False
        centres, (lows, highs) = self.centres(start), np.transpose(self.columns.ranges)
        if ((lows <= centres) & (centres <= highs)).all():
            return True
        with np.errstate(over="ignore"):
            reach = float(np.abs(self.features.from_user(centres)).max())
        return reach <= min(FARTHEST * self.features.variance**0.5, 2e150)


@remembered
def features_of(columns: Columns, scaled: bool) -> Features:
    """Measured from the place nearest 0 in their box, as that costs no point any digits.

    One wild value can drag the mean so far away that all other points look the same from it.
    """
    return Features.of(columns, scaled, np.clip(0.0, *np.transpose(columns.ranges)))


def _in_order_of(old: Floats, new: Floats) -> Floats:
    """Give each new centre the number of an old one near it, so that groups keep their colours."""
    apart, ordered = np.linalg.norm(old[:, np.newaxis] - new, axis=2), np.empty_like(new)
    for _ in new:
        i, j = np.unravel_index(apart.argmin(), apart.shape)
        ordered[i], apart[i], apart[:, j] = new[j], np.inf, np.inf
    return ordered
