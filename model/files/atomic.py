"""Writing a file so that it is either wholly new or wholly as it was."""

import errno
import os
import re
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from model.errors import Refusal
from model.files.lock import seize

CAUSES = {
    errno.ENOSPC: "the disk is full",
    errno.EDQUOT: "the disk is full",
    errno.EFBIG: "there is no room for a file this large",
    errno.EACCES: "the file or its folder is read-only, or in use",
    errno.EPERM: "the file or its folder is read-only, or in use",
    errno.EROFS: "the disk is read-only",
    errno.ENOENT: "its folder does not exist",
}
PAUSES = 0.01, 0.03, 0.1, 0.2, 0.4, 0.5, 0.75, 1.0
"""Seconds between tries at a file that is in use."""


@contextmanager
def replacing(path: Path | str) -> Iterator[BinaryIO]:
    """Give a file that takes the place of `path` once the block has ended without an error."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f"{_draft_prefix(target)}{os.urandom(6).hex()}.tmp")
    sweep(target)
    try:
        mode = _permissions(target)
        with draft.open("xb") as file:
            seize(file.fileno())
            if mode is not None:
                with suppress(OSError):  # A memory stick has no permissions to keep.
                    draft.chmod(mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
        patiently(lambda: draft.replace(target))
    except OSError as error:
        cause = CAUSES.get(error.errno or 0) or (error.strerror or str(error)).lower()
        raise Refusal(f"“{Path(path).name}” could not be saved: {cause}.") from error
    finally:
        with suppress(OSError):
            if draft.exists():
                patiently(draft.unlink)


def patiently(act: Callable[[], object]) -> None:
    """Rename or remove a file. On Windows that fails while a virus scanner is reading it."""
    for pause in PAUSES:
        with suppress(PermissionError):
            act()
            return
        time.sleep(pause)
    act()


def sweep(path: Path | str) -> None:
    """Remove the drafts of a file that were left by a kill in mid-write."""
    target = Path(os.path.realpath(path))
    drafts = re.compile(re.escape(_draft_prefix(target)) + r"[0-9a-f]{12}\.tmp")
    with suppress(OSError):
        for name in filter(drafts.fullmatch, os.listdir(target.parent)):  # noqa: PTH208
            with suppress(OSError):
                with (draft := target.with_name(name)).open("r+b") as file:
                    abandoned = seize(file.fileno())
                if abandoned:
                    draft.unlink()


def _draft_prefix(target: Path) -> str:
    return f".{target.name[:40]}."


def _permissions(target: Path) -> int | None:
    """The permissions of the file to be replaced, if there is one and it may be replaced."""
    if not target.exists():
        return None
    mode = target.stat().st_mode
    if not stat.S_ISREG(mode):
        raise OSError("that name belongs to a folder or a device")
    # Renaming over a file needs no right to write to it, so that is checked here.
    if not (mode & 0o222 and os.access(target, os.W_OK)):
        raise OSError("the file is read-only")
    return stat.S_IMODE(mode)
