"""Controls that take a value."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QSizePolicy, QSlider, QStyle, QToolTip, QWidget

from gui.widgets.entry import Entry, unusable
from gui.widgets.labels import as_tip, explain
from gui.widgets.layout import restyle
from model.data.dataset import LARGEST
from model.display import decimal_mark
from model.errors import Refusal
from model.files.dates import parse_date
from model.files.numbers import parse_typed


def complain(widget: QWidget, refusal: Refusal) -> None:
    """Say what is wrong with an entry, just below it."""
    below = widget.mapToGlobal(widget.rect().bottomLeft())
    QToolTip.showText(below, as_tip(str(refusal)), widget)


def whole(value: float | None) -> int:
    if value is None or not value.is_integer() or not 0 <= value <= 1e15:
        raise Refusal("Type a whole number, from 0 to 10¹⁵.")
    return int(value)


def bounded(value: float | None) -> float:
    if value is None or abs(value) > LARGEST:
        raise Refusal("Type a number, no larger than 10¹⁵⁰.")
    return value


class Field(Entry, QLineEdit):
    """Text that is handed to `accept` on Enter or on leaving. `accept` may raise `Refusal`."""

    def __init__(
        self, name: str, tip: str, accept: Callable[[str], object] | None = None, letters: int = 9
    ) -> None:
        super().__init__(maxLength=200)
        self._accept, self._letters, self._shown = accept, letters, ""
        self._refused: str | None = None
        explain(self, name, tip)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.editingFinished.connect(self._finish)

    def display(self, text: str) -> None:
        """Show a value, unless the user is in the middle of typing one."""
        if not (self.isModified() and self.hasFocus()) and text != self.text():
            self.setText(text)
            self.setCursorPosition(0)
            restyle(self, "wrong", False)
        self._shown = text

    def commit(self) -> None:
        told = self.text() == self._refused and self.property("wrong")
        if not told and (refusal := self._enter()):
            raise unusable(self, refusal)

    def sizeHint(self) -> QSize:
        width = self.fontMetrics().horizontalAdvance("0" * self._letters) + 14
        return QSize(width, super().sizeHint().height())

    def suggest(self, text: str) -> None:
        """Show what an empty field stands for, and be wide enough for it."""
        self.setPlaceholderText(text)
        self.setMinimumWidth(self.fontMetrics().horizontalAdvance(text) + 20)

    def event(self, event: QEvent) -> bool:
        # Until something is typed, Space and Undo still belong to the window.
        if (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and not self.isModified()
            and (
                (event.key() == Qt.Key.Key_Space and isinstance(self, NumberField))
                or event.matches(QKeySequence.StandardKey.Undo)
                or event.matches(QKeySequence.StandardKey.Redo)
            )
        ):
            return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.isModified():
            self.setModified(False)
            self.display(self._shown)
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if self._shown and self.property("wrong"):
            self.display(self._shown)

    def _finish(self) -> None:
        if refusal := self._enter():
            complain(self, refusal)

    def _enter(self) -> Refusal | None:
        if self.isModified() and self._accept:
            self.setModified(False)
            try:
                self._accept(self.text().strip())
            except Refusal as refusal:
                self.setModified(True)
                self._refused = self.text()
                restyle(self, "wrong", True)
                return refusal
            restyle(self, "wrong", False)
        return None


class NumberField(Field):
    """A number as people type it. An empty field is None."""

    def __init__(
        self,
        name: str,
        tip: str,
        accept: Callable[[float | None], object] | None = None,
        letters: int = 9,
    ) -> None:
        super().__init__(name, tip, lambda _: (accept or bool)(self.value()), letters)
        self._origin = ""

    def take_dates(self, origin: str) -> None:
        """Give a typed date as the days since `origin`. With none, take numbers again."""
        if origin != self._origin:
            self._origin = origin
            self.setMinimumWidth(self.fontMetrics().horizontalAdvance(origin) + 22 if origin else 0)

    def value(self) -> float | None:
        if self._origin and self.text().strip():
            return parse_date(self.text(), self._origin)
        return parse_typed(self.text(), decimal_mark()) if self.text().strip() else None


class Slider(QSlider):
    """A slider that jumps to a click. `gesture` is a new object for each drag."""

    def __init__(self, name: str, tip: str, most: int) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setMaximum(most)
        self.setPageStep(max(most // 10, 1))
        self.gesture: object = None
        explain(self, name, tip)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def display(self, value: int, most: int | None = None) -> None:
        """Move the handle without a signal, unless the user is holding it."""
        if not self.isSliderDown():
            self.blockSignals(True)
            if most is not None:
                self.setMaximum(most)
                self.setPageStep(max(most // 10, 1))
            self.setValue(value)
            self.blockSignals(False)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.gesture = object()
            self.setSliderDown(True)
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            place, span = round(event.position().x()) - 8, self.width() - 16
            ends = self.minimum(), self.maximum()
            self.setValue(QStyle.sliderValueFromPosition(*ends, place, span))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.gesture = None
        self.setSliderDown(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling the panel must not change a setting."""
        event.ignore()


class Combo(QComboBox):
    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def showPopup(self) -> None:
        """A list that was made before the style sheet came would hide that it has more entries."""
        self.view().setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling the panel must not change a setting."""
        event.ignore()
