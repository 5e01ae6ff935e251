"""The recovery copy of unsaved work: binary, so that millions of points are quick to write."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from model.content import Content
from model.data.dataset import Column, Dataset
from model.errors import Refusal
from model.files.atomic import replacing
from model.files.columns import PlainAxes, from_version_1
from model.files.reading import opened
from model.running.curve import Curve
from model.running.runs import Bookmark, KeptRun

SUFFIX = ".npz"

Stamp = tuple[int, int] | None
"""When a file last changed, and its size."""


@dataclass(frozen=True)
class Origin:
    """The document that the work began as."""

    name: str
    path: str | None
    stamp: Stamp


@dataclass(frozen=True)
class _Heading:
    origin: Origin
    lab: str
    settings: dict[str, Any]
    run: Bookmark | None
    note: str
    kept: tuple[KeptRun, ...] = ()
    columns: tuple[Column, ...] = ()
    texts: dict[str, list[str]] = field(default_factory=dict)
    """The values of the columns of text, which numpy could only pickle."""
    axes: PlainAxes | None = None
    """In place of `columns`, in a copy that holds a document of version 1."""


def stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def save(path: Path, content: Content, origin: Origin) -> None:
    fields = content.settings, content.run, content.note, content.kept, content.table.columns
    heading = _Heading(origin, content.lab, *fields)
    arrays: dict[str, Any] = {}
    for place, values in enumerate(content.table.values):
        if content.table.columns[place].text:
            heading.texts[str(place)] = values.tolist()
        else:
            arrays[str(place)] = values

    def plain(value: Any) -> object:
        """A curve joins the arrays, and the heading gives its name."""
        if not isinstance(value, Curve):
            return value.item()
        arrays[name := f"curve{len(arrays)}"] = value.rows
        return name

    text = json.dumps(asdict(heading), default=plain)
    with replacing(path) as file:
        np.savez(file, heading=text.encode(), **arrays)


def load(path: Path) -> tuple[Content, Origin]:
    with opened(path) as (file, _):
        try:
            with np.load(file) as arrays:
                heading = msgspec.convert(
                    json.loads(arrays["heading"].item()),
                    _Heading,
                    dec_hook=lambda _, name: Curve(arrays[name]),
                )
                table = _table(heading, arrays)
        # The archive's checksums catch damage, which its readers report in a dozen ways.
        except Exception as error:
            raise Refusal(f"“{path.name}” is damaged.") from error
    content = Content(heading.lab, table, heading.settings, heading.run, heading.note, heading.kept)
    return from_version_1(content) if heading.axes else content, heading.origin


def _table(heading: _Heading, arrays: Any) -> Dataset:
    if heading.axes:
        values = [arrays[name] for name in ("x", "y", "label") if name in arrays]
        return Dataset.of(heading.axes.columns("label" in arrays), values)
    places = map(str, range(len(heading.columns)))
    values = [heading.texts[place] if place in heading.texts else arrays[place] for place in places]
    return Dataset.of(heading.columns, values)
