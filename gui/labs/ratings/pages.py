"""The side panel: what someone may like, and the settings."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QWidget

from gui.labs.ratings.audience import Audience
from gui.panels.compare import KeepPanel
from gui.panels.settings import CountSetting, LogSetting, Span
from gui.state.comparison import Comparison
from gui.widgets.buttons import Switch, button
from gui.widgets.fields import NumberField
from gui.widgets.guard import guarded
from gui.widgets.labels import Facts, Readout, label, remark
from gui.widgets.layout import column, laid_out_once, page, row
from gui.widgets.live import Live
from model.data import held_out
from model.display import UNKNOWN, fixed, number, plural
from model.errors import Refusal
from model.labs.ratings.advice import Suggestion, rating_text
from model.labs.ratings.problem import step_at

LISTED, MOST_SLID = 8, 20


class Line(QWidget):
    """One item of the list. A click finds it in the grid."""

    def __init__(self, audience: Audience, place: int) -> None:
        super().__init__()
        self._audience, self._item = audience, 0
        self.title = Readout(f"Suggestion {place}", "heading")
        self.rating = Readout(f"Guess {place}", "heading", right=True, room="000.0")
        self.reason = remark(f"Reason {place}")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setLayout(column(row(self.title, self.rating), self.reason, spacing=0))

    def display(self, suggestion: Suggestion, span: float) -> None:
        self._item = suggestion.item
        self.title.setText(suggestion.title[:200])
        self.rating.setText(rating_text(suggestion.rating, span))
        self.reason.setText(suggestion.reason)

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._audience.choose(self._item)


class LikesPanel(Live, QWidget):
    def __init__(self, audience: Audience) -> None:
        super().__init__()
        self.setObjectName("likes")
        self._audience = audience
        self.heading = Readout("Whom the list is for", "title")
        self.order = Switch.of(
            {
                "Highest guesses": "Put the highest guessed rating first.",
                "More than most": "Put first what suits these tastes more than most people’s.",
            }
        )
        self.about = remark("About the list")
        self.lines = [Line(audience, place + 1) for place in range(LISTED)]
        self.back = button("Back to you", "List what you may like.", lambda: audience.turn_to(None))
        tip = "Take away every rating that you gave."
        self.clear = button(
            "Clear my ratings", tip, lambda: audience.set_mine((), "clear your ratings")
        )
        top = column(self.heading, self.about, row(self.order, None), spacing=4)
        self.setLayout(column(top, *self.lines, self.back, self.clear, spacing=8))
        self.follow(audience.changed, self.order.switched)

    def refresh(self) -> None:
        audience, personal = self._audience, bool(self.order.chosen)
        ratings, advice = audience.ratings, audience.advice(audience.person)
        best = advice.best(LISTED, personal) if advice else []
        self.heading.setText(f"{audience.name[:60] or 'You'} may like")
        with laid_out_once(self):
            for place, line in enumerate(self.lines):
                if ratings and place < len(best):
                    line.display(best[place], ratings.high - ratings.low)
                line.setVisible(place < len(best))
        self.order.setVisible(advice is not None)
        self.back.setVisible(audience.person is not None)
        self.clear.setVisible(audience.person is None and bool(audience.mine))
        if advice is None:
            about = "The list appears once there are ratings to learn from."
        elif not advice.evidence and audience.person is None:
            about = "Click the stars beside a few items, and this list becomes yours."
        else:
            about = f"From {plural(advice.evidence, 'rating')}."
            if not best:
                about += (
                    " Nothing that is left suits these tastes more than most."
                    if personal
                    else " No item is left to suggest."
                )
        self.about.setText(about)


def train_page(audience: Audience, comparison: Comparison) -> QWidget:
    document, player = audience.document, audience.player

    def span() -> Span:
        return Span(0.01, 100, audience.ratings.usual_penalty if audience.ratings else 1)

    tip = (
        "How many hidden numbers describe each person and each item. With 0 there are only biases."
    )
    tastes = CountSetting(document, "tastes", "Tastes", tip, range(MOST_SLID + 1))
    tip = "A cost on large biases and tastes. Too little overfits, and too much learns nothing."
    penalty = LogSetting(document, "penalty", "Regularisation λ", tip, span, player.launched)
    return page(
        tastes,
        penalty,
        KeepPanel(player, comparison),
        HeldShare(audience),
        FitPanel(audience),
        None,
    )


class HeldShare(Live, QWidget):
    def __init__(self, audience: Audience) -> None:
        super().__init__()
        self.setObjectName("held")
        self._document = audience.document
        tip = "Hide this percentage of the ratings, chosen at random, and test the guesses on them."
        self.share = NumberField("Percent held out", tip, self._hold, 5)
        self.setLayout(
            row(label("Held-out ratings", "heading"), None, self.share, label("%", "muted"))
        )
        self.follow(self._document.changed)

    def refresh(self) -> None:
        marks = held_out.marks(self._document.table, self._document.settings.roles)
        self.share.display(number(100 * marks.mean() if len(marks) else 0, 3))
        self.share.setEnabled(len(marks) > 1)

    def _hold(self, percent: float | None) -> None:
        if not 0 <= (percent or 0) < 100:
            raise Refusal("Type a percentage that is at least 0 and below 100, such as 20.")
        marks = held_out.drawn(len(self._document.table), (percent or 0) / 100, 0)
        self._document.hold_out(marks, f"hold out {plural(int(marks.sum()), 'rating')}")
        self.refresh()


class FitPanel(Live, QWidget):
    def __init__(self, audience: Audience) -> None:
        super().__init__()
        self.setObjectName("fit")
        self._player = audience.player
        self.facts = Facts(
            {
                "People": "How many people there are.",
                "Items": "How many items there are.",
                "Training ratings, m": "The ratings that it learns from.",
                "Training error": "How far a guess typically is from such a rating: the RMSE.",
                "Held-out error": "The same, for the ratings that it has never seen.",
                "Cost J": "What descent lowers: the squared errors, and λ’s part.",
            }
        )
        self.setLayout(column(label("Fit", "heading"), self.facts, spacing=3))
        self.follow(self._player.moved)

    def refresh(self) -> None:
        if (moment := self._player.moment) is None:
            self.facts.fill(*[UNKNOWN] * len(self.facts.values))
            return
        ratings, step = moment.problem.ratings, step_at(moment)
        counts = len(ratings.people), len(ratings.items), ratings.m
        errors = number(step.training_error, 3), number(step.held_error, 3), number(step.cost)
        self.facts.fill(*(fixed(count, 0) for count in counts), *errors)
