"""The grid of items against people, in which the user also gives their own ratings."""

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QScrollBar

from gui import theme
from gui.labs.ratings.audience import Audience
from gui.labs.ratings.cells import Cells, Plan
from gui.labs.ratings.grid_picture import GridPicture
from gui.plots.plot import ARROWS, Plot
from gui.plots.sketch import Sketch
from gui.widgets.guard import guarded
from model.arrays import Floats, Ints
from model.data.points import Box
from model.display import number
from model.labs.ratings import lecture
from model.labs.ratings.advice import rating_text
from model.labs.ratings.explain import person_text

KEYS = (
    "Up and Down choose an item. A digit rates it, + and − change the rating, and Delete takes "
    "it away. Left and Right choose whom the list is for."
)
EMPTY = "Ratings appear here.\nOpen a sample, or drop a table of your own on the window."
ERASERS = Qt.Key.Key_Delete, Qt.Key.Key_Backspace
NUDGES = {"+": 1, "=": 1, "-": -1}


class RatingGrid(Plot):
    def __init__(self, audience: Audience) -> None:
        self._audience = audience
        self._key: tuple[object, ...] = ()
        self.picture: GridPicture | None = None
        self._pointer: QPointF | None = None
        self._revealed: tuple[int | None, int | None] = None, None
        self.down = _bar(Qt.Orientation.Vertical, "More items")
        self.along = _bar(Qt.Orientation.Horizontal, "More people")
        super().__init__("Ratings", with_axes=False)
        self.setAccessibleDescription(KEYS)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        bars = self.down.valueChanged, self.along.valueChanged
        self.follow(audience.changed, theme.events.changed, *bars)

    def refresh(self) -> None:
        audience, size = self._audience, (self.width(), self.height())
        self.set_view(Box(0, size[0], -size[1], 0))
        if (ratings := audience.ratings) is None:
            self.picture, self._key = None, ()
            self.down.hide()
            self.along.hide()
        else:
            same = self.picture and self._key[:3] == (ratings, size, theme.now.scale)
            plan = self.picture.plan if self.picture and same else Plan.of(ratings, *size)
            (people, items), (item, person) = ratings.order, self._revealed
            self._revealed = audience.item, audience.person
            items = _scrolled(self.down, items, plan.rows, audience.item, item)
            people = _scrolled(self.along, people, plan.columns, audience.person, person)
            key = ratings, size, theme.now.scale, self.down.value(), self.along.value()
            if key != self._key:
                self._key = key
                self.picture = GridPicture(ratings, plan, Cells.of(ratings, items, people))
        self.redraw()

    def draw(self, sketch: Sketch) -> None:
        audience, picture = self._audience, self.picture
        if not (picture and picture.ratings is audience.ratings and (own := audience.advice(None))):
            why = "" if audience.player.moment else audience.player.status.sentence
            sketch.note(why if len(audience.document.table) else EMPTY)
            return
        if not sketch.exporting:
            picture.bands(sketch, audience.item, audience.person)
        sketch.still("table", self._key, picture.table)
        key = self._key, audience.player.moment
        if audience.learnt and audience.learnt.step:
            sketch.still("guesses", key, lambda layer: picture.guesses(layer, self.guesses()))
        else:
            picture.questions(sketch)
        picture.yours(sketch, audience.mine, own.guesses)
        if self._pointer and not sketch.exporting and (words := self._about(self._pointer)):
            sketch.tag(self._pointer, words)

    def guesses(self) -> Floats:
        """For every cell in view."""
        learnt = self._audience.learnt
        assert self.picture and learnt
        ratings, _, cells = self.picture
        what, who = np.meshgrid(cells.items, cells.people, indexing="ij")
        h = lecture.predict(learnt.people, learnt.items, who.ravel(), what.ravel())
        return ratings.on_scale(h).reshape(who.shape)

    def _about(self, at: QPointF) -> str:
        assert self.picture
        ratings, plan, cells = self.picture
        row, column = plan.row_at(at), plan.column_at(at)
        who = "" if column is None else person_text(ratings.people[cells.people[column]])[:60]
        if row is None:
            return f"Click to see what {who} may like" if who and at.y() < plan.top else ""
        title = ratings.items[item := int(cells.items[row])][:80]
        if (star := plan.star_at(at, len(ratings.levels))) is not None:
            again = self._audience.mine.get(item) == ratings.levels[star]
            return "Take your rating away" if again else f"Rate it {number(ratings.levels[star])}"
        if column is None:
            return title if at.x() < plan.titles else ""
        given = cells.given[row, column]
        said = "Not rated" if np.isnan(given) else f"Rated {number(given)}"
        said += ", and held out" if cells.held[row, column] else ""
        guess = rating_text(self.guesses()[row, column], ratings.high - ratings.low)
        return f"{who}: {title}\n{said}. The guess is {guess}."

    def pressed(self, at: QPointF, event: QMouseEvent) -> None:
        if not self.picture or event.button() != Qt.MouseButton.LeftButton:
            return
        audience, (ratings, plan, cells) = self._audience, self.picture
        row, column = plan.row_at(at), plan.column_at(at)
        if column is not None and at.y() < plan.bottom:
            audience.turn_to(int(cells.people[column]))
        elif row is None:
            audience.turn_to(None)
        elif (star := plan.star_at(at, len(ratings.levels))) is None:
            audience.choose(int(cells.items[row]))
        else:
            item, rating = int(cells.items[row]), ratings.levels[star]
            audience.rate(item, None if audience.mine.get(item) == rating else rating)

    def pointed(self, at: QPointF, event: QMouseEvent) -> None:
        self._pointer = at
        self.redraw()

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self.redraw()

    @guarded
    def wheelEvent(self, event: QWheelEvent) -> None:
        turn = event.angleDelta()
        sideways = abs(turn.x()) > abs(turn.y()) or not self.down.maximum()
        QApplication.sendEvent(self.along if sideways else self.down, event.clone())

    def event(self, event: QEvent) -> bool:
        """The window has other uses for some of these keys."""
        asked = event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent)
        if asked and isinstance(event, QKeyEvent) and _is_ours(event):
            event.accept()
            return True
        return bool(super().event(event))

    @guarded
    def keyPressEvent(self, event: QKeyEvent) -> None:
        audience, key = self._audience, Qt.Key(event.key())
        if not (ratings := audience.ratings) or not _is_ours(event):
            event.ignore()
            return
        (people, items), levels, item = ratings.order, ratings.levels, audience.item
        if key in ARROWS and ARROWS[key][0]:
            audience.turn_to(_beside(people, audience.person, ARROWS[key][0]))
        elif key in ARROWS or item is None:
            found = _beside(items, item, -ARROWS[key][1] if key in ARROWS else 1)
            audience.choose(int(items[0]) if found is None else found)
        elif key in ERASERS:
            audience.rate(item, None)
        elif event.text() in NUDGES:
            now = int(np.searchsorted(levels, audience.mine.get(item, ratings.mean), "right")) - 1
            audience.rate(item, levels[np.clip(now + NUDGES[event.text()], 0, len(levels) - 1)])
        elif (digit := float(event.text())) in levels:
            audience.rate(item, digit)


def _is_ours(event: QKeyEvent) -> bool:
    held = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
    typed = event.text() in NUDGES or event.text().isdecimal()
    return not event.modifiers() & held and (typed or event.key() in (*ARROWS, *ERASERS))


def _beside(order: Ints, chosen: int | None, by: int) -> int | None:
    """None comes before the first."""
    place = by + (-1 if chosen is None else int(np.argmax(order == chosen)))
    return None if place < 0 else int(order[min(place, len(order) - 1)])


def _bar(way: Qt.Orientation, name: str) -> QScrollBar:
    bar = QScrollBar(way)
    bar.setAccessibleName(name)
    return bar


def _scrolled(bar: QScrollBar, order: Ints, room: int, chosen: int | None, was: int | None) -> Ints:
    """The part of `order` that is in view. One that is newly chosen is brought into it."""
    bar.blockSignals(True)
    bar.setMaximum(len(order) - room)
    bar.setPageStep(room)
    if chosen not in (None, was):
        place = int(np.argmax(order == chosen))
        bar.setValue(min(max(bar.value(), place - room + 1), place))
    bar.blockSignals(False)
    bar.setVisible(bar.maximum() > 0)
    return order[bar.value() : bar.value() + room]
