"""Delimited text, from UTF-8 to marked cells."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache

import numpy as np

from model.errors import Refusal
from model.files import units
from model.files.dates import is_spelt_as_date
from model.files.tables.cells import CELL, ROW, split
from model.files.tables.form import COLUMNS, SPACES, WHOLE_LINE
from model.files.tables.number_formats import style_of

GUESSES = ("\t", ";", "|", ",", COLUMNS, SPACES)
"""The separators that are tried, in order of preference."""
LONGEST_LINE = 1 << 20
LONGEST_QUOTE = 1 << 16
SAMPLE_LINES, SAMPLE_BYTES = 400, 1 << 15

CONTROLS = bytes.maketrans(b"\0\x1c\x1d\x1e\x1f\x1a\x0c", b"?????  ")
RULE = re.compile(rb"^(?=.*(?:--|==|:-|\|-))[-=+:| \t]+$", re.MULTILINE)
FENCE = re.compile(rb"^```\w* *$", re.MULTILINE)
BORDER = re.compile(rb"^[ \t]*+\||\|[ \t]*+$|\*\*|`", re.MULTILINE)
MARGIN = re.compile(rb"\x1f?\x1e\x1f?")
QUOTED = re.compile(rb'"(?<![^\t;|, \n]")((?:[^"]++|"")*+)"(?=[\t;|, \n])')
"""A cell in quotes, between any separators."""
GAPS = {COLUMNS: re.compile(rb"[ \t]{2,}|\t"), SPACES: re.compile(rb"[ \t]+")}


def whole_lines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Cut text at the ends of lines, outside quotes, with every line ending made a newline."""
    rest = b""
    for chunk in chunks:
        text = rest + chunk
        held = b"\r" if text.endswith(b"\r") else b""
        if b"\r" in text:
            text = _with_newlines(text.removesuffix(held))
        end = _last_break(text)
        rest = text[end:] + held
        if len(rest) > LONGEST_LINE:
            raise Refusal("That is not a table: it has a line of over a million characters.")
        if end:
            yield text[:end]
    if rest:
        yield rest.removesuffix(b"\r") + b"\n"


def mark(lines: bytes, separator: str) -> bytes:
    """Put `CELL` and `ROW` between the cells, and take the quotes from around them."""
    if separator == WHOLE_LINE:
        return lines.translate(CONTROLS).replace(b"\n", ROW)
    if separator in ",;\t" and not any(sign in lines for sign in b"\"'`"):
        return lines.translate(_marking(separator))
    lines = lines.translate(CONTROLS)
    if b"`" in lines:
        lines = FENCE.sub(b"", lines)
    if separator == "|" or separator in GAPS:
        lines = RULE.sub(b"", lines)
    if separator == "|":
        lines = BORDER.sub(b"", lines.replace(rb"\|", "¦".encode()).replace(rb"\$", b"$"))
    if b"'" in lines and b'"' not in lines and separator not in GAPS:
        lines = _single_quoted(separator).sub(rb'"\1"', lines)
    pieces = _quoted(separator).split(lines) if b'"' in lines else [lines]
    outside = b"\0".join(pieces[::2]).replace(b"\n", ROW)
    if separator in GAPS:
        outside = MARGIN.sub(ROW, GAPS[separator].sub(CELL, outside)).removeprefix(CELL)
    else:
        outside = outside.replace(separator.encode(), CELL)
    if len(pieces) == 1:
        return outside
    pieces[::2] = outside.split(b"\0")
    pieces[1::2] = b"\0".join(pieces[1::2]).replace(b'""', b'"').split(b"\0")
    return b"".join(pieces)


def find_separator(lines: bytes) -> str:
    """The separator that gives rows of one length, whole numbers, and a header to match."""
    end = lines.rfind(b"\n", 0, SAMPLE_BYTES) + 1 or lines.find(b"\n") + 1
    sample = b"\n".join(lines[:end].split(b"\n", SAMPLE_LINES)[:-1]) + b"\n"
    sample = QUOTED.sub(_sealed, sample)
    spread = sample.replace(b"\t\t", b"\t  ")  # Tabs may be repeated to line columns up.
    present = [s for s in GUESSES if s.encode() in spread] or [","]
    if len(present) == 1:
        return present[0]
    return max(present, key=lambda separator: _fit(sample, separator))


