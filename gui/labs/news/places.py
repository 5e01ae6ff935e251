"""Where the piles and their cards lie. Only those within sight are ever worked out."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from gui import theme
from model.labs.news.steps import Step

WIDTHS = 205, 150
"""The least of a pile: as a rule, and in a crowd."""
GAP, PAD, HEAD, CARD, OPEN_CARD = 7, 5, 25, 23, 40
MOST_LINES, USUAL_LINES = 12, 3


class Tile(NamedTuple):
    pile: int
    size: int
    rect: QRectF
    cards: dict[int, QRectF]
    """By their headlines. The newest is on top."""


class Places:
    """In pixels from the top of the first row of piles."""

    def __init__(
        self, step: Step, expected: int, width: float, height: float, opened: int | None
    ) -> None:
        """Room is kept for the `expected` piles. An `opened` pile is alone, with all its cards."""
        self._step, self.opened, gap = step, opened, theme.px(GAP)
        self.piles = step.listed() if opened is None else np.array([opened])
        self._card, trim = theme.px(CARD), theme.px(HEAD + PAD)
        if opened is None:
            usual, most = (max(int((width + gap) // theme.px(w + GAP)), 1) for w in WIDTHS)
            most_down = max(int((height + gap) // (trim + self._card + gap)), 1)
            count = max(len(self.piles), expected, 2)
            self.across, self._lines = min(usual, count), USUAL_LINES
            if expected <= most * most_down:  # Narrower and lower piles can all stay in sight.
                crowd = int(np.count_nonzero(np.bincount(step.piles.pile + 1)))
                self.across = min(max(self.across, -(-crowd // most_down)), most)

                def fitting(across: int) -> int:
                    return int(((height + gap) / -(-count // across) - gap - trim) // self._card)

                wider = range(self.across, most + 1)  # One card alone does not look like a pile.
                self.across = next((n for n in wider if fitting(n) > 1), self.across)
                self._lines = min(max(fitting(self.across), 1), MOST_LINES)
        else:
            self.across, self._card = 1, theme.px(OPEN_CARD)
            self._lines = len(step.members(opened))
        self._width = (width + gap) // self.across
        self._height = trim + self._lines * self._card + gap
        self.height = -(-len(self.piles) // self.across) * self._height - gap

    def slot(self, pile: int) -> int | None:
        return next(iter(np.flatnonzero(self.piles == pile).tolist()), None)

    def tile_rect(self, slot: int) -> QRectF:
        down, along = divmod(slot, self.across)
        gap = theme.px(GAP)
        return QRectF(
            along * self._width, down * self._height, self._width - gap, self._height - gap
        )

    def card_rect(self, slot: int, line: int) -> QRectF:
        tile, pad = self.tile_rect(slot), theme.px(PAD)
        top = tile.top() + theme.px(HEAD) + line * self._card
        return QRectF(tile.left() + pad, top, tile.width() - 2 * pad, self._card - theme.px(2))

    def rect_of(self, headline: int) -> QRectF | None:
        """What must be in sight for a headline's card to be, if it has a card."""
        step = self._step
        if headline >= step.read or (slot := self.slot(pile := int(step.pile[headline]))) is None:
            return None
        if self.opened is None:
            return self.tile_rect(slot)
        return self.card_rect(slot, int(np.count_nonzero(step.members(pile) > headline)))

    def tiles(self, top: float, bottom: float, selected: int | None) -> Iterator[Tile]:
        """A pile shows its newest cards, or else those that end with the `selected` one."""
        first, last = (int(max(edge, 0) // self._height) * self.across for edge in (top, bottom))
        for slot in range(first, min(last + self.across, len(self.piles))):
            pile, rect = int(self.piles[slot]), self.tile_rect(slot)
            members = self._step.members(pile)[::-1]
            size = len(members)
            if selected is not None and len(at := np.flatnonzero(members == selected)):
                members = members[max(int(at[0]) + 1 - self._lines, 0) :]
            lines = range(
                max(int((top - rect.top()) // self._card) - 2, 0),
                min(int((bottom - rect.top()) // self._card) + 1, self._lines, len(members)),
            )
            cards = {int(members[line]): self.card_rect(slot, line) for line in lines}
            yield Tile(pile, size, rect, cards)
