"""What stays in sight while presenting: α, how the run is doing, and the presenter's buttons."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gui import theme
from gui.labs.lab import Lab
from gui.labs.lab_tabs import LabTabs
from gui.state import summary
from gui.widgets.buttons import button, give_menu
from gui.widgets.fields import NumberField
from gui.widgets.labels import Readout, label
from gui.widgets.layout import group, row, styled
from gui.widgets.live import Live
from gui.widgets.menu import Entries, Item, Menu, Submenu, literal
from gui.window.presentation import Presentation
from model.display import exact


def plot_choices(lab_tabs: LabTabs, presentation: Presentation) -> Entries:
    spotlight = presentation.spotlight
    return [
        Item(
            literal(plot.name) if plot else "All plots",
            partial(presentation.fill_with, plot),
            checked=partial(lambda plot: spotlight.plot is plot, plot),
        )
        for plot in (None, *spotlight.choices(lab_tabs.lab))
    ]


class Lectern(Live, QWidget):
    def __init__(self, lab_tabs: LabTabs, presentation: Presentation) -> None:
        super().__init__()
        self._lab_tabs, self._presentation = lab_tabs, presentation
        tip = "The learning rate. Type another, or leave it empty for an automatic one."
        self.alpha = styled(NumberField("Present α", tip, self._set_alpha, 6), "title")
        self._rate = group(row(label("α =", "title"), self.alpha, 10))
        self.cost = Readout("Present cost", "title")
        self.iteration = Readout("Present iteration", "title")
        tip = "Hide what has been learnt, so that the class can guess it, or reveal it. (L)"
        self.curtain = button("Hide", tip, presentation.toggle_curtain, "eye-slash", "flat")
        tip = "Let one plot fill the screen. (P)"
        plots = button("Plots", tip, None, "corners-out", "flat")
        choices = Submenu("", partial(plot_choices, lab_tabs, presentation))
        give_menu(plots, Menu(choices, self, lambda: lab_tabs.lab.settle()))
        layout = row(self._rate, self.cost, self.iteration, self.curtain, plots)
        layout.setContentsMargins(12, 0, 0, 0)
        self.setLayout(layout)
        self.hide()
        lab_tabs.opened.connect(self._listen_to)
        presentation.changed.connect(self._suit_mode)

    def refresh(self) -> None:
        """A lesson shows a number only once it has explained it, so none is shown here."""
        player, spec = self._lab_tabs.lab.player, self._lab_tabs.lab.document.spec
        moment = player.moment if self._lab_tabs.at_own_work() else None
        alpha = summary.alpha_of(moment)
        self._rate.setVisible(moment is not None and player.descent is not None)
        self.alpha.display(exact(alpha) if alpha else "")
        self.cost.setText(spec.headline(moment) if moment else "")
        self.iteration.setText(summary.iteration_text(spec, moment) if moment else "")

    def _listen_to(self, lab: Lab) -> None:
        self.follow(lab.player.moved)

    def _suit_mode(self) -> None:
        lab, presenting = self._lab_tabs.lab, self._presentation.on
        self.setVisible(presenting)
        lab.transport.iteration.setVisible(not presenting or self._lab_tabs.in_lesson)
        name, icon = (
            ("Reveal", "eye") if self._presentation.curtain.closed else ("Hide", "eye-slash")
        )
        self.curtain.setText(name)
        self.curtain.setAccessibleName(name)
        theme.set_icon(self.curtain, icon)
        self.curtain.setVisible(lab.canvas is not None)
        self.refresh_if_shown()

    def _set_alpha(self, alpha: float | None) -> None:
        """The keys go back to the lab, so that the next one is not typed here."""
        lab = self._lab_tabs.lab
        lab.document.adjust(alpha=alpha)
        lab.take_keyboard()
