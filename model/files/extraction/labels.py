"""A column that names each row's class."""

import re

import numpy as np

from model.arrays import Labels
from model.errors import Refusal
from model.files import numbers
from model.files.numbers import listed, quoted
from model.files.tables import names
from model.files.tables.cells import Bytes, alike, shown

POSITIVE = re.compile(
    r"y|yes|t|true|m|malignant|pos|positive|\+|pass(ed)?|admitted|spam|ja|oui|s[ií]"
)
NEGATIVE = re.compile(r"n|no|f|false|b|benign|neg|negative|fail(ed)?|healthy|normal|(not|non)\W.*")
KEY = re.compile(r"Class \(0 = (.*); 1 = (.*)\)", re.DOTALL)
"""The header under which classes are exported as 0 and 1."""
MOST_TEXTS = 100
ABSENT = "other"
"""The name of the class that a table of one class lacks."""


def key_header(classes: tuple[str, ...]) -> str:
    return f"Class (0 = {classes[0]}; 1 = {classes[1]})" if classes else "Class"


def label_key(cell: str) -> str:
    """One form for all the spellings of a class, and "" for a gap."""
    text = names.folded(shown(cell))
    numeral = numbers.read_either(text)
    if numeral and not numeral.unit:
        return repr(numeral.value + 0)
    return "" if text != "none" and names.MISSING.fullmatch(text) else text


class LabelColumn:
    def __init__(self, name: str, count: int) -> None:
        self.name = name
        self.codes = np.zeros(count, np.int8)
        """For each row, its place in `_texts`. A gap is 0."""
        self._texts = {"": ""}

    def read(self, matrix: Bytes, start: int) -> None:
        for cell, rows in alike(matrix):
            text = shown(cell.decode(errors="replace"))
            self._texts.setdefault(key := label_key(text), text)
            if len(self._texts) > MOST_TEXTS:
                raise self._too_many(list(self._texts)[1:])
            self.codes[start + rows] = list(self._texts).index(key)

    def labels(self, codes: Labels, positive: str | None) -> tuple[Labels, tuple[str, str]]:
        """Turn the codes of the rows that are kept into 0 and 1, and name those."""
        keys = list(self._texts)
        found = sorted((key for i, key in enumerate(keys) if (codes == i).any()), key=_leaning)
        if len(found) > 2:
            raise self._too_many(found)
        texts = self._texts
        if (key := KEY.fullmatch(self.name)) and set(found) <= {"0.0", "1.0"}:
            found, texts = ["0.0", "1.0"], {"0.0": key[1], "1.0": key[2]}
        if positive is not None:
            wanted = label_key(positive)
            chosen = [key for key in found if wanted in (key, label_key(texts[key]))]
            if not chosen and len(found) == 2:
                classes = listed([texts[key] for key in found])
                raise Refusal(f"There is no class {quoted(positive)}. The classes are {classes}.")
            one = chosen[0] if chosen else wanted
            texts = {one: positive} | texts
        else:
            one = found[-1] if len(found) == 2 or _leaning(found[0])[0] > 0 else ""
        zero = next((key for key in found if key != one), "")
        labels = codes == (keys.index(one) if one in keys else -1)
        return labels.astype(np.int8), (texts[zero] or ABSENT, texts[one] or ABSENT)

    def _too_many(self, keys: list[str]) -> Refusal:
        classes = listed([self._texts[key] for key in keys[:5]])
        return Refusal(f"{quoted(self.name)} must hold two classes, but has more: {classes}.")


def side(name: str) -> int | None:
    """The label that a class's name implies, as 1, "yes" and "benign" do, if it implies one."""
    key = label_key(name)
    if key == "1.0" or POSITIVE.fullmatch(key):
        return 1
    return 0 if key in ("0.0", "-1.0") or NEGATIVE.fullmatch(key) else None


def _leaning(key: str) -> tuple[float, str]:
    """Sorts the class that is more naturally 1 last."""
    if numeral := numbers.read(key, "point"):
        return numeral.value, key
    return bool(POSITIVE.fullmatch(key)) - bool(NEGATIVE.fullmatch(key)), key
