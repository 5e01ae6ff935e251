"""The points with their clusters, where a place on the canvas does not tell its cluster."""

from collections.abc import Callable

import numpy as np

from gui.canvas.lens import Lens
from gui.state.document import Document
from gui.state.player import Player
from model.data.points import Points
from model.labs.clusters.problem import KMeans
from model.running.timeline import Moment

LOOKS = 10
"""Colours and shapes repeat after this many clusters."""


class Members(Lens):
    """With more than two features, each point is labelled by the centre nearest in all of them."""

    def __init__(
        self, document: Document, player: Player[KMeans], relabelled: Callable[[], None]
    ) -> None:
        super().__init__(document)
        self._player, self._relabelled = player, relabelled
        self._key: object = None
        self._source = self._labelled = document.points

    @property
    def moment(self) -> Moment[KMeans] | None:
        """The run on screen, unless it is about to give way to one with other features."""
        moment, features = self._player.moment, self.document.settings.roles.features
        return moment if moment and moment.problem.settings.roles.features == features else None

    @property
    def points(self) -> Points:
        points, features = self.document.points, self.document.settings.roles.features
        moment, key = self.moment, None
        if moment and moment.iteration and len(features) > 2:
            key = id(points), moment.problem, moment.problem.owners(moment).tobytes()
        if key != self._key:
            self._key, self._source = key, points
            self._relabelled()
            if moment and key:
                columns = (self.document.table.values[place] for place in features)
                clusters = moment.problem.clusters(moment.problem.owners(moment), *columns)
                self._labelled = Points(points.x, points.y, clusters % np.int8(LOOKS))
        return self._labelled if key else points
