"""Headlines as rows for k-means, which then makes as many piles as it is told to."""

from collections.abc import Iterator
from itertools import chain, islice

import numpy as np

from model.arrays import Floats, Ints
from model.display import fixed, plural
from model.kmeans.lloyd import Did as Half
from model.kmeans.lloyd import lloyd, settle
from model.kmeans.members import PlainMembers
from model.kmeans.rows import Clusters
from model.kmeans.starts import SHORT_RUN, TRIES, spread
from model.labs.news.sparse import Sparse
from model.labs.news.steps import Did, Piles, Step
from model.running.status import Fix, Mendable, State, Status

MOST_WORDS = 100
"""A centre keeps its strongest words, so that k centres are never k times all the words."""
MOST_STEPS = 59
SAMPLE, WORK = 3_000, 100_000
"""The start is chosen among about so many headlines, and tried as often as this work allows."""


class Headlines:
    """The `Rows` of k-means. The distance is 1 − likeness, and every centre has length 1.

    A centre is written as the columns of its words, and then their numbers.
    """

    def __init__(self, x: Sparse) -> None:
        self._x, self._by_word = x, x.transposed()
        self.weights = np.full(len(x), 1 / len(x))

    def as_centres(self, chosen: Ints) -> Floats:
        return _packed(self._x.take(chosen))

    def distances_from(self, chosen: Ints) -> Floats:
        return _distances(self._x.take(chosen).times(self._by_word))

    def nearest(self, centres: Floats) -> tuple[Clusters, Floats]:
        best, alike = self._x.best(unpacked(centres, self._x).transposed())
        return np.maximum(best, 0), _distances(alike)

    def own_distances(self, centres: Floats, cluster: Clusters) -> Floats:
        return _distances(likeness(self._x, centres, cluster.astype(np.int64)))

    def means(self, cluster: Clusters, centres: Floats) -> Floats:
        """A headline that shares no word with its centre has no say, unless none has."""
        x, pile, k = self._x, cluster.astype(np.int64), len(centres)
        placed = likeness(x, centres, pile) > 0
        x = x.only((placed | (np.bincount(pile, placed, k) == 0)[pile])[x.rows])
        return _packed(Sparse.summed(pile[x.rows], x.columns, x.values, (k, x.shape[1])))


def steps(x: Sparse, k: int, seed: int) -> Iterator[Step]:
    """`x` has the headlines in a random order."""
    worded = np.flatnonzero(np.diff(x.starts))
    some = _different(x, worded, max(SAMPLE, 4 * k))
    if len(some) < k:
        raise _too_few(len(some), k)
    start = _best_start(Headlines(x.take(some)), k, seed)
    members, piles = PlainMembers(Headlines(x.take(worded)), start), Piles.empty(len(x))
    yield Step(Did.WAIT, 0, piles, start)
    for half in islice(lloyd(members), 1, MOST_STEPS + 1):
        if half.did is Half.ASSIGN:
            piles, alike = Piles.empty(len(x)), 1 - members.distances()
            piles.pile[worded], piles.alike[worded] = np.where(alike, members.cluster, -1), alike
        yield Step(Did.ASSIGN if half.did is Half.ASSIGN else Did.MOVE, len(x), piles, half.centres)


def typed(x: Sparse, last: Step) -> Iterator[Step]:
    """Each headline after those of a finished grouping joins the nearest centre."""
    assert last.centres is not None
    piles, later = last.piles.lengthened(len(x)), slice(last.read, None)
    centres = unpacked(last.centres, x).transposed()
    piles.pile[later], piles.alike[later] = x.between(last.read, len(x)).best(centres)
    return (Step(Did.ARRIVE, row + 1, piles, last.centres) for row in range(last.read, len(x)))


def likeness(x: Sparse, centres: Floats, pile: Ints) -> Floats:
    """Each headline's with the centre of its pile."""
    return x.totals(x.values * unpacked(centres, x).at(pile[x.rows], x.columns))


def unpacked(centres: Floats, like: Sparse) -> Sparse:
    columns, values = centres[:, :MOST_WORDS], centres[:, MOST_WORDS:]
    used, shape = values.nonzero(), (len(centres), like.shape[1])
    return Sparse(used[0], columns[used].astype(np.int64), values[used], shape)


def _too_few(most: int, k: int) -> Mendable:
    if most:
        sentence = f"k = {fixed(k, 0)} is too large: these headlines can fill at most "
        sentence += f"{plural(most, 'pile')}."
        fix = Fix(f"Use k = {fixed(most, 0)}", {"k": most})
    else:
        sentence = "k-means found no shared words from which to make its piles."
        fix = Fix("Sort by likeness", {"method": "likeness"})
    return Mendable(Status(State.REFUSED, sentence, fix))


def _best_start(some: Headlines, k: int, seed: int) -> Floats:
    tries = min(max(WORK // (k * len(some.weights)), 1), TRIES)
    starts: list[Floats] = list(chain(*spread(some, k, np.random.default_rng(seed), tries)))
    if tries == 1:
        return starts[0]
    return min(starts, key=lambda start: settle(PlainMembers(some, start), SHORT_RUN).distortion())


def _packed(centres: Sparse) -> Floats:
    centres = centres.strongest(MOST_WORDS).unit()
    packed, rows = np.zeros((len(centres), 2 * MOST_WORDS)), centres.rows
    places = np.arange(len(rows)) - centres.starts[rows]
    packed[rows, places], packed[rows, MOST_WORDS + places] = centres.columns, centres.values
    return packed


def _distances(alike: Floats) -> Floats:
    return np.where(alike > 1 - 1e-12, 0, 1 - alike)


def _different(x: Sparse, rows: Ints, most: int) -> Ints:
    """The first of these rows that have different words."""
    found: dict[bytes, int] = {}
    for row in rows.tolist():
        found.setdefault(x.row(row)[0].tobytes(), row)
        if len(found) == most:
            break
    return np.array(list(found.values()), np.int64)
