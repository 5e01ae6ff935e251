"""The Maths panel: this step worked out, and each point's part in it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtWidgets import QWidget

from gui import theme
from gui.panels.point_table import PointTable
from gui.state.document import Document
from gui.state.player import Player
from gui.widgets.formulas import Formulas
from gui.widgets.labels import label
from gui.widgets.layout import column, group, page, styled
from gui.widgets.live import Live
from model.arrays import Floats
from model.data.bulk import Bulk
from model.descent.worked_step import Section, for_w_and_b
from model.display import number
from model.running.timeline import Moment

MOST_ROWS = 100


class Shares(NamedTuple):
    headers: list[str] | Callable[[Any], list[str]]
    """The columns' titles, or what gives them from the problem."""
    of: Callable[[Any, Moment], Floats | None]
    """Gives a row for each point, from the problem and the moment."""


class MathsPanel(Live, QWidget):
    def __init__(
        self,
        document: Document,
        player: Player,
        sections: Callable[[Any, Moment], list[Section]],
        shares: Shares | None = None,
    ) -> None:
        """`sections` writes out a problem at a moment."""
        super().__init__()
        self.setObjectName("maths")
        self._document, self._player = document, player
        self._sections, self._shares = sections, shares
        self.formulas = Formulas()
        self.table = styled(_ShareTable("Each point’s share", document), "small")
        self.table.setMinimumHeight(theme.px(200))
        self._points = group(column(label("Each point’s share", "heading"), self.table))
        self.setLayout(column(page(self.formulas, self._points, None)))
        self.follow(player.moved, document.edited, theme.events.changed)

    def refresh(self) -> None:
        values = None
        if moment := self._player.moment:
            with np.errstate(all="ignore"):
                self.formulas.display(self._in_notation(self._sections(moment.problem, moment)))
                if self._shares and len(self._document.points) <= MOST_ROWS:
                    values = self._shares.of(moment.problem, moment)
        else:
            remark = "Once there is something to learn, each step is worked out here."
            self.formulas.display([Section("The mathematics", remark=remark)])
        self._points.setVisible(values is not None)
        if moment and self._shares and values is not None:
            self.table.hold(values)
            headers = self._shares.headers
            # For a frame after an edit, the run still has points that the document has lost.
            rows = min(len(values), len(self._document.points))
            self.table.reshape(headers(moment.problem) if callable(headers) else headers, rows)
        else:
            self.table.reshape([], 0)  # Though hidden, it may still have the keyboard.

    def _in_notation(self, sections: list[Section]) -> list[Section]:
        notation, descent = theme.now.notation, self._player.descent
        if not (notation.newer and descent):
            return sections
        notation = replace(notation, several=notation.several or len(descent.start) > 2)
        return [for_w_and_b(each, notation, not descent.objective.first) for each in sections]


class _ShareTable(PointTable):
    def hold(self, values: Floats) -> None:
        """A column that is far from 0 gets the digits that tell its rows apart."""
        self.values = values
        with np.errstate(all="ignore"):
            columns = np.nan_to_num(values).T
            self._digits = [Bulk.of(each, each.min(), each.max()).digits(4) for each in columns]

    def refresh(self) -> None:
        pass

    def text(self, row: int, column: int) -> str:
        return number(self.values[row, column], self._digits[column])
