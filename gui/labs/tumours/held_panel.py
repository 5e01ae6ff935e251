"""The held-out points of a classifier."""

from functools import partial

from gui.panels.held_out import HeldPanel
from gui.state.document import Document
from gui.state.player import Player
from gui.state.search import Seeker
from model.labs.tumours.problem import Classifier
from model.labs.tumours.spec import held_accuracy
from model.labs.tumours.svm import Svm
from model.running.timeline import Moment

MOST_PAIRS = 2_000_000
"""A machine may compare each held-out point with each of its own. More pairs take a thread."""


class ClassHeldPanel(HeldPanel):
    def __init__(self, document: Document, player: Player[Classifier]) -> None:
        super().__init__(document, player)
        self._seeker: Seeker[float | None] = Seeker(self, self._show_accuracy, None)
        self._asked: tuple[Classifier, int] | None = None
        self._accuracy: float | None = None

    def refresh(self) -> None:
        """A machine has no cost at the held-out points."""
        for place, name in enumerate(self._figures):
            shown = name == "held_accuracy" or self._document.settings.learner != "svm"
            self.facts.names[place].setVisible(shown)
            self.facts.values[place].setVisible(shown)
        super().refresh()

    def figure(self, name: str, moment: Moment[Classifier]) -> object:
        if name != "held_accuracy":
            return super().figure(name, moment)
        problem = moment.problem
        if not isinstance(problem, Svm) or len(problem.labels) * len(problem.held_out) < MOST_PAIRS:
            self._asked = None
            self._seeker.give_up()
            return held_accuracy(moment)
        if self._asked != (problem, moment.iteration):
            self._asked, self._accuracy = (problem, moment.iteration), None
            self._seeker.seek(lambda: partial(held_accuracy, moment))
        return self._accuracy

    def _show_accuracy(self, accuracy: float | None) -> None:
        self._accuracy = accuracy
        self._show_figures()
