"""The Explore page: fit by hand, run from a typed start, and race."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gui.labs.housing.hand import Hand
from gui.panels.compare import RacePanel
from gui.state.comparison import Comparison
from gui.state.document import Document
from gui.state.player import Player
from gui.widgets.buttons import button, check_box
from gui.widgets.fields import NumberField, complain, whole
from gui.widgets.labels import Facts, label
from gui.widgets.layout import column, group, page, row
from gui.widgets.live import Live
from model.data.dataset import LARGEST
from model.display import UNKNOWN, exact, rounded
from model.errors import Refusal
from model.labs.housing.explain import readouts, written
from model.labs.housing.problem import Fit


def explore_page(
    document: Document, player: Player[Fit], comparison: Comparison, hand: Hand
) -> QWidget:
    return page(
        HandPanel(document, player, hand),
        4,
        StartPanel(player, hand),
        4,
        RacePanel(player, comparison),
        None,
    )


class HandPanel(Live, QWidget):
    def __init__(self, document: Document, player: Player[Fit], hand: Hand) -> None:
        super().__init__()
        self.setObjectName("hand")
        self._document, self._player, self._hand = document, player, hand
        tip = "Pause, hide the best line, and drag the line yourself."
        self.begin = button("Move the line myself", tip, partial(hand.switch, True))
        self.reveal = check_box("Reveal the best line", "Show the exact answer, dashed.")
        self.reveal.clicked.connect(lambda: hand.reveal(self.reveal.isChecked()))
        self.go_on = button("Let descent go on", "Descend from your line.", player.play)
        self.costs = Facts(
            {"This line’s cost": "J for the line on screen.", "Least cost": "J for the best line."}
        )
        self._during = group(column(self.reveal, self.go_on))
        self.setLayout(
            column(label("Fit by hand", "heading"), self.begin, self._during, self.costs)
        )
        self.follow(player.moved, hand.changed)

    def refresh(self) -> None:
        moment, costs = self._player.moment, (UNKNOWN, UNKNOWN)
        if moment:
            costs = readouts(moment.problem, moment.position, moment.cost, self._document.axes)[:2]
        self.costs.fill(*costs)
        self.begin.setEnabled(moment is not None)
        self.begin.setVisible(not self._hand.on)
        self._during.setVisible(self._hand.on)
        self.reveal.setChecked(self._hand.revealed)


class StartPanel(Live, QWidget):
    def __init__(self, player: Player[Fit], hand: Hand) -> None:
        super().__init__()
        self.setObjectName("start")
        self._player, self._hand = player, hand
        self.thetas = [
            NumberField(
                f"Start {name}", f"The first line’s {what}, in your units.", partial(self._set, j)
            )
            for j, (name, what) in enumerate({"θ₀": "height at x = 0", "θ₁": "slope"}.items())
        ]
        self.steps = NumberField("Steps", "How many steps to take from the start.", whole, 7)
        self.steps.display(exact(1500))
        self.steps.returnPressed.connect(self._run)
        self.run = button(
            "Run exactly", "Go back to the start, take this many steps, and stop.", self._run
        )
        self.now = Facts({"θ₀ now": "In your units.", "θ₁ now": "In your units."})
        start = row(label("θ₀", "muted"), self.thetas[0], 4, label("θ₁", "muted"), self.thetas[1])
        steps = row(self.run, self.steps, label("steps", "muted"))
        self.setLayout(column(label("Start from", "heading"), start, steps, self.now))
        self.follow(player.moved)

    def refresh(self) -> None:
        moment, origin = self._player.moment, self._player.origin
        self.setEnabled(moment is not None)
        for j, field in enumerate(self.thetas):
            field.display("" if origin is None else exact(rounded(origin[j], 7)))
        if moment:
            self.now.fill(*written(moment.position, moment.problem.objective.points, 7))
        else:
            self.now.fill(UNKNOWN, UNKNOWN)

    def _set(self, j: int, value: float | None) -> None:
        if value is None or abs(value) > LARGEST:
            raise Refusal("Type a number, no larger than 10¹⁵⁰.")
        if self._player.origin is not None:
            theta = self._player.origin.copy()
            theta[j] = value
            self._hand.place(theta)

    def _run(self) -> None:
        try:
            steps = whole(self.steps.value())
        except Refusal as refusal:
            complain(self.steps, refusal)
            return
        self._hand.switch(False)
        self._player.start_from(self._player.origin, exactly=steps)
