"""What keeps two sounds from being separated."""

import math
from enum import Enum, auto

import numpy as np

from model.arrays import Floats
from model.data.memory import remembered
from model.data.points import Points
from model.labs.cocktail.party import Party

FEWEST = 200
"""Samples."""
SAME = 1e-5
ALIKE = 1e-2
"""The share of one channel's power that the other must not explain."""
HOPELESS, DOUBTFUL = 0.06, 0.02
"""Standard errors of the answer, in radians."""
PIECE = 1 << 14
LONGEST_DELAY = 0.03
"""In seconds: ten metres of air."""


class Obstacle(Enum):
    NO_SOUND = auto()
    SHORT = auto()
    SILENT = auto()
    ONE_SOUND = auto()
    MICROPHONES_TOGETHER = auto()
    SPEAKERS_TOGETHER = auto()
    SAME_PROPORTION = auto()
    NOISE = auto()
    PARTS_DISAGREE = auto()


class Doubt(Enum):
    """Why even the best outputs may not be the sources."""

    BLENDS = auto()
    ECHO = auto()
    DEPENDENT = auto()
    NEARLY_ONE_SOUND = auto()
    PARTS_DISAGREE = auto()


class Inseparable(Exception):
    def __init__(self, obstacle: Obstacle) -> None:
        self.obstacle = obstacle


def check_heard(party: Party) -> None:
    """The microphones must hear two different things."""
    if len(party.points) < FEWEST:
        raise Inseparable(Obstacle.SHORT if len(party.points) else Obstacle.NO_SOUND)
    if party.covariance.diagonal().min() < 1e-12:
        raise Inseparable(Obstacle.SILENT)
    if _difference(party.covariance) < SAME:
        raise Inseparable(Obstacle.ONE_SOUND)
    if _difference(party.microphones @ party.covariance @ party.microphones.T) < SAME:
        if math.dist(*party.settings.microphones) < 0.2:
            raise Inseparable(Obstacle.MICROPHONES_TOGETHER)
        together = math.dist(*party.settings.speakers) < 0.2
        raise Inseparable(Obstacle.SPEAKERS_TOGETHER if together else Obstacle.SAME_PROPORTION)


def check_distinct(party: Party, outputs: Floats, uncertainty: float) -> None:
    """The sound must decide the answer, and not chance."""
    if not uncertainty < HOPELESS:
        noise = all(map(_bell_shaped, outputs @ party.studied))
        raise Inseparable(Obstacle.NOISE if noise else Obstacle.PARTS_DISAGREE)


def doubt(party: Party, outputs: Floats, uncertainty: float) -> Doubt | None:
    if echo(party, outputs):
        return Doubt.ECHO if party.settings.mixed else Doubt.DEPENDENT
    if party.settings.mixed and _difference(party.covariance) < ALIKE:
        return Doubt.NEARLY_ONE_SOUND
    return Doubt.PARTS_DISAGREE if uncertainty > DOUBTFUL else None


def _bell_shaped(sound: Floats) -> bool:
    """Whether it is as even and as peaked as a bell curve, whose moments are 0 and 3."""
    z = sound / sound.std()
    return bool(abs(np.mean(z**3)) < 0.3 and abs(np.mean(z**4) - 3) < 0.5)


def _difference(covariance: Floats) -> float:
    """1 − correlation²."""
    deviations = np.sqrt(covariance.diagonal())
    return float(1 - (covariance[0, 1] / deviations[0] / deviations[1]) ** 2)


def echo(party: Party, outputs: Floats) -> bool:
    """Whether one output follows the other, at any short delay, more than chance allows."""
    rate, (crossed, covariance, count) = party.settings.rate, _lagged(party.points)
    reach = int(LONGEST_DELAY * rate)
    lagged = np.tensordot(np.outer(*outputs), crossed)
    strongest = np.abs(np.concatenate([lagged[:reach], lagged[-reach:]])).max()
    chance = max(0.08, 0.22 / math.sqrt(count / rate))
    sizes = np.sqrt(np.abs((outputs @ covariance @ outputs.T).diagonal()))
    return bool(strongest > chance * sizes.prod())


@remembered
def _lagged(points: Points) -> tuple[Floats, Floats, int]:
    """Over some pieces: each pair of tracks' products at every delay, at none, and how many."""
    size = min(PIECE, len(points))
    starts = np.linspace(0, len(points) - size, min(len(points) // size, 16)).astype(int)
    pieces = np.array([[track[at : at + size] for at in starts] for track in (points.x, points.y)])
    pieces -= pieces.mean(axis=2, keepdims=True)
    spectra = np.fft.rfft(pieces)
    crossed = np.fft.irfft(np.einsum("ipf,jpf->ijf", spectra, spectra.conj()), size)
    return crossed, crossed[..., 0], pieces[0].size
