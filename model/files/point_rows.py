"""The rows of a document's `points`, a chunk at a time, so that no step holds up the window."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, BinaryIO

import msgspec
import numpy as np

from model.data.dataset import Column, Dataset, check_count
from model.files import digits
from model.files.reading import CHUNK
from model.progress import Progress

SPACE = b" \t\r\n"
ROWS = re.compile(rb'(?:\s*+,?\s*+\[(?:[^\]"]++|"(?:[^"\\]++|\\.)*+")*+\])++', re.DOTALL)
"""As many whole rows as there are, though their text may hold brackets."""
MALFORMED = "its points are not rows of numbers"


def written(table: Dataset, progress: Progress) -> Iterator[bytes]:
    """The text between the brackets of the list."""
    for rows in digits.pieces(len(table), len(table.columns)):
        progress(rows.start / len(table))
        values = table[rows].values
        if any(column.text for column in table.columns):
            cells = zip(*(each.tolist() for each in values), strict=True)
            lines = b"\n".join(msgspec.json.encode(row)[1:-1] for row in cells)
        else:
            lines = digits.to_lines(values)[:-1]
        yield b"%b\n    [%b]" % (b"," if rows.start else b"", lines.replace(b"\n", b"],\n    ["))


def read(file: BinaryIO, size: int, progress: Progress) -> list[np.ndarray]:
    """Read blocks of rows, leaving the file at the bracket that closes their list."""
    found: list[np.ndarray] = []
    count = 0
    while True:
        start = file.tell()
        progress(start / size)
        text = file.read(CHUNK)
        if text.lstrip(SPACE).startswith(b"]"):
            file.seek(start)
            return found
        closing = re.search(rb"\]\s*\]", text)
        end = closing.start() + 1 if closing else text.rfind(b"]") + 1
        if worded := b'"' in text[:end]:
            end = rows.end() if (rows := ROWS.match(text)) else 0
        if not end:
            raise ValueError("it ends before its points do")
        file.seek(start + end)
        comma, bracket, rest = text[:end].partition(b"[")
        if comma.strip(SPACE) != (b"," if found else b""):
            raise ValueError(MALFORMED)
        found.append((_cells if worded else _numbers)(bracket + rest))
        count += len(found[-1])
        check_count(count)


def joined(found: Sequence[np.ndarray], columns: Sequence[Column]) -> Dataset:
    if any(block.shape[1] != len(columns) for block in found):
        raise ValueError(f"each point must have {len(columns)} values")
    values = []
    for place, column in enumerate(columns):
        cells = np.concatenate([[], *(block[:, place] for block in found)])
        if column.text or cells.dtype == object:
            kind: Any = list[str] if column.text else list[float]
            try:
                cells = msgspec.convert(cells.tolist(), kind)
            except msgspec.ValidationError as error:
                raise ValueError(f"column {place + 1} must hold only {column.kind}") from error
        values.append(cells)
    return Dataset.of(columns, values)


def _numbers(text: bytes) -> np.ndarray:
    """Read `[1, 2], [3, 4]` as one flat list, once its punctuation shows rows of one length."""
    tight = text.translate(None, SPACE)
    count = tight.count(b"],[") + 1
    punctuation = tight.translate(None, b"0123456789+-.eE")
    row = b"[%b]" % (b"," * (punctuation.find(b"]") - 1))
    if punctuation != (row + b",") * (count - 1) + row:
        raise ValueError(MALFORMED)
    try:
        numbers = digits.from_commas(text.translate(bytes.maketrans(b"[]", b"  ")))
    except msgspec.DecodeError as error:
        raise ValueError(MALFORMED) from error
    return numbers.reshape(count, len(numbers) // count)


def _cells(text: bytes) -> np.ndarray:
    rows = msgspec.json.decode(b"[%b]" % text, type=list[list[float | str]])
    if len(set(map(len, rows))) > 1:
        raise ValueError("its rows are not all of one length")
    return np.array(rows, dtype=object)
