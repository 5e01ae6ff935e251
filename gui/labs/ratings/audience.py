"""What the lab's views share: whom the list is for, the chosen item, and the present guesses."""

from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from gui.state.document import Document
from gui.state.player import Player
from model.labs.ratings.advice import Advice
from model.labs.ratings.descent import Learnt
from model.labs.ratings.explain import person_text
from model.labs.ratings.problem import Tastes
from model.labs.ratings.ratings import Ratings


class Audience(QObject):
    changed = Signal()
    turned = Signal()
    """`person` has been chosen."""

    def __init__(self, document: Document, player: Player[Tastes]) -> None:
        super().__init__()
        self.document, self.player = document, player
        self.person: int | None = None
        """None is the user."""
        self.item: int | None = None
        self._advice: dict[int | None, Advice] = {}
        self._basis: tuple[object, ...] = ()
        self._names: tuple[object, ...] = ()
        player.moved.connect(self._follow)
        document.adjusted.connect(self.changed)

    @property
    def ratings(self) -> Ratings | None:
        moment = self.player.moment
        return moment.problem.ratings if moment else None

    @property
    def learnt(self) -> Learnt | None:
        moment = self.player.moment
        return moment.problem.learnt(moment) if moment else None

    @property
    def mine(self) -> dict[int, float]:
        return dict(self.document.settings.mine)

    @property
    def name(self) -> str:
        ratings = self.ratings
        return (
            person_text(ratings.people[self.person]) if ratings and self.person is not None else ""
        )

    def advice(self, person: int | None) -> Advice | None:
        moment, mine = self.player.moment, self.document.settings.mine
        if moment is None:
            return None
        if self._basis != (moment, mine):
            self._basis, self._advice = (moment, mine), {}
        if person not in self._advice:
            problem = moment.problem
            self._advice[person] = Advice(problem, problem.learnt(moment), person, mine)
        return self._advice[person]

    def turn_to(self, person: int | None) -> None:
        self.person = person
        self.turned.emit()
        self.changed.emit()

    def choose(self, item: int | None) -> None:
        self.item = item
        self.changed.emit()

    def rate(self, item: int, rating: float | None) -> None:
        self.person, self.item = None, item
        self.turned.emit()
        self.set_mine(self.document.settings.with_rating(item, rating), "change your rating")

    def set_mine(self, mine: tuple[tuple[int, float], ...], text: str) -> None:
        if mine == self.document.settings.mine:
            self.changed.emit()
        else:
            self.document.assign(text, settings=replace(self.document.settings, mine=mine))

    def _follow(self) -> None:
        ratings = self.ratings
        if (names := (ratings.people, ratings.items) if ratings else ()) != self._names:
            self._names, self.person, self.item = names, None, None
        self.changed.emit()
