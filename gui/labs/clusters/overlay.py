"""What the clusters lab draws on the canvas: the centres, their regions and their trails."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPen

from gui import theme
from gui.canvas.canvas import Canvas, Overlay
from gui.canvas.cloud import ROOMY, Grouping, look
from gui.canvas.section import Section, SectionNote
from gui.canvas.strokes import Handle
from gui.labs.clusters.members import Members
from gui.plots.sketch import Sketch
from gui.state.player import Player
from model.arrays import Floats, Ints
from model.data.points import Points, shown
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
        self.note = SectionNote(canvas.document, "a point can seem to be in the wrong region")
        self.members = Members(canvas.document, player, canvas.regroup)
        canvas.look_through(self.members)

    @property
    def section(self) -> Section:
        return Section.of(self.canvas.lens, self.canvas.document.settings.roles.features)

    def place(self, j: int, features: list[int], values: list[float]) -> None:
        """Start afresh from the centres on screen, with other values in some of centre j's."""
        if moment := self.members.moment:
            centres = moment.problem.centres(moment.position).copy()
            centres[j, features] = values
            self._placing()
            self._player.start_from(centres.ravel())

    def handles(self) -> list[Handle]:
        drop = partial(self._player.hold, False)
        return [
            Handle(x, y, partial(self._drag, j), drop, solid=False)
            for j, (x, y) in enumerate(self._centres())
        ]

    def grouping(self) -> Grouping | None:
        """Points are grey until they have first been assigned."""
        labelled = self.members.points.label is not None
        if not (moment := self.members.moment) or not moment.iteration:
            return Grouping(None, lambda points: np.full(len(points), -1))
        if labelled:
            return None
        kmeans, order = moment.problem, self._axes
        owners = kmeans.owners(moment)

        def of(points: Points) -> Ints:
            return kmeans.clusters(owners, *(points.columns[i] for i in order)).astype(np.int64)

        return Grouping((kmeans, owners.tobytes()), of)

    def under(self, sketch: Sketch) -> None:
        if not (moment := self.members.moment):
            return
        kmeans, document, section = moment.problem, self.canvas.document, self.section
        owners, points = kmeans.owners(moment), document.points
        if "regions" in self.shown:
            key = kmeans, owners.tobytes(), section
            sketch.still("regions", key, lambda still: _regions(still, kmeans, owners, section))
        if "spokes" in self.shown and 0 < len(points) <= MOST_SPOKES and moment.iteration:
            clusters = kmeans.clusters(owners, *(document.table.values[p] for p in section.places))
            for j, (x, y) in enumerate(self._centres()):
                members = points[clusters == j]
                sketch.segments(members.x, members.y, x, y, theme.faded(look(j)[0], 0.25))
        if "trails" in self.shown and self._roomy:
            _trails(sketch, moment, self._axes)

    def over(self, sketch: Sketch) -> None:
        if not (moment := self.members.moment):
            return
        roomy = self._roomy
        if "trails" in self.shown and not roomy:
            _trails(sketch, moment, self._axes)
        sketch.painter.setFont(theme.font(12, bold=True))
        for j, (x, y) in enumerate(self._centres()):
            if sketch.view.holds(x, y, -0.05):
                _centre(sketch, j, x, y, roomy)

    @property
    def _axes(self) -> list[int]:
        """Which of a centre's numbers runs across the canvas, and which up it."""
        document = self.canvas.document
        roles = document.settings.roles
        return [roles.features.index(place) for place in shown(document.columns, roles)]

    def _centres(self) -> list[list[float]]:
        """Where each is on the canvas."""
        if not (moment := self.members.moment):
            return []
        return list(moment.problem.centres(moment.position)[:, self._axes].tolist())

    @property
    def _roomy(self) -> bool:
        """Whether the points are so few that none should be covered."""
        return len(self.canvas.document.points) <= ROOMY

    def _drag(self, j: int, x: float, y: float) -> None:
        self._player.hold(True)
        self.place(j, self._axes, [x, y])


def _regions(sketch: Sketch, kmeans: KMeans, centres: Floats, section: Section) -> None:
    (left, right, bottom, top), features = sketch.view, kmeans.features
    axes = [section.places.index(place) for place in section.axes]
    ends = (left, bottom), (right, bottom), (right, top), (left, top)
    corners = features.from_user(np.array([section.place(*corner) for corner in ends]))
    centres = features.from_user(centres)
    heights = np.square(np.delete(centres - corners[0], axes, axis=1)).sum(axis=1)
    means, deviations = features.scaling.means[axes], features.scaling.deviations[axes]
    for j, outline in enumerate(regions(centres[:, axes], corners[:, axes], heights)):
        if len(outline):
            corners = np.concatenate((outline, outline[:1])) * deviations + means
            sketch.area([corners], theme.faded(look(j)[0], 0.08), smooth=False)
            # Long sides are many times quicker one by one than as the area's edge.
            sketch.stroke(corners[:, 0], corners[:, 1], theme.now.edge, 1)


def _trails(sketch: Sketch, moment: Moment[KMeans], axes: list[int]) -> None:
    trail = moment.earlier.thinned(MOST_TRAIL).then(moment.trace(MOST_TRAIL)).states
    before, after = (moment.problem.centres(part)[:, axes] for part in (trail[:-1], trail[1:]))
    moves = np.hstack([before, after])
    x0, y0, x1, y1 = moves[(moves[:, :2] != moves[:, 2:]).any(axis=1)].T
    sketch.segments(x0, y0, x1, y1, theme.now.model, 2)
    sketch.dots(x0, y0, theme.now.card, 6, edge=theme.now.model, edge_width=1.5)


def _centre(sketch: Sketch, j: int, x: float, y: float, hollow: bool) -> None:
    """A numbered disc. Among few points it is a ring with its number beside it, and hides none."""
    painter, at, colour = sketch.painter, sketch.frame.point(x, y), QColor(look(j)[0])
    card, radius = QColor(theme.now.card), theme.px(12)
    if hollow:
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for ink, width in ((card, 6), (colour, 3)):
            painter.setPen(QPen(ink, theme.px(width)))
            painter.drawEllipse(at, radius, radius)
        at += QPointF(1, -1) * theme.px(13)
        discs = [(colour, float(theme.px(8)))]
    else:  # A disc is quicker to draw than a ring.
        rim = theme.px(3)
        discs = [(card, radius + rim), (QColor(theme.now.text), radius + rim / 2), (colour, radius)]
    painter.setPen(Qt.PenStyle.NoPen)
    for ink, size in discs:
        painter.setBrush(ink)
        painter.drawEllipse(at, size, size)
    painter.setPen(card)
    box = QRectF(at.x() - size, at.y() - size, 2 * size, 2 * size)
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, str(j + 1))
