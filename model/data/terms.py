"""The terms of a hypothesis: the features, their powers and products, their roots and logs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby, islice
from typing import Any, NamedTuple

import numpy as np

from model.arrays import Floats
from model.data.dataset import Dataset
from model.data.memory import remembered
from model.data.scaling import Scaling
from model.display import lowered, raised
from model.errors import Refusal

MOST_DEGREE = 12
MOST_TERMS = 200
"""Not counting the 1 that θ₀ multiplies."""
FUNCTIONS = {"sqrt": np.sqrt, "log": np.log}


class Form(NamedTuple):
    """Which terms a hypothesis has."""

    degree: int = 1
    roots: bool = False
    logs: bool = False
    intercept: bool = True


class Feature(NamedTuple):
    place: int
    """Of its column in the table."""
    word: int | None = None
    """In a column of classes, the class for which the feature is 1. It is 0 for the others."""

    def of(self, values: Any) -> Floats:
        return np.asarray(values if self.word is None else np.equal(values, self.word), float)

    def label(self, table: Dataset) -> str:
        column = table.columns[self.place]
        return column.label if self.word is None else f"{column.name}: {column.classes[self.word]}"


class Term(NamedTuple):
    factors: tuple[int, ...] = ()
    """Places in the list of features: (0, 0, 1) is x₁²x₂, and () is 1."""
    function: str = ""
    """One of `FUNCTIONS`, which is taken of the only factor."""


@dataclass(frozen=True)
class Terms:
    """What θ₀, θ₁, … multiply: 1, x₁, x₂, x₁², x₁x₂, x₂², …, then √x₁, √x₂, then log x₁, log x₂.

    The 1 is listed even without an intercept, where θ₀ is 0.
    """

    features: tuple[Feature, ...]
    form: Form
    each: tuple[Term, ...]

    def __len__(self) -> int:
        return len(self.each)

    @cached_property
    def places(self) -> dict[Term, int]:
        return {term: j for j, term in enumerate(self.each)}

    @cached_property
    def straight(self) -> bool:
        """Whether the terms are the features and no more."""
        return len(self) == len(self.features) + 1

    @cached_property
    def recipe(self) -> "Recipe":
        return Recipe(self.features, self.form)

    def symbols(self, letter: str = "x") -> list[str]:
        """Of the features: x alone, or x₁, x₂, …"""
        count = len(self.features)
        return [letter + lowered(i + 1) * (count > 1) for i in range(count)]

    def names(self, letter: str = "x") -> list[str]:
        """Of every term but the 1. Roots and logs are always taken of x itself."""
        if letter == "x":
            return list(self._names)
        return self._spelt(self.symbols(letter), self.symbols(), "")

    @cached_property
    def _names(self) -> list[str]:
        return self._spelt(self.symbols(), self.symbols(), "")

    def in_words(self, table: Dataset) -> list[str]:
        """The same as `names`, with the name of each feature in place of its letter."""
        labels = [
            table.columns[each.place].name if each.word is None else f"({each.label(table)})"
            for each in self.features
        ]
        return self._spelt(labels, labels, " × ")

    def _spelt(self, symbols: list[str], plain: list[str], times: str) -> list[str]:
        def name(term: Term) -> str:
            if term.function:
                return ("√" if term.function == "sqrt" else "log ") + plain[term.factors[0]]
            powers = ((i, len(list(run))) for i, run in groupby(term.factors))
            return times.join(symbols[i] + raised(power) * (power > 1) for i, power in powers)

        return [name(term) for term in self.each[1:]]

    def inputs(self, columns: Any) -> Floats:
        """A row for each feature. `columns[place]` is a column's values, or one value for all."""
        return self.plain(columns, Scaling.none(len(self.features)))[1:]

    def plain(self, columns: Any, scaling: Scaling) -> Floats:
        """A row of 1s, and then the `inputs`, scaled."""
        found = [each.of(columns[each.place]) for each in self.features]
        rows = np.empty((1 + len(found), *np.broadcast_shapes((1,), *{row.shape for row in found})))
        rows[0] = 1
        for row, values, mean, deviation in zip(
            rows[1:], found, scaling.means.tolist(), scaling.deviations.tolist(), strict=True
        ):
            np.subtract(values, mean, out=row)
            row /= deviation
        return rows

    def values(self, inputs: Floats, factors: Floats | None = None) -> Floats:
        """A row for each term. Powers and products are made of `factors`, if those are given."""
        factors = inputs if factors is None else factors
        rows = np.empty((len(self), inputs.shape[1]))
        rows[0] = 1
        for j, term in enumerate(self.each[1:], 1):
            if term.function:
                FUNCTIONS[term.function](inputs[term.factors[0]], out=rows[j])
            else:
                shorter = self.places[Term(term.factors[:-1])]
                np.multiply(rows[shorter], factors[term.factors[-1]], out=rows[j])
        return rows

    def expansion(self, offsets: Floats, slopes: Floats) -> Floats:
        """Row j is term j of (offset + slope · feature), multiplied out into terms of the features.

        Roots and logs stay as they are.
        """
        matrix = np.diag(np.concatenate([[1], slopes, np.ones(len(self) - len(slopes) - 1)]))
        matrix[1 : len(slopes) + 1, 0] = offsets
        for j, term in enumerate(self.each[1:], 1):
            if len(term.factors) > 1:
                i, shorter = term.factors[-1], matrix[self.places[Term(term.factors[:-1])]]
                before, after = self._times[i]
                matrix[j] = offsets[i] * shorter
                matrix[j, after] += slopes[i] * shorter[before]
        return matrix

    @cached_property
    def _times(self) -> list[np.ndarray]:
        """For each feature: some terms, and under each the term that it is times that feature."""
        pairs: list[list[tuple[int, int]]] = [[] for _ in self.features]
        for j, (factors, function) in enumerate(self.each):
            for i in () if function else set(factors):
                at = factors.index(i)
                pairs[i].append((self.places[Term(factors[:at] + factors[at + 1 :])], j))
        return [np.transpose(each) for each in pairs]

    def keys(self) -> list[object]:
        """What each term is, whichever other features there are."""
        return [
            (frozenset((self.features[i], factors.count(i)) for i in factors), function)
            for factors, function in self.each
        ]


