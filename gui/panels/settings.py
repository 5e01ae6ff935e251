"""Controls that each show and change one field of a document's settings."""

import math
from collections.abc import Callable, Mapping
from typing import NamedTuple

from PySide6.QtCore import Qt, SignalInstance
from PySide6.QtWidgets import QWidget

from gui import theme
from gui.state.document import Document
from gui.widgets.buttons import check_box
from gui.widgets.fields import Combo, NumberField, Slider, whole
from gui.widgets.labels import explain, label
from gui.widgets.layout import column, row
from gui.widgets.live import Live
from gui.widgets.notation import written
from model.display import exact, number, rounded


class Setting(Live, QWidget):
    def __init__(self, document: Document, name: str) -> None:
        super().__init__()
        self.document, self.name = document, name
        self.setObjectName(name)
        self.follow(document.adjusted, document.replaced)

    @property
    def value(self) -> object:
        return getattr(self.document.settings, self.name)

    def choose(self, value: object, gesture: object = None) -> None:
        self.document.adjust(gesture, **{self.name: value})
        self.refresh()


class CheckSetting(Setting):
    def __init__(self, document: Document, name: str, title: str, tip: str) -> None:
        super().__init__(document, name)
        self.box = check_box(title, tip)
        self.box.clicked.connect(lambda: self.choose(self.box.isChecked()))
        self.setLayout(row(self.box))

    def refresh(self) -> None:
        self.box.setChecked(bool(self.value))


class ScalingBox(CheckSetting):
    def __init__(self, document: Document, title: str, tip: str) -> None:
        super().__init__(document, "scaling", title, tip)

    def refresh(self) -> None:
        super().refresh()
        several = len(self.document.settings.feature_places) > 1
        self.box.setText("Scale the features" if several else "Scale the feature")


class ChoiceSetting(Setting):
    def __init__(
        self, document: Document, name: str, title: str, options: Mapping[str, tuple[str, str]]
    ) -> None:
        """`options` gives each value's title and what it does."""
        super().__init__(document, name)
        self._title, self._options = title, options
        self.box = Combo()
        for key, (text, _) in options.items():
            self.box.addItem(text, key)
        self.follow(theme.events.changed)
        self.box.activated.connect(lambda: self.choose(self.box.currentData()))
        self.setLayout(row(label(title, "muted"), None, self.box))

    def refresh(self) -> None:
        for place, (_, tip) in enumerate(self._options.values()):
            self.box.setItemData(place, written(tip), Qt.ItemDataRole.ToolTipRole)
        self.box.setCurrentIndex(self.box.findData(self.value))
        explain(self.box, self._title, self._options[str(self.value)][1])


class NumberSetting(Setting):
    def __init__(
        self,
        document: Document,
        name: str,
        title: str,
        tip: str,
        automatic: Callable[[], float | None] | None = None,
    ) -> None:
        """With `automatic`, an empty field means None. Without, the value is a whole number."""
        super().__init__(document, name)
        self._automatic = automatic
        self.field = NumberField(
            title, tip, lambda n: self.choose(n if automatic else whole(n)), 12
        )
        self.title = label(title, "muted")
        self.setLayout(row(self.title, None, self.field))

    def refresh(self) -> None:
        value, automatic = self.value, self._automatic and self._automatic()
        self.field.display(exact(value) if isinstance(value, int | float) else "")
        self.field.suggest(f"{number(automatic)} (auto)" if automatic else "auto")


class CountSetting(Setting):
    def __init__(self, document: Document, name: str, title: str, tip: str, slid: range) -> None:
        """A whole number. One that is not in `slid` can still be typed."""
        super().__init__(document, name)
        self._slid = slid
        self.field = NumberField(title, tip, lambda count: self.choose(whole(count)), 4)
        self.slider = Slider(f"{title} slider", tip, len(slid) - 1)
        self.slider.valueChanged.connect(lambda at: self.choose(slid[at], self.slider.gesture))
        heading = row(label(title, "heading"), None, self.field)
        self.setLayout(column(heading, self.slider, spacing=2))

    def refresh(self) -> None:
        self.field.display(str(self.value))
        self.slider.display(getattr(self.document.settings, self.name) - self._slid.start)


class Span(NamedTuple):
    """What a logarithmic slider covers, and the value in use."""

    low: float
    high: float
    now: float

    def share(self, value: float) -> float:
        share = (math.log(max(value, self.low)) - math.log(self.low)) / math.log(
            self.high / self.low
        )
        return min(share, 1)


class LogSetting(Setting):
    """A positive number, typed or slid. The Auto box stands for None."""

    NOTCHES = 100

    def __init__(
        self,
        document: Document,
        name: str,
        title: str,
        tip: str,
        span: Callable[[], Span],
        automatic: SignalInstance | None = None,
    ) -> None:
        """If the value can be automatic, `automatic` says when that value may have changed."""
        super().__init__(document, name)
        self._span = span
        self.field = NumberField(title, tip, self._typed, 9)
        self.slider = Slider(f"{title} slider", tip, self.NOTCHES)
        self.auto = check_box("Auto", "Choose a value that suits the data.")
        self._optional = automatic is not None
        self.slider.valueChanged.connect(self._slid)
        self.auto.clicked.connect(
            lambda: self.choose(None if self.auto.isChecked() else span().now)
        )
        heading = row(label(title, "heading"), None, self.auto, self.field, spacing=3)
        self.setLayout(column(heading, self.slider, spacing=2))
        self.auto.setVisible(self._optional)
        if automatic is not None:
            self.follow(automatic)

    def refresh(self) -> None:
        span, value = self._span(), self.value
        now = value if isinstance(value, int | float) else span.now
        self.field.display(exact(now))
        self.slider.display(round(span.share(now) * self.NOTCHES))
        self.auto.setChecked(value is None)

    def _typed(self, value: float | None) -> None:
        self.choose(value if self._optional else value or 0.0)

    def _slid(self, notch: int) -> None:
        low, high, _ = self._span()
        self.choose(rounded(low * (high / low) ** (notch / self.NOTCHES), 2), self.slider.gesture)
