"""Dates as people write them: "2022-03-01", "1/3/22 14:30", "1 March 2022".

Like numbers, they are read by their shape, which says where the digits of each part are.
"""

import re
from functools import lru_cache
from itertools import islice
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from model.arrays import Floats, Ints
from model.data.dates import DAY, day_number
from model.errors import Refusal
from model.files import units
from model.files.numbers import quoted

Order = Literal["day", "month", "year"]
"""What comes first in a date such as 01/02/03."""
ORDERS: dict[Order, str] = {"day": "dmy", "month": "mdy", "year": "ymd"}
MONTHS = (
    *("jan|ene|genn|янв", "f[eé][bv]|фев", "m[aä]r|mrz|maa|мар", "a[pbv]r|апр", "ma[yijg]|mei|мая"),
    *("jun|juin|giu|июн", "jul|juil|lug|июл", "aug|ago|ao[uû]|авг", "se[pt]|сен", "o[ckut]t|окт"),
    *("nov|ноя", "d[eéi][cz]|дек"),
)
WORD = r"(?P<word>[^\W\d_]{3,10})\.?"
DAY_OF = r"(?P<d>00?)(?:st|nd|rd|th|er|\.)?"
SPELLINGS = (
    r"(?P<y>0000)(?P<s>[-/.])(?P<m>00?)(?P=s)(?P<d>00?)",
    r"(?P<y>0000)[-/](?P<m>00)",
    r"(?P<m>00)/(?P<y>0000)",
    r"(?P<y>0000)[年년] ?(?P<m>00?)[月월] ?(?:(?P<d>00?)[日일])?",
    r"(?P<a>00?)(?P<s>[-/.]) ?(?P<b>00?)(?P=s) ?(?P<c>0000|00)",
    rf"{DAY_OF}(?:[-/ ]| de | of )?{WORD}(?:[-/ ]|, | de )?(?P<y>0000|00)",
    rf"{WORD} {DAY_OF},? (?P<y>0000)",
    rf"(?P<y>0000)[-/ ]{WORD}(?:[-/ ](?P<d>00?))?",
    rf"{WORD}[-/ ](?P<y>0000)",
)
WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
TIME = (
    r"(?:(?:T|,? +)(?P<H>00?):(?P<M>00)(?::(?P<S>00)(?:\.(?P<F>0{1,9}))?)?\s?(?:(?P<half>[ap])m)?"
    r" ?(?:Z|UTC|GMT|(?P<sign>[-+])(?P<zH>00):?(?P<zM>00))?)?"
)
NUMBER = re.compile(rb"-?0*\.?0*(?:e[-+]0+)?")
LONGEST = 64
ZEROS = bytes.maketrans(b"123456789", b"0" * 9)


class Shape(NamedTuple):
    places: dict[str, slice]
    """The bytes that hold the digits of each part."""
    month: int
    """From 1, if it is written as a word."""
    half: str
    sign: str

    @property
    def is_open(self) -> bool:
        """Whether the order of its parts is left to the reader."""
        return "a" in self.places


@lru_cache(maxsize=4096)
def shape_of(zeroed: bytes) -> Shape | None:
    """Take apart a cell whose digits have all been made 0, if it is spelt as a date is."""
    if NUMBER.fullmatch(zeroed):  # The spellings take long to compile.
        return None
    text = zeroed.decode(errors="replace")
    patterns = (rf"\s*{WEEKDAY}{each}{TIME}\s*" for each in SPELLINGS if "0" in text)
    match = next(filter(None, (re.fullmatch(p, text, re.IGNORECASE) for p in patterns)), None)
    if match is None:
        return None
    parts = {name: part.lower() for name, part in match.groupdict().items() if part}
    month = 0
    if word := parts.get("word"):
        month = next((n for n, start in enumerate(MONTHS, 1) if re.match(start, word)), 0)
        if not month or (len(word) > 3 and word not in units.CALENDAR):
            return None
    starts = {n: len(text[: match.start(n)].encode()) for n, part in parts.items() if "0" in part}
    places = {name: slice(at, at + len(parts[name])) for name, at in starts.items()}
    return Shape(places, month, parts.get("half", ""), parts.get("sign", ""))


def is_spelt_as_date(text: str) -> bool:
    return (
        len(text) < LONGEST and shape_of(text.encode(errors="replace").translate(ZEROS)) is not None
    )


def seconds_of(cells: NDArray[np.uint8], shape: Shape, order: Order) -> Floats:
    """Since 1970, for each row of bytes. It is NaN where there is no such day or time."""
    places = dict(shape.places)
    if shape.is_open:
        places |= dict(zip(ORDERS[order], (places[name] for name in "abc"), strict=True))

    def width(name: str) -> int:
        return int(places[name].stop - places[name].start) if name in places else 0

    def part(name: str, otherwise: int = 0) -> Ints:
        value = np.full(len(cells), 0 if name in places else otherwise)
        for digit in cells[:, places.get(name, slice(0))].T:
            value = 10 * value + (digit & 15)
        return value

    year, month, day, hour = part("y"), part("m", shape.month), part("d", 1), part("H")
    if width("y") == 2:
        year = year + np.where(year < 69, 2000, 1900)
    first = (12 * (year - 1970) + month - 1).astype("M8[M]")
    date = first.astype("M8[D]") + (day - 1).astype("m8[D]")
    real = (date.astype("M8[M]") == first) & (month >= 1) & (month <= 12) & (year >= 1000)
    real &= (hour <= (12 if shape.half else 24)) & (part("M") < 60) & (part("S") <= 60)
    if shape.half:
        hour = hour % 12 + 12 * (shape.half == "p")
    zone = (60 * part("zH") + part("zM")) * (-1 if shape.sign == "-" else 1)
    time = 60 * (60 * hour + part("M") - zone) + part("S") + part("F") / 10 ** width("F")
    return np.where(real, date.astype(int) * DAY + time, np.nan)


def readings(text: str) -> set[float]:
    """Each moment that a text may mean, in seconds since 1970."""
    cell = text.encode(errors="replace")[:LONGEST]
    if (shape := shape_of(cell.translate(ZEROS))) is None:
        return set()
    cells = np.frombuffer(cell, np.uint8)[None]
    orders = list(ORDERS)[: None if shape.is_open else 1]
    return {float(s) for order in orders for s in seconds_of(cells, shape, order) if s == s}


def holds_dates(cells: list[str]) -> bool:
    """Whether most of some cells are dates. School years, such as 2010-11, are not."""
    filled = [cell.strip() for cell in islice(filter(re.compile(r"\d").search, cells), 40)]
    spans = [re.fullmatch(r"\d\d(\d\d)[-/](\d\d)", cell) for cell in filled]
    if len(filled) > 1 and all(span and (int(span[2]) - int(span[1])) % 100 == 1 for span in spans):
        return False
    return 2 * sum(bool(readings(cell)) for cell in filled) > len(filled)


def parse_date(text: str, origin: str) -> float:
    """Read a typed date, as the days since `origin`."""
    if len(found := readings(text)) != 1:
        fault = "may be more than one date" if found else "is not a date"
        raise Refusal(f"{quoted(text)} {fault}. Type year-month-day, as in {origin}.")
    return (found.pop() - day_number(origin) * DAY) / DAY
