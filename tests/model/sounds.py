"""Sounds and oracles for the cocktail party tests."""

from functools import cache

import numpy as np

from model.data.dataset import Dataset
from model.labs.cocktail import samples
from model.labs.cocktail.party import PartySettings
from model.labs.cocktail.recordings import MICROPHONES
from model.labs.cocktail.spec import build

RATE = samples.RATE


@cache
def speech():
    return np.array(samples.two_voices().table.values)


def tone(hertz, count=RATE, rate=RATE):
    return np.sin(2 * np.pi * hertz * np.arange(count) / rate)


def mixing(rng):
    """A random matrix that is well conditioned."""
    while np.linalg.cond(matrix := rng.uniform(-1, 1, (2, 2))) > 10:
        pass
    return matrix


def unmix(tracks, start=None, seed=0, mixed=True, **settings):
    start = None if start is None else np.array(start, dtype=float)
    chosen = PartySettings(mixed=mixed, **settings)
    return build(Dataset.of(MICROPHONES, tracks), chosen, start, seed)


def heard(stepper):
    party, angles = stepper.problem.party, stepper.problem.positions(stepper.record.states[-1])
    return np.array([party.sound(blend) for blend in party.outputs(angles)])


def shares(outputs, sources):
    """The power of each source in each output, by regression on the true sources."""
    centred = (sources - sources.mean(axis=1, keepdims=True)).T
    gains = np.linalg.lstsq(centred, np.transpose(outputs))[0].T
    return gains**2 * sources.var(axis=1)


def decibels(outputs, sources):
    """How far the worse output has its own source above the other, in either order."""
    power = shares(outputs, sources)
    leads = 10 * np.log10([power[0, 0] / power[0, 1], power[1, 1] / power[1, 0]])
    return max(leads.min(), -leads.max())
