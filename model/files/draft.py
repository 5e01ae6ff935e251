"""The recovery copy of unsaved work: binary, so that millions of points are quick to write."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from model.content import Bookmark, Content, KeptRun
from model.data.points import Axes, Points
from model.errors import Refusal
from model.files.atomic import replacing
from model.files.reading import opened
from model.running.curve import Curve

SUFFIX = ".npz"
COLUMNS = "x", "y", "label"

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
    axes: Axes
    settings: dict[str, Any]
    run: Bookmark | None
    note: str
    kept: tuple[KeptRun, ...] = ()


def save(path: Path, content: Content, origin: Origin) -> None:
    fields = content.axes, content.settings, content.run, content.note, content.kept
    heading = _Heading(origin, content.lab, *fields)
    arrays: dict[str, Any] = dict(zip(COLUMNS, content.points.columns, strict=False))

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
                points = Points.of(*(arrays[name] for name in COLUMNS if name in arrays))
        # The archive's checksums catch damage, which its readers report in a dozen ways.
        except Exception as error:
            raise Refusal(f"“{path.name}” is damaged.") from error
    fields = heading.axes, heading.settings, heading.run, heading.note, heading.kept
    return Content(heading.lab, points, *fields), heading.origin
