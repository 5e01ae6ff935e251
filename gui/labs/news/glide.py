"""Rectangles that glide to their places."""

import math
import time
from collections.abc import Hashable

from PySide6.QtCore import QObject, QRectF, Qt, QTimer, Signal

from model.running.pace import FRAME_RATE

LAG_SECONDS = 0.09
"""In this time, about two thirds of the way is covered."""


class Glide(QObject):
    moved = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.now: dict[Hashable, QRectF] = {}
        self._goals: dict[Hashable, QRectF] = {}
        self._clock = 0.0
        self._frames = QTimer(
            self, interval=1000 // FRAME_RATE, timerType=Qt.TimerType.PreciseTimer
        )
        self._frames.timeout.connect(self._frame)

    def aim(self, goals: dict[Hashable, QRectF], sources: dict[Hashable, QRectF]) -> None:
        """Each sets out from its source, or else from where it is, or else is there at once."""
        known = goals | self.now | sources
        self._goals, self.now = goals, {key: known[key] for key in goals}
        if self.now != goals and not self._frames.isActive():
            self._clock = time.perf_counter()
            self._frames.start()

    def under_way(self, key: Hashable) -> bool:
        return self.now[key] != self._goals[key]

    def _frame(self) -> None:
        then, self._clock = self._clock, time.perf_counter()
        left = math.exp((then - self._clock) / LAG_SECONDS)
        for key, goal in self._goals.items():
            now = self.now[key]
            corner, size = now.topLeft() - goal.topLeft(), now.size() - goal.size()
            if corner.manhattanLength() + abs(size.width()) + abs(size.height()) < 1:
                self.now[key] = goal
            else:
                self.now[key] = QRectF(goal.topLeft() + corner * left, goal.size() + size * left)
        if self.now == self._goals:
            self._frames.stop()
        self.moved.emit()
