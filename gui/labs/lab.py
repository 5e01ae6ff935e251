"""What every lab has: a document, a player, plots, a side panel, a status and the transport."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, ClassVar, NamedTuple, Protocol

from PySide6.QtCore import Qt, Signal, SignalInstance
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from gui import theme
from gui.canvas.canvas import Canvas
from gui.panels.side import Page, SideCard
from gui.panels.stage import Stage
from gui.panels.status import StatusBar
from gui.panels.transport import Transport
from gui.plots.cards import ChoiceCard, CostCard, ProgressCard
from gui.plots.cost import CostPlot
from gui.state.comparison import Comparison
from gui.state.document import Document
from gui.state.player import Player
from gui.tasks import give_turn, standing_still
from gui.widgets.entry import commit_all
from gui.widgets.layout import card, column, split
from model.content import Content
from model.data.points import Box
from model.running.runs import Runs
from model.running.status import Status
from model.spec import Build

PAGE_TIPS = {
    "Train": "The settings, and how well the model does.",
    "Model": "Curves, more features, and how to keep them from overfitting.",
    "Explore": "Experiments to try.",
    "Opponent": "Your own game against the program, and the rules.",
    "Maths": "The present step, worked out with its numbers.",
    "Points": "The data as a table, to read or to type.",
}
AskToSave = Callable[["Lab"], None]
"""Returns once a lab's work is saved, or the user has let it go."""


class Measure(NamedTuple):
    """Something in the window that a lesson can wait for."""

    read: Callable[[], object]
    changed: SignalInstance | None = None
    """What tells of a change, if the player and the document do not."""
    ids: Collection[str] | None = None
    """The values that it can have, if it is not a number."""


class Keeper(Protocol):
    """Saves and recovers a lab's work as a part of something larger, such as a homework."""

    def save(self) -> None: ...
    def save_as(self) -> None: ...
    def ask_to_save(self) -> None: ...


class Importer(Protocol):
    """Brings tables into a lab."""

    def open(self, path: Path, ask: bool = False) -> None: ...
    def paste(self, text: str) -> None: ...


class Handles(Protocol):
    """Let the user set a line's θ₀ and θ₁ by dragging it."""

    def switch(self, on: bool) -> None: ...


