"""The `.descent` document, which docs/file-format.md describes."""

import codecs
import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

import msgspec
import numpy as np
from msgspec import UNSET, UnsetType

from model.content import Content
from model.data.dataset import Column
from model.errors import Refusal
from model.files import point_rows
from model.files.atomic import replacing
from model.files.columns import MOST_COLUMNS, PlainAxes, from_version_1, plain_axes
from model.files.reading import CHUNK, opened
from model.progress import Progress, unwatched
from model.running.curve import MOST_ITERATIONS, Curve
from model.running.runs import MOST_KEPT, Bookmark, KeptRun

T = TypeVar("T")

SUFFIX = ".descent"
FORMAT = "descent-lab"
VERSION = 2
MOST_HEADING = 16 << 20
"""Bytes allowed for everything but the points."""
MOST_NESTING = 16
LONGEST_NAME = 200
"""Of a kept run."""

SIGNATURE = re.compile(rb'"format"\s*:\s*"descent-lab"')
TOKEN = re.compile(rb'("points"\s*:\s*\[)|"(?:[^"\\]++|\\.)*+"?|([\[{])|([\]}])', re.DOTALL)
BREAK_IN_A_ROW = re.compile(rb"\n(?: ++(?=[-\d])|(?<=\d\n) ++(?=\]))")
"""Within a list of numbers, which is kept on one line."""


@dataclass(frozen=True)
class Heading:
    """Everything in a document but its points."""

    format: str
    version: int
    lab: str
    axes: PlainAxes | UnsetType = UNSET
    labelled: bool | UnsetType = UNSET
    columns: tuple[Column, ...] | UnsetType = UNSET
    settings: dict[str, Any] = field(default_factory=dict)
    run: Bookmark | None = None
    note: str = ""
    kept: tuple[KeptRun, ...] = ()

    def named_columns(self) -> tuple[Column, ...]:
        if self.columns is not UNSET:
            if len(self.columns) > MOST_COLUMNS:
                raise ValueError(f"it has more than {MOST_COLUMNS:,} columns")
            return self.columns
        if self.axes is UNSET:
            raise ValueError("“axes” is missing")
        return self.axes.columns(self.labelled is True)


def save(path: Path | str, content: Content, progress: Progress = unwatched) -> None:
    with replacing(path) as file:
        write(file, content, progress)


def write(file: BinaryIO, content: Content, progress: Progress = unwatched) -> None:
    file.write(_write_heading(content).removesuffix(b"\n}") + b',\n  "points": [')
    file.writelines(point_rows.written(content.table, progress))
    file.write(b"\n  ]\n}\n")


def load(path: Path | str, progress: Progress = unwatched) -> Content:
    with opened(Path(path)) as (file, size):
        return read(file, size, Path(path).name, progress)


def read(file: BinaryIO, size: int, name: str, progress: Progress = unwatched) -> Content:
    ends = _ends(file, size)
    if not SIGNATURE.search(ends):
        raise Refusal(f"“{name}” is not a Descent Lab document.")
    try:
        return _read(file, size, progress)
    except (ValueError, msgspec.DecodeError) as error:
        # A later version may be laid out in any way, so it can fail at any step.
        version = re.search(rb'"version"\s*:\s*(\d{1,9})', ends)
        if version and int(version[1]) > VERSION:
            raise Refusal(
                f"“{name}” was saved by a newer Descent Lab. Update to open it."
            ) from error
        raise Refusal(f"“{name}” is damaged: {_cause(error)}.") from error


def is_document(path: Path | str) -> bool:
    """Whether a file is for `load`, by its name or by what it holds, rather than a table."""
    path = Path(path)
    if path.suffix.lower() == SUFFIX:
        return True
    try:
        with opened(path) as (file, size):
            ends = _ends(file, size)
    except Refusal:
        return False
    return ends.lstrip(codecs.BOM_UTF8 + point_rows.SPACE).startswith(b"{") and bool(
        SIGNATURE.search(ends)
    )


def read_settings(kind: type[T], values: dict[str, Any]) -> T:
    """Make a lab's settings dataclass. Missing fields take their defaults."""
    try:
        return msgspec.convert(values, kind)
    except (msgspec.ValidationError, OverflowError) as error:
        raise Refusal(f"The document's settings are damaged: {_cause(error)}.") from error


