"""The labs that have been opened, one of which is on show."""

import sys
from collections.abc import Callable
from importlib import import_module
from typing import cast

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gui import theme
from gui.labs.lab import AskToSave, Lab, class_of
from gui.plots.finding import plots_in
from gui.tasks import give_turn, run_task
from gui.widgets.layout import column, show_measured
from model.content import Content
from model.labs import LABS


class LabTabs(QWidget):
    """A hidden lab costs nothing: it is neither styled nor measured, as it would be in a stack."""

    lab: Lab
    """The one on show."""

    opened = Signal(object)
    """A lab has been built, for the user or for a lesson. It carries the lab."""
    changed = Signal()
    """Another lab is on show, or a document's name or state has changed."""

    def __init__(self, ask_to_save: AskToSave) -> None:
        super().__init__()
        self._ask_to_save = ask_to_save
        self._column = column()
        self.setLayout(self._column)
        self.labs: dict[str, Lab] = {}
        """The user's own."""
        self.guest: Lab | None = None
        """A lesson's lab, which has the last tab."""
        self.sides = True
        """Whether the user's labs show their side panels."""
        self._last_own = next(iter(LABS))

    @property
    def in_lesson(self) -> bool:
        return self.lab is self.guest

    def at_own_work(self) -> bool:
        return not self.in_lesson

    @property
    def in_use(self) -> list[Lab]:
        """Every lab that may hold unsaved work."""
        return [*self.labs.values(), *filter(None, [self.guest])]

    def build(self, key: str) -> Lab:
        """An empty lab, which is not yet in the window."""
        make = cast(Callable[[AskToSave], Lab], self._class_of(key))
        give_turn(self)
        lab = make(self._ask_to_save)
        lab.player.hold(True)
        return lab

    def get(self, key: str) -> Lab:
        sample = None
        if key not in self.labs and (make := self._class_of(key).first_sample):

            def prepare(progress: object) -> tuple[str, Content]:
                name, content = make()
                return name, class_of(key).studied(content)

            sample = run_task(self, "Opening the lab…", prepare)
        if key not in self.labs:  # The desktop may have handed over a file meanwhile.
            lab = self.build(key)
            give_turn(self)
            if sample:
                name, content = sample
                lab.document.open(content, None, name)
            lab.side.setVisible(self.sides)
            self.labs[key] = lab
            self._add(lab)
            self.admit(lab)
        return self.labs[key]

    def admit(self, lab: Lab) -> None:
        """Have the window look after a lab's work."""
        lab.document.filed.connect(self.changed)
        self.opened.emit(lab)

    def get_ready(self, lab: Lab) -> None:
        """Do in turns, and out of sight, what showing the lab would do all at once."""
        self._add(lab)
        while self.undressed(lab):
            give_turn(self)
            self._dress(lab)
            lab.ensurePolished()
            give_turn(self)
            lab.build_page()
            give_turn(self)

    def lay_out(self, lab: Lab) -> None:
        """Give a lab its true size beyond the edge, while the one before it is still on show."""
        self.get_ready(lab)
        if self.isVisible() and not lab.isVisible():
            self._column.removeWidget(lab)
            lab.sizeHint()  # Its controls measure their words.
            give_turn(self)
            lab.setGeometry(self.rect().translated(0, -self.height()))
            show_measured(lab)
            give_turn(self)
            for plot in plots_in(lab):
                plot.rehearse()
                give_turn(self)
            self._dress(lab)

    def bring(self, lab: Lab) -> None:
        self.lay_out(lab)
        if lab is not self.guest:
            self._last_own = lab.document.lab
        old, self.lab = getattr(self, "lab", None), lab
        if old and old is not lab:
            old.hide()
        if self._column.indexOf(lab) < 0:
            self._column.addWidget(lab)
            lab.move(0, 0)
        show_measured(lab)
        lab.take_keyboard()
        self.changed.emit()

    def host(self, lab: Lab | None) -> None:
        """Show a lesson's lab in place of any other guest, or with None go back to the user's."""
        shown = lab or self.get(self._last_own)
        self.lay_out(shown)
        self.guest = lab
        self.bring(shown)

    def undressed(self, lab: Lab) -> list[QWidget]:
        """The parts that would be on show with a lab, and do not have the present theme."""
        parts = lab.dressed_apart(with_pages=self.sides and lab in self.labs.values())
        return [part for part in parts if not theme.is_dressed(part)]

    def show_sides(self) -> None:
        """Have the user's labs follow `sides`."""
        for lab in self.labs.values():
            lab.side.setVisible(self.sides)

    def turn_to(self, key: str) -> None:
        self.bring(self.get(key))

    def turn_to_lesson(self) -> None:
        self.host(self.guest)

    def _class_of(self, key: str) -> type[Lab]:
        """The half of a lab's code that has no Qt in it can be read in another thread."""
        if self.isVisible() and (model := f"model.labs.{key}.spec") not in sys.modules:
            run_task(self, "Opening the lab…", lambda _: import_module(model))
        return class_of(key)

    def _dress(self, lab: Lab) -> None:
        for part in self.undressed(lab):
            theme.dress(part)

    def _add(self, lab: Lab) -> None:
        if lab.parent() is not self:
            lab.hide()
            self._column.addWidget(lab)
