"""The points themselves: marks while they can be told apart, and density beyond that."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QColor, QIcon

from gui import theme
from gui.canvas import held
from gui.canvas.density import Density
from gui.canvas.lens import Lens
from gui.plots.marks import SHAPES, stamp
from gui.plots.sketch import Sketch
from model.arrays import Ints, sample
from model.data.change import Change
from model.data.held_out import marks
from model.data.points import Points, points_of

MOST_MARKS = 5000
MOST_AFLOAT = 100
ROOMY = 200
"""Up to this many points are drawn large."""


class Grouping(NamedTuple):
    """Sorts points into groups, each with its own colour and shape."""

    key: object
    """Equal for as long as `of` gives the same answers."""
    of: Callable[[Points], Ints]
    """A point in no group, which is drawn grey, has −1."""


def look(group: int) -> tuple[str, str]:
    """The colour and the shape of a class or a cluster."""
    return theme.now.series[group % len(SHAPES)], SHAPES[group % len(SHAPES)]


def group_icon(group: int) -> QIcon:
    colour, shape = look(group)
    return QIcon(stamp(shape, 16, QColor(colour).rgba(), 0, 0, 2))


def mark_size(count: int) -> float:
    return 11 if count <= ROOMY else 7 if count <= 1000 else 4.5


class Cloud(QObject):
    sharpened = Signal()
    """Every point has been counted, so the picture should be drawn again."""

    def __init__(self, lens: Lens) -> None:
        super().__init__(lens.document)
        self.lens = lens
        self._document = document = lens.document
        self._density: Density | None = None
        self._afloat: Points | None = None
        """Points just added or moved. They are drawn over the density, which need not change."""
        self._revision = self._held_revision = 0
        self._counting = QTimer(self, interval=0)
        self._counting.timeout.connect(self._count_more)
        document.edited.connect(self._edited)
        document.replaced.connect(self.forget)
        document.adjusted.connect(self._forget_held)

    def draw(self, sketch: Sketch, grouping: Grouping | None = None) -> None:
        """Without a grouping, points are grouped by their labels, if they have any."""
        key = self._revision, grouping and grouping.key
        sketch.still("points", key, lambda still: self._paint(still, grouping))
        if self._afloat:
            afloat = self._afloat
            draw_marks(sketch, afloat, groups_of(afloat, grouping), mark_size(len(afloat)))
        if self._document.settings.roles.held is not None:
            again = key, self._held_revision
            sketch.still("held", again, lambda still: self._paint_held(still, grouping))
        if len(rows := self._document.selection):
            chosen = self.lens.points[rows[sample(len(rows), MOST_MARKS // 2)]]
            size = mark_size(len(self._document.points)) + 5
            sketch.dots(chosen.x, chosen.y, None, size, edge=theme.now.text, edge_width=1.5)

    def _paint(self, sketch: Sketch, grouping: Grouping | None) -> None:
        points = self.lens.points
        if len(points) <= MOST_MARKS:
            draw_marks(sketch, points, groups_of(points, grouping), mark_size(len(points)))
            return
        if self._density is None or self._density.frame != sketch.frame:
            self._density, self._afloat = Density(points, sketch.frame), points[:0]
            self._counting.start()
        density = self._density
        while sketch.exporting and not density.complete:
            density.count_more()
        filled, centres, counts, around = density.cells()
        groups = groups_of(centres, grouping)
        colours = [theme.now.point] if groups is None else [*theme.now.series, theme.now.faint]
        picture = density.picture(filled, counts, 0 if groups is None else groups, colours)
        sketch.image(picture, density.box, smooth=False)
        lone = np.flatnonzero(around <= 2)
        groups = None if groups is None else groups[lone]
        draw_marks(sketch, centres[lone], groups, mark_size(len(points)))

    def _paint_held(self, sketch: Sketch, grouping: Grouping | None) -> None:
        """A hollow mark covers the point's full one."""
        count = len(self.lens.points)
        points = self.lens.points[marks(self._document.table, self._document.settings.roles)]
        if count > MOST_MARKS:
            points = points[held.some(points, sketch.frame)]
        draw_marks(
            sketch, points, groups_of(points, grouping), max(mark_size(count), 5.5), hollow=True
        )

    def _forget_held(self) -> None:
        self._held_revision += 1

    def _edited(self, change: Change) -> None:
        density, afloat = self._density, self._afloat
        roles = self._document.settings.roles
        if marks(change.old, roles).any() or marks(change.new, roles).any():
            self._forget_held()
        old, new = (self.lens.shown(points_of(rows, roles)) for rows in (change.old, change.new))
        if density is None or afloat is None or len(self.lens.points) <= MOST_MARKS:
            self.forget()
        elif (
            0 <= (kept := len(afloat) - len(old)) <= MOST_AFLOAT - len(new) and afloat[kept:] == old
        ):
            self._afloat = afloat[:kept] + new
        else:
            self._afloat, sunk = (
                (new, afloat) if len(new) <= MOST_AFLOAT else (new[:0], afloat + new)
            )
            self._revision += 1
            if not density.follow(old, sunk):
                self.forget()

    def forget(self) -> None:
        self._density = self._afloat = None
        self._revision += 1

    def _count_more(self) -> None:
        density = self._density
        if density is None or density.complete:
            self._counting.stop()
            return
        density.count_more()
        if density.complete:
            self._revision += 1
            self.sharpened.emit()


def groups_of(points: Points, grouping: Grouping | None) -> Ints | None:
    if not len(points):
        return None
    if grouping:
        return np.fmod(grouping.of(points), len(SHAPES))
    return None if points.label is None else points.label.astype(np.int64)


def draw_marks(
    sketch: Sketch, points: Points, groups: Ints | None, size: float, hollow: bool = False
) -> None:
    edge, opacity = (theme.now.card, 1.0) if size > 5 else (None, 0.6)

    def draw(part: Points, colour: str, shape: str) -> None:
        if hollow:
            sketch.dots(part.x, part.y, theme.now.card, size * 0.9, shape, colour, 0.5 + size / 8)
        else:
            sketch.dots(part.x, part.y, theme.faded(colour, opacity), size, shape, edge)

    if groups is None:
        draw(points, theme.now.point, "circle")
        return
    for group in np.flatnonzero(np.bincount(groups + 1)) - 1:
        colour, shape = look(int(group)) if group >= 0 else (theme.now.faint, "circle")
        draw(points[groups == group], colour, shape)