def _write_heading(content: Content) -> bytes:
    columns = content.table.columns
    axes = plain_axes(columns)
    names: Any = {"axes": axes, "labelled": len(columns) == 3} if axes else {"columns": columns}
    # A run that could not be read back must not cost the user their points.
    run = content.run if content.run and _is_sound(content.run) else None
    heading = Heading(FORMAT, VERSION, content.lab, **names, settings=content.settings)
    heading = replace(heading, run=run, note=content.note, kept=content.kept)
    try:
        text = msgspec.json.format(msgspec.json.encode(heading, enc_hook=_plain))
    except UnicodeError as error:
        raise Refusal("An axis name or the note holds a broken character.") from error
    text = BREAK_IN_A_ROW.sub(b"", text)
    if len(text) > MOST_HEADING - 100:
        raise Refusal("The names, the note and the runs are too long to save: the limit is 16 MB.")
    return text


def _plain(value: Any) -> object:
    """A curve or one of numpy's numbers, as JSON can hold it."""
    if isinstance(value, Curve):
        return [[int(iteration), *rest] for iteration, *rest in value.rows.tolist()]
    return value.item()


def _curve(kind: type, rows: object) -> Curve:
    try:
        return Curve(np.array(msgspec.convert(rows, list[list[float]])))
    except msgspec.ValidationError as error:
        raise ValueError("a curve is rows of numbers") from error


def _ends(file: BinaryIO, size: int) -> bytes:
    """The start and the end of a file. Another tool may have put the keys in any order."""
    start = file.read(CHUNK)
    file.seek(max(len(start), size - CHUNK))
    return start + file.read(CHUNK)


def _read(file: BinaryIO, size: int, progress: Progress) -> Content:
    file.seek(0)
    before = file.read(MOST_HEADING)
    opening = _find_points(before)
    file.seek(opening)
    rows = point_rows.read(file, size, progress)
    text = before[:opening].removeprefix(codecs.BOM_UTF8) + file.read(MOST_HEADING)
    if file.read(1):
        raise ValueError("there is too much after its points")
    _find_points(text, whole=True)
    heading = msgspec.json.decode(text.decode(), type=Heading, dec_hook=_curve)
    if heading.format != FORMAT or not 1 <= heading.version <= VERSION:
        raise ValueError("its format or version is unknown")
    if heading.run and not _is_sound(heading.run):
        raise ValueError("its place in the run is impossible")
    if len(heading.kept) > MOST_KEPT or any(len(run.name) > LONGEST_NAME for run in heading.kept):
        raise ValueError("it has too many kept runs, or one with too long a name")
    table = point_rows.joined(rows, heading.named_columns())
    content = Content(heading.lab, table, heading.settings, heading.run, heading.note, heading.kept)
    return from_version_1(content) if heading.version == 1 else content


def _find_points(text: bytes, *, whole: bool = False) -> int:
    """Find where the list of points opens, checking the nesting up to there or in the whole."""
    depth, found = 0, []
    for token in TOKEN.finditer(text):
        if token[1] and depth == 1:
            found.append(token.end())
            if not whole:
                break
        depth += bool(token[1] or token[2]) - bool(token[3])
        if depth > MOST_NESTING:
            raise ValueError("it is nested too deeply")
    if len(found) != 1:
        raise ValueError("it must have one list of points")
    return found[0]


def _is_sound(run: Bookmark) -> bool:
    return (
        0 <= run.first <= run.iteration <= MOST_ITERATIONS
        and 0 <= run.seed < 2**64
        and (run.earlier is None or run.earlier.last <= run.first)
        and (run.rewound is None or 0 <= run.rewound < run.first)
        and bool(np.isfinite([*run.origin, *run.start]).all())
    )


def _cause(error: Exception) -> str:
    """Put a fault in a few plain words."""
    if isinstance(error, msgspec.ValidationError):
        if missing := re.search(r"missing required field `(\w+)`", str(error)):
            return f"“{missing[1]}” is missing"
        place = re.search(r"at `\$\.([\w.]{1,40})", str(error))
        return f"“{place[1]}” has the wrong kind of value" if place else "a value is wrong"
    if isinstance(error, msgspec.DecodeError | UnicodeError):
        return "it is cut short, or is not valid JSON"
    return str(error)
