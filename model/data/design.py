"""The matrix X that descent sees, and the way between its θ and the user's."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from model.arrays import BLOCK, Floats, blocks, sample
from model.data.dataset import LARGEST, Column, Dataset
from model.data.memory import remembered
from model.data.moments import Moments, stacked
from model.data.scaling import Scaling
from model.data.terms import Form, Terms, features_in, terms_of
from model.display import number
from model.errors import Refusal, Unsuited

MOST_COMPARED = 2000
"""Two curves are compared at this many of the points."""


@dataclass(frozen=True, eq=False)
class Design:
    """Scale each feature, form the terms, then scale each term.

    The user's θ is for the raw terms, and always begins with θ₀. Descent's θ is for the columns
    of `matrix`, so it has no θ₀ where there is no intercept. The last axis runs along θ.
    """

    terms: Terms
    of_features: Scaling
    of_terms: Scaling
    """Of every term but the 1."""
    ranges: Floats
    """A row for each feature: its least and its greatest value in the training rows."""

    @property
    def first(self) -> int:
        """The index of the first θ that descent moves."""
        return int(not self.terms.form.intercept)

    @property
    def size(self) -> int:
        """How many θs descent moves."""
        return len(self.terms) - self.first

    @cached_property
    def penalised(self) -> Floats:
        """1 for each θ of descent that λ acts on, and 0 for θ₀."""
        return (np.arange(self.first, len(self.terms)) > 0).astype(float)

    @cached_property
    def unscaled(self) -> Self:
        """The same terms as they are."""
        features, terms = Scaling.none(len(self.ranges)), Scaling.none(len(self.terms) - 1)
        return type(self)(self.terms, features, terms, self.ranges)

    def matrix(self, columns: Any) -> Floats:
        """X, with a row for each point. `columns[place]` is a column's values, or one value.

        A point with no root or log has a row that is not finite.
        """
        terms, inner, outer = self.terms, self.of_features, self.of_terms
        with np.errstate(all="ignore"):
            rows = terms.plain(columns, inner)
            if not terms.straight:
                rows = terms.values(terms.inputs(columns), rows[1:])
                rows[1:] -= outer.means[:, np.newaxis]
                rows[1:] /= outer.deviations[:, np.newaxis]
        return rows[self.first :].T

    def blocks(self, table: Dataset) -> Iterator[tuple[slice, Floats]]:
        """X for a table of any length, some rows at a time."""
        for part in blocks(len(table), max(4 * BLOCK // len(self.terms), 8 * len(self.terms))):
            yield part, self.matrix(table[part].values)

    def to_user(self, thetas: Floats) -> Floats:
        if self.terms.straight and not self.first:
            return self.of_features.to_user(thetas)
        thetas = np.asarray(thetas, float)
        whole = np.concatenate([np.zeros((*thetas.shape[:-1], self.first)), thetas], axis=-1)
        return self.of_terms.to_user(whole) @ self._to_raw

    def from_user(self, thetas: Floats) -> Floats:
        return self.of_terms.from_user(np.asarray(thetas) @ self._from_raw)[..., self.first :]

    def blur(self, theta: Floats) -> float:
        """How far rounding the user's θ can move h. At a high degree, its terms nearly cancel."""
        with np.errstate(all="ignore"):
            return float(2e-16 * np.abs(theta) @ self.largest)

    def carried(self, theta: Floats, old: Self, table: Dataset) -> Floats:
        """The user's θ for these terms that keeps the curve that `theta` gave under `old`.

        New terms get 0. If a term that was in use has gone, this is the nearest curve to the
        old one at the rows of `table`: to drop one of terms that cancel would throw it far away.
        """
        known = dict(zip(old.terms.keys()[old.first :], theta[old.first :], strict=True))
        kept = [known.pop(key, 0.0) for key in self.terms.keys()[self.first :]]
        if not any(known.values()):
            return np.array([0.0] * self.first + kept)
        few = table[sample(len(table), MOST_COMPARED)].values
        with np.errstate(all="ignore"):
            heights = np.nan_to_num(old.matrix(few) @ old.from_user(theta), posinf=0, neginf=0)
            nearest = np.linalg.lstsq(self.matrix(few), heights, rcond=1e-6)[0]
        return self.to_user(np.asarray(nearest, float))

    @cached_property
    def _to_raw(self) -> Floats:
        means, deviations = self.of_features.means, self.of_features.deviations
        return self.terms.expansion(-means / deviations, 1 / deviations)

    @cached_property
    def _from_raw(self) -> Floats:
        return self.terms.expansion(self.of_features.means, self.of_features.deviations)

    @cached_property
    def largest(self) -> Floats:
        """The size that each raw term can reach among the training rows."""
        largest: Floats = np.abs(self.terms.values(np.abs(self.ranges))).max(axis=1)
        return largest


@remembered
def design_of(training: Dataset, places: tuple[int, ...], form: Form) -> Design:
    """The scaled design for some columns of the training rows, of which there must be some.

    Without an intercept nothing is centred, and a deviation is measured from 0.
    """
    terms = terms_of(features_in(training, places), form)
    if not terms.features:
        raise Refusal("Every point has the same features, so there is nothing to learn from.")
    moments = Moments.of(stacked([each.of(training.values[each.place]) for each in terms.features]))
    ranges = np.array([moments.lows, moments.highs]).T
    _check(training, terms, ranges)
    inner, outer = moments.scaling(form.intercept), Scaling.none(len(terms) - 1)
    if not terms.straight:
        half = Design(terms, inner, outer, ranges)
        parts = (matrix.T[1 - half.first :] for _, matrix in half.blocks(training))
        outer = Moments.of(parts).scaling(form.intercept)
    return Design(terms, inner, outer, ranges)


def _check(table: Dataset, terms: Terms, ranges: Floats) -> None:
    form, limit = terms.form, LARGEST ** (1 / terms.form.degree)
    for feature, (low, high) in zip(terms.features, ranges.tolist(), strict=True):
        if feature.word is not None:
            continue
        column = table.columns[feature.place]
        name = column.name
        if form.logs and low <= 0:
            why = f"A log needs a number above 0, and {_holds(column, low)}."
            raise Unsuited(why, "logs", "Turn the log off")
        if form.roots and low < 0:
            why = f"A square root needs 0 or more, and {_holds(column, low)}."
            raise Unsuited(why, "roots", "Turn the root off")
        if max(-low, high) > limit:
            raise Refusal(f"“{name}” is too large for degree {form.degree}: use a larger unit.")
        if 0 < (high - low or abs(high)) < 1 / limit:
            raise Refusal(f"“{name}” differs by too little to work with: use a smaller unit.")


def _holds(column: Column, value: float) -> str:
    if column.origin:
        return f"in “{column.name}” the date {column.written(value)} counts as day {number(value)}"
    return f"“{column.name}” has {number(value)}"
