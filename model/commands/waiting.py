"""A clock for someone who is waiting at a terminal."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

QUIET_SECONDS, TICK_SECONDS = 2.0, 1.0


@contextmanager
def sign_of_life(stream: TextIO) -> Iterator[None]:
    """The clock is rubbed out at the end. A file or a pipe gets nothing."""
    if not stream.isatty():
        yield
        return
    over, began = threading.Event(), time.monotonic()

    def tick() -> None:
        line = ""
        while not over.wait(TICK_SECONDS if line else QUIET_SECONDS):
            line = f"Working… {time.monotonic() - began:.0f} s"
            print(f"\r{line}", end="", file=stream, flush=True)
        if line:
            print(f"\r{' ' * len(line)}\r", end="", file=stream, flush=True)

    clock = threading.Thread(target=tick, daemon=True)
    clock.start()
    try:
        yield
    finally:
        over.set()
        clock.join()
