"""The window: tabs and menus round the labs."""

from functools import cached_property, partial
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QChildEvent, QEvent, QSettings, QSize, Qt
from PySide6.QtGui import (
    QCloseEvent,
    QContextMenuEvent,
    QDragEnterEvent,
    QDropEvent,
    QGuiApplication,
    QKeyEvent,
    QWindowStateChangeEvent,
)
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QComboBox,
    QMainWindow,
    QScrollArea,
    QSlider,
    QWidget,
)

from gui import lessons, theme
from gui.files.file_actions import FileActions
from gui.files.recovery import Recovery
from gui.labs.lab import Lab
from gui.labs.lab_tabs import LabTabs
from gui.plots.finding import plot_around
from gui.tasks import give_turn
from gui.widgets.buttons import button
from gui.widgets.entry import commit_focused
from gui.widgets.guard import guarded, soon
from gui.widgets.layout import column, group
from gui.widgets.menu import Item, Menu, Submenu
from gui.widgets.notice import Notice
from gui.window import lab_menus, menus
from gui.window.cover import covered, is_covered
from gui.window.header import Header
from gui.window.lectern import Lectern
from gui.window.notation_switch import NotationSwitch
from gui.window.presentation import Presentation
from model.files.recovery_files import abandoned
from model.labs import LABS

if TYPE_CHECKING:
    from gui.help.manual import Manual
    from gui.lessons.library import LessonLibrary

FIRST_SIZE = QSize(1366, 740)
PIECE_SECONDS = 0.008


