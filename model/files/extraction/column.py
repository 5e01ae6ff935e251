"""A column of numbers, and the ways in which its cells are written."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from model.arrays import Bools, Floats, Ints
from model.errors import Refusal
from model.files import units
from model.files.numbers import Decimal, Subject, quoted
from model.files.tables import names
from model.files.tables.cells import Bytes, shown
from model.files.tables.number_formats import NumberFormat, by_style, style_of, text_of, values_of

MOST_KINDS = 10_000
"""Far more ways than numbers are written in, but not more than codes such as "12ab" are."""
PLAIN = style_of("1.111")
"""The style that cells read in bulk count as, which leaves the decimal mark in the most doubt."""


@dataclass
class Kind:
    """The cells of a column that have one style."""

    code: int
    example: str
    count: int = 0


class NumberColumn:
    def __init__(self, name: str, sample: list[str], values: Floats, decimal: Decimal) -> None:
        """`values` has a 0 for each row, and is filled in."""
        self.name, self._sample, self.values = name, sample, values
        self.decimal = decimal
        """The mark with which `values` are read."""
        self.codes = np.zeros(len(values), np.int16)
        """For each row, the code of its kind. That of `PLAIN` is 0."""
        self.kinds: dict[NumberFormat, Kind] = {}

    @cached_property
    def _subject(self) -> Subject:
        return _subject(self.name, self._sample)

    def read(self, matrix: Bytes, start: int, among: Ints | None = None) -> None:
        """Read the rows of a block that begins at row `start`, or only those `among` them."""
        for style, rows, cells in by_style(
            matrix if among is None else matrix[among], self._subject
        ):
            places = start + (rows if among is None else among[rows])
            self._count(style, shown(text_of(cells[0])), len(rows))
            self.codes[places] = self.kinds[style].code
            if numeral := style.numeral(self.decimal):
                self.values[places] = values_of(cells, numeral)

    def count_rest_as_plain(self) -> None:
        """The cells that were not `read` have been put in `values` in bulk."""
        if count := len(self.values) - sum(self.census.values()):
            self._count(PLAIN, f"{self.values[self.codes.argmin()]:.15g}", count)

    def _count(self, style: NumberFormat, example: str, count: int) -> None:
        if style not in self.kinds:
            if len(self.kinds) == MOST_KINDS:
                raise Refusal(
                    f"{quoted(self.name)} holds codes or words, such as "
                    f"{quoted(example)}, and not numbers."
                )
            self.kinds[style] = Kind(0 if style == PLAIN else len(self.kinds) + 1, example)
        self.kinds[style].count += count

    @property
    def census(self) -> Mapping[NumberFormat, int]:
        return {style: kind.count for style, kind in self.kinds.items()}

    def rows_of(self, codes: list[int]) -> Bools:
        """Whether each row is of one of these kinds."""
        if not codes:
            return np.zeros(len(self.codes), bool)
        wanted = np.zeros(len(self.kinds) + 1, bool)
        wanted[codes] = True
        return wanted[self.codes]

    def find_unit(self) -> tuple[str, set[str]]:
        """The column's unit, and all the units that count as it. "" is a bare number."""
        counts: Counter[str] = Counter()
        scaled: Counter[str] = Counter()
        for style, kind in self.kinds.items():
            if numeral := style.numeral(self.decimal):
                counts[numeral.unit] += kind.count
                scaled[numeral.unit] += kind.count * numeral.scaled
        written = [unit for unit, _ in counts.most_common() if unit]
        if not written:
            return "", {""}
        stated = units.named_in(self.name)
        unit = next((unit for unit in written if unit in stated), written[0])
        same = {other for other in written if units.singular(other) == units.singular(unit)}
        share = sum(counts[other] for other in same)
        if unit in stated or (units.is_currency(unit) and not any(map(units.is_currency, stated))):
            same.add("")
        elif share <= counts[""] or (stated and counts[""]):
            unit, same = "", {""}
        elif unit != "%" and not scaled[""]:
            same.add("")
        self._check_mix(counts, same, any(scaled.values()))
        return unit, same

    def _check_mix(self, counts: Counter[str], same: set[str], scaled: bool) -> None:
        """A few rows in another unit are skipped. Many would leave a slanted part of the data."""
        others = Counter({unit: count for unit, count in counts.items() if unit not in same})
        # Beside multipliers, an unknown word is probably one too.
        multiplier = scaled and not all(units.is_known(unit) for unit in counts if unit)
        # Several unknown words may be no units at all, but months in another language.
        words = all(unit and not units.is_known(unit) for unit in counts)
        share = 0.01 if multiplier or words else 1 / 3
        if others.total() > max(share * counts.total(), not multiplier):
            examples = {s.unit: kind.example for s, kind in self.kinds.items() if s.is_number}
            usual, other = max(same, key=counts.__getitem__), others.most_common(1)[0][0]
            raise Refusal(
                f"{quoted(self.name)} mixes units, as in {quoted(examples[usual])} and "
                f"{quoted(examples[other])}. Write the column in one unit."
            )


def _subject(name: str, sample: list[str]) -> Subject:
    """Judge whether "1.2m" is millions or metres, and "300 K" thousands or kelvins."""
    if names.HEAT.search(name):
        return "heat"
    if names.RUPEES.search(" ".join([name, *sample])):
        return "rupees"
    money = names.MONEY.search(name) or any(
        units.is_currency(style.unit) or (n.scaled and not n.unit)
        for style in set(map(style_of, sample))
        if (n := style.point or style.comma)
    )
    return "money" if money else "other"
