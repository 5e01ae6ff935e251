"""Long work in another thread, while the window stays alive."""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import TypeVar

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication, QProgressDialog, QWidget

from gui.widgets.guard import not_yet_over
from gui.widgets.labels import label
from model.progress import Cancelled, Progress

T = TypeVar("T")

THREAD_NAME = "descent-task"
QUIET_MILLISECONDS = 400
"""Work that is over sooner shows no dialog. Clicks and keys wait their turn meanwhile."""
BRIEF_MILLISECONDS = 2
"""Work that is over sooner is simply waited for. Longer work is looked at this often."""
LATE_SECONDS, LONGEST_REST = 0.015, 0.05
"""Work rests when the window is this late, since the two share Python's lock."""


def run_task(parent: QWidget, title: str, work: Callable[[Progress], T]) -> T:
    """Give what `work` returns, or raise what it raises: `Cancelled`, if the user gives up."""
    result: Future[T] = Future()
    cancelled = threading.Event()
    done, looked = 0.0, time.monotonic()

    def progress(fraction: float) -> None:
        nonlocal done
        done, now = fraction, time.monotonic()
        while looked + LATE_SECONDS < time.monotonic() < now + LONGEST_REST:
            time.sleep(BRIEF_MILLISECONDS / 1000)
        if cancelled.is_set():
            raise Cancelled

    def finished() -> bool:
        nonlocal looked
        looked = time.monotonic()
        return result.done()

    def perform() -> None:
        try:
            result.set_result(work(progress))
        except BaseException as error:
            result.set_exception(error)

    thread = threading.Thread(target=perform, name=THREAD_NAME, daemon=True)
    thread.start()
    thread.join(BRIEF_MILLISECONDS / 1000)
    _wait(finished, QUIET_MILLISECONDS)
    if not result.done():
        dialog = _dialog(parent, title)
        dialog.canceled.connect(cancelled.set)

        def over() -> bool:
            dialog.setValue(min(int(done * 100), 99))
            return finished() or cancelled.is_set()

        _wait(over, None, QEventLoop.ProcessEventsFlag.AllEvents)
        _wait(finished, None)
        _dismiss(dialog)
    thread.join()
    return result.result()


def run_in_turns(parent: QWidget, title: str, work: Callable[[Progress], T]) -> T:
    """The same for work that needs this thread. The window has a turn at each report."""
    dialog = _dialog(parent, title)

    def progress(fraction: float) -> None:
        dialog.setValue(min(int(fraction * 100), 99))
        _attend(QEventLoop.ProcessEventsFlag.AllEvents)
        if dialog.wasCanceled():
            raise Cancelled

    try:
        return work(progress)
    finally:
        _dismiss(dialog)


def give_turn(part: QWidget | None = None) -> None:
    """Let the window paint, between two pieces of work that need this thread.

    Clicks, keys and whatever is to be done `soon` wait. Runs play on, so leave nothing half built.
    There is a turn only if `part` is on show, or without one if any window is.
    """
    if any(each.isVisible() for each in ([part] if part else QApplication.topLevelWindows())):
        with not_yet_over():
            _attend(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)


@contextmanager
def standing_still(part: QWidget) -> Iterator[None]:
    """Stop every clock in `part`, so that it shows the same thing from one turn to the next."""
    clocks = [clock for clock in part.findChildren(QTimer) if clock.isActive()]
    for clock in clocks:
        clock.stop()
    try:
        yield
    finally:
        for clock in clocks:
            clock.start()


def _attend(events: QEventLoop.ProcessEventsFlag) -> None:
    """One pass lays out what has changed, a second paints it, and a third sees to what waited."""
    for _ in range(3):
        QApplication.processEvents(events)


def _dismiss(dialog: QProgressDialog) -> None:
    dialog.reset()  # Otherwise its own timer may show it again.
    dialog.hide()
    dialog.deleteLater()


def _dialog(parent: QWidget, title: str) -> QProgressDialog:
    dialog = QProgressDialog("", "Cancel", 0, 100, parent.window())
    dialog.setLabel(label(title))
    dialog.setWindowTitle("Descent Lab")
    dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
    dialog.setMinimumWidth(360)
    dialog.show()
    return dialog


def _wait(
    over: Callable[[], bool],
    milliseconds: int | None,
    events: QEventLoop.ProcessEventsFlag = QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents,
) -> None:
    if over():
        return
    loop, limit = QEventLoop(), QTimer(singleShot=True)
    poll = QTimer(interval=BRIEF_MILLISECONDS)
    poll.timeout.connect(lambda: loop.quit() if over() else None)
    limit.timeout.connect(loop.quit)
    poll.start()
    if milliseconds:
        limit.start(milliseconds)
    loop.exec(events)
    poll.stop()
    limit.stop()