class Lab(QWidget):
    """A lab needs no window. Its constructor takes an `AskToSave`, and calls `arrange`."""

    noticed = Signal(str)
    """Something that the user should be told, without being stopped."""
    rearranging = Signal()
    """A lesson is about to choose which parts are shown."""

    canvas: Canvas | None = None
    """Where points are edited, in a lab that has that."""
    keeper: Keeper | None = None
    takes_tables = False
    """Whether it has an `importer`, so that Open, Import and Paste come to it."""
    cost_plot = CostPlot
    widths = 640, 390, 300
    """Of the stage, the plots and the side panel."""
    least_width = 920
    """What it needs with its side panel, in pixels at the usual type size."""
    has_weights = True
    """Whether its θs are what the newer course calls w and b."""
    first_sample: ClassVar[Callable[[], tuple[str, Content]] | None] = None
    """Makes what the user's own lab opens with, and its name, in another thread."""

    def __init__(
        self,
        document: Document,
        ask_to_save: AskToSave,
        view: Callable[[], Box] = lambda: Box(-1, 1, -1, 1),
        cost: str = "J(θ)",
        build: Callable[[], Build[Any]] | None = None,
    ) -> None:
        """`build` is asked at each launch what stands in for that of the document's spec."""
        super().__init__()
        self.document = document
        document.setParent(self)
        self.ask_to_save = partial(ask_to_save, self)
        """Call it before replacing the user's work."""
        self.player: Player[Any] = Player(
            document, build or (lambda: document.spec.build), document.spec.status, view
        )
        self.comparison = Comparison(document, self.player)
        document.runs = lambda: Runs(self.player.bookmark(), self.comparison.runs)
        self.cost = self.progress_card(cost)
        self.status_bar = StatusBar(self.player, self.status)
        self.transport = Transport(self.player, document.spec.step)
        self.tabs = QTabWidget(usesScrollButtons=False, documentMode=True)
        self.tabs.tabBar().setDrawBase(False)
        self.tabs.tabBar().setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tabs.tabBar().setAccessibleName("Side panel")
        self.tabs.tabBarClicked.connect(self._leave_page)
        self.side = card(self.tabs, kind=SideCard)
        self._beside: tuple[QWidget, ...] = ()
        with standing_still(self):  # Half the work is done, and the rest must miss no step.
            give_turn()

    @staticmethod
    def studied(content: Content) -> Content:
        """In another thread, work out the slow things that the views remember of new data."""
        return content

    def progress_card(self, cost: str) -> ProgressCard:
        """The upper plot. It is made before the rest of the lab."""
        return CostCard(self.player, self.comparison, cost, self.cost_plot)

    def arrange(
        self, stage: QWidget, lower: ChoiceCard | None, pages: Mapping[str, Callable[[], QWidget]]
    ) -> None:
        """Put `stage` on the left, `lower` under the cost plot, and `pages` in the side panel.

        A page, or a part of one, that has an object name is a control that a lesson can show, and
        that name is its id.
        """
        self.stage, self.second_plot = stage, lower
        self.parts: dict[str, list[QWidget]] = {
            "cost": [self.cost],
            "player": [self.status_bar, self.transport],
        }
        """The controls outside the side panel, by their ids."""
        heights: dict[QWidget, int] = {self.cost: 270}
        if lower:
            self.parts["views"], heights[lower] = [lower], 310
        if isinstance(stage, Stage):
            self.parts["tools"] = [stage.toolbar]
        self.plots = split(Qt.Orientation.Vertical, heights)
        widths = dict(zip((stage, self.plots, self.side), self.widths, strict=True))
        self._across = across = split(Qt.Orientation.Horizontal, widths)
        across.setStretchFactor(2, 0)
        # Tabs are wider until the window styles them, so they come once the widths are set.
        self.pages = {title: Page(build) for title, build in pages.items()}
        for title, page in self.pages.items():
            self.tabs.setTabToolTip(self.tabs.addTab(page, title), PAGE_TIPS.get(title, ""))
        layout = column(across, self.status_bar, self.transport, spacing=7)
        layout.setStretchFactor(across, 1)
        self.setLayout(layout)
        theme.events.changed.connect(self._suit_type)

    def dressed_apart(self, with_pages: bool) -> list[QWidget]:
        """The parts on show that each have their own style sheet."""
        pages = [self.tabs.tabBar(), self.tabs.currentWidget()] if with_pages else []
        return [self.stage, self.plots, self.status_bar, self.transport, *self._beside, *pages]

    def build_page(self) -> None:
        """Build the page that the side panel will show, ahead of its being shown."""
        if isinstance(page := self.tabs.currentWidget(), Page) and page.isVisibleTo(self):
            page.refresh()

    def put_beside(self, panel: QWidget, footer: QWidget) -> None:
        """Show `panel` in the side card, in place of the pages, and `footer` under everything."""
        self.tabs.hide()
        self._beside = panel, footer
        for part in self._beside:
            theme.dress(part)
        if (layout := self.side.layout()) and panel.parentWidget() is not self.side:
            layout.addWidget(panel)
            panel.show()
        if (layout := self.layout()) and footer.parentWidget() is not self:
            layout.addWidget(footer)
            footer.show()

    def take_keyboard(self) -> None:
        """Qt would pass it to the next control. If that is a button, Space no longer plays."""
        (self.canvas if self.canvas and self.canvas.isVisibleTo(self) else self).setFocus()

    def turn_page(self, by: int) -> None:
        self.tabs.setCurrentIndex((self.tabs.currentIndex() + by) % self.tabs.count())
        self.tabs.tabBar().setFocus(Qt.FocusReason.ShortcutFocusReason)

    def status(self) -> Status:
        return self.player.status

    def has_rows(self) -> bool:
        """Whether there is a table to copy or export."""
        return self.takes_tables and len(self.document.table) > 0

    def importer(self) -> Importer:
        raise NotImplementedError

    def import_file(self, path: Path) -> None:
        """Read a file that is not a document."""
        self.importer().open(path)

    def commands(self) -> Mapping[str, Callable[[], object]]:
        """This lab's own entries for the Export menu."""
        return {}

    def measures(self) -> Mapping[str, Measure]:
        """By their ids. Those that need only the run are in the lab's spec."""
        return {}

    def handles(self) -> Handles | None:
        return None

    def lock_points(self, locked: bool) -> None:
        """Offer no way to change the points, or offer them again."""
        if self.canvas:
            self.canvas.locked = locked

    def settle(self) -> None:
        """Finish any drag and enter all that is typed, before the work is saved or replaced."""
        if self.canvas:
            self.canvas.end_stroke()
        commit_all(self)

    def catch_up(self) -> None:
        """Finish at once whatever the views work out slowly, before a moment is filmed."""

    def stop(self) -> None:
        """Tell every thread to end, before the lab is thrown away."""
        self.player.close()

    def showEvent(self, event: QShowEvent) -> None:
        self.player.hold(False)
        self._suit_type()

    def hideEvent(self, event: QHideEvent) -> None:
        """A run that nobody can see waits."""
        self.player.hold(True)

    def _leave_page(self) -> None:
        if self.tabs.isAncestorOf(self.window().focusWidget() or self):
            self.take_keyboard()

    def _suit_type(self) -> None:
        """Larger type needs a wider side panel, which gives the room back afterwards."""
        least = theme.px(self.widths[2]) if theme.now.scale > 1 else 0
        if self.isVisible() and least != self.side.minimumWidth():
            self.side.setMinimumWidth(least)
            self._across.setSizes(self.widths)


def class_of(key: str) -> type[Lab]:
    """A lab's `lab.py` has a class that is named after its key, such as `HousingLab`."""
    kind: type[Lab] = resolve_name(f"gui.labs.{key}.lab:{key.title()}Lab")
    return kind
