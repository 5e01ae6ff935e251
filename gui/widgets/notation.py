"""Text in the notation that the user has chosen.

What paints text passes it through `written`. What Qt paints is set with `put`.
"""

from PySide6.QtWidgets import QApplication, QWidget

from gui import theme
from model.notation import SYMBOLS, Notation

_SOURCES = "as_in_the_lecture"


def written(text: str) -> str:
    return theme.now.notation.write(text)


def put(widget: QWidget, name: str, text: str) -> None:
    """Set a property such as "text" or "toolTip", now and whenever the notation changes."""
    sources = vars(widget).setdefault(_SOURCES, {})
    if SYMBOLS.search(text):
        sources[name] = text
    else:
        sources.pop(name, None)
    widget.setProperty(name, written(text))


def tip_of(widget: QWidget) -> str:
    """A tooltip as it was given, to be put on another widget."""
    return str(vars(widget).get(_SOURCES, {}).get("toolTip", widget.toolTip()))


def use(notation: Notation) -> None:
    if notation != theme.now.notation:
        theme.change(notation=notation)
        for widget in QApplication.allWidgets():
            for name, text in vars(widget).get(_SOURCES, {}).items():
                widget.setProperty(name, written(text))
