"""A column that names each row's class."""

import re

import numpy as np

from model.arrays import Labels
from model.data.dataset import MOST_CLASSES
from model.errors import Refusal
from model.files import numbers
from model.files.extraction.words import WordColumn, word_key
from model.files.numbers import listed, quoted

POSITIVE = re.compile(
    r"y|yes|t|true|m|malignant|pos|positive|\+|pass(ed)?|admitted|spam|ja|oui|s[ií]"
)
NEGATIVE = re.compile(r"n|no|f|false|b|benign|neg|negative|fail(ed)?|healthy|normal|(not|non)\W.*")
KEY = re.compile(r"Class \(0 = (.*); 1 = (.*)\)", re.DOTALL)
"""The header under which classes are exported as 0 and 1."""
ABSENT = "other"
"""The name of the class that a table of one class lacks."""


def key_header(classes: tuple[str, ...]) -> str:
    """Classes that are called 0 and 1 need no key."""
    return "Class" if classes in ((), ("0", "1")) else f"Class (0 = {classes[0]}; 1 = {classes[1]})"


def rest_of(positive: str) -> str:
    """The name for all the other classes together."""
    return f"not {positive}"


class LabelColumn(WordColumn):
    def labels(self, codes: Labels, positive: str | None) -> tuple[Labels, tuple[str, ...]]:
        """Number and name the classes of the rows that are kept. Of two, the positive one is 1."""
        found = self.found(codes)
        if len(found) > 2 and positive is None:
            if len(found) > MOST_CLASSES:
                raise self.too_many(found)
            return self.numbered(codes)
        keys, texts = list(self.texts), self.texts
        found.sort(key=_leaning)
        if (key := KEY.fullmatch(self.name)) and set(found) <= {"0.0", "1.0"}:
            found, texts = ["0.0", "1.0"], {"0.0": key[1], "1.0": key[2]}
        if positive is not None:
            wanted = word_key(positive)
            chosen = [key for key in found if wanted in (key, word_key(texts[key]))]
            if not chosen and len(found) > 1:
                classes = listed([texts[key] for key in found])
                raise Refusal(f"There is no class {quoted(positive)}. The classes are {classes}.")
            one = chosen[0] if chosen else wanted
            texts = {one: positive} | texts
        else:
            one = found[-1] if len(found) == 2 or _leaning(found[0])[0] > 0 else ""
        zero = next((key for key in found if key != one), "")
        labels = codes == (keys.index(one) if one in keys else -1)
        rest = rest_of(texts[one]) if len(found) > 2 else texts[zero] or ABSENT
        return labels.astype(np.int8), (rest, texts[one] or ABSENT)

    def too_many(self, keys: list[str]) -> Refusal:
        classes = listed([self.texts[key] for key in keys[:5]])
        return Refusal(f"{quoted(self.name)} has more than ten classes, such as {classes}.")


def side(name: str) -> int | None:
    """The label that a class's name implies, as 1, "yes" and "benign" do, if it implies one."""
    key = word_key(name)
    if key == "1.0" or POSITIVE.fullmatch(key):
        return 1
    return 0 if key in ("0.0", "-1.0") or NEGATIVE.fullmatch(key) else None


def _leaning(key: str) -> tuple[float, str]:
    """Sorts the class that is more naturally 1 last."""
    if numeral := numbers.read(key, "point"):
        return numeral.value, key
    return bool(POSITIVE.fullmatch(key)) - bool(NEGATIVE.fullmatch(key)), key
