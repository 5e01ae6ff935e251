"""Clusters that are being clicked onto an empty canvas."""

from gui.state.document import Document
from gui.state.player import Player
from model.arrays import Floats
from model.data.dataset import Dataset
from model.data.points import Box
from model.labs.clusters.problem import KMeans
from model.labs.clusters.settings import ClusterSettings


class Drawing:
    """The first k points become the centres, and they usually lie in one group.

    So until the user chooses a start, centres that would end badly give way to better ones.
    """

    def __init__(self, document: Document) -> None:
        """Make it before the player, so that it hears first of another document."""
        self._provisional = False
        self._seed: int | None = None
        document.replaced.connect(self.end)

    def build(
        self,
        table: Dataset,
        settings: ClusterSettings,
        start: Floats | None,
        seed: int,
        view: Box,
    ) -> KMeans:
        kmeans = KMeans(table, settings, start, seed, view)
        if self._provisional and seed == self._seed:
            kmeans.improve_start()
        return kmeans

    def follow(self, player: Player[KMeans]) -> None:
        """Call it at each launch. New start changes the seed."""
        if player.moment is None:
            self._provisional, self._seed = True, player.seed

    def end(self) -> None:
        self._provisional = False
