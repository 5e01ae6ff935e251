"""A small picture of each thing that a Show box draws."""

import numpy as np
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap

from gui import theme
from gui.plots.frame import Frame
from gui.plots.sketch import Sketch
from model.data.points import Box

SHARPNESS = 2


def size() -> QSize:
    return QSize(theme.px(18), theme.px(14))


def swatch(layer: str) -> QIcon:
    picture = QPixmap(size() * SHARPNESS)
    picture.setDevicePixelRatio(SHARPNESS)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        _draw(Sketch(painter, Frame(Box(0, 1, 0, 1), 0, 0, size().width(), size().height())), layer)
    return QIcon(picture)


def _draw(sketch: Sketch, layer: str) -> None:
    now, faded = theme.now, theme.faded

    def block(left: float, right: float) -> list[np.ndarray]:
        return [np.array([[left, 0.08], [right, 0.08], [right, 0.92], [left, 0.92]])]

    match layer:
        case "errors":
            sketch.segments([0.25, 0.75], [0.85, 0.15], [0.25, 0.75], [0.1, 0.9], now.faint, 1.3)
            sketch.dots([0.25, 0.75], [0.8, 0.2], now.point, 5)
        case "squares":
            sketch.area(block(0.17, 0.83), faded(now.model, 0.12), faded(now.model, 0.6))
        case "best":
            sketch.line(0.25, 0.5, now.best, 1.6, dashed=True)
        case "trail":
            for age in range(3):
                sketch.line(0.15, 0.75 - 0.35 * age, faded(now.model, 0.7 - 0.22 * age))
        case "band":
            sketch.area(block(0, 1), faded(now.best, 0.22))
        case "shading" | "scores" | "regions":
            for side in range(2):
                sketch.area(block(side / 2, side / 2 + 0.5), faded(now.series[side], 0.3))
        case "margins":
            for side in range(2):
                sketch.line(0.1 + 0.5 * side, 0.3, now.series[side], 1.2)
        case "mistakes" | "support":
            sketch.dots(0.5, 0.5, now.point, 5)
            sketch.dots(0.5, 0.5, None, 12, edge=now.danger if layer == "mistakes" else now.text)
        case "trails":
            sketch.segments(0.2, 0.3, 0.95, 0.8, now.model, 2)
            sketch.dots(0.2, 0.3, now.card, 6, edge=now.model, edge_width=1.5)
        case "spokes":
            sketch.segments([0.05, 0.95, 0.6], [0.8, 0.9, 0], 0.5, 0.5, faded(now.point, 0.6))
        case "words":
            sketch.painter.setFont(theme.font(11, bold=True))
            sketch.painter.setPen(now.model_text)
            sketch.painter.drawText(sketch.frame.rect, Qt.AlignmentFlag.AlignCenter, "Aa")
