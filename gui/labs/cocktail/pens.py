"""What the lab's pictures share."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor

from gui import theme
from gui.plots.sketch import Sketch
from model.display import fixed

LEFT, CENTRE, RIGHT = (
    Qt.AlignmentFlag.AlignLeft,
    Qt.AlignmentFlag.AlignHCenter,
    Qt.AlignmentFlag.AlignRight,
)


def voice_colour(side: int) -> str:
    return theme.now.series[side]


def decibels(value: float) -> str:
    """Rounded down, like the “at least” of the status."""
    return f"{fixed(float(np.floor(value)), 0)} dB"


def write(
    sketch: Sketch,
    box: QRectF,
    text: str,
    colour: str,
    align: Qt.AlignmentFlag = CENTRE,
    bold: bool = False,
) -> None:
    """Write one line in a box of pixels, cut short if it does not fit."""
    painter = sketch.painter
    painter.setFont(theme.font(12, bold))
    painter.setPen(QColor(colour))
    text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(box.width()))
    painter.drawText(box, align | Qt.AlignmentFlag.AlignVCenter, text)
