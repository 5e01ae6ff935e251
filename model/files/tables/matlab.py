"""The variables of a MATLAB file as sheets: X and y are one, and Xval and yval another."""

import re
from collections.abc import Iterator
from typing import Any, BinaryIO

import numpy as np
from mat4py import loadmat

from model.arrays import Floats, blocks
from model.errors import Refusal
from model.files import digits
from model.files.numbers import listed, quoted
from model.files.tables.cells import CELL, ROW, TYPED
from model.files.tables.workbook import Sheet

MOST_BYTES = 20_000_000
"""The library needs some forty bytes for each number, and cannot be interrupted."""
PART = re.compile(r"(.+?)_?(train|test|val|cv|valid|validation)", re.IGNORECASE)


def read_variables(file: BinaryIO, size: int, name: str, wanted: str | None) -> Sheet:
    """`wanted` is a sheet's name, or that of one of its variables."""
    if size > MOST_BYTES:
        raise Refusal(f"“{name}” is too large: the limit for a MATLAB file is 20 MB.")
    try:
        variables = loadmat(file)
    except Exception as error:  # The library lets through whatever a damaged file causes.
        raise Refusal(
            f"“{name}” could not be read: it is damaged, or holds more than plain matrices. "
            "In MATLAB or Octave, try: save('data.mat', 'X', 'y', '-v7')"
        ) from error
    sheets = {", ".join(group): group for group in _groups(variables)}
    if not sheets:
        raise Refusal(f"“{name}” holds no matrix or vector of numbers.")
    chosen = [title for title, group in sheets.items() if wanted in (None, title, *group)]
    if not chosen:
        raise Refusal(
            f"There is no sheet {quoted(wanted or '')}. The sheets are {listed([*sheets])}."
        )
    return Sheet(chosen[0], tuple(sheets), _pieces(sheets[chosen[0]]), False)


def _groups(variables: dict[str, Any]) -> list[dict[str, Floats]]:
    """Variables go together if they have as many rows, and are for the same use, such as a test."""
    groups: dict[tuple[str, int], dict[str, Floats]] = {}
    for name in sorted(
        variables, key=lambda name: {"x": 0, "y": 2}.get(_split(name)[0].lower(), 1)
    ):
        if (matrix := _matrix(variables[name])) is not None:
            groups.setdefault((_split(name)[1], len(matrix)), {})[name] = matrix
    return [groups[key] for key in sorted(groups, key=lambda key: key[0] not in ("", "train"))]


def _split(name: str) -> tuple[str, str]:
    """Part "Xval" into "X" and "val". A word such as "interval" stays whole."""
    match = PART.fullmatch(name)
    if match and (len(match[1]) == 1 or "_" in name or match[2].istitle()):
        return match[1], match[2].lower()
    return name, ""


def _matrix(value: object) -> Floats | None:
    if not isinstance(value, list) or len(value) < 2:
        return None
    try:
        array = np.array(value)
    except ValueError:  # A cell array whose cells differ in size
        return None
    numeric = array.dtype.kind in "iuf" and array.ndim <= 2 and array.size
    return array.astype(float).reshape(len(array), -1) if numeric else None


def _pieces(group: dict[str, Floats]) -> Iterator[bytes]:
    """A header, and the rows. Xval's columns are called as X's are, so that they can test them."""
    header = [
        _split(name)[0] + (str(i + 1) if matrix.shape[1] > 1 else "")
        for name, matrix in group.items()
        for i in range(matrix.shape[1])
    ]
    yield CELL.join(name.encode() for name in header) + ROW
    table = np.hstack(list(group.values()))
    for rows in blocks(len(table), 100_000 // len(header) + 1):
        lines = digits.to_lines(list(table[rows].T)).replace(b"null", b"NaN")
        yield TYPED + lines[:-1].replace(b",", CELL + TYPED).replace(b"\n", ROW + TYPED) + ROW
