"""What keeps two sounds from being separated, in plain words."""

import math

import numpy as np

from model.arrays import Floats
from model.data.memory import remembered
from model.data.points import Points
from model.errors import Refusal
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
MOVE = "move one of them."
"""How a refusal ends when the room is to blame."""


def check_heard(party: Party) -> None:
    """Refuse unless the microphones hear two different things."""
    settings = party.settings
    if not len(party.points):
        raise Refusal("There is no sound yet: choose a sample, or open your own recordings.")
    if len(party.points) < FEWEST:
        raise Refusal(f"The sound is too short to learn from: it needs {FEWEST} samples or more.")
    if party.covariance.diagonal().min() < 1e-12:
        raise Refusal("A track is silent, so there are not two sounds to separate.")
    if _difference(party.covariance) < SAME:
        raise Refusal(
            "Both channels hold the same sound, so they tell no more than one microphone would."
        )
    if _difference(party.microphones @ party.covariance @ party.microphones.T) < SAME:
        if math.dist(*settings.microphones) < 0.2:
            cause = "The microphones are in the same place, so they hear the same thing"
        elif math.dist(*settings.speakers) < 0.2:
            cause = "The speakers are in the same place, so they sound like one"
        else:
            cause = "Both microphones hear the speakers in the same proportion"
        raise Refusal(f"{cause}: {MOVE}")


def check_distinct(party: Party, outputs: Floats, uncertainty: float) -> None:
    """Refuse if chance, and not the sound, would decide the answer."""
    if not uncertainty < HOPELESS:
        why = (
            "they are too like noise, and every blend of two bell curves is a bell curve"
            if all(map(_bell_shaped, outputs @ party.studied))
            else "their parts disagree, as with short or noisy sound, or a room's delay and echo"
        )
        raise Refusal(f"These sounds cannot be separated: {why}.")


def doubt(party: Party, outputs: Floats, uncertainty: float) -> str:
    """Why even the best `outputs` may not be the sources. Empty if nothing suggests that."""
    if echo(party, outputs):
        if party.settings.mixed:
            return "the outputs still share sound, as a real room's delay and echo make them do"
        return "the two recordings have sound in common, so they are not independent"
    if party.settings.mixed and _difference(party.covariance) < ALIKE:
        return "the channels are nearly the same, so one output may be only noise"
    if uncertainty > DOUBTFUL:
        return "parts of the sound disagree about it, so it may not be clean"
    return ""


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
