"""k-means itself (Lloyd, 1957): assign the points, move the centres, and again."""

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple, Self

import numpy as np

from model.arrays import Floats, Ints
from model.labs.clusters.membership import Membership

HEAD = 4
"""The numbers in a state that come before the centres."""


class Did(IntEnum):
    PLACE = 0
    ASSIGN = 1
    MOVE = 2


class HalfStep(NamedTuple):
    did: Did
    cost: float
    changed: int
    """The points that changed cluster, or after a move, the empty clusters that were refilled."""
    centres: Floats
    owners: Floats
    """Where the centres were when the points were last assigned."""
    sizes: Ints

    def state(self) -> Floats:
        head = *self[:3], len(self.sizes)
        return np.concatenate([head, self.centres.ravel(), self.owners.ravel(), self.sizes])

    @classmethod
    def read(cls, state: Floats) -> Self:
        did, cost, changed, k = state[:HEAD].tolist()
        k = int(k)
        centres, owners = state[HEAD:-k].reshape(2, k, -1)
        return cls(Did(int(did)), cost, int(changed), centres, owners, state[-k:].astype(np.int64))

    @property
    def settled(self) -> bool:
        return self.did is Did.ASSIGN and not self.changed and bool(self.sizes.all())


def lloyd(x: Floats, centres: Floats) -> Iterator[HalfStep]:
    """Neither half-step can raise the distortion, so the points must come to rest."""
    members = Membership(x, centres)
    cost = members.distortion(centres)
    step = HalfStep(Did.PLACE, cost, 0, centres, centres, members.sizes)
    yield step
    step = step._replace(did=Did.ASSIGN, changed=x.shape[1])
    while not step.settled:
        yield step

        empty = int(np.count_nonzero(step.sizes == 0))
        members.refill()
        centres = members.means()
        cost = members.distortion(centres)
        yield HalfStep(Did.MOVE, cost, empty, centres, step.owners, members.sizes)

        changed = members.assign(centres)
        cost = members.distortion(centres)
        step = HalfStep(Did.ASSIGN, cost, changed, centres, centres, members.sizes)
    yield step
