"""A beat for each frame."""

import time
from collections.abc import Callable

from PySide6.QtCore import QCoreApplication, QDeadlineTimer, QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QWidget

from model.running.pace import FRAME_RATE

EARLY = 0.1
"""A timer may ring this share of a frame too soon."""
PATIENCE_MILLISECONDS = 12
"""How long a beat may wait for what it is to show."""


class FrameClock(QObject):
    """Qt's timers count whole milliseconds. At 16, one frame in 25 would have no step to show."""

    beat = Signal(int)
    """With the frames that have passed since the last, which is more than 1 if any was missed."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._last = 0.0
        """When the last beat was due."""
        self._waiting: QWidget | None = None
        """The window, while its painting waits for the beat."""
        self._arrived: Callable[[], bool] | None = None
        self._deadline: QDeadlineTimer | None = None
        self._timer = QTimer(self, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._strike)

    def start(self) -> None:
        """Unless it is going already."""
        if not self._timer.isActive() and not self._timer.signalsBlocked():
            self._last = time.perf_counter()
            self._set_timer()

    def stop(self) -> None:
        self._timer.stop()
        self._arrived = None
        self._let_paint()

    def close(self) -> None:
        """Stop for good."""
        self._timer.blockSignals(True)
        self.stop()

    def beat_when(self, arrived: Callable[[], bool]) -> None:
        """Move the next beat to when something has `arrived`. Events are handled meanwhile."""
        if self._timer.isActive():
            self._arrived, self._deadline = arrived, None
            self._timer.start(1)

    def put_off_painting(self, window: QWidget) -> None:
        """Until the next beat. Each move of the mouse would otherwise be painted by itself."""
        if self._timer.isActive() and not self._waiting:
            self._waiting = window
            window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return event.type() == QEvent.Type.UpdateRequest

    def _let_paint(self) -> None:
        """Qt does not ask again for a paint that it has asked for once."""
        if window := self._waiting:
            self._waiting = None
            window.removeEventFilter(self)
            QCoreApplication.postEvent(window, QEvent(QEvent.Type.UpdateRequest))

    def _set_timer(self) -> None:
        left = self._last + 1 / FRAME_RATE - time.perf_counter()
        self._timer.start(max(round(1000 * left), 0))

    def _is_awaiting(self) -> bool:
        """The patience counts from the first look, as the window was busy until then."""
        if self._arrived:
            if self._deadline is None:
                self._deadline = QDeadlineTimer(PATIENCE_MILLISECONDS, Qt.TimerType.PreciseTimer)
            if self._arrived() or self._deadline.hasExpired():
                self._arrived = None
        return self._arrived is not None

    def _strike(self) -> None:
        if self._is_awaiting():
            return
        frames = int((time.perf_counter() - self._last) * FRAME_RATE + EARLY)
        self._last += frames / FRAME_RATE
        self._set_timer()
        self.beat.emit(frames)
        # It paints now, before another move of the mouse can put that off.
        if self._waiting and not self._arrived:
            self._let_paint()
            for kind in (QEvent.Type.LayoutRequest, QEvent.Type.UpdateRequest):
                QCoreApplication.sendPostedEvents(None, kind)
