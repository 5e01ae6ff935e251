"""Sound files: WAV, FLAC, OGG, MP3 and AIFF in, and WAV out."""

import io
import re
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from model.arrays import Floats
from model.data.dataset import MOST_POINTS
from model.display import fixed
from model.errors import Refusal
from model.files.atomic import replacing
from model.files.reading import opened

RATES = range(1_000, 384_001)
MOST_CHANNELS = 8
FULL_SCALE = 32_767
UNKNOWN_LENGTH = 2**63 - 1
SHORTFALL = re.compile(r"(?:data|SSND) : (\d+) \(should be \d+\)")
"""How the library logs a header that states more bytes of sound than there are."""
OPEN_ENDED = 0x7F00_0000
"""A program that writes to a pipe states at least this many bytes, as it cannot know."""


@dataclass(frozen=True, eq=False)
class Sound:
    path: Path
    rate: int
    channels: Floats
    """A row for each channel, between about −1 and 1."""
    cut_short: bool = False
    """Whether the file ends before its header says that it should."""


def read(path: Path) -> Sound:
    soundfile = _library()
    with opened(path) as (file, _):
        try:
            with soundfile.SoundFile(file) as sound:
                check_rate(rate := sound.samplerate)
                if sound.frames == UNKNOWN_LENGTH:
                    raise Refusal(f"“{path.name}” does not state its length: save it again as WAV.")
                check_length(sound.frames, rate, f"“{path.name}”")
                if sound.channels > MOST_CHANNELS:
                    raise Refusal(f"“{path.name}” has more than {MOST_CHANNELS} channels.")
                # All at once: read in pieces, an MP3 clicks at every join.
                frames = sound.read(sound.frames, dtype="float32", always_2d=True)
                stated = SHORTFALL.search(sound.extra_info)
                cut_short = int(stated[1]) < OPEN_ENDED if stated else False
                cut_short |= len(frames) < 0.9 * sound.frames  # An MP3's length is an estimate.
        except (soundfile.SoundFileError, TypeError) as error:
            raise Refusal(
                f"“{path.name}” is damaged, or is not a WAV, FLAC, OGG or MP3 sound."
            ) from error
    if not frames.size:
        raise Refusal(f"“{path.name}” holds no sound.")
    if not np.isfinite(frames).all():
        raise Refusal(f"“{path.name}” is damaged: some of its samples are not numbers.")
    return Sound(path, rate, np.ascontiguousarray(frames.T, dtype=np.float64), cut_short)


def write(tracks: Mapping[Path, Floats], rate: int) -> None:
    """Save 16-bit WAV files at full volume. None is replaced until all have been written.

    A track is one row of samples, or a row for each channel.
    """
    soundfile = _library()
    with ExitStack() as drafts:
        for path, track in tracks.items():
            # Through memory, because soundfile swallows the error of a full disk.
            wav = io.BytesIO()
            soundfile.write(wav, whole(track, 0.9).T.astype(np.int16), rate, format="WAV")
            drafts.enter_context(replacing(path)).write(wav.getbuffer())


def whole(track: Floats, volume: float = 1.0) -> Floats:
    """Scale samples to whole numbers, of which the largest is `volume` of what 16 bits hold."""
    peak = max(track.max(), -track.min()) or 1.0
    samples: Floats = np.rint(track * (volume * FULL_SCALE / peak)) + 0.0
    return samples


def check_rate(rate: int) -> None:
    if rate not in RATES:
        raise Refusal(f"The sample rate must be from {RATES[0]:,} to {RATES[-1]:,} a second.")


def check_length(samples: int, rate: int, subject: str) -> None:
    if samples > MOST_POINTS:
        raise Refusal(
            f"{subject} is too long: the limit is {fixed(MOST_POINTS, 0)} samples, which is "
            f"{longest(rate)} at {fixed(rate, 0)} a second."
        )


def longest(rate: int) -> str:
    minutes, seconds = divmod(MOST_POINTS // rate, 60)
    return f"{minutes} min {seconds} s"


def _library() -> Any:
    try:
        import soundfile
    except (ImportError, OSError) as error:
        raise Refusal(
            "Sound files cannot be read or saved: the library libsndfile could not be loaded."
        ) from error
    return soundfile
