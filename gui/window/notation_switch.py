"""The user's choice of notation, suited to the lab on show and to its data."""

from PySide6.QtCore import QSettings

from gui.labs.lab import Lab
from gui.labs.lab_tabs import LabTabs
from gui.widgets import notation
from model.notation import Notation

NOTATIONS = {"lecture": "θ₀, θ₁ and h(x)", "newer": "w, b and f(x)"}


class NotationSwitch:
    def __init__(self, lab_tabs: LabTabs, preferences: QSettings) -> None:
        self._lab_tabs, self._preferences = lab_tabs, preferences
        self.choice = "newer" if preferences.value("notation") == "newer" else "lecture"
        lab_tabs.changed.connect(self._apply)

    def choose(self, choice: str) -> None:
        self.choice = choice
        self._preferences.setValue("notation", choice)
        self._apply()

    def _apply(self) -> None:
        lab = self._lab_tabs.lab
        notation.use(_newer(lab) if self.choice == "newer" and lab.has_weights else Notation())


def _newer(lab: Lab) -> Notation:
    document = lab.document
    words = [document.name, " ".join(document.note[:1000].split())]
    for column in document.columns:
        words += [column.name, column.unit, column.label, *column.classes]
    settings = document.settings
    return Notation.newer_for(getattr(settings, "features", len(settings.roles.features)), words)
