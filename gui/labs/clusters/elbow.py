"""The least distortion for each k, worked out in another thread whenever the points rest."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QMouseEvent

from gui import theme
from gui.plots.plot import Plot
from gui.plots.sketch import Sketch
from gui.state.document import Document
from gui.state.player import Player
from gui.state.search import Seeker
from model.arrays import Floats
from model.data.features import Columns, columns_of
from model.data.points import Box
from model.labs.clusters.problem import KMeans, features_of
from model.labs.clusters.search import elbow
from model.labs.clusters.settings import MOST_CLUSTERS
from model.progress import Cancelled, Progress

Job = tuple[Columns, bool, int]
"""The features, whether they are scaled, and the largest k."""


def _costs(job: Job, progress: Progress) -> Floats:
    columns, scaled, most = job
    if not len(columns.values[0]):
        raise Cancelled
    return elbow(features_of(columns, scaled), most, progress)


class Elbow(Plot):
    def __init__(self, document: Document, player: Player[KMeans]) -> None:
        super().__init__("Elbow plot")
        self._document, self._player = document, player
        self.costs: Floats = np.empty(0)
        """For k = 1, 2… They are drawn faint while newer ones are on their way."""
        self._job: Job | None = None
        self._look: object = None
        self._seeker = Seeker(self, self._show, self.costs)
        self.set_titles("Number of clusters, k", "Least J found")
        self._frame_costs(10, 1)
        self.setToolTip("More clusters always cost less. Click the k at which the gain levels off.")
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.follow(document.changed, player.moved)

    @property
    def ready(self) -> bool:
        return not self._seeker.busy

    def refresh(self) -> None:
        document = self._document
        self._seeker.note_frame()
        most = min(10 * (document.settings.k // 10 + 1), MOST_CLUSTERS)
        table, settings = document.table, document.settings
        job = columns_of(table, settings.roles.features), settings.scales(table), most
        if job != self._job:
            self._job = job
            self._seeker.seek(lambda: partial(_costs, job))
        # Most steps lower J by far less than a pixel.
        moment = self._player.moment
        height = moment and round(moment.cost / self.frame.pixel[1], 0)
        if (look := (settings.k, self.ready, bool(len(table)), height)) != self._look:
            self._look = look
            self.redraw()

    def stop(self) -> None:
        self._seeker.close()

    def draw(self, sketch: Sketch) -> None:
        if not len(self.costs):
            waiting = not self.ready and len(self._document.points)
            sketch.note("Trying each k…" if waiting else "The cost of each k appears here.")
            return
        k = self._document.settings.k
        colour = theme.now.best if self.ready else theme.now.faint
        key = k, colour, self.costs.tobytes()
        sketch.still("costs", key, lambda still: self._draw_costs(still, k, colour))
        if moment := self._player.moment:
            sketch.dots(k, moment.cost, theme.now.model, 10, "diamond", theme.now.card)
            at = self.frame.point(k, moment.cost)
            sketch.names.write(at, f"this run, k = {k}", theme.now.model, QPointF(1, -1))

    def pressed(self, at: QPointF, event: QMouseEvent) -> None:
        k = round(self.frame.data(at)[0])
        if event.button() == Qt.MouseButton.LeftButton and 1 <= k <= len(self.costs):
            self._document.adjust(k=k)

    def _draw_costs(self, sketch: Sketch, k: int, colour: str) -> None:
        ks = np.arange(1.0, len(self.costs) + 1)
        sketch.upright(k, theme.faded(theme.now.model, 0.12), 18)
        sketch.curve(ks, self.costs, colour, 1.8)
        sketch.dots(ks, self.costs, colour, 7)

    def _show(self, costs: Floats) -> None:
        self.costs, self._look = costs, None
        self._frame_costs(max(len(costs), 10), float(costs.max(initial=0)) or 1.0)

    def _frame_costs(self, most: int, top: float) -> None:
        every = 1 if most == 10 else 5
        self.across.names = {k: str(k) for k in range(every, most + 1, every)}
        self.set_view(Box(0.5, most + 0.5, -0.05 * top, 1.08 * top))
        self.redraw()
