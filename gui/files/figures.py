"""Plots as pictures: what the window shows, without its buttons, at any size."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from functools import reduce
from itertools import combinations
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QPoint, QRect, QSize, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QImage,
    QPageSize,
    QPainter,
    QPdfWriter,
    QTransform,
)
from PySide6.QtWidgets import QLayout, QWidget

from gui import theme
from gui.canvas.canvas import Canvas
from gui.files.figure_format import SHAPES, SIZES, FigureFormat
from gui.files.sheet import CAPTION, MARGIN, Sheet, drawn_parts
from gui.labs.lab import Lab
from gui.plots.bowl import Bowl
from gui.plots.cost_map import CostMap
from gui.plots.finding import card_of, plots_in
from gui.plots.legend import Legend
from gui.plots.parabola import Parabola
from gui.plots.plot import Plot
from gui.state.summary import caption
from gui.tasks import give_turn, run_task, standing_still
from gui.widgets.layout import laid_out_once
from model.files.atomic import replacing

Turn = Callable[[], None]

ALL = "All plots"
AS_ON_SCREEN = FigureFormat()
COLOURS = {"light": theme.LIGHT, "print": theme.PRINT}
INKS = "text", "muted", "model_text"
"""The colours that a label can have."""
INCH = 2.54
DOTS = 96
"""Pixels to the inch."""
SLIDE_HEIGHT, LEAST, LEAST_FOR_ALL = 500, 360, 800
"""In pixels at the usual type size: a slide's height, and the least widths for one plot and all."""
GROWTH, MOST_GROWTHS = 1.08, 12
"""A figure that is too small for its parts grows by this factor, up to so many times."""
LOWEST_PLOT = 120
WITH_RIVALS = Canvas, CostMap, Parabola, Bowl
KEEP_SHAPE = Qt.AspectRatioMode.KeepAspectRatio


class Figure:
    """Some plots, or whole cards with their headings and legends, over a caption."""

    def __init__(self, lab: Lab, holders: list[QWidget], form: FigureFormat) -> None:
        self._lab, self._holders, self._form = lab, holders, form
        self._size = SIZES[form.size]

    def image(self, within: QSize | None = None, turn: Turn | None = None) -> QImage:
        """`turn` is called between the plots, in place of `give_turn`."""
        image = QImage()

        def begin(size: QSize) -> QPainter:
            fitted = size.scaled(within or self._size.pixels, KEEP_SHAPE)
            ratio = SHAPES[self._form.shape][1]
            if ratio and not within and size.width() / size.height() > 0.98 * ratio:
                fitted = QSize(round(9000 * ratio), 9000).scaled(self._size.pixels, KEEP_SHAPE)
            image.swap(QImage(fitted, QImage.Format.Format_RGB32))
            image.fill(QColor(theme.now.card))
            painter = QPainter(image)
            painter.scale(*[fitted.width() / size.width()] * 2)
            return painter

        self._paint(begin, turn)
        if wide := self._size.centimetres:
            image.setDotsPerMeterX(round(100 * image.width() / wide))
            image.setDotsPerMeterY(image.dotsPerMeterX())
        return image

    def pdf(self) -> bytes:
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        writer = QPdfWriter(buffer)
        writer.setResolution(DOTS)
        writer.setCreator("Descent Lab")

        def begin(size: QSize) -> QPainter:
            wide = self._size.centimetres
            zoom = wide / INCH * DOTS / size.width() if wide else 1.0
            inches = QSizeF(size) * zoom / DOTS
            exact = QPageSize.SizeMatchPolicy.ExactMatch
            writer.setPageSize(QPageSize(inches, QPageSize.Unit.Inch, "", exact))
            writer.setPageMargins(QMarginsF())
            painter = QPainter(writer)
            painter.scale(zoom, zoom)
            painter.fillRect(QRect(QPoint(), size * 2), QColor(theme.now.card))
            return painter

        self._paint(begin)
        return bytes(buffer.data().data())

    def save(self, path: Path) -> None:
        """Write PDF if the name says so, and otherwise PNG."""
        drawing = self.pdf() if path.suffix.lower() == ".pdf" else self.image()

        def write() -> None:
            from gui.files.image_files import png

            with replacing(path) as file:
                file.write(png(drawing) if isinstance(drawing, QImage) else drawing)

        run_task(self._lab, f"Saving “{path.name}”…", lambda _: write())

    def _paint(self, begin: Callable[[QSize], QPainter], turn: Turn | None = None) -> None:
        """The words, and then a plot at a time. The window is as usual in the turns between."""
        with ExitStack() as stack:
            stack.enter_context(standing_still(self._lab))
            with self._posed() as sheet:
                painter = stack.enter_context(begin(sheet.size))
                sheet.paint_words(painter)
                views = {part: part.view for part in sheet.parts if isinstance(part, Plot)}
            for plot, view in views.items():
                turn() if turn else give_turn(self._lab)
                with self._coloured(), _resized(plot, sheet.parts[plot].size()):
                    plot.set_view(view)
                    sheet.paint_plot(painter, plot)

    def _coloured(self) -> AbstractContextManager[None]:
        colours = COLOURS.get(self._form.style)
        return theme.painting_in(colours) if colours else nullcontext()

    @contextmanager
    def _posed(self) -> Iterator[Sheet]:
        """Give the plots the figure's colours and shape, until the window is next painted."""
        with ExitStack() as stack:
            on_screen = theme.now
            stack.enter_context(self._coloured())
            inks = {getattr(on_screen, ink): getattr(theme.now, ink) for ink in INKS}
            places = {
                holder: QRect(holder.mapTo(self._lab, QPoint()), holder.size())
                for holder in self._holders
            }
            area = reduce(QRect.united, places.values(), QRect())
            words = caption(self._lab.document.spec, self._lab.player.moment)
            border = QSize(2 * MARGIN, 2 * MARGIN + (theme.px(CAPTION) if words else 0))
            size = self._laid_out(area.size() + border)
            stack.enter_context(keeping_views(self._lab))
            legend = self._lab.cost.legend
            for holder, old in places.items():
                stack.callback(_resize, holder, old.size())
            stack.callback(setattr, legend, "whole", False)
            legend.whole = True
            key = legend.height_for(size.width() - 2 * MARGIN) if self._needs_legend() else 0
            size += QSize(0, 0 if SHAPES[self._form.shape][1] else key)
            border += QSize(0, key)
            parts = _placed(places, size - border)
            for _ in range(MOST_GROWTHS if self._form[:2] != AS_ON_SCREEN[:2] else 0):
                if not _cramped(parts):
                    break
                # On paper the type keeps its size. A slide keeps its shape.
                wider = 1 if self._size.centimetres else GROWTH
                size = QSize(round(size.width() * wider), round(size.height() * GROWTH))
                parts = _placed(places, size - border)
            if key:
                inner = size - border
                parts[legend] = QRect(MARGIN, MARGIN + inner.height(), inner.width(), key)
            yield Sheet(size, parts, words, inks)

    def _needs_legend(self) -> bool:
        """Whether other runs are drawn, away from the card that says which is which."""
        lab = self._lab
        lab.cost.legend.refresh()
        plots = [p for p in plots_in(lab) if any(h.isAncestorOf(p) for h in self._holders)]
        drawn = bool(lab.player.descent) and any(isinstance(plot, WITH_RIVALS) for plot in plots)
        return drawn and lab.cost.plot not in plots and any(lab.comparison.alike())

    def _laid_out(self, on_screen: QSize) -> QSize:
        """The size at which type has its usual height. A smaller one makes it look larger."""
        ratio, wide = SHAPES[self._form.shape][1], self._size.centimetres
        if not ratio and not wide:
            return on_screen
        ratio = ratio or on_screen.width() / on_screen.height()
        width = wide / INCH * DOTS if wide else SLIDE_HEIGHT * ratio
        width = max(width, *((LEAST_FOR_ALL,) if len(self._holders) > 1 else (LEAST, 200 * ratio)))
        return QSize(theme.px(width), theme.px(width / ratio))


