"""Every colour, font size and icon. Views look them up as they paint."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from functools import cache
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Any
from weakref import WeakKeyDictionary

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontDatabase, QGuiApplication, QIcon, QPalette
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialogButtonBox, QWidget

from gui import icons
from model.notation import Notation


@dataclass(frozen=True)
class Theme:
    """The marks follow Okabe and Ito's palette, which colour-blind people can tell apart."""

    window: str
    card: str
    border: str
    edge: str
    """The outline of a control."""
    grid: str
    text: str
    muted: str
    faint: str
    """Marks in the background, such as errors and earlier runs."""
    accent: str
    on_accent: str
    tint: str
    point: str
    model: str
    """Whatever is being learnt."""
    model_text: str
    best: str
    good_tint: str
    warning: str
    warning_tint: str
    danger: str
    danger_tint: str
    series: tuple[str, ...]
    """For classes, clusters and compared runs."""
    board: tuple[str, str, str] = "#f1e2c4", "#a4734c", "#5f3f2a"
    """A checkerboard's light squares, its dark ones and its frame."""
    pieces: tuple[str, str, str] = "#33363e", "#f7f1e4", "#f2c14e"
    """Black's, White's and a crown."""
    ticked: str = "#0072b2"
    """Behind a check box's white tick."""
    scale: float = 1.0
    """How much larger than usual type and marks are."""
    notation: Notation = Notation()  # noqa: RUF009


LIGHT = Theme(
    window="#f3f4f6",
    card="#ffffff",
    border="#dde1e6",
    edge="#b4bbc5",
    grid="#eceff2",
    text="#1b1f27",
    muted="#555e6d",
    faint="#a3abb8",
    accent="#00669f",
    on_accent="#ffffff",
    tint="#e1eef7",
    point="#0072b2",
    model="#d55e00",
    model_text="#b84f00",
    best="#00875f",
    good_tint="#dff2ea",
    warning="#d99500",
    warning_tint="#fcf0d4",
    danger="#b3261e",
    danger_tint="#fbe4e1",
    series=(
        *("#0072b2", "#b8508c", "#00875f", "#b07d00", "#5d4bb7"),
        *("#2b96cf", "#8c5a32", "#3b414c", "#7c8a00", "#c2342c"),
    ),
)
DARK = Theme(
    window="#14171c",
    card="#1e2229",
    border="#323843",
    edge="#566070",
    grid="#292e37",
    text="#e8ebf0",
    muted="#a5aebc",
    faint="#667182",
    accent="#6cbdf0",
    on_accent="#0b1620",
    tint="#1f3446",
    point="#56b4e9",
    model="#ff9142",
    model_text="#ff9d57",
    best="#35cfa0",
    good_tint="#18382f",
    warning="#f0b93a",
    warning_tint="#3d3318",
    danger="#ff8a80",
    danger_tint="#452424",
    series=(
        *("#56b4e9", "#e891c3", "#35cfa0", "#f0d442", "#a99bf5"),
        *("#9fe0f5", "#cfa079", "#d5dae2", "#b4c94a", "#ff7b72"),
    ),
    board=("#bfae90", "#7d593d", "#42301f"),
)
PRINT = Theme(
    window="#ffffff",
    card="#ffffff",
    on_accent="#ffffff",
    text="#000000",
    muted="#000000",
    accent="#000000",
    model="#000000",
    model_text="#000000",
    danger="#000000",
    tint="#e6e6e6",
    good_tint="#e6e6e6",
    warning_tint="#e6e6e6",
    danger_tint="#e6e6e6",
    grid="#e6e6e6",
    border="#8c8c8c",
    edge="#8c8c8c",
    faint="#8c8c8c",
    warning="#8c8c8c",
    point="#5a5a5a",
    best="#404040",
    series=("#202020", "#858585", "#505050", "#a0a0a0", "#6a6a6a") * 2,
    board=("#ffffff", "#a0a0a0", "#404040"),
    pieces=("#303030", "#f6f6f6", "#d0d0d0"),
)
"""For figures in black and white, where shapes and dashes tell the marks apart."""
THEMES = {"light": LIGHT, "dark": DARK}
FONT_PIXELS = 13
FILE_DIALOG_ICONS = {
    "backButton": "arrow-left",
    "forwardButton": "arrow-right",
    "toParentButton": "arrow-up",
    "newFolderButton": "folder-plus",
    "listModeButton": "list",
    "detailModeButton": "table",
}
"""By the names of the buttons in Qt's own dialog, whose arrows are black in any theme."""

now = LIGHT
_next = LIGHT
"""What controls are given. It is ahead of `now` from `prepare` until `adopt`."""
_sheet = ""


