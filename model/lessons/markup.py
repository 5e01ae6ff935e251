"""The few marks that a lesson's words can hold: lists, $$formulas$$ and [[terms]].

Each is a form that ordinary writing does not take by chance. Everything else is only text.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from model.lessons import formula

ITEM = re.compile(r"(-|\d{1,2}\.) (?=\S)")
MARK = re.compile(
    r"(?<!\$)\$\$(?P<formula>[^$\s][^$\n]*?(?<=\S))\$\$(?![$\d])"
    r"|\[\[(?P<term>[^\W\d_][^\[\]|\n]*)(?:\|(?P<words>[^\[\]|\n]+))?\]\]"
)


class Span(NamedTuple):
    text: str
    term: str = ""
    """What it names in the glossary, if it is a link."""
    is_formula: bool = False


class Line(NamedTuple):
    spans: list[Span]
    bullet: str = ""
    """What stands before it, if it is an item of a list."""


def flowed(text: str) -> str:
    """An empty line parts paragraphs. Other line breaks are only spaces, except in a list."""
    return "\n\n".join(map(_flowed_paragraph, re.split(r"\n\s*\n", text.strip())))


def paragraphs(text: str) -> list[list[Line]]:
    """Take apart what `flowed` gave."""
    return [list(_lines(paragraph.split("\n"))) for paragraph in text.split("\n\n")]


def plain(text: str) -> str:
    """The words as they are read, without their marks."""
    return "".join(
        formula.plain(span.text) if span.is_formula else span.text for span in _spans(text)
    )


def terms(text: str) -> list[str]:
    return [span.term for span in _spans(text) if span.term]


def _flowed_paragraph(paragraph: str) -> str:
    lines = [" ".join(line.split()) for line in paragraph.split("\n")]
    items = _items(lines)
    return "".join(
        ("\n" if place in items else " ") + line for place, line in enumerate(lines)
    ).strip()


def _items(lines: list[str]) -> list[int]:
    """A list has two items or more, and begins a paragraph or follows a colon."""
    marks = {place: found[1] for place, line in enumerate(lines) if (found := ITEM.match(line))}
    counted = [f"{number}." for number in range(1, len(marks) + 1)]
    if len(marks) < 2 or list(marks.values()) not in (counted, ["-"] * len(marks)):
        return []
    return list(marks) if min(marks) == 0 or lines[min(marks) - 1].endswith(":") else []


def _lines(lines: list[str]) -> Iterator[Line]:
    items = _items(lines)
    for place, line in enumerate(lines):
        mark, _, words = line.partition(" ") if place in items else ("", "", line)
        yield Line(list(_spans(words)), mark.replace("-", "•"))


def _spans(text: str) -> Iterator[Span]:
    end = 0
    for mark in MARK.finditer(text):
        if mark.start() > end:
            yield Span(text[end : mark.start()])
        if mark["formula"]:
            yield Span(mark["formula"], is_formula=True)
        else:
            yield Span(mark["words"] or mark["term"], mark["term"].strip())
        end = mark.end()
    if end < len(text):
        yield Span(text[end:])
