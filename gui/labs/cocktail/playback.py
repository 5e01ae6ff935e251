"""One playing of a sound, on a thread that has the sound device to itself."""

import os
import threading
import time
from collections.abc import Generator
from typing import Any

import numpy as np

from model.arrays import Floats
from model.labs.cocktail.party import Party

THREAD_NAME = "descent-sound"
SYSTEM = "DESCENT_LAB_SOUND"
"""The environment variable that names a sound system. With "null", playing makes no sound."""
PERIOD_MILLISECONDS = 50
DRAIN_SECONDS = 0.3
"""Time for the device to play what it has been given."""


class Playback:
    """The window sets `blend` whenever it likes, and reads `place` and `trouble`."""

    def __init__(self, party: Party, blend: Floats, first: int = 0) -> None:
        self.blend = blend
        self.trouble = ""
        """Why there is no sound."""
        self._party, self._first = party, first
        self._began: float | None = None
        self._given, self._stopped = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._play, name=THREAD_NAME, daemon=True)
        self._thread.start()

    @property
    def alive(self) -> bool:
        return self._thread.is_alive()

    @property
    def place(self) -> int:
        """The instant that is being heard."""
        seconds = 0.0 if self._began is None else time.monotonic() - self._began
        return min(self._first + int(seconds * self._party.settings.rate), len(self._party.points))

    def stop(self) -> None:
        self._stopped.set()
        self._given.set()

    def join(self) -> None:
        self.stop()
        self._thread.join()

    def _play(self) -> None:
        try:
            import miniaudio
        except (ImportError, OSError):
            self.trouble = "The sound library, miniaudio, could not be loaded"
            return
        source = self._chunks()
        next(source)
        try:
            with self._device(miniaudio) as device:
                device.start(source)
                self._began = time.monotonic()
                # A device that is unplugged asks for no more, so the wait has an end.
                self._given.wait(self._party.seconds + 2)
                self._stopped.wait(DRAIN_SECONDS)
        except miniaudio.MiniaudioError:
            self.trouble = "No sound device could be opened"

    def _device(self, miniaudio: Any) -> Any:
        """Left to choose, miniaudio would fall back on its null device and say nothing."""
        named = os.environ.get(SYSTEM, "").upper()
        systems = [
            system
            for system in miniaudio.Backend
            if (system.name == named if named else system.name not in ("NULL", "CUSTOM"))
        ]
        if not systems:
            raise miniaudio.MiniaudioError(named)
        return miniaudio.PlaybackDevice(
            miniaudio.SampleFormat.FLOAT32,
            nchannels=1,
            sample_rate=self._party.settings.rate,
            buffersize_msec=PERIOD_MILLISECONDS,
            backends=systems,
            app_name="Descent Lab",
        )

    def _chunks(self) -> Generator[bytes, int, None]:
        """Each chunk glides from the last blend to the newest, so that a change does not click."""
        at, before = self._first, np.zeros(2)
        wanted = yield b""
        while True:
            rows, blend = slice(at, at + wanted), self.blend
            old, new = self._party.sound(before, rows), self._party.sound(blend, rows)
            heard = old + (new - old) * np.linspace(0, 1, len(new))
            at, before = at + wanted, blend
            if at >= len(self._party.points):
                self._given.set()
            wanted = yield heard.clip(-1, 1).astype(np.float32).tobytes()
