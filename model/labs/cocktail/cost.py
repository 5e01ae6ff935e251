"""J(θ) and its gradient, for independent component analysis. It sees only the microphones."""

from collections.abc import Sequence
from itertools import combinations_with_replacement

import numpy as np

from model.arrays import Floats, Ints, blocks
from model.descent.objective import Objective
from model.descent.optimisers import Vector
from model.labs.cocktail.entropy import FLAT, PEAKED, Entropy
from model.labs.cocktail.series import sectors

TOLERANCE = 1e-4
"""In radians. Going on would change the outputs by something 80 dB quieter than they are."""
STRETCHES = 32


class Dependence(Objective):
    """J = H(θ₁) + H(θ₂) − log |sin(θ₂ − θ₁)|, counted from its least value.

    The microphones x are whitened to z, which is equally loud in every direction, and output i
    is cos θᵢ·z₁ + sin θᵢ·z₂. Each H falls as its output becomes a single source. The last term is
    −log |det W|, which keeps the outputs from becoming the same one. This is maximum likelihood
    (Bell and Sejnowski, 1995; Pham and Garat, 1997), and J estimates the mutual information.
    """

    best: Floats
    convex = False
    nearly = 10.0
    least = 0.0
    usual_cost = 1.0
    stride = 0.3
    jitter = 0.01

    def __init__(self, x: Floats, start: Floats) -> None:
        """`x` has a row for each microphone, with mean 0. `start` is in the user's units."""
        self.m = x.shape[1]
        self._colour: Floats = np.linalg.cholesky(x @ x.T / self.m).astype(float)
        self._whiten: Floats = np.linalg.inv(self._colour).astype(float)
        z = self._whiten @ x
        radius, sector = np.sqrt(z[0] ** 2 + z[1] ** 2), sectors(z)

        # Each source is taken to be peaked or flat, whichever explains the sound better.
        entropies = [Entropy(shape, radius, sector) for shape in (PEAKED, FLAT)]
        floors = {pair: _lowest(*pair) for pair in combinations_with_replacement(entropies, 2)}
        self.entropies = min(floors, key=lambda pair: floors[pair][0])
        self._floor, self.best = floors[self.entropies]
        theta = self.from_user(start)
        if _cost(*self.entropies, *theta[::-1]) < _cost(*self.entropies, *theta):
            self.entropies, self.best = self.entropies[::-1], self.best[::-1]

        self._hessian = self._hessian_at(self.best)
        least, greatest = np.linalg.eigvalsh(self._hessian).tolist()
        self.curvature = max(least, 1e-9), greatest
        self.sharpest_point = 30 * greatest
        self.steady_alpha = 0.15 / greatest

    def gradient(self, theta: Vector) -> Sequence[float]:
        return self.gradient_over(None, theta)

    def gradient_over(self, rows: Ints | slice | None, theta: Vector) -> Sequence[float]:
        (h_1, h_2), (theta_1, theta_2) = self.entropies, theta
        apart = float(1 / np.tan(theta_2 - theta_1))
        return h_1.slope(theta_1, rows) + apart, h_2.slope(theta_2, rows) - apart

    def way_up(self, theta: Floats) -> Floats:
        """Where the cost bends downwards, the bowl is taken to bend up as much."""
        bends, ways = np.linalg.eigh(np.nan_to_num(self._hessian_at(theta)))
        along = self.gradient(theta.tolist()) @ ways / np.maximum(np.abs(bends), self.curvature[0])
        way: Floats = ways @ along
        return way

    def _hessian_at(self, theta: Floats) -> Floats:
        nudges = 1e-6 * np.eye(2)
        above, below = (
            np.array([self.gradient(each) for each in thetas.tolist()])
            for thetas in (theta + nudges, theta - nudges)
        )
        return np.asarray((above - below) / 2e-6)

    def measure(self, thetas: Floats) -> tuple[Floats, Floats]:
        costs = _cost(*self.entropies, *thetas.T) - self._floor
        slopes = np.array([self.gradient(theta) for theta in thetas])
        return np.maximum(costs, 0), np.hypot(*slopes.T) / self.curvature[0] / TOLERANCE

    def uncertainty(self) -> float:
        """The standard error of `best` in radians, from how far stretches of the sound disagree."""
        stretches = blocks(self.m, -(-self.m // STRETCHES))
        pulls = np.array([self.gradient_over(rows, self.best.tolist()) for rows in stretches])
        moves = pulls @ np.linalg.pinv(self._hessian)
        return float(moves.std(axis=0).max() / np.sqrt(len(moves)))

    def to_user(self, thetas: Floats) -> Floats:
        """The same directions between the microphones, in degrees."""
        return np.degrees(_turned(thetas, self._whiten))

    def from_user(self, thetas: Floats) -> Floats:
        return _turned(np.radians(thetas), self._colour)


def _cost(h_1: Entropy, h_2: Entropy, theta_1: Floats, theta_2: Floats) -> Floats:
    with np.errstate(divide="ignore"):
        return h_1.at(theta_1) + h_2.at(theta_2) - np.log(np.abs(np.sin(theta_2 - theta_1)))


def _lowest(h_1: Entropy, h_2: Entropy) -> tuple[float, Floats]:
    """Find the least cost and its θ on ever finer grids. Descent is not told where that is."""
    theta, offsets = np.zeros(2), np.radians(np.arange(-90, 90, 2))
    for spacing in np.radians(0.4) / 8 ** np.arange(7):
        first, second = theta[:, np.newaxis] + offsets
        costs = _cost(h_1, h_2, first[:, np.newaxis], second)
        i, j = np.unravel_index(costs.argmin(), costs.shape)
        theta, offsets = np.array([first[i], second[j]]), spacing * np.arange(-12, 13)
    return float(costs.min()), theta


def _turned(angles: Floats, matrix: Floats) -> Floats:
    """The angle of the row (cos, sin) once it has been multiplied by `matrix`."""
    rows = np.stack([np.cos(angles), np.sin(angles)], axis=-1) @ matrix
    turned: Floats = np.arctan2(rows[..., 1], rows[..., 0])
    return turned