class MainWindow(QMainWindow):
    def __init__(self, preferences: QSettings, recovery_folder: Path) -> None:
        super().__init__()
        self.preferences, self._recovery_folder = preferences, recovery_folder
        theme.prepare(self.theme_choice)
        theme.adopt()
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_system)
        self.lab_tabs: LabTabs = LabTabs(lambda lab: self.file_actions.ask_to_save(lab))
        self.notice = Notice()
        self.presentation = Presentation(self, self.lab_tabs)
        self.presentation.changed.connect(self._dress)
        self.notation = NotationSwitch(self.lab_tabs, preferences)
        self.lectern = Lectern(self.lab_tabs, self.presentation)
        self.file_actions: FileActions = FileActions(
            self.lab_tabs, preferences, lambda path: self.library.open(path)
        )
        self.recovery = Recovery(recovery_folder, self.lab_tabs, self.file_actions, self.notice)
        self.lab_tabs.opened.connect(self._listen_to)
        self.lab_tabs.changed.connect(self._follow_tabs)

        bar = self.menuBar()
        samples = Menu(menus.samples(self.lab_tabs, self.file_actions), bar, self.settle)
        titles = Menu(Submenu("Lessons", lambda: self.library.entries()), bar, self.settle)
        self.header = Header(self.lab_tabs, self.file_actions, self.presentation, samples, titles)
        layout = column(self.header, self.lectern, self.notice, self.lab_tabs)
        layout.setStretchFactor(self.lab_tabs, 1)
        layout.setContentsMargins(10, 0, 10, 8)
        self.setCentralWidget(group(layout))
        for table in self._menus():
            bar.addMenu(Menu(table, bar, self.settle))
        for part in (bar, self.header):
            theme.dress(part)
        self.lab_tabs.turn_to(next(iter(LABS)))
        self._invite_to_first_lesson()

        self.setAcceptDrops(True)
        # A menu that opened on the press would keep the release from the plot under it.
        QGuiApplication.styleHints().setContextMenuTrigger(Qt.ContextMenuTrigger.Release)
        geometry = preferences.value("geometry")
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            self.resize(FIRST_SIZE.boundedTo(self.screen().availableSize() - QSize(0, 28)))

    @property
    def lab(self) -> Lab:
        return self.lab_tabs.lab

    @property
    def theme_choice(self) -> str:
        return str(self.preferences.value("theme", "system"))

    @cached_property
    def library(self) -> "LessonLibrary":
        from gui.lessons.library import LessonLibrary

        return LessonLibrary(self.lab_tabs, self.notice, self.preferences, self._recovery_folder)

    @cached_property
    def manual(self) -> "Manual":
        from gui.help.manual import Manual

        return Manual(self, self._menus())

    def open(self, path: Path) -> None:
        self.file_actions.open(path)

    def begin(self, path: Path | None = None) -> None:
        """Open the file from the command line, and bring back what a crash left unsaved."""
        in_use = None
        try:
            if path:
                self.open(path)
                in_use = self.lab
        finally:
            self.recovery.restore(in_use)
            for copy in abandoned(self._recovery_folder, lessons.RECOVERY):
                self.library.recover(copy, at_once=path is None)

    def choose_theme(self, choice: str) -> None:
        self.preferences.setValue("theme", choice)
        self._change_theme()

    def event(self, event: QEvent) -> bool:
        if (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and self._belongs_to_focus(event)
        ):
            event.accept()
            return True
        return super().event(event)

    @guarded
    def childEvent(self, event: QChildEvent) -> None:
        """Every dialog and menu of the window is dressed as it gets ready to be shown."""
        if event.polished() and isinstance(part := event.child(), QWidget) and part.isWindow():
            theme.dress_window(part)

    @guarded
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Escape is no shortcut, so that a field being typed in has it first."""
        if event.key() == Qt.Key.Key_Escape:
            self.presentation.escape()
        else:
            super().keyPressEvent(event)

    @guarded
    def changeEvent(self, event: QEvent) -> None:
        """The system has its own ways out of full screen, and the menus must come back."""
        super().changeEvent(event)
        if isinstance(event, QWindowStateChangeEvent):
            was_full = event.oldState() & Qt.WindowState.WindowFullScreen
            if was_full:
                soon(self, self._follow_screen)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Qt asks this too when the control that has the keyboard is hidden."""
        from gui.window import focus

        if (holder := self.focusWidget()) and not holder.isVisible():
            self.lab.take_keyboard()
            return True
        return focus.move(self, forward)

    @guarded
    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        from gui.files.export_menu import for_plot

        plot = plot_around(self.childAt(event.pos()))
        if plot and plot is not self.lab.canvas:  # There, a right-click removes a point.
            fill = Item("&Fill the Screen", partial(self.presentation.fill_with, plot))
            entries = [*for_plot(plot, self.lab, self.file_actions), None, fill]
            menu = Menu(Submenu("", entries), self, self.settle)
            menu.aboutToHide.connect(menu.deleteLater)
            menu.popup(event.globalPos())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        """The file is opened once the drop is over, since that may ask a question."""
        path = next(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile())
        soon(self, partial(self.open, path))

    @guarded
    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()
        for lab in self.lab_tabs.in_use:
            self.file_actions.ask_to_save(lab)
        self.presentation.leave()
        if self.lab_tabs.guest:
            self.library.close()
        self.preferences.setValue("geometry", self.saveGeometry())
        for lab in self.lab_tabs.labs.values():
            lab.stop()
        self.recovery.close()
        event.accept()

    def settle(self) -> None:
        """Finish any drag or half-typed value, so that a command sees what the user sees."""
        if self.lab.canvas:
            self.lab.canvas.end_stroke()
        commit_focused(self)

    def _belongs_to_focus(self, event: QKeyEvent) -> bool:
        """Space may press a button, and the page keys scroll, except for a presenter's clicker."""
        key = event.key()
        if key in (Qt.Key.Key_PageDown, Qt.Key.Key_PageUp):
            pages = isinstance(self.focusWidget(), QAbstractItemView | QScrollArea | QSlider)
            held = event.modifiers() & Qt.KeyboardModifier.ControlModifier
            return pages and not held and not self.presentation.on
        return key == Qt.Key.Key_Space and isinstance(
            self.focusWidget(), QAbstractButton | QComboBox
        )

    def _menus(self) -> list[Submenu]:
        def show_help(page: str) -> None:
            manual = self.manual
            give_turn(self)
            manual.show_page(page)

        tabs, files = self.lab_tabs, self.file_actions
        view = menus.view(
            tabs, self.presentation, self.notation, lambda: self.theme_choice, self.choose_theme
        )
        return [
            Submenu("&File", menus.file(tabs, files, self.close)),
            Submenu("&Edit", lab_menus.edit(tabs, files)),
            Submenu("&Run", lab_menus.run(tabs)),
            Submenu("&View", view),
            Submenu(
                "&Lessons",
                menus.lessons(tabs, files, lambda: self.library, show_help),
            ),
            Submenu("&Help", menus.manual(show_help)),
        ]

    def _listen_to(self, lab: Lab) -> None:
        lab.noticed.connect(partial(self.notice.say_until, lab.document.changed, lab))

    def _invite_to_first_lesson(self) -> None:
        if canvas := self.lab.canvas:
            text, tip = "New here? Begin lesson 1", "Be taken through the idea, a step at a time."
            canvas.invite(button(text, tip, lambda: self.library.open_first(), "graduation-cap"))

    def _follow_screen(self) -> None:
        if not self.isFullScreen() and not self.isMinimized():
            self.presentation.leave()

    def _follow_system(self) -> None:
        soon(self, self._change_theme)

    def _change_theme(self) -> None:
        with covered(self):
            self._dress()

    def _dress(self) -> None:
        """Behind a cover, the window has turns meanwhile."""
        if not theme.prepare(self.theme_choice, self.presentation.scale):
            return
        due = monotonic() + PIECE_SECONDS
        while parts := self._undressed():
            theme.dress(parts[0])
            parts[0].ensurePolished()
            if is_covered(self) and (monotonic() > due or len(parts) == 1):
                give_turn(self)
                due = monotonic() + PIECE_SECONDS
        theme.adopt()

    def _undressed(self) -> list[QWidget]:
        """A hidden lab or bar is left until it is shown."""
        bars = [self.menuBar(), self.header, *[self.lectern] * self.presentation.on]
        bars += [self.notice] * self.notice.isVisibleTo(self)
        others = (part for part in self.children() if isinstance(part, QWidget) and part.isWindow())
        parts = [*self.lab_tabs.undressed(self.lab), *bars, *others]
        return [part for part in parts if not theme.is_dressed(part)]

    def _follow_tabs(self) -> None:
        document = self.lab.document
        self.notice.turn_to(self.lab)
        self.setWindowTitle(f"{document.name.replace('[*]', '[*][*]')}[*] - Descent Lab")
        # Setting it again would cost a trip to the window system at every edit.
        if self.isWindowModified() != document.modified:
            self.setWindowModified(document.modified)
