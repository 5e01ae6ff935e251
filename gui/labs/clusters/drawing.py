"""Clusters that are being clicked onto an empty canvas."""

from functools import partial

from gui.state.document import Document
from gui.state.player import Player
from model.arrays import Floats
from model.data.dataset import Dataset
from model.data.points import Box
from model.labs.clusters.problem import KMeans
from model.labs.clusters.settings import ClusterSettings
from model.labs.clusters.spec import SPEC
from model.spec import Build


class Drawing:
    """The first k points become the centres, and they usually lie in one group.

    So until the user chooses a start, centres that would end badly give way to better ones.
    """

    def __init__(self, document: Document) -> None:
        """Make it before the player, so that it hears first of another document."""
        self._seed: int | None = None
        """That of the runs whose start may still give way."""
        document.replaced.connect(self.end)

    def build(self) -> Build[KMeans]:
        """What a run that is launched now is built by. It reads nothing of the window."""
        return partial(_improved, self._seed)

    def follow(self, player: Player[KMeans]) -> None:
        """Call it at each launch. New start changes the seed."""
        if player.moment is None:
            self._seed = player.seed

    def end(self) -> None:
        self._seed = None


def _improved(
    provisional: int | None,
    table: Dataset,
    settings: ClusterSettings,
    start: Floats | None,
    seed: int,
    view: Box,
) -> KMeans:
    kmeans = SPEC.build(table, settings, start, seed, view)
    if seed == provisional:
        kmeans.improve_start()
    return kmeans
