"""The recovery folder: a file for each unsaved document, locked by the window that owns it."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from model.content import Content
from model.errors import Refusal
from model.files import draft
from model.files.atomic import patiently, sweep
from model.files.lock import Lock


class RecoveryFiles:
    """One recovery file. A lock is free again once its process has died, however old it is."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = Lock(path.with_suffix(".lock"))

    @classmethod
    def fresh(cls, folder: Path, lab: str) -> "RecoveryFiles":
        return cls(folder / f"{lab}-{os.urandom(6).hex()}{draft.SUFFIX}")

    def claim(self) -> bool:
        return self._lock.take()

    def release(self) -> None:
        self._lock.release()

    def write(self, content: Content, origin: draft.Origin) -> None:
        draft.save(self.ready(), content, origin)

    def ready(self) -> Path:
        """Its path, once that is ours to write."""
        try:
            self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise Refusal(f"The folder “{self.path.parent}” cannot be made.") from error
        if not self.claim():
            raise Refusal(f"“{self.path.name}” is in use.")
        return self.path

    def empty(self) -> None:
        """Remove the file, and whatever a kill in mid-write has left of another."""
        with suppress(OSError):
            patiently(self.path.unlink)
        sweep(self.path)
        self.release()

    def give_up(self, refusal: Refusal) -> str:
        """Leave a copy that could not be read, and say what becomes of it."""
        if isinstance(refusal.__cause__, PermissionError):
            self.release()
            return "Its file is in use or locked, and will be tried again at the next launch."
        return f"Its file is “{self.set_aside()}”."

    def set_aside(self) -> Path:
        """Keep a file that cannot be read, where it will not be tried again."""
        aside = self.path.with_suffix(".damaged")
        try:
            patiently(lambda: self.path.replace(aside))
        except OSError:
            aside = self.path
        self.release()
        return aside


def abandoned(folder: Path, lab: str) -> Iterator[RecoveryFiles]:
    """Claim each of a lab's files that no living window owns, the newest first."""
    times: dict[Path, int] = {}
    for path in folder.glob(f"{lab}-*"):
        with suppress(OSError):  # Its owner may remove it at any moment.
            if path.suffix in (draft.SUFFIX, ".lock"):
                name = path.with_suffix(draft.SUFFIX)
                times[name] = max(times.get(name, 0), path.stat().st_mtime_ns * (path == name))
    for slot in map(RecoveryFiles, sorted(times, key=times.__getitem__, reverse=True)):
        if slot.claim():
            if slot.path.exists():
                yield slot
            else:
                slot.empty()
