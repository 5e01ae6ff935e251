"""How far the voices have come apart. This is only ever a score: descent never sees it."""

import numpy as np

from model.arrays import Floats
from model.labs.cocktail.party import Party

MOST_DECIBELS = 100.0


def balance(party: Party, blends: Floats) -> Floats:
    """By how many dB track x is louder than track y in each blend."""
    levels = np.abs(blends) * np.sqrt(party.covariance.diagonal())
    decibels = 20 * np.log10(np.maximum(levels, 1e-300))
    ahead: Floats = np.clip(decibels[..., 0] - decibels[..., 1], -MOST_DECIBELS, MOST_DECIBELS)
    return ahead


def separation(party: Party, outputs: Floats) -> Floats:
    """By how many dB each output's own voice is above the other. `outputs` are pairs of blends.

    Track x is the own voice of the output that favours it more.
    """
    ahead = balance(party, outputs)
    own: Floats = ahead * np.where(ahead[..., :1] >= ahead[..., 1:], [1, -1], [-1, 1])
    return own
