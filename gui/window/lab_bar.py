"""The way to the labs: a tab for each kind of learning, with a menu of its labs."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QMenu, QPushButton, QWidget, QWidgetAction

from gui import theme
from gui.labs.lab_tabs import LabTabs
from gui.widgets.buttons import button, give_menu
from gui.widgets.entry import commit_focused
from gui.widgets.labels import explain, label
from gui.widgets.layout import column, restyle, row, styled
from model.labs import LABS, Kind

LESSON_TIP = "A lesson has a lab of its own. Your work waits in the other tabs."
MENU_WIDTH = 360


class LabBar(QWidget):
    def __init__(self, lab_tabs: LabTabs) -> None:
        super().__init__()
        self._lab_tabs = lab_tabs
        self.tabs = {kind: self._tab(kind) for kind in Kind}
        self.lesson = button("Lesson", LESSON_TIP, lab_tabs.turn_to_lesson, role="tab")
        self.lesson.setAccessibleName("Back to the lesson")
        self.setLayout(row(*self.tabs.values(), self.lesson, spacing=0))
        lab_tabs.changed.connect(self._refresh)

    def _tab(self, kind: Kind) -> QPushButton:
        tab = button(kind.heading, kind.value, role="tab")
        menu = QMenu(tab)
        menu.aboutToShow.connect(partial(self._fill, menu, kind))
        give_menu(tab, menu)
        return tab

    def _fill(self, menu: QMenu, kind: Kind) -> None:
        menu.clear()
        menu.addAction(_card(menu, "", kind.value))
        menu.addSeparator()
        for key, entry in LABS.items():
            if entry.kind is kind:
                menu.addAction(choice := _card(menu, entry.title, entry.about))
                choice.triggered.connect(partial(self._choose, key))

    def _choose(self, key: str) -> None:
        commit_focused(self)
        self._lab_tabs.turn_to(key)

    def _refresh(self) -> None:
        tabs = self._lab_tabs
        shown = None if tabs.in_lesson else LABS[tabs.lab.document.lab]
        for kind, tab in self.tabs.items():
            here = shown if shown and shown.kind is kind else None
            tab.setText(f"{kind.heading}: {here.title}" if here else kind.heading)
            restyle(tab, "current", here is not None)
        self.lesson.setVisible(tabs.guest is not None)
        restyle(self.lesson, "current", tabs.in_lesson)


def _card(menu: QMenu, title: str, words: str) -> QWidgetAction:
    """A menu's item with a sentence under its title. With no title, it is only to be read."""
    sentence = label(words, "muted" if title else "statement", wrap=True)
    layout = column(*[label(title, "heading")] * bool(title), sentence, spacing=1)
    layout.setContentsMargins(14, 7, 14, 7)
    card = styled(QFrame(), "choice")
    card.setLayout(layout)
    card.ensurePolished()
    width = theme.px(MENU_WIDTH)
    card.setFixedSize(width, layout.heightForWidth(width))
    explain(card, title or words)
    action = QWidgetAction(menu)
    action.setText(title)
    action.setDefaultWidget(card)
    action.setEnabled(bool(title))
    card.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    for part in (card, *card.findChildren(QWidget)):
        part.setMouseTracking(True)  # The menu follows the pointer through them.
    return action
