"""The way between the data's units and pixels."""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF

from model.arrays import Floats
from model.data.points import Box

N = TypeVar("N", float, Floats)

MARGIN = 20
"""A mark or a wide line that is this many pixels outside may still show."""


@dataclass(frozen=True)
class Frame:
    """A view of the data, and the rectangle of pixels that shows it."""

    view: Box
    left: float
    top: float
    width: float
    height: float

    @property
    def rect(self) -> QRectF:
        return QRectF(self.left, self.top, self.width, self.height)

    @cached_property
    def pixel(self) -> tuple[float, float]:
        """How much x and how much y one pixel spans."""
        view = self.view
        return (view.right - view.left) / self.width, (view.top - view.bottom) / self.height

    @cached_property
    def across(self) -> Floats:
        """Some xs that span the view."""
        return np.linspace(self.view.left, self.view.right, 200)

    def px(self, x: N) -> N:
        return self.left + (x - self.view.left) / self.pixel[0]

    def py(self, y: N) -> N:
        return self.top + (self.view.top - y) / self.pixel[1]

    def point(self, x: float, y: float) -> QPointF:
        return QPointF(self.px(float(x)), self.py(float(y)))

    def places(self, x: ArrayLike, y: ArrayLike) -> Floats:
        """As `point`, with a row for each x and y."""
        places = np.empty((np.broadcast(x, y).size, 2))
        places[:, 0], places[:, 1] = self.px(np.asarray(x, float)), self.py(np.asarray(y, float))
        return places

    @cached_property
    def bounds(self) -> tuple[Floats, Floats]:
        """The pixels where drawing may show: the x and y of their middle, and of their reach."""
        half = np.array([self.width, self.height]) / 2
        return half + np.array([self.left, self.top]), half + MARGIN

    def data(self, at: QPointF) -> tuple[float, float]:
        wide, high = self.pixel
        across, down = at.x() - self.left, at.y() - self.top
        return self.view.left + across * wide, self.view.top - down * high

    def resolved(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        """Round to the roundest numbers that a pixel can tell apart: 1,650, not 1650.2871."""
        return _resolved(x, self.pixel[0]), _resolved(y, self.pixel[1])


def round_step(least: float) -> float:
    """The smallest of 1, 2, 5, 10, 20… that is at least `least`."""
    power = int(np.floor(np.log10(least)))
    return next(step for lead in (1, 2, 5, 10, 20) if (step := float(f"{lead}e{power}")) >= least)


def _resolved(values: Floats, pixel: float) -> Floats:
    step = round_step(pixel * 0.6)
    decimals = -int(np.floor(np.log10(step) + 1e-9))
    # The second rounding turns 0.30000000000000004 into 0.3.
    return np.round(np.round(values / step) * step, max(decimals, 0)) + 0.0
