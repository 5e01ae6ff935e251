"""The cards and their piles, under the tray from which they arrive."""

from collections.abc import Hashable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QScrollBar

from gui import theme
from gui.labs.news import cards
from gui.labs.news.desk import Desk
from gui.labs.news.glide import Glide
from gui.labs.news.places import Places, Tile
from gui.plots.plot import Plot
from gui.plots.sketch import Sketch
from model.display import fixed
from model.labs.news.problem import Grouping
from model.labs.news.steps import Step

TRAY, UNDER_TRAY = 40, 12
MOST_FLYING = 6
"""Of the cards that arrive together. Twice as many may be on their way out of sight."""
EMPTY = "Type a headline above, paste a list of them, or open a sample."
HINT = "Click a card to see why it is there, or a title to see the whole pile."
OPEN_HINT = "Click the title, or press Esc, to see all the piles again."
NOT_PLACED = "Not placed"


class Board(Plot):
    def __init__(self, desk: Desk) -> None:
        super().__init__("Piles of headlines", with_axes=False)
        self.desk, self.glide = desk, Glide(self)
        self.bar = QScrollBar(Qt.Orientation.Vertical, self)
        self.bar.setAccessibleName("Scroll the piles")
        self.opened: int | None = None
        """The pile that is shown whole."""
        self.places: Places | None = None
        self.tiles: list[Tile] = []
        """Those within sight."""
        self._shown: tuple[Grouping, Step] | None = None
        self._goals: dict[Hashable, QRectF] = {}
        """By a headline for its card, and by a pile in a tuple."""
        self._leaving: list[int] = []
        """Cards on their way to a place that is out of sight."""
        self.glide.moved.connect(self.redraw)
        self.bar.valueChanged.connect(self._lay_out)
        self.follow(desk.changed, theme.events.changed)

    @property
    def top(self) -> int:
        """Where the piles begin."""
        return theme.px(TRAY + UNDER_TRAY)

    @property
    def offset(self) -> QPointF:
        """From the pixels of `places` to those of the board."""
        return QPointF(0, self.top - self.bar.value())

    def title(self, pile: int) -> str:
        return self.desk.story(pile).title if pile >= 0 else NOT_PLACED

    def bold(self, headline: int) -> cards.Spans:
        """Where its card has the words that it shares with its pile."""
        grouping, step = self.desk.grouping, self.desk.step
        if not (grouping and step and headline < step.read and step.pile[headline] >= 0):
            return ()
        shared, columns = self.desk.story(int(step.pile[headline])).shared, grouping.words.places
        words = cards.wording(grouping.text(headline))[1]
        return cards.spans_of(word for word in words if columns.get(word.key) in shared)

    def refresh(self) -> None:
        grouping, step, bar = self.desk.grouping, self.desk.step, self.bar
        room, wide = self.height() - self.top, bar.sizeHint().width()
        self.places = None
        if grouping and step:
            if self.opened is not None and not len(step.members(self.opened)):
                self.opened = None
            expected = len(grouping.outlook.listed())
            self.places = Places(step, expected, self.width(), room, self.opened)
            if self.places.height > room:
                self.places = Places(step, expected, self.width() - wide - 2, room, self.opened)
        bar.blockSignals(True)
        bar.setRange(0, max(int(self.places.height) - room, 0) if self.places else 0)
        bar.blockSignals(False)
        bar.setPageStep(room)
        bar.setSingleStep(theme.px(24))
        bar.setGeometry(self.width() - wide, self.top, wide, room)
        bar.setVisible(bar.maximum() > 0)
        self._lay_out()

    def _lay_out(self) -> None:
        grouping, step, places = self.desk.grouping, self.desk.step, self.places
        before, self._shown = self._shown, (grouping, step) if grouping and step else None
        top, were = self.bar.value(), self.tiles
        bottom = top + self.height() - self.top
        self.tiles = list(places.tiles(top, bottom, self.desk.selected)) if places else []
        goals: dict[Hashable, QRectF] = {(tile.pile,): tile.rect for tile in self.tiles}
        for tile in self.tiles:
            goals.update(tile.cards.items())
        sources: dict[Hashable, QRectF] = {}
        leaving = [headline for headline in self._leaving if self.glide.under_way(headline)]
        self._leaving = []
        if not (before and grouping and step and places and grouping.follows(before[0])):
            self.glide.now.clear()
        else:
            old, tray = before[1], self._tray().translated(-self.offset)
            card = places.card_rect(0, 0)
            card.moveCenter(tray.center())
            new = range(old.read, step.read)
            sources = {h: card for h in [*_cards_on(self.tiles), *new[-MOST_FLYING:]] if h in new}
            gone = (h for h in _cards_on(were) if h < step.read)
            leaving += [*(h for h in gone if step.pile[h] != old.pile[h]), *new[-MOST_FLYING:]]
            unseen = dict.fromkeys(h for h in leaving if h < step.read and h not in goals)
            for h in list(unseen)[-2 * MOST_FLYING :]:
                if (slot := places.slot(int(step.pile[h]))) is not None:
                    goals[h] = places.card_rect(slot, 0)
                    goals[h].moveTop(min(max(goals[h].top(), top - self.top), bottom))
                    self._leaving.append(h)
        self._goals = goals
        self.glide.aim(goals, sources)
        self.redraw()

    def _tray(self) -> QRectF:
        return QRectF(0, 0, self.width(), theme.px(TRAY))

    def draw(self, sketch: Sketch) -> None:
        grouping, step, painter = self.desk.grouping, self.desk.step, sketch.painter
        if not (grouping and step):
            sketch.note(self.desk.player.status.sentence if self.desk.document.table else EMPTY, 15)
            return
        now = self._goals if sketch.exporting else self.glide.now
        shown = _cards_on(self.tiles)
        moving = {h for h in shown if now[h] != self._goals[h]}
        self._draw_tray(sketch, grouping, step)
        painter.save()
        below = QRectF(0, self.top, self.width(), self.height())
        painter.setClipRect(below, Qt.ClipOperation.IntersectClip)
        for tile in self.tiles:
            title = ("" if self.opened is None else "‹  ") + self.title(tile.pile)
            rect, colour = now[tile.pile,].translated(self.offset), self.desk.colour(tile.pile)
            rect.setCoords(
                rect.left(), max(rect.top(), -99), rect.right(), min(rect.bottom(), 9999)
            )
            cards.paint_pile(painter, rect, colour, title, fixed(tile.size, 0))
        for headline in (h for h in self._leaving if now[h] != self._goals[h]):
            self._draw_card(painter, grouping, step, headline, now[headline])
        for headline in sorted(shown, key=moving.__contains__):
            if headline not in moving or self.bar.value():
                self._draw_card(painter, grouping, step, headline, now[headline])
        painter.restore()
        for headline in () if self.bar.value() else sorted(moving):  # These may cross the tray.
            self._draw_card(painter, grouping, step, headline, now[headline])

    def _draw_card(
        self, painter: QPainter, grouping: Grouping, step: Step, headline: int, rect: QRectF
    ) -> None:
        rect, text = rect.translated(self.offset), cards.wording(grouping.text(headline))[0]
        if headline == self.desk.selected:
            cards.paint_blank(painter, rect, theme.now.model, 2)
        else:
            colour = self.desk.colour(int(step.pile[headline]))
            cards.paint_blank(painter, rect, theme.faded(colour, 0.35))
        size = 12 if self.opened is None else 13
        cards.paint_words(painter, rect, self._goals[headline], text, self.bold(headline), size)

    def _draw_tray(self, sketch: Sketch, grouping: Grouping, step: Step) -> None:
        """It holds the next headline, or else the selected one in full."""
        painter, tray, waiting = sketch.painter, self._tray(), len(grouping.rows) - step.read
        headline = step.read if waiting else self.desk.selected
        painter.setFont(theme.font(12))
        painter.setPen(theme.now.muted)
        if headline is None:
            hint = "" if sketch.exporting else HINT if self.opened is None else OPEN_HINT
            painter.drawText(tray, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, hint)
            return
        if waiting:
            right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
            painter.drawText(tray, right, f"{fixed(waiting, 0)}\nto come")
            tray.setWidth(tray.width() - theme.px(60))
        for depth in range(min(waiting - 1, 2), 0, -1):
            inset, down = theme.px(6) * depth, theme.px(3) * depth
            cards.paint_blank(painter, tray.adjusted(inset, down, -inset, down), theme.now.edge)
        cards.paint_blank(painter, tray, theme.now.edge if waiting else theme.now.model)
        text = cards.wording(grouping.text(headline))[0]
        cards.paint_words(painter, tray, tray, text, self.bold(headline), 14)


def _cards_on(tiles: list[Tile]) -> list[int]:
    return [headline for tile in tiles for headline in tile.cards]