@dataclass(frozen=True)
class Recipe:
    """All that is needed to make some terms again, in a form that a file can hold."""

    features: tuple[Feature, ...]
    form: Form

    def __post_init__(self) -> None:
        if not 1 <= self.form.degree <= MOST_DEGREE or min(self.features, default=(-1,))[0] < 0:
            raise ValueError("a run's terms are impossible")
        try:
            terms_of(self.features, self.form)
        except Refusal as refusal:
            raise ValueError("a run has too many terms") from refusal

    @property
    def terms(self) -> Terms:
        return terms_of(self.features, self.form)


@remembered
def features_in(table: Dataset, places: tuple[int, ...]) -> tuple[Feature, ...]:
    """A column of classes gives one for each word in its rows but the first in the alphabet."""
    found: list[Feature] = []
    for place in places:
        if names := table.columns[place].classes:
            present = np.flatnonzero(np.bincount(table.values[place])).tolist()
            words = sorted((names[word].casefold(), names[word], word) for word in present)
            found += [Feature(place, word) for *_, word in words[1:]]
        else:
            found.append(Feature(place))
    return tuple(found)


@lru_cache(maxsize=32)
def terms_of(features: tuple[Feature, ...], form: Form) -> Terms:
    each = tuple(islice(_listed(features, form), MOST_TERMS + 2))
    if len(each) > MOST_TERMS + 1:
        if len(features) > MOST_TERMS:
            words = any(feature.word is not None for feature in features)
            why = " Each word in a column of words counts as one." * words
            raise Refusal(f"That makes {len(features):,} features: the limit is {MOST_TERMS}.{why}")
        less = "a lower degree" if form.degree > 1 else "no roots and logs"
        raise Refusal(
            f"That makes more than {MOST_TERMS} terms, which is the limit: "
            f"use fewer features, or {less}."
        )
    return Terms(features, form, each)


def _listed(features: Sequence[Feature], form: Form) -> Iterator[Term]:
    """A 0/1 feature is its own square and root, and two words of one column never meet."""

    def adds(last: Feature, new: Feature) -> bool:
        return new.word is None or new.place != last.place

    yield Term()
    level: list[tuple[int, ...]] = [()]
    for _ in range(form.degree):
        shorter, level = level, []
        for factors in shorter:
            for i in range(factors[-1] if factors else 0, len(features)):
                if not factors or adds(features[factors[-1]], features[i]):
                    level.append((*factors, i))
                    yield Term(level[-1])
    for function, wanted in zip(FUNCTIONS, (form.roots, form.logs), strict=True):
        if wanted:
            yield from (Term((i,), function) for i, f in enumerate(features) if f.word is None)
