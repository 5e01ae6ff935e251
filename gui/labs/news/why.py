"""The selected headline: its words as numbers, and why it is where it is."""

from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from gui.labs.news.cards import wording
from gui.labs.news.desk import Desk
from gui.widgets.labels import Readout, explain, label, remark
from gui.widgets.layout import column, group, laid_out_once
from gui.widgets.live import Live
from model.labs.news import explain as say
from model.labs.news.story import Comparison

HEADS = {
    "Word": "Little words are left out, and so are those that no other headline has.",
    "Card": "The word’s number in this headline. A rarer word has a larger one.",
    "Pile": "Its number in the rest of the pile, or in the centre of k-means.",
    "Both": "The two multiplied. These add up to the likeness.",
}
MOST_LINES = 8
UNCHOSEN = "Click a card to see its words as numbers, and why it went where it did."


class WhyPanel(Live, QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.setObjectName("why")
        self._desk = desk
        self.text, self.reason = label(wrap=True), label(role="muted", wrap=True)
        self.text.setAccessibleName("Selected headline")
        self.reason.setAccessibleName("Reason")
        self.total, self.rival = Readout("Likeness now", "heading", right=True), remark("Next pile")
        grid = QGridLayout()
        grid.setVerticalSpacing(1)
        grid.setContentsMargins(0, 0, 0, 0)
        self.lines = [
            [Readout(f"{name} {line}" if line else name, *_look(line, name)) for name in HEADS]
            for line in range(MOST_LINES + 1)
        ]
        for line, cells in enumerate(self.lines):
            for place, cell in enumerate(cells):
                grid.addWidget(cell, line, place)
        for cell, (name, tip) in zip(self.lines[0], HEADS.items(), strict=True):
            explain(cell, name, tip)
            cell.setText(name)
        self._numbers = group(column(grid, self.total, self.rival, spacing=3))
        title = label("Why it is there", "heading")
        self.setLayout(column(title, self.text, self.reason, self._numbers, spacing=5))
        self.follow(desk.changed)

    def refresh(self) -> None:
        desk = self._desk
        grouping, step, headline = desk.grouping, desk.step, desk.selected
        self.text.setVisible(headline is not None)
        if not (grouping and step) or headline is None:
            self.reason.setText(UNCHOSEN)
            self._numbers.hide()
            return
        QLabel.setText(self.text, wording(grouping.text(headline))[0])  # Not in a notation.
        self.reason.setText(say.why(grouping, desk.place, headline))
        found = Comparison.of(grouping, step, headline)
        rows = [
            (word, say.hundredths(own), say.hundredths(pile), say.hundredths(own * pile))
            for word, own, pile in found.terms[:MOST_LINES]
        ]
        if len(rest := found.terms[MOST_LINES - 1 :]) > 1:
            both = sum(term.own * term.pile for term in rest)
            rows[-1] = f"{len(rest)} more", "", "", say.hundredths(both)
        with laid_out_once(self, self._numbers):
            for line, cells in enumerate(self.lines[1:]):
                for place, cell in enumerate(cells):
                    cell.setVisible(line < len(rows))
                    cell.setText(rows[line][place] if line < len(rows) else "")
        pile = int(step.pile[headline]) if headline < step.read else -1
        self.total.setText(f"Likeness now: {say.likeness(found.alike)}")
        self.total.setVisible(
            pile >= 0 and (step.centres is not None or step.members(pile).size > 1)
        )
        rival = "Its likeness with every other pile is 0."
        if found.rival >= 0:
            title = desk.story(found.rival).title or "an empty one"
            rival = f"The best other pile is “{title}”, at {say.likeness(found.rival_alike)}."
        self.rival.setText(rival if step.centres is None or found.rival >= 0 else "")
        self._numbers.setVisible(bool(rows))


def _look(line: int, name: str) -> tuple[str, bool, str]:
    """A cell's role, whether it is on the right, and the text that it has room for."""
    return "" if line else "muted", name != "Word", "" if name == "Word" else "00.00"
