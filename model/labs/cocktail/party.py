"""What the microphones hear. A point is one instant of two tracks, x and y."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from model.arrays import Floats, sample
from model.data.memory import remembered
from model.data.points import Points
from model.data.settings import Roles
from model.descent.descent import Training
from model.errors import Refusal
from model.files.sound import check_rate
from model.labs.cocktail import room
from model.labs.cocktail.room import Place

LAB = "cocktail"
MOST_STUDIED = 1 << 18
"""Instants that are learnt from. More would only improve on what is already inaudible."""


@dataclass(frozen=True)
class PartySettings(Training):
    roles: Roles = Roles((0, 1))
    rate: int = 22_050
    """Samples a second."""
    mixed: bool = False
    """Whether the tracks are already what two microphones heard, and not voices for the room."""
    speakers: tuple[Place, Place] = ((1.5, 3.0), (4.5, 3.0))
    microphones: tuple[Place, Place] = ((2.0, 1.0), (4.2, 1.2))

    def __post_init__(self) -> None:
        super().__post_init__()
        check_rate(self.rate)
        if not self.scaling:
            raise Refusal("Sound is always scaled before it is unmixed.")
        if not all(map(room.inside, [*self.speakers, *self.microphones])):
            raise Refusal("The speakers and the microphones must be inside the room.")


class Study(NamedTuple):
    tracks: Floats
    """The two tracks at instants spread over their whole length, less their means."""
    covariance: Floats


@remembered
def study(points: Points) -> Study:
    tracks = np.array(points[sample(len(points), MOST_STUDIED)].columns[:2])
    tracks -= tracks.mean(axis=1, keepdims=True)
    return Study(tracks, tracks @ tracks.T / tracks.shape[1])


class Party:
    """Every sound in the lab is a *blend*: so much of track x plus so much of track y."""

    def __init__(self, points: Points, settings: PartySettings) -> None:
        self.points, self.settings = points, settings
        self.microphones = (
            np.eye(2) if settings.mixed else room.mixing(settings.speakers, settings.microphones)
        )
        """Each microphone's blend."""

    @property
    def seconds(self) -> float:
        return len(self.points) / self.settings.rate

    @property
    def studied(self) -> Floats:
        return study(self.points).tracks

    @property
    def covariance(self) -> Floats:
        return study(self.points).covariance

    def outputs(self, angles: Floats) -> Floats:
        """The blend of each output cos(a)·microphone 1 + sin(a)·microphone 2, for a in degrees."""
        radians = np.radians(angles)
        blends: Floats = np.stack([np.cos(radians), np.sin(radians)], axis=-1) @ self.microphones
        return blends

    def sound(self, blend: Floats, rows: slice = slice(None)) -> Floats:
        heard: Floats = blend[0] * self.points.x[rows] + blend[1] * self.points.y[rows]
        return heard
