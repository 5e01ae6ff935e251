"""Long work in another thread, while the window stays alive."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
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


def run_task(parent: QWidget, title: str, work: Callable[[Progress], T]) -> T:
    """Give what `work` returns, or raise what it raises: `Cancelled`, if the user gives up."""
    result: Future[T] = Future()
    cancelled = threading.Event()
    done = 0.0

    def progress(fraction: float) -> None:
        nonlocal done
        done = fraction
        if cancelled.is_set():
            raise Cancelled

    def perform() -> None:
        try:
            result.set_result(work(progress))
        except BaseException as error:
            result.set_exception(error)

    thread = threading.Thread(target=perform, name=THREAD_NAME, daemon=True)
    thread.start()
    thread.join(0.015)
    _wait(result.done, QUIET_MILLISECONDS)
    if not result.done():
        dialog = _dialog(parent, title)
        dialog.canceled.connect(cancelled.set)

        def over() -> bool:
            dialog.setValue(min(int(done * 100), 99))
            return result.done() or cancelled.is_set()

        _wait(over, None, QEventLoop.ProcessEventsFlag.AllEvents)
        _wait(result.done, None)
        _dismiss(dialog)
    thread.join()
    return result.result()


def run_in_turns(parent: QWidget, title: str, work: Callable[[Progress], T]) -> T:
    """The same for work that needs this thread. The window has a turn at each report."""
    dialog = _dialog(parent, title)

    def progress(fraction: float) -> None:
        dialog.setValue(min(int(fraction * 100), 99))
        QApplication.processEvents()
        if dialog.wasCanceled():
            raise Cancelled

    try:
        return work(progress)
    finally:
        _dismiss(dialog)


def give_turn(part: QWidget) -> None:
    """Let the window paint, between two pieces of work that need this thread.

    Clicks, keys and whatever is to be done `soon` wait. Runs play on, so leave nothing half built.
    """
    if part.isVisible():
        with not_yet_over():
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)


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
    loop, poll, limit = QEventLoop(), QTimer(interval=5), QTimer(singleShot=True)
    poll.timeout.connect(lambda: loop.quit() if over() else None)
    limit.timeout.connect(loop.quit)
    poll.start()
    if milliseconds:
        limit.start(milliseconds)
    loop.exec(events)
    poll.stop()
    limit.stop()