class _Events(QObject):
    restyled = Signal()
    """The style sheet is another. `changed` follows."""
    changed = Signal()


events = _Events()
_icons: WeakKeyDictionary[QAbstractButton, tuple[str, str]] = WeakKeyDictionary()


def prepare(choice: str = "system", scale: float = 1.0) -> bool:
    """Get "light", "dark" or the system's choice ready for `dress`, and say whether it is new.

    Views go on painting as they did, until `adopt`.
    """
    global _next, _sheet
    dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    chosen = replace(THEMES.get(choice, DARK if dark else LIGHT), scale=scale)
    if _sheet and chosen == _next:
        return False
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    if not _sheet:
        application.setStyle("Fusion")
        # One typeface everywhere: the layout fits, and every subscript of the notation exists.
        for weight in ("Regular", "SemiBold"):
            QFontDatabase.addApplicationFont(str(files("resources") / f"fonts/Inter-{weight}.otf"))
    if application.font() != (usual := _font(round(FONT_PIXELS * scale), False)):
        application.setFont(usual)
        # A window hears of it late, and its parts would take the old font's digits from it.
        application.sendPostedEvents(None, QEvent.Type.ApplicationFontChange)
    application.setPalette(_palette(chosen))
    _next, _sheet = chosen, _filled_sheet(chosen)
    for target, (name, role) in list(_icons.items()):
        try:
            set_icon(target, name, role)
        except RuntimeError:  # Qt has deleted it.
            del _icons[target]
    return True


def adopt() -> None:
    """Have the views follow what has been prepared."""
    global now
    now = replace(_next, notation=now.notation)
    events.restyled.emit()
    events.changed.emit()


def dress(part: QWidget) -> None:
    """Give a part of the window the style sheet, once it is in its place.

    Qt styles everything under a sheet again when that changes, even what is hidden. So each part
    has its own, and no lab, window or application has any.
    """
    if not is_dressed(part):
        part.setStyleSheet(_sheet)


def dress_window(window: QWidget) -> None:
    """A dialog's buttons have taken the system's icons before any style sheet can forbid it."""
    dress(window)
    for box in window.findChildren(QDialogButtonBox):
        for button in box.buttons():
            button.setIcon(QIcon())
    for tool in window.findChildren(QAbstractButton):
        if name := FILE_DIALOG_ICONS.get(tool.objectName()):
            set_icon(tool, name)


def is_dressed(part: QWidget) -> bool:
    return part.styleSheet() == _sheet


def change(**fields: Any) -> None:
    """Change what views paint with, and leave the controls as they are."""
    global now
    now = replace(now, **fields)
    events.changed.emit()


@contextmanager
def painting_in(colours: Theme) -> Iterator[None]:
    before = vars(now)
    change(**vars(colours) | {"scale": now.scale, "notation": now.notation})
    try:
        yield
    finally:
        change(**before)


def px(size: float) -> int:
    return round(size * now.scale)


def font(size: float = FONT_PIXELS, bold: bool = False) -> QFont:
    return QFont(_font(px(size), bold))


@cache
def _font(pixels: int, bold: bool) -> QFont:
    """Copies of one font share the work of finding its typeface."""
    chosen = QFont("Inter")
    chosen.setPixelSize(pixels)
    chosen.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    # Digits of one width keep a changing number still.
    chosen.setFeature(QFont.Tag("tnum"), 1)
    return chosen


def faded(colour: str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def set_icon(target: QAbstractButton, name: str, role: str = "text") -> None:
    """Give a Phosphor icon that takes its colour from the theme's field `role`, now and later."""
    _icons[target] = name, role
    side = round(16 * _next.scale)
    target.setIcon(icons.icon(name, getattr(_next, role), _next.faint))
    target.setIconSize(QSize(side, side))


def window_icon() -> QIcon:
    return QIcon(str(files("resources") / "icon.svg"))


def _filled_sheet(theme: Theme) -> str:
    sizes = {f"px{size}": f"{round(size * theme.scale)}px" for size in (11, 13, 18, 20)}
    folder = Path(str(files("resources"))).as_posix()
    template = files("resources").joinpath("style.qss").read_text(encoding="utf-8")
    return Template(template).substitute(asdict(theme) | sizes, folder=folder)


def _palette(theme: Theme) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.card), QColor(theme.window))
    for colour, roles in (
        (theme.text, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (theme.card, (role.Base, role.ToolTipBase)),
        (theme.window, (role.AlternateBase,)),
        (theme.accent, (role.Highlight, role.Accent, role.Link, role.LinkVisited)),
        (theme.on_accent, (role.HighlightedText,)),
        (theme.muted, (role.PlaceholderText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(theme.faint))
    return palette
