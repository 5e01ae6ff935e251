"""Locks that the system holds for a process, and so lets go of when that process dies."""

import os
import sys
from contextlib import suppress
from pathlib import Path

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl


def seize(descriptor: int) -> bool:
    """Lock an open file until it is closed. False means that someone else has it."""
    try:
        if sys.platform == "win32":
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        # Any other error is from a disk that has no locks, where nobody can hold one.
        return not isinstance(error, BlockingIOError | PermissionError)
    return True


class Lock:
    """A file that is only there to be locked. Nothing is written in it, or read from it."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._descriptor: int | None = None

    def take(self) -> bool:
        """False means that a living process has it. One that cannot be made stops nobody."""
        if self._descriptor is not None:
            return True
        try:
            descriptor = os.open(self._path, os.O_RDWR | os.O_CREAT, 0o600)
        except OSError:
            # On Windows, a process can also hold a file by letting no other open it.
            return not (sys.platform == "win32" and os.access(self._path, os.W_OK))
        if seize(descriptor) and self._names(descriptor):
            self._descriptor = descriptor
        else:
            os.close(descriptor)
        return self._descriptor is not None

    def release(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None
            with suppress(OSError):
                self._path.unlink()

    def _names(self, descriptor: int) -> bool:
        """Its last holder may have removed the file since it was opened here."""
        try:
            return os.path.samestat(os.fstat(descriptor), self._path.stat())
        except OSError:
            return False
