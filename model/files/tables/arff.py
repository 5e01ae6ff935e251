"""Weka's ARFF, which declares its columns one to a line above the rows."""

import re

from model.errors import Refusal
from model.files.tables.cells import CELL, ROW
from model.files.tables.text import CONTROLS

OPENING = re.compile(rb"(?:\s*+%.*+)*+\s*+@relation\b", re.IGNORECASE)
ATTRIBUTE = re.compile(
    rb"""^[ \t]*@attribute[ \t]+(?:'(.*?)'|"(.*?)"|([^\s{]+))""", re.IGNORECASE | re.MULTILINE
)
DATA = re.compile(rb"^[ \t]*@data\b.*\n", re.IGNORECASE | re.MULTILINE)
COMMENT = re.compile(rb"^[ \t]*%.*", re.MULTILINE)
SPARSE = re.compile(rb"^[ \t]*\{", re.MULTILINE)


def is_arff(lines: bytes) -> bool:
    return OPENING.match(lines) is not None


def split_header(lines: bytes) -> tuple[bytes, bytes]:
    """Give marked rows, empty but for the names on the line of "@data", and the lines below."""
    data = DATA.search(lines)
    if not data or SPARSE.search(lines, data.end()):
        raise Refusal("This ARFF file is sparse, or has no “@data” line. Save it as CSV.")
    above = lines[: data.start()].translate(CONTROLS)
    names = CELL.join(map(b"".join, ATTRIBUTE.findall(above)))
    return ROW * above.count(b"\n") + names + ROW, lines[data.end() :]


def plain_rows(lines: bytes) -> bytes:
    """The lines without comments, or spaces before quotes."""
    return (COMMENT.sub(b"", lines) if b"%" in lines else lines).replace(b", '", b",'")
