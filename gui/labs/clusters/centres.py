"""The centres as a table, where they can also be moved from the keyboard."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTableWidget, QTableWidgetItem

from gui import theme
from gui.canvas.cloud import group_icon
from gui.labs.clusters.overlay import CentreOverlay
from gui.state.player import Player
from gui.widgets.columns import Columns
from gui.widgets.fields import complain
from gui.widgets.labels import as_tip, explain
from gui.widgets.live import Live
from model.display import UNKNOWN, decimal_mark, exact, fixed
from model.errors import Refusal
from model.files.numbers import parse_typed
from model.kmeans.lloyd import HalfStep
from model.labs.clusters.digits import Digits
from model.labs.clusters.problem import KMeans

RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class CentreTable(Live, QTableWidget):
    def __init__(self, overlay: CentreOverlay, player: Player[KMeans]) -> None:
        super().__init__()
        self._overlay, self._player = overlay, player
        self._headers: list[str] = []
        self.setObjectName("centres")
        explain(self, "Centres", "Drag a centre on the canvas, or type here, to start from there.")
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(theme.px(22))
        header = self.horizontalHeader()
        self._widths = Columns(self)
        header.setSectionsClickable(False)
        header.setDefaultAlignment(RIGHT)
        header.setTextElideMode(Qt.TextElideMode.ElideRight)
        self.itemChanged.connect(self._typed)
        self.follow(player.moved)
        theme.events.changed.connect(self._dress)

    def refresh(self) -> None:
        document, rows = self._overlay.canvas.document, self._rows()
        names = (document.columns[place].name for place in document.settings.roles.features)
        self.blockSignals(True)
        if (headers := ["", *names, "Points"]) != self._headers:
            self._headers = headers
            self.setRowCount(0)
            self.setColumnCount(len(headers))
            self.setHorizontalHeaderLabels(headers)
            for place, name in enumerate(headers):  # A long name is cut short.
                if heading := self.horizontalHeaderItem(place):
                    heading.setToolTip(as_tip(name))
        self.setRowCount(len(rows))
        for j, texts in enumerate(rows):
            for place, text in enumerate(texts):
                (self.item(j, place) or self._new_cell(j, place)).setText(text)
        self.blockSignals(False)
        self._widths.fit(afresh=not self._player.moment or not self._player.moment.iteration)

    def _rows(self) -> list[list[str]]:
        if not (moment := self._overlay.members.moment):
            return []
        kmeans = moment.problem
        sizes = [UNKNOWN] * kmeans.settings.k
        if moment.iteration and not moment.rewound:
            sizes = [fixed(size, 0) for size in HalfStep.read(moment.record.states[-1]).sizes]
        return [
            [str(j + 1), *map(exact, map(Digits.short, kmeans.digits, centre)), sizes[j]]
            for j, centre in enumerate(kmeans.centres(moment.position).tolist())
        ]

    def _new_cell(self, j: int, place: int) -> QTableWidgetItem:
        cell = QTableWidgetItem()
        cell.setTextAlignment(RIGHT)
        if place in (0, self.columnCount() - 1):
            cell.setFlags(cell.flags() & ~Qt.ItemFlag.ItemIsEditable)
        if place == 0:
            cell.setIcon(group_icon(j))
        self.setItem(j, place, cell)
        return cell

    def _dress(self) -> None:
        self.setRowCount(0)
        self.refresh_if_shown()

    def _typed(self, cell: QTableWidgetItem) -> None:
        if moment := self._overlay.members.moment:
            centres = moment.problem.centres(moment.position).copy()
            j, feature = cell.row(), cell.column() - 1
            try:
                centres[j, feature] = parse_typed(cell.text(), decimal_mark())
                moment.problem.check_start(centres.ravel())
                self._overlay.place(j, [feature], [centres[j, feature]])
            except Refusal as refusal:
                complain(self, refusal)
                self.refresh()
