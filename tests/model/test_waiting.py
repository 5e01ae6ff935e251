"""The clock that the command shows at a terminal."""

import io
import threading

from model.commands import waiting


class Terminal(io.StringIO):
    def __init__(self):
        super().__init__()
        self.written = threading.Event()

    def isatty(self):
        return True

    def flush(self):
        self.written.set()


def test_long_work_shows_a_clock_and_rubs_it_out(monkeypatch):
    monkeypatch.setattr(waiting, "QUIET_SECONDS", 0)
    with waiting.sign_of_life(terminal := Terminal()):
        assert terminal.written.wait(30)
    *_, shown, blank, rest = terminal.getvalue().split("\r")
    assert shown.startswith("Working…") and blank == " " * len(shown) and rest == ""


def test_short_work_shows_nothing(monkeypatch):
    monkeypatch.setattr(waiting, "QUIET_SECONDS", 600)
    with waiting.sign_of_life(terminal := Terminal()):
        pass
    assert terminal.getvalue() == ""


def test_a_pipe_has_no_clock():
    before = set(threading.enumerate())
    with waiting.sign_of_life(io.StringIO()):
        assert set(threading.enumerate()) <= before
