"""The room from above. Moving a speaker or a microphone sets the mixing."""

import math
from dataclasses import replace
from itertools import product

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPen

from gui import theme
from gui.labs.cocktail.listener import Listener
from gui.labs.cocktail.mixer import MICROPHONE, TRACKS, VOICE, Mixer, Track
from gui.labs.cocktail.pens import voice_colour, write
from gui.plots import marks
from gui.plots.plot import ARROWS, Plot
from gui.plots.sketch import Sketch
from gui.widgets.guard import guarded
from gui.widgets.labels import explain
from model.data.points import Box
from model.display import number
from model.labs.cocktail.room import DEPTH, WIDTH, Place

THINGS = TRACKS[:4]
FIELDS = {VOICE: "speakers", MICROPHONE: "microphones"}
RADIUS = 14
TIP = (
    "Drag a speaker or a microphone. A thicker line is a louder voice. From the keyboard, Enter "
    "chooses the next one and the arrows move it, further with Shift."
)


class Room(Plot):
    def __init__(self, mixer: Mixer, listener: Listener) -> None:
        super().__init__("Room", with_axes=False)
        self._mixer, self._listener = mixer, listener
        self.chosen = THINGS[2]
        self._near: Track | None = None
        self._grip: QPointF | None = None
        self._gesture: object = None
        explain(self, "Room", TIP)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.follow(mixer.document.changed, listener.changed)

    def place(self, thing: Track) -> Place:
        places: list[Place] = getattr(self._mixer.document.settings, FIELDS[thing.kind])
        return places[thing.side]

    def refresh(self) -> None:
        """A metre is as long across as it is up."""
        frame, margin = self.frame, 2 * theme.px(RADIUS + 4)
        metre = max(min((frame.width - margin) / WIDTH, (frame.height - margin) / DEPTH), 1)
        wide, high = frame.width / metre / 2, frame.height / metre / 2
        self.set_view(Box(WIDTH / 2 - wide, WIDTH / 2 + wide, DEPTH / 2 - high, DEPTH / 2 + high))
        self.redraw()

    def draw(self, sketch: Sketch) -> None:
        self._floor(sketch)
        if self._mixer.overview is None:
            sketch.note("The room is empty.\nChoose a sample, or drop\nyour own recordings here.")
            return
        if not self._mixer.known:
            sketch.note("These sounds were mixed\nelsewhere, so there is\nnothing to move.")
            return
        for microphone, speaker in product(THINGS[2:], THINGS[:2]):
            gain = self._mixer.party.microphones[microphone.side, speaker.side]
            ink = theme.faded(voice_colour(speaker.side), min(0.2 + 1.5 * gain, 0.8))
            width = 32 * gain / (1 + 2 * gain) - 1.5
            sketch.painter.setPen(QPen(ink, width * theme.now.scale, c=Qt.PenCapStyle.RoundCap))
            sketch.painter.drawLine(self._point(speaker), self._point(microphone))
        for thing in THINGS:
            self._thing(sketch, thing)
        self._names(sketch)

    def pressed(self, at: QPointF, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (thing := self._under(at)):
            self.chosen, self._grip, self._gesture = thing, self._point(thing) - at, object()
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)

    def pointed(self, at: QPointF, event: QMouseEvent) -> None:
        if self._grip is not None and event.buttons() & Qt.MouseButton.LeftButton:
            self._move(*self.frame.data(at + self._grip))
            return
        self._grip, self._near = None, self._under(at)
        cursors = Qt.CursorShape
        self.viewport().setCursor(cursors.OpenHandCursor if self._near else cursors.ArrowCursor)
        self.redraw()

    def released(self, at: QPointF, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.pointed(at, event)

    @guarded
    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.chosen = THINGS[(THINGS.index(self.chosen) + 1) % len(THINGS)]
            self._announce()
            self.redraw()
        elif key in ARROWS and self._mixer.known:
            if not event.isAutoRepeat():
                self._gesture = object()
            stride = 0.5 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 0.1
            self._move(*np.add(self.place(self.chosen), np.multiply(ARROWS[key], stride)))
        else:
            event.ignore()

    def _move(self, x: float, y: float) -> None:
        """It stops at the walls."""
        thing, document = self.chosen, self._mixer.document
        place = tuple(np.clip([x, y], 0, [WIDTH, DEPTH]).round(2).tolist())
        if place != self.place(thing):
            field = FIELDS[thing.kind]
            places = list(getattr(document.settings, field))
            places[thing.side] = place
            settings = replace(document.settings, **{field: tuple(places)})
            document.assign(f"move a {field[:-1]}", self._gesture, settings=settings)
            self._announce()

    def _announce(self) -> None:
        x, y = map(number, self.place(self.chosen))
        self.setAccessibleDescription(f"{self.chosen.title} is {x} m across and {y} m up. {TIP}")

    def _point(self, thing: Track) -> QPointF:
        return self.frame.point(*self.place(thing))

    def _under(self, at: QPointF) -> Track | None:
        away = {thing: QLineF(at, self._point(thing)).length() for thing in THINGS[::-1]}
        nearest = min(away, key=away.__getitem__)
        return nearest if self._mixer.known and away[nearest] <= theme.px(RADIUS + 6) else None

    def _floor(self, sketch: Sketch) -> None:
        painter = sketch.painter
        painter.setBrush(QColor(theme.now.window))
        painter.setPen(QPen(QColor(theme.now.edge), 1.5))
        walls = QRectF(self.frame.point(0, DEPTH), self.frame.point(WIDTH, 0))
        spare = theme.px(RADIUS + 2)
        painter.drawRoundedRect(walls.adjusted(-spare, -spare, spare, spare), 8, 8)
        if self._mixer.known:
            x, y = np.mgrid[0 : math.floor(WIDTH) + 1, 0 : math.floor(DEPTH) + 1]
            sketch.dots(x.ravel(), y.ravel(), theme.now.edge, 2.5)

    def _thing(self, sketch: Sketch, thing: Track) -> None:
        painter, at, radius = sketch.painter, self._point(thing), theme.px(RADIUS)
        speaks, colour = thing.kind == VOICE, _colour(thing)
        if not sketch.exporting:
            if thing in (self._near, self._listener.track):
                marks.dress(painter, theme.faded(colour, 0.22).rgba(), 0, 0)
                painter.drawEllipse(at, radius + 6, radius + 6)
            if thing == self.chosen and self.hasFocus():
                marks.dress(painter, 0, QColor(theme.now.accent).rgba(), 1.5)
                painter.drawEllipse(at, radius + 4, radius + 4)
        card = QColor(theme.now.card).rgba()
        marks.dress(painter, QColor(colour).rgba(), card, 2)
        painter.drawEllipse(at, radius, radius)
        painter.save()
        painter.translate(at)
        painter.scale(theme.now.scale, theme.now.scale)
        marks.dress(painter, card, 0, 0)
        if speaks:
            painter.drawEllipse(QPointF(0, -3.5), 3.6, 3.6)
            painter.drawChord(QRectF(-6.5, 1.2, 13, 12), 0, 180 * 16)
        else:
            painter.drawRoundedRect(QRectF(-2.7, -8, 5.4, 10.5), 2.7, 2.7)
            marks.dress(painter, 0, card, 1.4)
            painter.drawArc(QRectF(-5.3, -5.3, 10.6, 10.6), 180 * 16, 180 * 16)
            painter.drawLine(QLineF(0, 5.5, 0, 8))
        painter.restore()

    def _names(self, sketch: Sketch) -> None:
        """Each takes the first place that covers no other name or thing, if there is one."""
        sketch.painter.setFont(theme.font(12, True))
        metrics, radius = sketch.painter.fontMetrics(), theme.px(RADIUS)
        corner = QPointF(radius, radius)
        taken = [QRectF(at - corner, at + corner) for at in map(self._point, THINGS)]
        for thing in THINGS:
            name = self._mixer.names[thing.side] if thing.kind == VOICE else f"Mic {thing.side + 1}"
            boxes = self._name_boxes(thing, metrics.horizontalAdvance(name) + 8)
            free = (box for box in boxes if not any(map(box.intersects, taken)))
            taken.append(box := next(free, boxes[0]))
            write(sketch, box, name, _colour(thing), bold=True)

    def _name_boxes(self, thing: Track, width: float) -> list[QRectF]:
        """The best is on the side away from the lines, unless a wall is there."""
        y, frame, height = self.place(thing)[1], self.frame.rect, theme.px(16)
        side = -1 if (y < DEPTH - 0.5 if thing.kind == VOICE else y < 0.5) else 1
        boxes: list[QRectF] = []
        for way, line in product((side, -side), range(len(THINGS))):
            box, away = QRectF(0, 0, width, height), theme.px(RADIUS + 13) + line * height
            box.moveCenter(self._point(thing) + QPointF(0, way * away))
            box.moveLeft(max(min(box.left(), frame.right() - width), frame.left()))
            if not boxes or frame.top() <= box.top() <= frame.bottom() - height:
                boxes.append(box)
        return boxes


def _colour(thing: Track) -> str:
    return voice_colour(thing.side) if thing.kind == VOICE else theme.now.text
