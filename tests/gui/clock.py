"""The time by which a run plays, which passes only while a test waits for something.

So a run is at the same iteration after the same clicks, however slow the machine is.
"""

import time
from contextlib import contextmanager


class Clock:
    """It stands in for the `time` module."""

    def __init__(self):
        self._banked, self._since = 0.0, None

    def perf_counter(self):
        return self._banked + (0 if self._since is None else time.perf_counter() - self._since)

    @contextmanager
    def running(self, running):
        before = self._since is not None
        self._set(running)
        try:
            yield
        finally:
            self._set(before)

    def _set(self, running):
        self._banked, self._since = self.perf_counter(), time.perf_counter() if running else None


CLOCK = Clock()
