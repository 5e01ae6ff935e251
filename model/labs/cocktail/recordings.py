"""From sound files to a document: one mixture, two microphones, or two voices to mix."""

import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from model.arrays import Floats
from model.content import Content
from model.data.dataset import Column, Dataset
from model.data.points import Points
from model.display import fixed, number, plural
from model.errors import Refusal
from model.files import sound
from model.files.sound import Sound
from model.labs.cocktail import clicks, kinship
from model.labs.cocktail.party import LAB

SILENCE = 1e-4
"""No louder than the dither in a silent 16-bit file."""
MICROPHONES = Column("Microphone 1"), Column("Microphone 2")


def check_count(paths: Sequence[Path]) -> None:
    if len(paths) > 2:
        raise Refusal("Choose one two-channel mixture, or two recordings.")


def of(sounds: Sequence[Sound], role: str = kinship.MICROPHONES) -> Content:
    """Two sounds are given the `role` of voices or microphones. The note says what was done."""
    cleaned, warnings = [], []
    for each in sounds:
        name, (clean, count) = f"“{each.path.name}”", clicks.removed(each)
        cleaned.append(clean)
        if each.cut_short:
            seconds = number(each.channels.shape[1] / each.rate, 2)
            warnings.append(f"{name} is cut short: only its first {seconds} s could be read.")
        if count:
            warnings.append(
                f"Silenced {plural(count, 'sample')} of {name}, far louder than all the rest."
            )
    content = _mixture(*cleaned) if len(cleaned) == 1 else _pair(cleaned, role)
    return replace(content, note=" ".join([*warnings, content.note]))


def likely_role(pair: Sequence[Sound]) -> str | None:
    """What two sounds seem to be, if the sound tells."""
    return kinship.likely_role(Points(*of(pair, kinship.MICROPHONES).table.values))


def plain_note(mixture: Sound) -> str:
    """The whole note of a mixture that holds no surprise."""
    return f"The two channels of “{mixture.path.name}” are the two microphones."


def voices(tracks: Sequence[Floats], names: Sequence[str], rate: int, note: str) -> Content:
    """Put two tracks in the room, equally loud. The shorter is followed by silence."""
    both = np.zeros((2, max(map(len, tracks))))
    for row, track in zip(both, tracks, strict=True):
        row[: len(track)] = (track - track.mean()) / track.std()
    columns = [Column(name) for name in names]
    return Content(LAB, Dataset.of(columns, list(sound.whole(both))), {"rate": rate}, note=note)


def _microphones(tracks: Sequence[Floats], rate: int, note: str) -> Content:
    table = Dataset.of(MICROPHONES, [sound.whole(track - track.mean()) for track in tracks])
    return Content(LAB, table, {"rate": rate, "mixed": True}, note=note)


def _mixture(mixture: Sound) -> Content:
    name, count = f"“{mixture.path.name}”", len(mixture.channels)
    if count != 2:
        cure = "a second recording" if count == 1 else "two of them"
        raise Refusal(
            f"{name} has {plural(count, 'channel')}, and separating two voices takes two "
            f"microphones: choose a two-channel mixture, or {cure}."
        )
    _check_heard(mixture.channels, name)
    for channel, side in zip(mixture.channels, ("left", "right"), strict=True):
        _check_heard(channel, f"The {side} channel of {name}")
    return _microphones(list(mixture.channels), mixture.rate, plain_note(mixture))


def _pair(pair: Sequence[Sound], role: str) -> Content:
    rate = max(each.rate for each in pair)
    tracks, notes = [], []
    for each in pair:
        name, track = f"“{each.path.name}”", each.channels.mean(axis=0)
        _check_heard(track, name)
        if len(each.channels) > 1:
            notes.append(f"The channels of {name} were averaged.")
        if each.rate != rate:
            sound.check_length(len(track) * rate // each.rate, rate, name)
            track = _resampled(track, each.rate, rate)
            notes.append(f"{name} was resampled to {fixed(rate, 0)} samples a second.")
        tracks.append(track)

    names = " and ".join(f"“{each.path.name}”" for each in pair)
    if role == kinship.MICROPHONES:
        shared = [track[: min(map(len, tracks))] for track in tracks]
        notes.insert(0, f"{names} are the two microphones.")
        if len(tracks[0]) != len(tracks[1]):
            notes.append("The longer was cut to the length of the shorter.")
        return _microphones(shared, rate, " ".join(notes))
    notes.insert(0, f"{names} are two voices, mixed in the room.")
    return voices(tracks, [each.path.stem for each in pair], rate, " ".join(notes))


def _check_heard(samples: Floats, subject: str) -> None:
    if np.ptp(samples, axis=-1).max() <= 2 * SILENCE:
        raise Refusal(f"{subject} is silent, so there are not two sounds to separate.")


def _resampled(track: Floats, rate: int, higher: int) -> Floats:
    """Give the same spectrum more samples."""
    common = math.gcd(rate, higher)
    down, up = rate // common, higher // common
    # A transform is quick only if its length has no large prime factor.
    groups = len(track) // down + 1
    step = 1 << max(groups.bit_length() - 4, 0)
    groups += -groups % step
    spectrum = np.fft.rfft(track - track.mean(), groups * down)
    return np.fft.irfft(spectrum, groups * up)[: len(track) * up // down]
