"""Enough of two tracks to draw any blend of them at every frame, however long they are."""

import math

import numpy as np

from model.arrays import Floats, sample
from model.data.memory import remembered
from model.data.points import Points
from model.labs.cocktail.party import Party, study

COLUMNS = 200
DIRECTIONS = 24
MOST_DOTS = 2500
CLOSE_SECONDS = 0.02
LOUDNESS, PEAK = 0.12, 0.8
"""The root mean square and the greatest sample that a blend is played at, as shares of full."""


class Overview:
    def __init__(self, party: Party) -> None:
        tracks, points = party.studied, party.points
        self.covariance = party.covariance
        self.dots = tracks[:, sample(tracks.shape[1], MOST_DOTS)]
        """Some instants, with a row for each track."""
        self._corners = _corners(points)

        both = np.abs(self._corners).max(axis=1).prod(axis=0)
        self.steady = bool(both.min() > 0.3 * both.max())
        """Whether the loudness hardly changes, so that only a close look shows anything."""
        length = min(int(CLOSE_SECONDS * party.settings.rate), len(points))
        middle = int((both.argmax() + 0.5) / len(both) * len(points))
        first = min(max(middle - length // 2, 0), len(points) - length)
        self.close = slice(first, first + length)
        """A short stretch in which both tracks are loud."""

    def envelope(self, blend: Floats) -> Floats:
        """The lowest samples of a blend in each column, and the highest."""
        heard = blend[0] * self._corners[0] + blend[1] * self._corners[1]
        return np.array([heard.min(axis=0), heard.max(axis=0)])

    def _deviation(self, blend: Floats) -> float:
        return math.sqrt(max(float(blend @ self.covariance @ blend), 0))

    def levelled(self, blend: Floats) -> Floats:
        """The same blend at the volume that all are played at."""
        size = max(self._deviation(blend) / LOUDNESS, np.abs(self.envelope(blend)).max() / PEAK)
        return blend / (size or 1.0)


@remembered
def _corners(points: Points) -> Floats:
    """For each column, the instants that lie furthest out in a fan of directions.

    Any blend has its extremes at these, or very nearly. The fan is even once the tracks have
    been whitened.
    """
    tracks, covariance = study(points)
    columns = min(COLUMNS, tracks.shape[1])
    each = -(-tracks.shape[1] // columns)
    picked = np.linspace(0, tracks.shape[1] - 1, columns * each).astype(int)
    cells = tracks.take(picked, axis=1).reshape(2, columns, each)
    powers, axes = np.linalg.eigh(covariance)
    whiten = axes.T / np.sqrt(np.maximum(powers, 1e-12 * powers[1] or 1.0))[:, np.newaxis]
    turns = np.arange(DIRECTIONS) * np.pi / DIRECTIONS
    fan = np.column_stack([np.cos(turns), np.sin(turns)]) @ whiten
    corners = []
    for cell in cells.swapaxes(0, 1):
        heard = fan @ cell
        corners.append(cell[:, np.concatenate([heard.argmin(axis=1), heard.argmax(axis=1)])])
    return np.stack(corners, axis=2)
