"""Buttons. A click leaves the focus where it was, so that Space still plays and pauses."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import (
    QAbstractButton,
    QButtonGroup,
    QCheckBox,
    QMenu,
    QPushButton,
    QToolButton,
    QWidget,
)

from gui import theme
from gui.widgets.entry import commit_focused
from gui.widgets.labels import explain
from gui.widgets.layout import row, styled
from gui.widgets.notation import put

Button = TypeVar("Button", bound=QAbstractButton)
Act = Callable[[], object] | None


def button(text: str, tip: str, act: Act = None, icon: str = "", role: str = "") -> QPushButton:
    """`role` is "", "flat", "tab" or "primary"."""
    made = _wired(styled(QPushButton(text), role), text, tip, act)
    if icon:
        theme.set_icon(made, icon, "on_accent" if role == "primary" else "text")
    return made


def icon_button(name: str, tip: str, act: Act, icon: str) -> QToolButton:
    made = _wired(QToolButton(), name, tip, act)
    theme.set_icon(made, icon)
    return made


def check_box(text: str, tip: str, checked: bool = False) -> QCheckBox:
    made = _wired(QCheckBox(text), text, tip, None)
    made.setChecked(checked)
    return made


def give_menu(made: QPushButton, menu: QMenu) -> None:
    """Qt does not tell a button that the pointer left it while its menu was open."""

    def look_again() -> None:
        under = made.rect().contains(made.mapFromGlobal(QCursor.pos()))
        made.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, under)

    made.setMenu(menu)
    menu.aboutToHide.connect(look_again)


class Switch(QWidget):
    """A row of buttons, one of which is down."""

    switched = Signal(int)

    def __init__(self, *buttons: QAbstractButton) -> None:
        super().__init__()
        self.buttons = buttons
        self._group = QButtonGroup(self)
        for place, each in enumerate(buttons):
            each.setCheckable(True)
            self._group.addButton(each, place)
        self.choose(0)
        self._group.idToggled.connect(self._toggled)
        self.setLayout(row(*buttons, spacing=1))

    @classmethod
    def of(cls, tips: dict[str, str]) -> "Switch":
        return cls(*(button(text, tip, role="flat") for text, tip in tips.items()))

    def add_unlisted(self) -> None:
        """Add a last place that has no button on show, so that only `choose` reaches it."""
        hidden = QPushButton(self)
        hidden.setCheckable(True)
        hidden.hide()
        self._group.addButton(hidden, len(self._group.buttons()))

    @property
    def chosen(self) -> int:
        return self._group.checkedId()

    def choose(self, place: int) -> None:
        self._group.button(place).setChecked(True)

    def _toggled(self, place: int, down: bool) -> None:
        if down:
            self.switched.emit(place)


def _wired(made: Button, name: str, tip: str, act: Act) -> Button:
    explain(made, name, tip)
    put(made, "text", made.text())
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if act:
        made.clicked.connect(lambda: _perform(made, act))
    return made


def _perform(pressed: QAbstractButton, act: Callable[[], object]) -> None:
    commit_focused(pressed)
    act()
