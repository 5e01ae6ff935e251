import gc
import random
import sys

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QSettings
from PySide6.QtWidgets import QApplication

from gui import theme
from gui.faults import FaultReporter
from gui.widgets import notation
from gui.widgets.guard import guarded
from gui.window.main import MainWindow
from model.display import use_decimal_mark
from model.errors import Refusal
from model.notation import Notation
from model.progress import Cancelled
from tests.gui.clock import CLOCK
from tests.gui.user import User
from tests.model.workers import join_workers, own_threads


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    """Garbage is collected between tests, as a worker that freed a Qt object would crash.

    A fixture would be too soon: pytest still holds the test's window, which would be frozen too.
    """
    if "qapp" not in item.fixturenames:
        return (yield)
    gc.disable()
    try:
        return (yield)
    finally:
        gc.collect()
        gc.freeze()
        gc.enable()


@pytest.fixture(autouse=True)
def no_leaked_thread(qapp):
    yield
    join_workers()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert [thread.name for thread in own_threads()] == []


@pytest.fixture(autouse=True)
def seeded(request, monkeypatch):
    """Each test has its own random starts and sprays, which are the same every time."""
    random.seed(request.node.name)
    generator = np.random.default_rng

    def seeded_generator(seed=None):
        return generator(random.getrandbits(64) if seed is None else seed)

    monkeypatch.setattr(np.random, "default_rng", seeded_generator)


@pytest.fixture(autouse=True)
def brisk_checkers(monkeypatch):
    """The opponent answers at once, and the program is tested just twice in five games."""
    monkeypatch.setattr("gui.labs.checkers.opponent.PAUSE_MILLISECONDS", 0)
    monkeypatch.setattr("model.labs.checkers.problem.tests_by", lambda games: (games + 4) // 5 * 2)


@pytest.fixture
def launch(no_leaked_thread, seeded, qtbot, tmp_path, monkeypatch):
    """Open a window, as often as wanted. They share the test's own preferences and recovery."""
    monkeypatch.chdir(tmp_path)
    users, reporters = [], []
    fail = sys.excepthook

    def report(kind, error, trace):
        expected = isinstance(error, Refusal | Cancelled)
        if not expected:
            users[-1].faults.append(error)
        (reporters[-1] if expected else fail)(kind, error, trace)

    def open_window(path=None, *answers, kind=User):
        """`path` is the file on the command line."""
        if not kind.hasty:
            monkeypatch.setattr("gui.state.frame_clock.time", CLOCK)
            monkeypatch.setattr("model.running.launcher.time", CLOCK)
        preferences = QSettings(str(tmp_path / "settings.ini"), QSettings.Format.IniFormat)
        window = MainWindow(preferences, tmp_path / "recovery")
        reporters.append(FaultReporter(window.notice))
        users.append(kind(qtbot, window))
        monkeypatch.setattr(sys, "excepthook", report)
        users[-1].will(*answers)
        guarded(window.begin)(path)
        return users[-1]

    yield open_window
    for each in users:
        each.leave()
    use_decimal_mark("point")
    theme.prepare("light")
    theme.adopt()
    notation.use(Notation())
    assert [each.surprises for each in users if each.surprises] == []


@pytest.fixture
def user(launch):
    return launch()
