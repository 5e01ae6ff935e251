"""The canvas: a document's points, with a lab's drawing under and over them."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from gui import theme
from gui.canvas import held, picking, views
from gui.canvas.cloud import MOST_MARKS, Cloud, Grouping, mark_size
from gui.canvas.lens import Lens
from gui.canvas.strokes import BRUSH, TOOLS, Handle, Pan, Pull, Remove, Stroke, Tool
from gui.plots.plot import ARROWS, Plot
from gui.plots.sketch import Sketch
from gui.state.document import Document
from gui.widgets.guard import guarded
from model.data.change import NO_ROWS
from model.data.held_out import marks
from model.data.points import Box, Points
from model.display import cut

MOST_KEPT_CLEAR = 30
"""Among so few points each one matters, and no name may cover it."""


def shortened(name: str) -> str:
    """A class's name, cut to fit a tick or a button."""
    return cut(name, 12)


class Overlay:
    """What a lab adds to the canvas."""

    def under(self, sketch: Sketch) -> None:
        pass

    def over(self, sketch: Sketch) -> None:
        pass

    def handles(self) -> list[Handle]:
        return []

    def grip(self, at: QPointF) -> Handle | None:
        """Something without a handle of its own that can be dragged from this pixel."""
        return None

    def grouping(self) -> Grouping | None:
        return None


