"""A few wild samples would set the volume of the whole sound, and steer its unmixing."""

from dataclasses import replace

import numpy as np

from model.files.sound import Sound

MOST_CLICKS = 20
LOUDER = 3
"""A click is this many times as loud as the loudest sample that cannot be one."""


def removed(sound: Sound) -> tuple[Sound, int]:
    """The sound with silence at each click, and how many there were."""
    if sound.channels.shape[1] <= 10 * MOST_CLICKS:
        return sound, 0
    middles = np.median(sound.channels[:, :: 1 + sound.channels.shape[1] // 10_000], axis=1)
    clicks = np.zeros(sound.channels.shape[1], bool)
    for channel, middle in zip(sound.channels, middles, strict=True):
        sizes = np.abs(channel - middle)
        if loudest := np.partition(sizes, -MOST_CLICKS - 1)[-MOST_CLICKS - 1]:
            clicks |= sizes > LOUDER * loudest
    if not clicks.any():
        return sound, 0
    channels = np.where(clicks, middles[:, np.newaxis], sound.channels)
    return replace(sound, channels=channels), int(clicks.sum())
