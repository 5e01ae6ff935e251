"""Columns of numbers as a table for a spreadsheet, in a file or on the clipboard."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from model.arrays import blocks
from model.data.points import Axes, Points
from model.files import digits
from model.files.atomic import replacing
from model.files.extraction.labels import key_header
from model.files.tables.names import escaped, with_roles
from model.progress import Progress, unwatched


def point_columns(points: Points, axes: Axes) -> tuple[list[str], list[np.ndarray]]:
    header = [*with_roles(axes.x.label, axes.y.label), key_header(axes.classes)]
    return header[: len(points.columns)], points.columns


def table_text(header: Sequence[str], columns: Sequence[np.ndarray], separator: str) -> str:
    return "".join(piece.decode() for piece in _pieces(header, columns, separator, unwatched))


def write_table(
    path: Path | str,
    header: Sequence[str],
    columns: Sequence[np.ndarray],
    progress: Progress = unwatched,
) -> None:
    """Write CSV, or tab-separated text if the name ends in .tsv."""
    separator = "\t" if Path(path).suffix.lower() == ".tsv" else ","
    with replacing(path) as file:
        if not "".join(header).isascii():
            file.write("\ufeff".encode())  # Without it, Excel shows ft² as ftÂ².
        file.writelines(_pieces(header, columns, separator, progress))


def _pieces(
    header: Sequence[str], columns: Sequence[np.ndarray], separator: str, progress: Progress
) -> Iterator[bytes]:
    yield (separator.join(map(_cell, header)) + "\n").encode(errors="replace")
    count = len(columns[0])
    for rows in blocks(count, digits.ROWS):
        progress(rows.start / count)
        lines = digits.to_lines([column[rows] for column in columns])
        if separator != ",":  # Between tabs, 1.125 could be taken for over a thousand.
            lines = re.sub(rb"\.\d{3}(?=[,\n])", rb"\g<0>0", lines)
        yield lines.replace(b"null", b"").replace(b",", separator.encode())


def _cell(name: str) -> str:
    text = escaped(name)
    return (
        '"{}"'.format(text.replace('"', '""'))
        if re.search(r"^['\[{<%`]|[\",;|\t\r\n]", text)
        else text
    )
