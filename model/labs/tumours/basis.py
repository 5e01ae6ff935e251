"""The terms at the training points, as every class's cost shares them."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from model.arrays import Floats
from model.data.bulk import WILD, Bulk, huddled
from model.data.dataset import Dataset
from model.data.design import Design
from model.data.features import Columns
from model.data.scaling import Scaling


class Shape(NamedTuple):
    """Of the matrix X that descent sees."""

    spreads: tuple[float, float]
    """The least eigenvalue of XᵀX / m that is not 0, and the greatest."""
    longest: float
    """No row of X has a greater squared length."""
    repeats: list[int]
    """The terms, from 1, of which some add nothing to the others at these points."""


class Basis:
    """Sums are taken in terms of its own, which keep their digits.

    They are scaled. Where that huddles the points, as a wild value does, plain features are counted
    in spreads from the centre of their bulk instead.
    `lift` carries descent's θ there and the gradient back, and `drop` undoes it.
    """

    def __init__(self, training: Dataset, columns: Columns, scaled: Design, scaling: bool) -> None:
        self.design = scaled if scaling else scaled.unscaled
        """The terms that descent sees."""
        self._own, same = scaled, np.eye(scaled.size)
        self._training, self._scaled = training, scaled
        self._to_descent = self.lift = same if scaling else scaled.from_user(same)
        self.drop = same if scaling else scaled.to_user(same)
        self.differs = not scaling
        """Whether its own terms are other than those that descent sees."""
        self.squeezed = False
        """Whether a wild value has made scaling press the other points together."""
        if scaled.terms.straight and huddled(columns.values, scaled.of_features.deviations):
            self._centre_on_bulk(columns, scaling)
        self.x = self.at(dict(enumerate(training.values)))
        """A row for each term, and a column for each point."""

    @cached_property
    def shape(self) -> Shape:
        """It visits every point."""
        size, m = self.x.shape
        products, farthest = np.zeros((size, size)), np.zeros(size)
        for _, standard in self._scaled.blocks(self._training):
            products += standard.T @ standard
            np.maximum(farthest, np.abs(standard).max(axis=0), out=farthest)
        # If the points lie in one line, some changes of θ change no score. Leave those out.
        sizes, ways = np.linalg.eigh(products / m)
        root = self._to_descent @ ways[:, sizes > 1e-12] * np.sqrt(sizes[sizes > 1e-12])
        greatest, *_, least = np.square(np.linalg.svd(root, compute_uv=False)).tolist()
        longest = float(np.square(np.abs(self._to_descent) @ farthest).sum())
        repeats = self._repeats(products / m, ways[:, sizes <= 1e-12])
        return Shape((least, greatest), longest, repeats)

    def at(self, columns: Mapping[int, Floats]) -> Floats:
        """As `x`, for any places."""
        return self._own.matrix(columns).T

    def _centre_on_bulk(self, columns: Columns, scaling: bool) -> None:
        bulks = Bulk.of_each(columns.values, self.design.ranges.tolist())
        centres = np.array([bulk.centre for bulk in bulks])
        spreads = np.array([bulk.spread or 1.0 for bulk in bulks])
        self._own = replace(self._own, of_features=Scaling(centres, spreads))
        # Round the bulk, the features are those of descent moved and stretched once more.
        seen, same = self.design.of_features, np.eye(self.design.size)
        more = Scaling((centres - seen.means) / seen.deviations, spreads / seen.deviations)
        self.lift, self.drop, self.differs = more.from_user(same), more.to_user(same), True
        self.squeezed = scaling and bool((more.deviations < 1 / WILD).any())

    def _repeats(self, products: Floats, idle: Floats) -> list[int]:
        """Only plain features are named. High powers can seem alike through rounding alone."""
        if not self.design.terms.straight or self.x.shape[1] < len(self.x):
            return []
        # A wild value can do the same, so ask again round the bulk.
        if not idle.size or np.linalg.matrix_rank(self.x / np.linalg.norm(self.x, axis=0)) == len(
            self.x
        ):
            return []
        involved = (np.abs(idle).max(axis=1) > 1e-6) & (products.diagonal() > 0)
        return [j for j in np.flatnonzero(involved).tolist() if j]
