"""A message across the top of the window, which stops nobody from working."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer, SignalInstance
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from gui import theme
from gui.widgets.buttons import button, icon_button
from gui.widgets.labels import explain, label
from gui.widgets.layout import restyle, row

Act = Callable[[], object]


class _Said(NamedTuple):
    text: str
    offer: str
    act: Act | None
    about: QWidget | None
    tone: str


class Notice(QWidget):
    """The newest message is on show. One with an offer comes back once that is dismissed."""

    def __init__(self) -> None:
        super().__init__()
        self.message = label(wrap=True)
        self.offer = button("", "", self._take_up)
        self._pile: list[_Said] = []
        self._shown: _Said | None = None
        self._tab: QWidget | None = None
        dismiss = icon_button("Dismiss", "Hide this notice.", self._dismiss, "x")
        layout = row(self.message, self.offer, dismiss)
        layout.setStretchFactor(self.message, 1)
        layout.setContentsMargins(14, 3, 4, 3)
        self.setLayout(layout)
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.hide()

    def say(
        self,
        text: str,
        offer: str = "",
        act: Act | None = None,
        about: QWidget | None = None,
        tone: str = "warning",
    ) -> None:
        """`offer` names a button that does `act`. What is `about` a lab shows only on its tab."""
        earlier = [said for said in self._pile if said.act not in (None, act)]
        self._show([*earlier, _Said(text, offer, act, about, tone)])

    def say_until(self, changed: SignalInstance, about: QWidget, text: str) -> None:
        """Say something of a lab's data, which may be false once that has `changed`."""

        def outdate() -> None:
            # The canvas would move under the pointer, were the notice to go during a drag.
            if QGuiApplication.mouseButtons() != Qt.MouseButton.NoButton:
                QTimer.singleShot(100, self, outdate)
            else:
                self._show([other for other in self._pile if other is not said])

        self.say(text, about=about)
        said = self._pile[-1]
        changed.connect(outdate, Qt.ConnectionType.SingleShotConnection)

    def turn_to(self, tab: QWidget) -> None:
        if tab is not self._tab:
            self._tab = tab
            self._show(self._pile)

    def withdraw(self, act: Act | None) -> None:
        """Take back the message that offers `act`."""
        self._show([said for said in self._pile if said.act != act])

    def retract(self, text: str) -> None:
        """Take back a message that is no longer true."""
        self._show([said for said in self._pile if said.text != text])

    def end_offer(self, act: Act) -> None:
        """Take away the button for `act`. Its message stays, so that nothing moves on screen."""
        self._show([s._replace(offer="", act=None) if s.act == act else s for s in self._pile])

    def _dismiss(self) -> None:
        self._show([said for said in self._pile if said is not self._shown])

    def _take_up(self) -> None:
        if act := self._shown and self._shown.act:
            act()
            self.withdraw(act)

    def _show(self, pile: list[_Said]) -> None:
        self._pile = pile
        self._shown = next((said for said in pile[::-1] if said.about in (None, self._tab)), None)
        if said := self._shown:
            theme.dress(self)
            self.message.setText(said.text)
            self.offer.setText(said.offer)
            explain(self.offer, said.offer, "Do what this notice offers.")
            self.offer.setVisible(bool(said.offer))
            restyle(self, "tone", said.tone)
        self.setVisible(said is not None)
