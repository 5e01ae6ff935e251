"""Reading a sheet of an xlsx, xls or ods workbook.

The work is done by another process. The library holds a whole sheet in memory, cannot be
interrupted, and ends its process when a damaged file makes it ask for too much.
"""

import json
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from model.errors import Refusal
from model.files.numbers import listed, quoted
from model.files.reading import check_size
from model.progress import Progress

READER = Path(__file__).with_name("workbook_reader.py")


class Sheet(NamedTuple):
    name: str
    names: tuple[str, ...]
    """All the workbook's sheets."""
    pieces: Iterator[bytes]
    """Its rows, as marked cells."""
    hides_errors: bool
    """Whether a cell such as #DIV/0! is given as an empty one."""


@contextmanager
def read_sheet(path: Path, sheet: str | None, progress: Progress) -> Iterator[Sheet]:
    damaged = Refusal(
        f"“{path.name}” could not be read as a workbook: it is damaged, locked with a password, "
        "too large or another kind of file."
    )
    _check_unpacked_size(path, damaged)
    with (
        subprocess.Popen(
            [sys.executable, "-P", READER, path, json.dumps(sheet)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        ) as process,
        ThreadPoolExecutor(1) as listener,
    ):
        assert process.stdout
        output = process.stdout

        def receive(fraction: float) -> Any:
            line = listener.submit(output.readline)
            progress(fraction)
            while not wait([line], 0.05).done:
                progress(fraction)
            if not line.result().endswith(b"\n"):
                raise damaged
            return json.loads(line.result())

        def pieces() -> Iterator[bytes]:
            fraction = 0.0
            while message := receive(fraction):
                fraction, text = message
                yield text.encode()

        try:
            sheets, name, hides_errors = receive(0)
            if name is None:
                raise Refusal(
                    f"There is no sheet {quoted(sheet or '')}. The sheets are {listed(sheets)}."
                )
            yield Sheet(name, tuple(sheets), pieces(), hides_errors)
        finally:
            process.kill()


def _check_unpacked_size(path: Path, damaged: Refusal) -> None:
    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                check_size(sum(member.file_size for member in archive.infolist()))
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise damaged from error
