"""A hypothesis as the canvas shows it: along one feature, with the others held still."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from gui.plots.inks import Colour
from gui.plots.sketch import Sketch
from gui.state.document import Document
from model.arrays import Bools, Floats
from model.data.points import Box, shown
from model.data.terms import Recipe, Terms
from model.labs.housing.problem import Fit

PLACES = 161
"""A curve is drawn through this many."""
WORD_WIDTH = 0.7


class Profile:
    """Its θs are descent's. Along a column of words, h is a short level stroke at each word."""

    def __init__(self, document: Document, fit: Fit, view: Box) -> None:
        self._document, self.fit, self._view = document, fit, view
        self.place = shown(document.columns, document.settings.roles)[0]
        self.words = len(document.columns[self.place].classes)
        self._others = document.others
        self._kept_terms: dict[Recipe, tuple[Floats, Floats]] = {}
        terms = fit.design.terms
        self.plain = len(terms) == 2 and terms.features[0] == (self.place, None)
        """Whether it is θ₀ + θ₁x, and no more."""

    def columns(self, x: Floats) -> dict[int, Floats | float]:
        """Just after a change, the run may still use a feature that the document has dropped."""
        known = {*self._others, self.place}.issuperset(self.fit.settings.roles.features)
        return {**({} if known else self.fit.usual), **self._others, self.place: x}

    def matrix(self, x: Floats) -> Floats:
        matrix = self.fit.design.matrix(self.columns(x))
        return np.broadcast_to(matrix, (len(x), matrix.shape[1]))

    @np.errstate(all="ignore")
    def at(self, theta: Floats, x: float) -> float:
        return float(self.matrix(np.array([x]))[0] @ theta)

    @cached_property
    def x(self) -> Floats:
        """Where to draw it. A NaN is a gap."""
        if self.words:
            strokes = np.array([-WORD_WIDTH / 2, WORD_WIDTH / 2, np.nan])
            return np.ravel(np.add.outer(np.arange(self.words, dtype=float), strokes))
        return np.linspace(self._view.left, self._view.right, PLACES)

    @cached_property
    def values(self) -> Floats:
        """What the feature on show is at each `x`."""
        return self.x.round() if self.words else self.x

    @cached_property
    def _matrix(self) -> Floats:
        return self.matrix(self.values)

    def heights(self, theta: Floats) -> Floats:
        heights: Floats = self._matrix @ theta
        return heights

    def kept_course(self, recipe: Recipe, theta: Floats) -> tuple[Floats, Floats]:
        """x and h, of the user's θ for other terms. Nothing is drawn where rounding hides it."""
        if recipe not in self._kept_terms:
            self._kept_terms[recipe] = self._terms_along(recipe.terms)
        x, rows = self._kept_terms[recipe]
        if len(rows) != len(theta):
            return x[:0], x[:0]
        sharp = 2e-16 * np.abs(theta) @ np.abs(rows) < self._view.height / 200
        return x, np.where(sharp, theta @ rows, np.nan)

    def _terms_along(self, terms: Terms) -> tuple[Floats, Floats]:
        """x, and a row for each term, unless the table lacks a column for one."""
        table, places = self._document.table, {each.place for each in terms.features}
        if any(place >= len(table.columns) or table.columns[place].text for place in places):
            return self.x, np.empty(0)
        few = self._corners(terms)
        x, columns = self.x[few], self.columns(self.values[few])
        if places - columns.keys():
            columns = dict(enumerate(table.new_rows(1, {}).values)) | columns
        return x, np.broadcast_to(terms.values(terms.inputs(columns)), (len(terms), len(x)))

    def _corners(self, terms: Terms) -> slice:
        """Those of `x` that a drawing needs: a straight line needs only its ends."""
        return slice(None, None, PLACES - 1 if terms.straight and not self.words else 1)

    def knots(self) -> tuple[Floats, Bools]:
        """Places in view whose heights fix the curve, and which θs bend it. They crowd toward
        the ends, which keeps a high degree from swinging between them."""
        design, view = self.fit.design, self._view
        features = design.terms.features
        own = [i for i, each in enumerate(features) if each.place == self.place]
        moving = np.array([set(each.factors) <= set(own) for each in design.terms.each])
        moving = moving[design.first :]
        if self.words:
            return np.arange(self.words, dtype=float), moving
        if not own:
            return np.empty(0), moving
        least, greatest = design.ranges[own[0]]
        low, high = max(least, view.left), min(greatest, view.right)
        count = int(moving.sum()) * bool(low < high)
        shares = (1 - np.cos(np.pi * (np.arange(count) + 0.5) / max(count, 1))) / 2
        return low + shares * (high - low), moving

    def draw_each(self, sketch: Sketch, thetas: Floats, colours: Sequence[Colour]) -> None:
        """Thin lines, one for each row of `thetas`."""
        if self.plain:
            for line, colour in zip(
                self.fit.objective.to_user(thetas).tolist(), colours, strict=True
            ):
                sketch.line(line[0], line[1], colour)
        else:
            for theta, colour in zip(thetas, colours, strict=True):
                self.draw(sketch, theta, colour)

    def draw(
        self, sketch: Sketch, theta: Floats, colour: Colour, width: float = 1, dashed: bool = False
    ) -> None:
        if self.plain:
            theta_0, theta_1 = self.fit.objective.to_user(theta)
            sketch.line(theta_0, theta_1, colour, width, dashed)
        else:
            few = self._corners(self.fit.design.terms)
            sketch.stroke(self.x[few], self.heights(theta)[few], colour, width, dashed)
