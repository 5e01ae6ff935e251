"""What counts as a word, and which spellings are the same word."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

_ENGLISH = """about after again against all also am amid an and any are as at be because been before
being between both but by can could did do does doing don down during each for from get gets had
has have having he her here hers him his how if in into is it its just ll may me might more most
must my new no nor not now of off on once one only or other our out over own re said say says she
should so some such than that the their them then there these they this those through to too under
until up ve very via vs was we were what when where which while who whom why will with would you
your"""
_OTHERS = "al au con da das de del der des di du el en et il la las le les los por que un una und"
LITTLE = frozenset(f"{_ENGLISH} {_OTHERS}".split())
"""Words that say nothing of a story."""
ENDING = re.compile(r"(?<=...)(?:ing|ed|es|(?<!s)s|e)$")
ORNAMENTS = re.compile(
    "[\u0300-\u036f\u0591-\u05c7\u0640\u064b-\u065f\u00ad\u200c\u200d\ufe00-\ufe0f]"
)
"""Accents, the optional vowels of Hebrew and Arabic, and signs that only shape the letters."""
UNSPACED = re.compile(
    "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff"
    "\uff66-\uff9f\U00020000-\U0003ffff]"
)
"""Thai, Lao, Burmese, Khmer, Japanese and Chinese."""


class Word(NamedTuple):
    start: int
    end: int
    key: str
    """The same for all its spellings."""


def words_in(text: str) -> Iterator[Word]:
    """Where a script has no spaces, every two letters that stand together are taken as a word."""
    kinds = "".join(map(_kind, text))
    for run in re.finditer("w[wm]*|u[um]*", kinds):
        start, end = run.span()
        if kinds[start] == "w":
            if key := key_of(_plain(text[start:end])):
                yield Word(start, end, key)
            continue
        edges = [at for at in range(start, end) if kinds[at] == "u"] + [end]
        for first, last in zip(edges, edges[2:], strict=False) if edges[2:] else pairwise(edges):
            yield Word(first, last, unicodedata.normalize("NFKC", text[first:last]))


def key_of(plain: str) -> str:
    """A word in small letters without its English ending, or "" if it does not count."""
    if len(plain) < 2 or plain in LITTLE:
        return ""
    if not plain.endswith(("s", "e", "ed", "ing")):
        return plain
    if len(plain) > 4 and plain.endswith("ies"):
        return plain[:-3] + "y"
    return plain[: end.start()] if (end := ENDING.search(plain, len(plain) - 3)) else plain


def _plain(word: str) -> str:
    return ORNAMENTS.sub("", unicodedata.normalize("NFKD", word).casefold())


@cache
def _kind(sign: str) -> str:
    """A letter of a word, a mark on a letter, a letter of a script without spaces, or a gap."""
    if unicodedata.category(sign)[0] == "M" or sign in "\u00ad\u200c\u200d":
        return "m"
    return " " if not sign.isalnum() else "u" if UNSPACED.match(sign) else "w"
