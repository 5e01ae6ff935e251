"""The newer course's notation: w, b and f(x), for θ₁, θ₀ and h(x).

Every text is written in the lecture's notation, and rewritten as it is shown.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

SYMBOLS = re.compile(r"θ|\\theta|\bg[₀₁]|(?<![\w/])h(?![\w’'])")
"""A text without these reads the same in both notations."""
_INDEX = r"[₀-₉ⱼᵢₙₖ]+|_\{\w+\}|_\w"
_PHRASES = r"(?P<cost>J\(θ(?P<scaled>′?)(?:(?:₀|_0), ?θ′?(?:₁|_1))?\))|(?P<call>(?<![\w/])h(?=\())"
_WORDS = (
    r"\bg(?P<slope>[₀₁])(?![₀-₉])|"
    r"(?P<plural>θs\b)|(?P<one>(?:(?<=[Ee]ach )|(?<=[Ee]very )|(?<=any one ))θ(?![\w′]))"
    rf"|θ(?P<prime>′?)(?P<index>{_INDEX})?|(?<![\w/])h(?![\w’'])"
)
_HOW_TO_SAY = r"(?P<said>θ is said “theta”\. ?|,? \(?(?:said|say) “theta”\)?)"


@dataclass(frozen=True)
class Notation:
    newer: bool = False
    several: bool = False
    """Whether there is more than one feature, so that w needs its index."""
    own: frozenset[str] = frozenset()
    """The user's own words that hold a symbol. They stay as they are, as does all in “quotes”."""

    @classmethod
    def newer_for(cls, features: int, own_words: Iterable[str]) -> "Notation":
        """A name may be put in small letters, inside a sentence."""
        forms = list(own_words)
        forms += [words.lower() for words in forms if words[1:].islower()]
        return cls(True, features > 1, frozenset(filter(SYMBOLS.search, forms)))

    def write(self, text: str) -> str:
        if not self.newer or not SYMBOLS.search(text):
            return text
        text = re.sub(r"\bh_\{?θ\}?", "h", text.replace("\\theta", "θ"))
        several = self.several or re.search("θ′?(?:[₂-₉]|_[2-9])", text) is not None
        return self._pattern.sub(lambda match: _rewritten(match, several), text)

    def subscript(self, index: str) -> str:
        """What marks the slope g, or a method's other numbers, as belonging to b or to w."""
        return _subscript(index, self.several)

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        """A name that is a bare θ or h gives way only to J(θ) and h(…), which cannot be it."""
        names = sorted(self.own, key=len, reverse=True)
        whole = [rf"(?<!\w){re.escape(name)}(?![\w′])" for name in names if len(name) > 1]
        cut = [re.escape(f"{name[:end]}…") for name in names for end in range(2, len(name[:80]))]
        bare = [rf"(?<!\w){name}(?![\w′])" for name in names if len(name) == 1]
        own = "|".join(["“[^”]*”", *whole, *cut])
        letters = "|".join(bare) or "(?!)"
        return re.compile(f"{_HOW_TO_SAY}|(?P<own>{own})|{_PHRASES}|(?P<bare>{letters})|{_WORDS}")


def _subscript(index: str, several: bool) -> str:
    return {"₀": "_b", "₁": index if several else "_w"}.get(index, index)


def _rewritten(match: re.Match[str], several: bool) -> str:
    if match["own"] or match["bare"]:
        return match[0]
    if match["said"]:
        return ""
    if match["plural"] or match["one"]:
        return "parameters" if match["plural"] else "parameter"
    if match["slope"]:
        return "g" + _subscript(match["slope"], several)
    if match["cost"]:
        return f"J(w{match['scaled']}, b{match['scaled']})"
    if match[0] == "h":
        return "f"
    prime, index = match["prime"], match["index"]
    if index is None:
        return f"(w{prime}, b{prime})"
    place = index.strip("_{}")
    if place in ("₀", "0"):
        return f"b{prime}"
    return f"w{prime}" if place in ("₁", "1") and not several else f"w{prime}{index}"
