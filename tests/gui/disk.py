"""Files to open, and ways for a disk to fail."""

import csv
import json
import signal
import sys
from contextlib import contextmanager

import pytest
from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QProgressDialog, QPushButton

POSIX = pytest.mark.skipif(sys.platform == "win32", reason="It needs a limit on a file's size.")
IN_WORKING_FOLDER = """
import os
from PySide6.QtCore import QSettings, QStandardPaths
QSettings.setDefaultFormat(QSettings.Format.IniFormat)
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, os.getcwd())
QStandardPaths.writableLocation = lambda kind: os.getcwd()
"""
"""A program that begins with this keeps the real application off the user's own settings."""
HOSTILE = "=1+1", "<b>x</b>", "'); import os"


def table(path, text):
    path.write_text(text, encoding="utf-8")
    return path


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def saved_points(path):
    return [tuple(point) for point in json.loads(path.read_text(encoding="utf-8"))["points"]]


def leftovers(folder):
    return [path.name for path in folder.glob(".*")]


@contextmanager
def room_for(size):
    """No file can grow past `size` bytes, as on a full disk. This stops root too."""
    import resource

    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
        signal.signal(signal.SIGXFSZ, handler)


class Canceller(QObject):
    """Presses Cancel on any progress dialog, once it has moved on to `percent`."""

    def __init__(self, percent=0):
        super().__init__()
        self.pressed = False
        self._percent = percent
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._look)

    def __enter__(self):
        self._timer.start()
        return self

    def __exit__(self, *_):
        self._timer.stop()

    def _look(self):
        dialog = QApplication.activeModalWidget()
        if isinstance(dialog, QProgressDialog) and dialog.value() >= self._percent:
            self.pressed = True
            dialog.findChild(QPushButton).click()
