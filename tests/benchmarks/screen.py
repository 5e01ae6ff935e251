"""Watching widgets paint, under whichever Qt binding is already loaded."""

from pyqtgraph.Qt import QtCore, QtWidgets

from tests.benchmarks.timing import now

SIZE = 1366, 740


class Paints(QtCore.QObject):
    def __init__(self, widget):
        super().__init__(widget)
        self.times = []
        widget.installEventFilter(self)

    def eventFilter(self, widget, event):
        if event.type() == QtCore.QEvent.Type.Paint:
            self.times.append(now())
        return False

    @property
    def count(self):
        return len(self.times)


def until_painted(action, *watches):
    """Seconds from the action until every watched widget has finished painting."""
    counts, began = [watch.count for watch in watches], now()
    action()
    while any(watch.count == count for watch, count in zip(watches, counts, strict=True)):
        QtWidgets.QApplication.processEvents(QtCore.QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    return now() - began


def idle(seconds):
    """Run the real event loop, which unlike QTest.qWait lets other threads have Python's lock."""
    loop = QtCore.QEventLoop()
    QtCore.QTimer.singleShot(round(1000 * seconds), loop.quit)
    loop.exec()


def first_paint(window):
    window.resize(*SIZE)
    until_painted(window.show, Paints(window.viewport() if hasattr(window, "viewport") else window))
    return window
