"""The parties that come with the lab. All are synthetic."""

from dataclasses import replace
from importlib import resources
from pathlib import Path

import numpy as np

from model.arrays import Floats
from model.content import Content
from model.errors import Refusal
from model.files import sound
from model.labs.cocktail.recordings import voices

RATE = 22_050
_PIPER = "Synthetic speech by Piper, with voices trained on public-domain recordings."


def two_voices() -> Content:
    return voices([_spoken("garden"), _spoken("train")], ["Woman", "Man"], RATE, _PIPER)


def two_waves() -> Content:
    tracks = [_sine(330, 3 * RATE), _cycles(139, 3 * RATE) % 1]
    return voices(tracks, ["Sine", "Sawtooth"], RATE, "Synthetic waves of 330 and 139 Hz.")


def voice_and_whistle() -> Content:
    voice = _spoken("train")
    return voices([voice, _sine(880, len(voice))], ["Man", "Whistle"], RATE, _PIPER)


def two_hisses() -> Content:
    tracks = np.random.default_rng(0).normal(size=(2, 3 * RATE))
    return voices(list(tracks), ["Hiss 1", "Hiss 2"], RATE, "Synthetic Gaussian noise.")


def first() -> tuple[str, Content]:
    """What the lab opens with, and its name. The waves need no library to read them."""
    try:
        return "Two voices", two_voices()
    except Refusal as refusal:
        return "Two waves", replace(two_waves(), note=str(refusal))


def spare_voice() -> sound.Sound:
    """A second voice, for someone who has only one recording."""
    return replace(_recording("train"), path=Path("Synthetic man"))


def _recording(name: str) -> sound.Sound:
    with resources.as_file(resources.files("resources") / "sounds" / f"{name}.flac") as path:
        return sound.read(path)


def _spoken(name: str) -> Floats:
    track: Floats = _recording(name).channels[0]
    return track


def _cycles(hertz: float, count: int) -> Floats:
    return np.linspace(0, count * hertz / RATE, count, endpoint=False)


def _sine(hertz: float, count: int) -> Floats:
    return np.sin(2 * np.pi * _cycles(hertz, count))
