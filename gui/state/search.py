"""Work that a plot has done in another thread, and gives up once it is out of date."""

import math
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

from model.errors import Refusal
from model.progress import Cancelled, Progress

THREAD_NAME = "descent-search"
REST_MILLISECONDS = 200
"""How long the points must rest before a search is worth beginning."""
CALM_SECONDS = 0.05
"""The worker waits for this long a gap between frames: it shares Python's lock with them."""

T = TypeVar("T")


class Search(Generic[T]):
    """One job in a thread of its own. It holds no Qt object, so nobody need wait for its end."""

    def __init__(self, work: Callable[[Progress], T], none: T, patience: float = math.inf) -> None:
        """`none` answers for work that is refused. `patience` limits each wait, in seconds."""
        self.answer: Future[T] = Future()
        self.drawn_at = time.monotonic()
        self.wanted = True
        self._patience = patience
        threading.Thread(target=self._do, args=(work, none), name=THREAD_NAME, daemon=True).start()

    def _do(self, work: Callable[[Progress], T], none: T) -> None:
        try:
            self.answer.set_result(work(self._check))
        except (Refusal, Cancelled):  # The status bar gives a refusal's cause.
            self.answer.set_result(none)
        except Exception as error:
            self.answer.set_exception(error)

    def _check(self, done: float) -> None:
        limit = time.monotonic() + self._patience
        while self.wanted and time.monotonic() < min(self.drawn_at + CALM_SECONDS, limit):
            time.sleep(CALM_SECONDS / 5)
        if not self.wanted:
            raise Cancelled
