"""What the clusters lab draws on the canvas: the centres, their regions and their trails."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPen

from gui import theme
from gui.canvas.canvas import Canvas, Overlay
from gui.canvas.cloud import ROOMY, Grouping, look
from gui.canvas.strokes import Handle
from gui.plots.sketch import Sketch
from gui.state.player import Player
from model.arrays import Floats, Ints
from model.data.points import Points
from model.labs.clusters.problem import KMeans
from model.labs.clusters.regions import regions
from model.running.timeline import Moment

MOST_SPOKES = 400
MOST_TRAIL = 120

LAYERS = {
    "regions": ("Regions", "The places that were nearest to each centre when the points chose."),
    "trails": ("Trails", "Where each centre has been."),
    "spokes": (
        "Distances",
        f"A line from each point to its centre, for up to {MOST_SPOKES} points.",
    ),
}


class CentreOverlay(Overlay):
    def __init__(self, canvas: Canvas, player: Player[KMeans], placing: Callable[[], None]) -> None:
        """`placing` is called before the user's own centres become the start."""
        self.canvas, self._player, self._placing = canvas, player, placing
        self.shown = set(LAYERS)

    def place(self, j: int, x: float, y: float) -> None:
        """Start afresh from the centres on screen, with centre j at (x, y)."""
        if moment := self._player.moment:
            centres = moment.position.copy()
            centres[2 * j : 2 * j + 2] = x, y
            self._placing()
            self._player.start_from(centres)

    def handles(self) -> list[Handle]:
        moment = self._player.moment
        centres = moment.position.reshape(-1, 2).tolist() if moment else []
        drop = partial(self._player.hold, False)
        return [
            Handle(x, y, partial(self._drag, j), drop, solid=False)
            for j, (x, y) in enumerate(centres)
        ]

    def grouping(self) -> Grouping:
        """Points are grey until they have first been assigned."""
        if not (moment := self._player.moment) or not moment.iteration:
            return Grouping(None, lambda points: np.full(len(points), -1))
        kmeans = moment.problem
        owners = kmeans.owners(moment)

        def of(points: Points) -> Ints:
            return kmeans.clusters(owners, points.x, points.y).astype(np.int64)

        return Grouping((kmeans, owners.tobytes()), of)

    def under(self, sketch: Sketch) -> None:
        if not (moment := self._player.moment):
            return
        kmeans, points = moment.problem, self.canvas.document.points
        grouping = self.grouping()
        if "regions" in self.shown:
            owners = kmeans.owners(moment)
            key = kmeans, owners.tobytes()
            sketch.still("regions", key, lambda still: _regions(still, kmeans, owners))
        if "spokes" in self.shown and 0 < len(points) <= MOST_SPOKES:
            clusters = grouping.of(points)
            for j, (x, y) in enumerate(moment.position.reshape(-1, 2)):
                members = points[clusters == j]
                sketch.segments(members.x, members.y, x, y, theme.faded(look(j)[0], 0.25))
        if "trails" in self.shown and self._roomy:
            _trails(sketch, moment)

    def over(self, sketch: Sketch) -> None:
        if not (moment := self._player.moment):
            return
        if "trails" in self.shown and not self._roomy:
            _trails(sketch, moment)
        sketch.painter.setFont(theme.font(12, bold=True))
        for j, (x, y) in enumerate(moment.position.reshape(-1, 2).tolist()):
            if sketch.view.holds(x, y, -0.05):
                _centre(sketch, j, x, y, self._roomy)

    @property
    def _roomy(self) -> bool:
        """Whether the points are so few that none should be covered."""
        return len(self.canvas.document.points) <= ROOMY

    def _drag(self, j: int, x: float, y: float) -> None:
        self._player.hold(True)
        self.place(j, x, y)


def _regions(sketch: Sketch, kmeans: KMeans, centres: Floats) -> None:
    (left, right, bottom, top), features = sketch.view, kmeans.features
    corners = np.array([[left, bottom], [right, bottom], [right, top], [left, top]])
    found = regions(features.from_user(centres), features.from_user(corners))
    for j, outline in enumerate(found):
        if len(outline):
            sketch.area([features.to_user(outline)], theme.faded(look(j)[0], 0.08), theme.now.edge)


def _trails(sketch: Sketch, moment: Moment[KMeans]) -> None:
    trail = moment.earlier.thinned(MOST_TRAIL).then(moment.trace(MOST_TRAIL)).states
    moves = np.hstack([trail[:-1].reshape(-1, 2), trail[1:].reshape(-1, 2)])
    x0, y0, x1, y1 = moves[(moves[:, :2] != moves[:, 2:]).any(axis=1)].T
    sketch.segments(x0, y0, x1, y1, theme.now.model, 2)
    sketch.dots(x0, y0, theme.now.card, 6, edge=theme.now.model, edge_width=1.5)


def _centre(sketch: Sketch, j: int, x: float, y: float, hollow: bool) -> None:
    """A numbered disc. Among few points it is a ring with its number beside it, and hides none."""
    painter, at, colour = sketch.painter, sketch.frame.point(x, y), QColor(look(j)[0])
    radius = theme.px(8 if hollow else 12)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for ink, width in ((theme.now.card, 6), (colour if hollow else theme.now.text, 3)):
        painter.setPen(QPen(QColor(ink), theme.px(width)))
        painter.drawEllipse(at, theme.px(12), theme.px(12))
    disc = QRectF(0, 0, 2 * radius, 2 * radius)
    disc.moveCenter(at + QPointF(1, -1) * theme.px(13 * hollow))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawEllipse(disc)
    painter.setPen(QColor(theme.now.card))
    painter.drawText(disc, Qt.AlignmentFlag.AlignCenter, str(j + 1))