def _sealed(cell: re.Match[bytes]) -> bytes:
    """A quoted cell is one cell, so the signs within it are no evidence of the separator."""
    if not re.search(rb"[\t;|, \n]", cell[1]):
        return cell[0]
    return b'"1"' if style_of(cell[1].decode(errors="replace")).is_number else b'"a"'


def _fit(sample: bytes, separator: str) -> float:
    weights: Counter[int] = Counter()
    headers, words = set(), 0
    for row in split(mark(sample, separator)):
        numeric = [cell.strip() for cell in row if re.search(r"\d", cell)]
        numeric = ["1" if is_spelt_as_date(cell) else cell for cell in numeric]  # A date is whole.
        numbers = [cell for cell in numeric if style_of(cell).is_number]
        if not numbers:
            words = len(row) if any(row) else words
        elif len(row) > 1:
            if words == len(row) and not weights[words]:
                headers.add(words)
            weights[len(row)] += round(1000 * _wholeness(row, numeric, numbers, separator))
    width, weight = max(weights.items(), key=lambda item: item[1], default=(0, 0))
    return weight * (1.25 if width in headers else 1) or words / 1e6


def _wholeness(row: list[str], numeric: list[str], numbers: list[str], separator: str) -> float:
    """From 0 to 1, how little a row looks as if it was cut in the wrong places."""
    # "1," and "5 200" are numbers, but are more often what a wrong cut leaves.
    doubts = sum(c.endswith(",") or (separator == "," and " " in c) for c in numbers)
    scraps = 0
    if separator == SPACES:
        scraps = sum(units.is_known(cell) or cell.startswith("00") for cell in row)
        scraps += sum(bool(re.search(r"\D,\S|\S,\D", cell)) for cell in row)
        scraps += sum(cell.count(",") for cell in numeric if cell not in numbers)
    # A title or a note may have one number in it.
    return (len(numbers) - doubts / 10) / max(len(numeric), 2) * 0.6**scraps


def _with_newlines(text: bytes) -> bytes:
    """To look for a pair of bytes is slow, and needless if each return has its newline."""
    codes = np.frombuffer(text, np.uint8)
    if text.endswith(b"\r") or ((codes[:-1] == ord("\r")) & (codes[1:] != ord("\n"))).any():
        return text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return text.replace(b"\r", b"")


def _last_break(text: bytes) -> int:
    """The end of the last line that leaves no quote open. A quote never closed is just text."""
    last = end = text.rfind(b"\n") + 1
    quotes = text.count(b'"', 0, end) if b'"' in text else 0
    while quotes % 2 and last - end < LONGEST_QUOTE:
        start = text.rfind(b"\n", 0, end - 1) + 1
        quotes -= text.count(b'"', start, end)
        end = start
    return end if last - end < LONGEST_QUOTE else last


@cache
def _marking(separator: str) -> bytes:
    """A table that does all the marking in one pass, for text that has no quotes."""
    return CONTROLS.translate(bytes.maketrans(f"\n{separator}".encode(), ROW + CELL))


@cache
def _single_quoted(separator: str) -> re.Pattern[bytes]:
    edge = re.escape(separator).encode()
    return re.compile(rb"'(?<![^%b\n]')([^'\n]*+)'(?=[%b\n])" % (edge, edge))


@cache
def _quoted(separator: str) -> re.Pattern[bytes]:
    """A quoted cell. After a space it must end on its line, since it may be an inch mark."""
    edge = rb" \t" if separator in GAPS else re.escape(separator).encode()
    return re.compile(
        rb'"((?<![^%b\n]")(?:[^"]++|"")*+|(?<= ")(?:[^"\n]++|"")*+)"(?= *[%b\n])' % (edge, edge)
    )
