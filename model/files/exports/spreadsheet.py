"""Columns of numbers as a table for a spreadsheet, in a file or on the clipboard."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

import numpy as np

from model.arrays import blocks
from model.data.dataset import Column, Dataset
from model.data.dates import date_texts
from model.data.points import CLASS, Axes, Points
from model.files import digits
from model.files.atomic import replacing
from model.files.extraction.labels import key_header
from model.files.tables.names import escaped, with_roles
from model.progress import Progress, unwatched

TABLES = {".csv": "Comma-separated table", ".tsv": "Tab-separated table"}


def point_columns(points: Points, axes: Axes) -> tuple[list[str], list[np.ndarray]]:
    """Two classes are written as 0 and 1, under a header that names them. More go by name."""
    header = [*with_roles(axes.x.label, axes.y.label)]
    columns = [_cells(points.x, axes.x), _cells(points.y, axes.y)]
    if points.label is None:
        return header, columns
    if len(axes.classes) > 2:
        return [*header, CLASS], [*columns, _cells(points.label, Column(CLASS, "", axes.classes))]
    return [*header, key_header(axes.classes)], [*columns, points.label]


def table_columns(table: Dataset) -> tuple[list[str], list[np.ndarray]]:
    """Every column, whether or not it is in use."""
    pairs = zip(table.values, table.columns, strict=True)
    return [column.label for column in table.columns], [_cells(*pair) for pair in pairs]


def _cells(values: np.ndarray, column: Column) -> np.ndarray:
    """Dates and words are written as they were read."""
    if column.text:
        return np.array([text and _cell(text) for text in values], object)
    if column.classes:
        return np.array(list(map(_cell, column.classes)), object).take(values.astype(int))
    if column.origin:
        parts = (date_texts(values[rows], column.origin) for rows in blocks(len(values)))
        return np.fromiter(chain.from_iterable(parts), object, len(values))
    return values


def table_text(
    header: Sequence[str], columns: Sequence[np.ndarray], separator: str, mark: str = "."
) -> str:
    """`mark` is the decimal mark of its numbers."""
    return b"".join(_pieces(header, columns, separator, mark, unwatched)).decode()


def write_table(
    path: Path | str,
    header: Sequence[str],
    columns: Sequence[np.ndarray],
    progress: Progress = unwatched,
) -> None:
    """Write CSV, or tab-separated text if the name ends in .tsv."""
    separator = "\t" if Path(path).suffix.lower() == ".tsv" else ","
    with replacing(path) as file:
        texts = (column for column in columns if column.dtype == object)
        words = ("".join(column[rows]) for column in texts for rows in blocks(len(column)))
        if not all(map(str.isascii, chain(header, words))):
            file.write("\ufeff".encode())  # Without it, Excel shows ft² as ftÂ².
        file.writelines(_pieces(header, columns, separator, ".", progress))


def _pieces(
    header: Sequence[str],
    columns: Sequence[np.ndarray],
    separator: str,
    mark: str,
    progress: Progress,
) -> Iterator[bytes]:
    yield (separator.join(map(_cell, header)) + "\n").encode(errors="replace")
    count = len(columns[0])
    for rows in digits.pieces(count, len(columns)):
        progress(rows.start / count)
        parts = [column[rows] for column in columns]
        if any(part.dtype == object for part in parts):
            cells = zip(*(_texts(part, separator, mark) for part in parts), strict=True)
            yield "".join(separator.join(row) + "\n" for row in cells).encode(errors="replace")
        else:
            yield _numbers(parts, separator, mark)


def _texts(values: np.ndarray, separator: str, mark: str) -> list[str]:
    if values.dtype == object:
        return list(values)
    return _numbers([values], separator, mark).decode().splitlines()


def _numbers(columns: Sequence[np.ndarray], separator: str, mark: str) -> bytes:
    lines = digits.to_lines(columns)
    if separator != ",":  # Between tabs, 1.125 could be taken for over a thousand.
        lines = re.sub(rb"\.\d{3}(?=[,\n])", rb"\g<0>0", lines)
    return lines.replace(b"null", b"").translate(
        bytes.maketrans(b",.", (separator + mark).encode())
    )


def _cell(name: str) -> str:
    text = escaped(name)
    return (
        '"{}"'.format(text.replace('"', '""'))
        if re.search(r"^['\[{<%`]|[\",;|\t\r\n]", text)
        else text
    )