def _placed(places: dict[QWidget, QRect], inner: QSize) -> dict[QWidget, QRect]:
    """Stretch the holders to fill `inner`, and say where their parts then are."""
    area = reduce(QRect.united, places.values(), QRect())
    stretch = QTransform.fromScale(
        inner.width() / max(area.width(), 1), inner.height() / max(area.height(), 1)
    )
    parts = {}
    for holder, old in places.items():
        place = stretch.mapRect(old.translated(-area.topLeft())).translated(MARGIN, MARGIN)
        _resize(holder, place.size())
        for part in drawn_parts(holder):
            corner = place.topLeft() + part.mapTo(holder, QPoint())
            parts[part] = QRect(corner, part.size().expandedTo(QSize(1, 1)))
    return parts


def _resize(holder: QWidget, size: QSize) -> None:
    """A legend or a credit asks for its height only once it knows its width."""
    holder.resize(size)
    for legend in holder.findChildren(Legend):
        legend.updateGeometry()
    for layout in holder.findChildren(QLayout):
        layout.activate()


@contextmanager
def _resized(plot: Plot, size: QSize) -> Iterator[None]:
    before, view = plot.size(), plot.view
    with laid_out_once(plot.parentWidget() or plot):
        plot.resize(size)
        try:
            yield
        finally:
            plot.resize(before)
            plot.set_view(view)


def _cramped(parts: dict[QWidget, QRect]) -> bool:
    return any(
        part.frame.height < theme.px(LOWEST_PLOT) or (part.up.isVisible() and part.up.cut)
        for part in parts
        if isinstance(part, Plot) and part.across.isVisible()
    ) or any(a.intersects(b) for a, b in combinations(parts.values(), 2))


@contextmanager
def keeping_views(holder: QWidget) -> Iterator[None]:
    views = {plot: plot.view for plot in holder.findChildren(Plot)}
    try:
        yield
    finally:
        for plot, view in views.items():
            plot.set_view(view)


def figures(lab: Lab, form: FigureFormat = AS_ON_SCREEN) -> dict[str, Figure]:
    """All the plots together, and then each that is on show, by name."""
    plots = plots_in(lab)
    cards = dict.fromkeys(card_of(plot) for plot in plots if not lab.side.isAncestorOf(plot))
    each = {plot.name: figure_of(lab, plot, form) for plot in plots}
    return {ALL: Figure(lab, list(cards), form)} | each


def figure_of(lab: Lab, plot: Plot, form: FigureFormat) -> Figure:
    card = card_of(plot)
    return Figure(lab, [card if card is not lab.side and len(plots_in(card)) == 1 else plot], form)
