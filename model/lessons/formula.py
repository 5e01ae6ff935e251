"""Formulas in a small part of LaTeX's notation. What is not understood is shown as it is."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

TOKEN = re.compile(r"\\[A-Za-z]+|\\?.")
DEEPEST = 12
"""Marks within more marks than this are only text."""

_GREEK = "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΠΣΦΩ"
SIGNS = {
    **{
        "\\" + (name.title() if letter.isupper() else name.lower()): letter
        for letter in _GREEK
        for name in [unicodedata.name(letter).split()[-1].replace("LAMDA", "LAMBDA")]
    },
    **{f"\\{name}": name for name in ("log", "ln", "exp", "min", "max", "sin", "cos")},
    **dict.fromkeys((r"\left", r"\right", r"\text", r"\mathrm"), ""),
    **dict.fromkeys((r"\,", r"\;", "\\ ", r"\quad"), " "),
    **{f"\\{sign}": sign for sign in "{}_^%"},
    **{r"\sum": "Σ", r"\prod": "Π", r"\partial": "∂", r"\nabla": "∇", r"\infty": "∞"},
    **{r"\cdot": "·", r"\times": "×", r"\pm": "±", r"\approx": "≈", r"\neq": "≠"},
    **{r"\le": "≤", r"\leq": "≤", r"\ge": "≥", r"\geq": "≥", r"\dots": "…", r"\ldots": "…"},
    **{r"\leftarrow": "←", r"\gets": "←", r"\rightarrow": "→", r"\to": "→", "-": "−"},
}


class Script(NamedTuple):
    raised: bool
    parts: "list[Part]"


class Fraction(NamedTuple):
    above: "list[Part]"
    below: "list[Part]"


Part = str | Script | Fraction


def parse(text: str) -> list[Part]:
    return _group(iter(TOKEN.findall(text)), 0)


def plain(text: str) -> str:
    """On one line, as a screen reader would be given it."""
    return _spelt(parse(text))


def bracketed(parts: list[Part]) -> list[Part]:
    """As they must be written beside a slash."""
    simple = all(isinstance(p, Script) or (isinstance(p, str) and p.isalnum()) for p in parts)
    letters = [part for part in parts if isinstance(part, str)]
    return (
        parts
        if simple and (len(letters) == 1 or "".join(letters).isdigit())
        else ["(", *parts, ")"]
    )


def _spelt(parts: list[Part]) -> str:
    words = []
    for part in parts:
        if isinstance(part, Script):
            words.append(("^" if part.raised else "_") + _spelt(bracketed(part.parts)))
        elif isinstance(part, Fraction):
            words.append("/".join(_spelt(bracketed(half)) for half in part))
        else:
            words.append(part)
    return "".join(words)


def _group(tokens: Iterator[str], depth: int) -> list[Part]:
    parts: list[Part] = []
    for token in tokens:
        if token == "}" and depth:
            break
        parts += _parts(token, tokens, depth)
    return parts


def _parts(token: str, tokens: Iterator[str], depth: int) -> list[Part]:
    def argument() -> list[Part]:
        return _parts(next((each for each in tokens if each != " "), ""), tokens, depth + 1)

    if depth > DEEPEST:
        return [token]
    match token:
        case "{":
            return _group(tokens, depth + 1)
        case "^" | "_":
            return [Script(token == "^", argument())]
        case r"\frac":
            return [Fraction(argument(), argument())]
        case r"\sqrt":
            return ["√", *bracketed(argument())]
        case r"\hat" | r"\bar":
            return [*argument(), "\u0302" if token == r"\hat" else "\u0304"]
    return [SIGNS.get(token, token)]