class Canvas(Plot):
    tool_changed = Signal(int)
    _invitation: QWidget | None = None

    def __init__(self, document: Document, home: Callable[[], Box]) -> None:
        """`home` gives the view of an empty document."""
        super().__init__("Canvas")
        self.document, self._home = document, home
        self.overlay = Overlay()
        self.locked = False
        """Whether the points and the view stay as they are, and only handles move."""
        self.offers_samples = True
        self.lens = Lens(document)
        self._rows, self._roles = self.lens.rows, document.settings.roles
        self.tool: Tool = TOOLS[0]
        self._cloud = Cloud(self.lens)
        self._stroke: Stroke | None = None
        self._pointer: QPointF | None = None
        self._hovered = NO_ROWS
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleDescription("Arrow keys move the selected points, or else the view.")
        self.viewport().setCursor(self.tool.cursor)
        document.replaced.connect(self.open_view)
        document.changed.connect(self._changed)
        self.follow(document.selected, document.sliced, self._cloud.sharpened)
        self.open_view()
        self._changed()

    def choose_tool(self, place: int) -> None:
        self.tool = TOOLS[place]
        self.viewport().setCursor(self.tool.cursor)
        self.tool_changed.emit(place)
        self.redraw()

    def invite(self, invitation: QWidget) -> None:
        """Show a button under the words of the empty canvas."""
        self._invitation = invitation
        invitation.setParent(self)
        self._place_invitation()

    def arrange(self) -> None:
        super().arrange()
        self._place_invitation()

    def _place_invitation(self) -> None:
        if invitation := self._invitation:
            invitation.adjustSize()
            middle = self.frame.rect.center() + QPointF(0, theme.px(56))
            invitation.move(middle.toPoint() - invitation.rect().center())
            invitation.setVisible(not len(self.document.points))

    def look_through(self, lens: Lens) -> None:
        self.lens = self._cloud.lens = lens
        self._changed()

    def regroup(self) -> None:
        """The lens gives the points other labels, though the document is as it was."""
        self._cloud.forget()

    def set_view(self, view: Box) -> None:
        super().set_view(self.lens.framed(view))

    def open_view(self) -> None:
        self.end_stroke()
        self.set_view(views.opening(self.lens.points, self.lens.framed(self._home())))

    def fit(self) -> None:
        points = self.lens.points
        self.set_view(views.around(points.box) if len(points) else self._home())

    def zoom(self, factor: float, at: QPointF | None = None) -> None:
        centre = self.frame.data(self.frame.rect.center() if at is None else at)
        self.set_view(views.zoomed(self.view, *centre, factor))

    def end_stroke(self) -> None:
        """Let go, as must happen before anything but the stroke itself edits the points."""
        if stroke := self._stroke:
            self._stroke = None
            stroke.release()
            self.redraw()

    def draw(self, sketch: Sketch) -> None:
        self.grid(sketch)
        self.overlay.under(sketch)
        self._cloud.draw(sketch, self.overlay.grouping())
        points = self.lens.points
        crowded = len(points) > MOST_MARKS
        key = held.place_key(sketch, points, crowded) if self._held.any() else None
        if len(points) <= MOST_KEPT_CLEAR:
            for x, y in zip(points.x.tolist(), points.y.tolist(), strict=True):
                sketch.names.keep_clear(self.frame.point(x, y), 5)
        self.overlay.over(sketch)
        if key:
            held.draw_key(sketch, key, crowded)
        if sketch.exporting:
            return
        if not len(self.document.points):
            where = "near a row" if self._rows else "anywhere"
            other = ",\nor try a sample" * self.offers_samples
            sketch.note(f"Click {where} to add a {self.document.noun}{other}.", 16)
        if self._stroke:
            self._stroke.draw(sketch)
        if self._pointer is not None and self.tool.brush:
            sketch.dots(*self.frame.data(self._pointer), None, 2 * BRUSH, edge=theme.now.muted)
        elif len(self._hovered):
            self._draw_values(sketch, self.lens.points[self._hovered])

    def pressed(self, at: QPointF, event: QMouseEvent) -> None:
        if self._stroke:
            return
        self.setFocus()
        button = event.button()
        if self.locked:
            idle, handle = Stroke(self, self.lens, at), self._handle_at(at)
            self._stroke = Pull(handle, idle) if handle else idle
        elif button == Qt.MouseButton.MiddleButton or not self.frame.rect.contains(at):
            self._stroke = Pan(self, self.lens, at)
        elif button == Qt.MouseButton.RightButton:
            self._stroke = Remove(self, self.lens, at)
        elif button != Qt.MouseButton.LeftButton:
            return
        elif handle := self._handle_at(at):
            self._stroke = Pull(handle, self.tool.stroke(self, self.lens, at))
        else:
            self._stroke = self.tool.stroke(self, self.lens, at)
        self._stroke.press()

    def pointed(self, at: QPointF, event: QMouseEvent) -> None:
        self._pointer, before = at, self._hovered
        if self._stroke:
            self._stroke.move_to(at)
            rows = getattr(self._stroke, "rows", NO_ROWS)
            self._hovered = rows if len(rows) == 1 else NO_ROWS
        elif not self.tool.brush:
            points, inside = self.lens.points, self.frame.rect.contains(at)
            self._hovered = picking.nearest(points, self.frame, at) if inside else NO_ROWS
            movable = len(self._hovered) or self._handle_at(at)
            self.viewport().setCursor(
                Qt.CursorShape.OpenHandCursor if movable else self.tool.cursor
            )
        if self._stroke or self.tool.brush or not np.array_equal(before, self._hovered):
            self.redraw()

    def released(self, at: QPointF, event: QMouseEvent) -> None:
        self.end_stroke()

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer, self._hovered = None, NO_ROWS
        self.redraw()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not (self._stroke or self.locked):
            self.zoom(1.0015 ** event.angleDelta().y(), event.position())

    @guarded
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (arrow := ARROWS.get(Qt.Key(event.key()))) is None or self._stroke or self.locked:
            event.ignore()
            return
        way = np.multiply(arrow, self.frame.pixel)
        if len(rows := self.document.selection):
            chosen = self.lens.points[rows]
            dx, dy = self.frame.resolved(*(way * 4))
            self.lens.move(rows, chosen.x + dx, chosen.y + (arrow[1] if self._rows else dy), rows)
        else:
            self.set_view(views.shifted(self.view, *(way * 40)))

    def _changed(self) -> None:
        self._hovered = NO_ROWS
        self._held = marks(self.document.table, self.document.settings.roles)
        before, self._rows = self._rows, self.lens.rows
        if self.lens.up_ticks != self.up.names:
            self.up.names = self.lens.up_ticks
            self.arrange()
        roles, self._roles = self._roles, self.document.settings.roles
        if len(self._rows) != len(before) or replace(roles, held=self._roles.held) != self._roles:
            self._cloud.forget()
            self.open_view()
        axes = self.document.axes
        self.set_origins(axes.x.origin, "" if self._rows else axes.y.origin)
        self.name_ticks(axes.x.classes)
        self.set_titles(self.lens.across_title, self.lens.up_title)
        self._place_invitation()
        self.redraw()

    def _handle_at(self, at: QPointF) -> Handle | None:
        def distance(handle: Handle) -> float:
            return QLineF(at, self.frame.point(handle.x, handle.y)).length()

        closest = min([] if self.tool.brush else self.overlay.handles(), key=distance, default=None)
        if closest and distance(closest) < theme.px(12):
            return closest
        grip = None if self.tool.brush else self.overlay.grip(at)
        return None if grip and len(picking.nearest(self.lens.points, self.frame, at)) else grip

    def _draw_values(self, sketch: Sketch, point: Points) -> None:
        x, y, axes = float(point.x[0]), float(point.y[0]), self.document.axes
        values = [axes.x.written(x, 7)]
        if not self._rows:
            values.append(axes.y.written(y, 7))
        if point.label is not None and axes.classes:
            values.append(axes.classes[point.label[0]])
        if self._held[self._hovered].any():
            values.append("held out")
        sketch.dots(x, y, None, mark_size(len(self.document.points)) + 6, edge=theme.now.accent)
        sketch.tag(self.frame.point(x, y), "  ·  ".join(values))
