"""Everything that can be read in a window, and what must never be there."""

import re

from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QAbstractButton, QLabel, QLineEdit, QTableView, QWidget

from gui.plots.names import Names

NOT_A_NUMBER = r"\b(?:nan|NaN|inf|None)\b"
NOISE = r"[.,]\d*(?:0{9,}[1-9]\d?|9{9,}\d\d?)(?!\d)"
MISWRITTEN = r"\de[-+]\d|[-+−] [-−]\d|−0(?![.,\d])|\bnp\."


def watch_painting(monkeypatch):
    """A set that gathers whatever is written by painting, such as ticks, tags and formulas."""
    painted, draw = set(), QPainter.drawText

    def noting(painter, *arguments):
        painted.update(text for text in arguments if isinstance(text, str))
        return draw(painter, *arguments)

    def noting_name(names, box, text, *rest, paint=Names._paint):
        painted.add("\n".join(line.text() for _, line in text.lines))
        paint(names, box, text, *rest)

    monkeypatch.setattr(QPainter, "drawText", noting)
    monkeypatch.setattr(Names, "_paint", noting_name)
    return painted


def readouts(window):
    for widget in window.findChildren(QWidget):
        if isinstance(widget, QLabel | QAbstractButton) and widget.isVisible():
            yield widget.text()


def entries(window):
    """What can be edited is written in full, so that it reads back unchanged."""
    for field in window.findChildren(QLineEdit):
        if field.isVisible():
            yield from (field.text(), field.placeholderText())
    for table in window.findChildren(QTableView):
        if table.isVisible():
            model, top = table.model(), max(table.rowAt(0), 0)
            for row in range(top, min(top + 8, model.rowCount())):
                for column in range(table.horizontalHeader().count()):
                    yield str(model.index(row, column).data() or "")


def blemishes(shown, editable=()):
    """The user's own words, in quotation marks, may be anything."""
    rules = (shown, f"{NOT_A_NUMBER}|{NOISE}|{MISWRITTEN}"), (editable, NOT_A_NUMBER)
    return [
        text
        for texts, rule in rules
        for text in texts
        if re.search(rule, re.sub("“.*?”", "", text))
    ]
