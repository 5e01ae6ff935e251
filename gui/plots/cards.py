"""Plots in their cards."""

from PySide6.QtWidgets import QStackedWidget, QWidget

from gui.plots.cost import CostPlot
from gui.plots.legend import Legend
from gui.state.comparison import Comparison
from gui.state.player import Player
from gui.widgets.buttons import Switch
from gui.widgets.labels import label
from gui.widgets.layout import card, column, row


class CostCard(QWidget):
    def __init__(self, player: Player, comparison: Comparison, title: str = "J(θ)") -> None:
        super().__init__()
        self.plot = CostPlot(player, comparison, title)
        self.legend = Legend(player, comparison)
        self.scale = Switch.of(
            {
                "Linear": "Equal heights are equal amounts of cost.",
                "Log": "Equal heights are equal factors, so late progress still shows.",
            }
        )
        self.scale.switched.connect(self.plot.set_logarithmic)
        heading = row(label("Cost", "heading"), None, self.scale)
        self.setLayout(column(card(heading, self.plot, self.legend)))


class ChoiceCard(QWidget):
    """Shows one of several views."""

    def __init__(
        self, title: str, views: dict[str, QWidget], titles: dict[str, str] | None = None
    ) -> None:
        """`titles` has a heading for each view that `title` does not suit."""
        super().__init__()
        self.title = label(title, "heading")
        self.switch = Switch.of({name: view.toolTip() for name, view in views.items()})
        self.switch.setVisible(len(views) > 1)
        self.stack = QStackedWidget()
        for view in views.values():
            self.stack.addWidget(view)
        headings = [(titles or {}).get(name, title) for name in views]
        self.switch.switched.connect(self.stack.setCurrentIndex)
        self.switch.switched.connect(lambda place: self.title.setText(headings[place]))
        self.setLayout(column(card(row(self.title, None, self.switch), self.stack)))
