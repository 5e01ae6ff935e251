"""The room, and how loudly each microphone in it hears each speaker."""

from collections.abc import Sequence

import numpy as np

from model.arrays import Floats

WIDTH, DEPTH = 6.0, 4.0
"""In metres."""
HEIGHT = 0.5
"""The microphones hang this far above the speakers' mouths, so that no distance is zero."""

Place = tuple[float, float]


def inside(place: Place) -> bool:
    return 0 <= place[0] <= WIDTH and 0 <= place[1] <= DEPTH


def mixing(speakers: Sequence[Place], microphones: Sequence[Place]) -> Floats:
    """The A of x = A·s. Loudness falls as 1 / distance, and there is no delay and no echo."""
    apart = np.array(microphones)[:, np.newaxis] - np.array(speakers)
    gains: Floats = HEIGHT / np.sqrt((apart**2).sum(axis=2) + HEIGHT**2)
    return gains
