"""Numbers written for people: grouped, rounded, and free of floating-point noise."""

import math
import unicodedata
from collections.abc import Sequence
from typing import Literal

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_marks = str.maketrans({"-": "−", ".": ".", ",": ","})

UNKNOWN = "–"


def use_decimal_mark(decimal: Literal["point", "comma"]) -> None:
    """Write 1,650.5 or 1 650,5 from now on."""
    point, group = (".", ",") if decimal == "point" else (",", "\u202f")
    _marks.update({ord("."): point, ord(","): group})


def decimal_mark() -> Literal["point", "comma"]:
    return "point" if _marks[ord(".")] == "." else "comma"


def rounded(value: float, digits: int) -> float:
    """Round to significant digits."""
    return float(f"{value:.{digits - 1}e}")


def denoised(value: float, scale: float) -> float:
    """Zero for a value that is only what descent or rounding left over, beside `scale`."""
    return 0.0 if abs(value) <= 1e-8 * scale else value


def raised(power: int) -> str:
    return str(power).translate(_RAISED)


def lowered(index: int) -> str:
    return str(index).translate(_LOWERED)


def fixed(value: float, decimals: int) -> str:
    """Group the digits, and drop trailing zeros."""
    text = f"{value:z,.{max(decimals, 0)}f}"
    return (text.rstrip("0").rstrip(".") if "." in text else text).translate(_marks)


def number(value: float, digits: int = 4) -> str:
    """Write 129,120 or 89.54 or 4.654 × 10⁹, with at least `digits` significant digits."""
    if not math.isfinite(value):
        return UNKNOWN
    power = int(f"{value:.{digits - 1}e}".partition("e")[2])
    if -4 <= power < max(9, digits):
        return fixed(value, digits - 1 - power)
    return _scientific(value, digits)


def ungrouped(text: str) -> str:
    """A written number without its thousands marks."""
    return text.replace(_marks[ord(",")], "")


def alike(*values: float, digits: int = 4) -> list[str]:
    """Write numbers that stand together in one form, so that the larger also looks larger."""
    texts = [number(value, digits) for value in values]
    sizes = [abs(value) for value in values if value and math.isfinite(value)]
    if len({"×" in number(size, digits) for size in sizes}) < 2:
        return texts
    if min(sizes) >= 1e-4 and max(sizes) < 1e13:
        return [
            fixed(value, 0) if "×" in text else text
            for value, text in zip(values, texts, strict=True)
        ]
    return [
        _scientific(value, digits) if abs(value) in sizes else text
        for value, text in zip(values, texts, strict=True)
    ]


def _scientific(value: float, digits: int) -> str:
    mantissa, _, exponent = f"{value:.{digits - 1}e}".partition("e")
    return f"{fixed(float(mantissa), digits - 1)} × 10{raised(int(exponent))}"


def exact(value: float) -> str:
    """Write a number for editing, so that reading it back gives the same number."""
    text = f"{value + 0.0:,}".removesuffix(".0")
    return text.replace("e-0", "e-").replace("e+", "e").translate(_marks).replace("e−", "e-")


def count(value: float) -> str:
    """Write an estimated count: 4,200 or 310 million."""
    value = rounded(value, 2)
    for size, name in ((1e12, "trillion"), (1e9, "billion"), (1e6, "million")):
        if size <= value < 1e15:
            return f"{number(value / size)} {name}"
    return number(value)


def plural(how_many: int, noun: str) -> str:
    return f"{fixed(how_many, 0)} {noun}{'' if how_many == 1 else 's'}"


def series(names: Sequence[str]) -> str:
    """As in “a, b and c”."""
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)


def cut(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def with_unit(text: str, unit: str) -> str:
    """Put a currency sign before a written number, and any other unit after it."""
    if unit and len(unit) <= 3 and unicodedata.category(unit[-1]) == "Sc":
        return f"−{unit}{text[1:]}" if text.startswith("−") else unit + text
    return f"{text} {unit}".rstrip()


def amount(value: float, unit: str, digits: int = 4) -> str:
    return with_unit(number(value, digits), unit) if math.isfinite(value) else UNKNOWN


def linear(constant: str, *terms: tuple[str, str]) -> str:
    """Join written coefficients and their variables, as in 3 − 2 x."""
    signed = (f"− {c[1:]} {name}" if c.startswith("−") else f"+ {c} {name}" for c, name in terms)
    return " ".join([constant, *signed])


def percentage(share: float | None) -> str:
    """It is 100% only if nothing is missing."""
    if share is None:
        return UNKNOWN
    return f"{fixed(100 if share == 1 else min(100 * share, 99.9), 1)}%"
