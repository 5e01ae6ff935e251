"""The best of several tries of k-means++, whose short runs go side by side."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from model.arrays import Floats, uncopied
from model.kmeans.lloyd import settle
from model.kmeans.members import PlainMembers
from model.kmeans.starts import SHORT_RUN, TRIES, spread
from model.labs.clusters.miniature import Miniature


class Try(NamedTuple):
    cost: float
    start: Floats
    end: Floats


@uncopied()
def best_try(few: Miniature, k: int, chance: Generator, tries: int = TRIES) -> Try:
    runs = (run for starts in spread(few, k, chance, tries) for run in short_runs(few, starts))
    return min(runs, key=lambda run: run.cost)


@np.errstate(invalid="ignore")
def short_runs(few: Miniature, starts: Floats) -> list[Try]:
    """What `settle` makes of each start."""
    ends, going = starts.copy(), np.arange(len(starts))
    clusters = few.finder.nearest(ends)[0]
    for _ in range(SHORT_RUN):
        ends[going] = means = few.means(before := clusters[going], ends[going])
        if np.isnan(means).any():  # An empty cluster has to be refilled, which is rare.
            return [_alone(few, start) for start in starts]
        clusters[going] = after = few.finder.nearest(means)[0]
        if not len(going := going[(after != before).any(axis=1)]):
            break
    costs = (np.array(list(map(few.apart, ends, clusters))) * few.weights).sum(axis=1)
    return list(map(Try, costs.tolist(), starts, ends))


def _alone(few: Miniature, start: Floats) -> Try:
    members = settle(PlainMembers(few, start), SHORT_RUN)
    return Try(members.distortion(), start, members.centres)
