"""Plots as pictures: what the window shows, without its buttons, at any size."""

from collections.abc import Iterator
from pathlib import Path
from typing import Protocol, runtime_checkable

from PySide6.QtCore import QBuffer, QMarginsF, QPoint, QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QImage,
    QPageSize,
    QPaintEngine,
    QPainter,
    QPdfWriter,
    QPicture,
)
from PySide6.QtWidgets import QGraphicsItem, QLabel, QWidget

from gui import theme
from gui.labs.lab import Lab
from gui.plots.plot import Plot
from gui.tasks import run_task
from gui.widgets.labels import Readout
from model.files.atomic import replacing

SLIDE = QSize(1920, 1080)
MARGIN = 12
SMALLEST = 8
"""A line that is too long shrinks to this many pixels high before it is cut."""
ALL = "All plots"


@runtime_checkable
class Key(Protocol):
    """A widget beside a plot, such as a legend, that can paint itself anywhere."""

    def paint(self, painter: QPainter, width: float) -> None: ...


class Figure:
    """Some plots, or whole cards with their headings and legends, placed as they are on screen."""

    def __init__(self, parent: QWidget, *holders: QWidget) -> None:
        self._parent = parent
        self._parts = {
            part: QRect(part.mapTo(parent, QPoint()), part.size().expandedTo(QSize(1, 1)))
            for holder in holders
            for part in _parts(holder)
        }
        self._area = QRect()
        for place in self._parts.values():
            self._area |= place
        self._area.adjust(-MARGIN, -MARGIN, MARGIN, MARGIN)

    def image(self, within: QSize = SLIDE, footer: str = "") -> QImage:
        size = self._area.size() + QSize(0, theme.px(20) if footer else 0)
        fitted = size.scaled(within, Qt.AspectRatioMode.KeepAspectRatio)
        image = QImage(fitted, QImage.Format.Format_RGB32)
        image.fill(QColor(theme.now.card))
        with QPainter(image) as painter:
            painter.scale(*[fitted.width() / size.width()] * 2)
            painter.setFont(theme.font(14, bold=True))
            painter.setPen(QColor(theme.now.text))
            painter.drawText(MARGIN, size.height() - MARGIN, footer)
            self._paint(painter)
        return image

    def pdf(self) -> bytes:
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        writer = QPdfWriter(buffer)
        # The axes are recorded as a QPicture, which is stretched at any other resolution.
        dots = QPicture().logicalDpiX()
        writer.setResolution(dots)
        inches = QSizeF(self._area.size()) / dots
        exact = QPageSize.SizeMatchPolicy.ExactMatch
        writer.setPageSize(QPageSize(inches, QPageSize.Unit.Inch, "", exact))
        writer.setPageMargins(QMarginsF())
        writer.setCreator("Descent Lab")
        with QPainter(writer) as painter:
            painter.fillRect(QRect(QPoint(), self._area.size() * 2), QColor(theme.now.card))
            self._paint(painter)
        return bytes(buffer.data().data())

    def save(self, path: Path) -> None:
        """Write PDF if the name says so, and otherwise PNG."""
        from gui.files.image_files import png

        drawing = self.pdf() if path.suffix.lower() == ".pdf" else self.image()

        def write() -> None:
            with replacing(path) as file:
                file.write(png(drawing) if isinstance(drawing, QImage) else drawing)

        run_task(self._parent, f"Saving “{path.name}”…", lambda _: write())

    def _paint(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.TextAntialiasing)
        for part, place in self._parts.items():
            painter.save()
            painter.translate(place.topLeft() - self._area.topLeft())
            if isinstance(part, Plot):
                _paint_plot(painter, part)
            elif isinstance(part, QLabel):
                _paint_label(painter, part, self._room(place))
            elif isinstance(part, Key):
                part.paint(painter, place.width())
            painter.restore()

    def _room(self, place: QRect) -> int:
        """The width from a label to the next thing on its right, now that buttons are gone."""
        edges = [
            other.left()
            for other in self._parts.values()
            if other.left() > place.left() and other.top() <= place.center().y() <= other.bottom()
        ]
        return min(edges, default=self._area.right()) - MARGIN - place.left()


def figures(lab: Lab) -> dict[str, Figure]:
    """All the plots together, and then each that is on show, by name."""
    plots = _plots(lab)
    main = [_card(plot) for plot in plots if not lab.side.isAncestorOf(plot)]
    return {ALL: Figure(lab, *main)} | {plot.name: figure_of(lab, plot) for plot in plots}


def figure_of(lab: Lab, plot: Plot) -> Figure:
    card = _card(plot)
    return Figure(lab, card if card is not lab.side and len(_plots(card)) == 1 else plot)


def _plots(holder: QWidget) -> list[Plot]:
    """In reading order: down each column in turn."""
    shown = [plot for plot in holder.findChildren(Plot) if plot.isVisible()]
    corners = {plot: plot.mapTo(holder, QPoint()) for plot in shown}
    return sorted(shown, key=lambda plot: (corners[plot].x(), corners[plot].y()))


def _card(plot: Plot) -> QWidget:
    widget: QWidget | None = plot
    while widget and widget.property("role") != "card":
        widget = widget.parentWidget()
    return widget or plot


def _parts(widget: QWidget) -> Iterator[QWidget]:
    if not widget.isVisible() or not widget.height():
        return
    if widget.property("role") == "muted" and not _plots(widget.parentWidget() or widget):
        return  # It names a control.
    if isinstance(widget, Plot | QLabel | Key):
        yield widget
        return
    for child in widget.children():
        if isinstance(child, QWidget):
            yield from _parts(child)


def _font_for(painter: QPainter, font: QFont) -> QFont:
    """A typeface's alternative digits and signs cannot be searched for or copied in a PDF."""
    font = QFont(font)
    if painter.paintEngine().type() == QPaintEngine.Type.Pdf:
        font.clearFeatures()
        font.setFeature(QFont.Tag("calt"), 0)
    return font


def _paint_plot(painter: QPainter, plot: Plot) -> None:
    """A cached item would be copied as pixels, so each is drawn afresh."""
    caches = {item: item.cacheMode() for item in plot.scene().items()}
    fonts = {axis.label: axis.label.font() for axis in (plot.across, plot.up)}
    try:
        for title, font in fonts.items():
            title.setFont(_font_for(painter, font))
        for item in caches:
            item.setCacheMode(QGraphicsItem.CacheMode.NoCache)
        whole = QRectF(plot.rect())
        plot.scene().render(painter, whole, whole)
    finally:
        for title, font in fonts.items():
            title.setFont(font)
        for item, mode in caches.items():
            item.setCacheMode(mode)


def _paint_label(painter: QPainter, label: QLabel, room: int) -> None:
    holder, font, width = label.parentWidget(), _font_for(painter, label.font()), label.width()
    text = holder.text() if isinstance(holder, Readout) else label.text()
    flags = label.alignment().value
    if label.wordWrap():
        flags |= Qt.TextFlag.TextWordWrap.value
    else:
        if label.alignment() & Qt.AlignmentFlag.AlignLeft:
            width = max(width, room)
        while font.pixelSize() > SMALLEST and QFontMetrics(font).horizontalAdvance(text) > width:
            font.setPixelSize(font.pixelSize() - 1)
        text = QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, width + 2)
    painter.setFont(font)
    painter.setPen(label.palette().color(label.foregroundRole()))
    painter.drawText(QRect(0, 0, width + 2, label.height()), flags, text)
