"""Which columns are features, which of them the canvas shows, and where the others are held."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QSizePolicy, QWidget

from gui.panels.column_value import ColumnValue
from gui.panels.terms import change_terms, refusal_label
from gui.state.document import Document
from gui.widgets.buttons import check_box
from gui.widgets.fields import Combo
from gui.widgets.labels import explain, label, remark
from gui.widgets.layout import column, group, row
from gui.widgets.live import Live
from gui.widgets.rows import Rows
from model.data.dataset import Column
from model.data.points import shown
from model.data.settings import Roles
from model.descent.supervised import Supervised

LONGEST_NAME = 22


class ColumnsPanel(Live, QWidget):
    def __init__(self, document: Document, fewest: int = 1, words: bool = True) -> None:
        """The lab needs `fewest` features, and may be unable to learn from `words`."""
        super().__init__()
        self.setObjectName("columns")
        self._document, self._fewest, self._words = document, fewest, words
        self._listed: object = None
        self._named: dict[int, Column] = {}
        self.ticks: dict[int, QCheckBox] = {}
        self.values: dict[int, ColumnValue] = {}
        self.axes = [Combo(), Combo()]
        for axis, (box, way) in enumerate(zip(self.axes, ("across", "up"), strict=True)):
            explain(box, f"Shown {way}", f"The feature that runs {way} the canvas.")
            box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            box.activated.connect(partial(self._show, axis))
        boxes = group(column(*self.axes, spacing=4))
        choice = row(label("Show", "muted"), boxes)
        choice.setStretchFactor(boxes, 1)
        self._choice, self._rows = group(choice), Rows(self._line, self._display)
        self.about = remark("About the features")
        self.trouble = refusal_label(document, "About the columns")
        heading = label("Features", "heading")
        parts = heading, self._choice, self.trouble, self._rows, self.about
        self.setLayout(column(*parts, spacing=4))
        self.follow(document.changed, document.sliced)

    def refresh(self) -> None:
        document, roles = self._document, self._document.settings.roles
        places = [
            place
            for place, each in enumerate(document.columns)
            if not each.text
            and place not in (roles.target, roles.held)
            and (self._words or not each.classes)
        ]
        if self._listed != (listed := (places, document.columns, self._in_use)):
            self._listed = listed
            self._list(places)
        others, on_show = document.others, self._on_show
        self._display(self.ticks)
        for axis, box in enumerate(self.axes):
            box.setVisible(axis < len(on_show))
            box.setCurrentIndex(box.findData(on_show[axis]) if axis < len(on_show) else -1)
        self._choice.setVisible(len(places) > 1)  # Were it to come later, the ticks would jump.
        self._choice.setEnabled(len(self._in_use) > 1)
        about = "The canvas holds the other features at these values." if others else ""
        if len(places) <= self._fewest:
            about = "For more features, open a table that has more columns."
        self.about.setText(about)
        self.about.setVisible(bool(about))

    def changes(self, roles: Roles) -> dict[str, object]:
        """The settings under which just the features of `roles` are in use."""
        return {"roles": roles}

    @property
    def _in_use(self) -> tuple[int, ...]:
        settings = self._document.settings
        return (
            settings.feature_places
            if isinstance(settings, Supervised)
            else (*settings.roles.features,)
        )

    @property
    def _on_show(self) -> list[int]:
        roles = self._document.settings.roles
        return [place for place in shown(self._document.columns, roles) if place in self._in_use]

    def _list(self, places: list[int]) -> None:
        columns = self._document.columns
        for box in self.axes:
            box.clear()
            for place in self._in_use:
                box.addItem(columns[place].label, place)
        named = {place: columns[place] for place in places}
        if named != self._named:
            self._named, self.ticks, self.values = named, {}, {}
            self._rows.fill(named)

    def _line(self, place: int) -> tuple[QWidget, QWidget]:
        each = self._named[place]
        self.ticks[place] = tick = check_box("", "")
        explain(tick, f"Use {each.name}", f"Learn from “{each.label}”.")
        room = LONGEST_NAME * tick.fontMetrics().averageCharWidth()
        text = tick.fontMetrics().elidedText(each.label, Qt.TextElideMode.ElideRight, room)
        tick.setText(text.replace("&", "&&"))
        tick.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        tick.clicked.connect(partial(self._toggle, place))
        tip = f"The canvas holds “{each.name}” at this value, and gives it to a new point."
        hold = partial(self._document.hold_at, place)
        self.values[place] = value = ColumnValue(each, f"Hold {each.name} at", tip, hold)
        return tick, value

    def _display(self, places: Iterable[int]) -> None:
        others, in_use = self._document.others, set(self._in_use)
        for place in places:
            self.ticks[place].setChecked(place in in_use)
            self.values[place].setVisible(place in others)
            if place in others:
                self.values[place].display(others[place])

    def _toggle(self, place: int, *_: object) -> None:
        roles = self._document.settings.roles
        features = tuple(each for each in self._in_use if each != place)
        if place not in self._in_use:
            features = (*features, place)
        if len(features) < self._fewest:
            needed = "one feature" if self._fewest == 1 else f"{self._fewest} features"
            self.trouble.setText(f"It needs at least {needed}: tick another first.")
            self.trouble.show()
        else:
            on_show = tuple(each for each in roles.shown if each in features)
            new = replace(roles, features=features, shown=on_show)
            change_terms(self._document, self.trouble, None, **self.changes(new))
        self.refresh()

    def _show(self, axis: int, *_: object) -> None:
        """To choose the feature that the other axis has is to swap the two."""
        before, place = self._on_show, self.axes[axis].currentData()
        after = [before[axis] if each == place else each for each in before]
        after[axis] = place
        if after != before:
            self._document.adjust(roles=replace(self._document.settings.roles, shown=tuple(after)))
