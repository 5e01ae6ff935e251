"""Every menu of the window, with its keys."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence

from gui.canvas.canvas import Canvas
from gui.widgets.menu import Entries, Item, Later, Submenu, literal
from gui.window.lab_menus import edit, on_canvas, run
from model.labs import LABS

if TYPE_CHECKING:
    from gui.lessons.session import LessonSession
    from gui.window.main import MainWindow

Key = QKeySequence.StandardKey


def menus(window: "MainWindow") -> list[Submenu]:
    return [
        Submenu("&File", _file(window)),
        Submenu("&Edit", edit(window)),
        Submenu("&Run", run(window)),
        Submenu("&View", _view(window)),
        Submenu("&Lessons", _lessons(window)),
        Submenu("&Help", _help(window)),
    ]


def samples(window: "MainWindow") -> Submenu:
    def entries() -> Entries:
        return [
            Item(
                sample.title,
                partial(window.file_actions.open_sample, key),
                enabled=window.at_own_work,
            )
            for key, sample in window.lab.document.spec.samples.items()
        ]

    return Submenu("Open Sa&mple", entries)


def lessons(window: "MainWindow") -> Submenu:
    return Submenu("Lessons", lambda: window.library.entries())


def _file(window: "MainWindow") -> Entries:
    file_actions = window.file_actions

    def recent() -> Entries:
        files = [
            Item(literal(f"{p.name}  —  {p.parent}"), partial(file_actions.open, p))
            for p in file_actions.recent
        ]
        return files or [Item("Nothing yet", bool, enabled=bool)]

    def exports() -> Entries:
        from gui.files import export_menu

        return export_menu.exports(window.lab, file_actions)

    return [
        Item("&New", file_actions.new, [Key.New], window.at_own_work),
        Item("&Open…", file_actions.choose_and_open, [Key.Open]),
        Submenu("Open &Recent", recent),
        samples(window),
        Item("&Import a Table…", file_actions.choose_and_import, ["Ctrl+I"]),
        None,
        Item("&Save", file_actions.save, [Key.Save]),
        Item("Save &As…", file_actions.save_as, [Key.SaveAs, "Ctrl+Shift+S"]),
        Submenu("&Export", exports, lambda: window.lab.settle()),
        None,
        Item("&Quit", window.close, [Key.Quit, "Ctrl+Q", Key.Close]),
    ]


def _view(window: "MainWindow") -> Entries:
    def theme(choice: str) -> Item:
        return Item(
            choice.title(),
            partial(window.choose_theme, choice),
            checked=lambda: window.theme_choice == choice,
        )

    lab_tabs = window.lab_tabs

    def page(text: str, by: int, *keys: str | Key) -> Item:
        return Item(
            text, lambda: window.lab.turn_page(by), keys, lambda: window.lab.tabs.isVisible()
        )

    return [
        *(
            Item(
                entry.title,
                partial(lab_tabs.tabs.setCurrentIndex, place),
                [f"Ctrl+{place + 1}"],
            )
            for place, entry in enumerate(LABS.values())
        ),
        None,
        Item(
            "&Side Panel",
            lambda: lab_tabs.show_sides(not lab_tabs.sides),
            ["F9"],
            window.at_own_work,
            lambda: lab_tabs.sides,
        ),
        page("&Next Side Page", 1, "Ctrl+PgDown", "Ctrl+Tab"),
        page("P&revious Side Page", -1, "Ctrl+PgUp", "Ctrl+Shift+Tab"),
        None,
        on_canvas(window, "&Fit to Data", Canvas.fit, "F"),
        on_canvas(window, "Zoom &In", lambda canvas: canvas.zoom(1.25), Key.ZoomIn, "Ctrl+="),
        on_canvas(window, "Zoom &Out", lambda canvas: canvas.zoom(0.8), Key.ZoomOut),
        None,
        Submenu("&Theme", [theme(choice) for choice in ("system", "light", "dark")]),
        Item("&Presentation Mode", window.presentation.toggle, ["F11", "F5", Key.FullScreen]),
    ]


def _lessons(window: "MainWindow") -> Entries:
    lab_tabs = window.lab_tabs

    def turn(text: str, act: Callable[["LessonSession"], object], key: str) -> Item:
        return Item(
            text,
            lambda: window.library.session and act(window.library.session),
            [key],
            lambda: lab_tabs.in_lesson,
        )

    return [
        Later(lambda: window.library.entries()),
        Item("&Open…", lambda: window.library.choose(window.file_actions.folder)),
        Item("&Write Your Own", lambda: window.manual.show_page("lessons.md#writing-a-lesson")),
        None,
        turn("&Next Step", lambda session: session.onward(), "Alt+Right"),
        turn("&Previous Step", lambda session: session.back(), "Alt+Left"),
        Item(
            "&Return to the Lesson",
            lambda: lab_tabs.host(lab_tabs.guest),
            [f"Ctrl+{len(LABS) + 1}"],
            lambda: lab_tabs.guest and not lab_tabs.in_lesson,
        ),
        Item("&Leave the Lesson", lambda: window.library.leave(), [], lambda: lab_tabs.guest),
    ]


def _help(window: "MainWindow") -> Entries:
    return [
        Item("&Manual", lambda: window.manual.show_page("index.md"), [Key.HelpContents, "F1"]),
        Item("&Keys and Gestures", lambda: window.manual.show_page("keys"), ["Ctrl+/"]),
        None,
        Item("&About Descent Lab", lambda: window.manual.show_page("about")),
    ]
