"""Plots, their words and a caption, painted onto a picture or a page."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol, runtime_checkable

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QPaintEngine,
    QPainter,
)
from PySide6.QtWidgets import QLabel, QWidget

from gui import theme
from gui.plots.finding import plots_in
from gui.plots.plot import Plot
from gui.widgets.labels import Readout

MARGIN = 12
CAPTION = 20
SMALLEST = 8
"""A line that is too long shrinks to this many pixels high before it is cut."""


@runtime_checkable
class Key(Protocol):
    """A widget beside a plot, such as a legend, that can paint itself anywhere."""

    def paint(self, painter: QPainter, width: float) -> None: ...


class Sheet(NamedTuple):
    size: QSize
    parts: dict[QWidget, QRect]
    caption: str
    inks: dict[str, str]
    """The colours that labels take in place of those on screen."""

    def paint_words(self, painter: QPainter) -> None:
        """All but the plots."""
        painter.setRenderHint(QPainter.RenderHint.TextAntialiasing)
        for part, place in self.parts.items():
            painter.save()
            painter.translate(place.topLeft())
            if isinstance(part, QLabel):
                _paint_label(painter, part, self._room(place), self.inks)
            elif isinstance(part, Key) and not isinstance(part, Plot):
                part.paint(painter, place.width())
            painter.restore()
        font = _font_for(painter, theme.font(13))
        painter.setFont(_shrunk(font, self.caption, self.size.width() - 2 * MARGIN))
        painter.setPen(QColor(theme.now.text))
        painter.drawText(MARGIN, self.size.height() - MARGIN, self.caption)

    def paint_plot(self, painter: QPainter, plot: Plot) -> None:
        painter.save()
        painter.translate(self.parts[plot].topLeft())
        _paint_plot(painter, plot)
        painter.restore()

    def _room(self, place: QRect) -> int:
        """The width from a label to the next thing on its right, now that buttons are gone."""
        edges = [
            other.left()
            for other in self.parts.values()
            if other.left() > place.left() and other.top() <= place.center().y() <= other.bottom()
        ]
        return min(edges, default=self.size.width()) - MARGIN - place.left()


def drawn_parts(widget: QWidget) -> Iterator[QWidget]:
    if not widget.isVisible() or not widget.height():
        return
    if widget.property("role") == "muted" and not plots_in(widget.parentWidget() or widget):
        return  # It names a control.
    if isinstance(widget, Plot | QLabel | Key):
        yield widget
        return
    for child in widget.children():
        if isinstance(child, QWidget):
            yield from drawn_parts(child)


def _font_for(painter: QPainter, font: QFont) -> QFont:
    """A typeface's alternative digits and signs cannot be searched for or copied in a PDF."""
    font = QFont(font)
    if painter.paintEngine().type() == QPaintEngine.Type.Pdf:
        font.clearFeatures()
        font.setFeature(QFont.Tag("calt"), 0)
    return font


def _paint_plot(painter: QPainter, plot: Plot) -> None:
    fonts = {axis.label: axis.label.font() for axis in (plot.across, plot.up)}
    try:
        for title, font in fonts.items():
            title.setFont(_font_for(painter, font))
        whole = QRectF(plot.rect())
        plot.scene().render(painter, whole, whole)
        plot.paint_drawing(painter)
    finally:
        for title, font in fonts.items():
            title.setFont(font)


def _paint_label(painter: QPainter, label: QLabel, room: int, inks: dict[str, str]) -> None:
    holder, font, width = label.parentWidget(), _font_for(painter, label.font()), label.width()
    text = holder.text() if isinstance(holder, Readout) else label.text()
    flags = label.alignment().value
    if label.wordWrap():
        flags |= Qt.TextFlag.TextWordWrap.value
    else:
        if label.alignment() & Qt.AlignmentFlag.AlignLeft:
            width = max(width, room)
        font = _shrunk(font, text, width)
        text = QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, width + 2)
    painter.setFont(font)
    ink = label.palette().color(label.foregroundRole()).name()
    painter.setPen(QColor(inks.get(ink, ink)))
    painter.drawText(QRect(0, 0, width + 2, label.height()), flags, text)


def _shrunk(font: QFont, text: str, width: int) -> QFont:
    while font.pixelSize() > SMALLEST and QFontMetrics(font).horizontalAdvance(text) > width:
        font.setPixelSize(font.pixelSize() - 1)
    return font
