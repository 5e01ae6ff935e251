"""From two tracks and settings to a descent that can be run."""

import math

import numpy as np

from model.arrays import Floats
from model.data.dataset import Dataset
from model.data.points import points_of
from model.descent.descent import Descent
from model.errors import Refusal
from model.labs.cocktail import kinship, obstacles
from model.labs.cocktail.cost import Dependence
from model.labs.cocktail.party import Party, PartySettings
from model.labs.cocktail.separation import separation


class Unmix(Descent):
    """Independent component analysis by gradient descent.

    A position is two angles in degrees, as `Party.outputs` takes them.
    """

    objective: Dependence
    settings: PartySettings

    def __init__(
        self, table: Dataset, settings: PartySettings, start: Floats | None = None, seed: int = 0
    ) -> None:
        """With no usable `start`, each output begins as a microphone with some of the other."""
        self.party = party = Party(points_of(table, settings.roles), settings)
        obstacles.check_heard(party)
        if start is None or start.shape != (2,) or not _distinct(start):
            start = np.array([0, 90]) + np.random.default_rng(seed).uniform(-5, 30, 2) * [1, -1]
        cost = Dependence(party.microphones @ party.studied, start)
        best, uncertainty = party.outputs(cost.to_user(cost.best)), cost.uncertainty()
        obstacles.check_distinct(party, best, uncertainty)
        self.doubt = obstacles.doubt(party, best, uncertainty)
        blended = not settings.mixed and kinship.likely_role(party.points) == kinship.MICROPHONES
        self.scored = not settings.mixed and not blended
        """Whether the tracks are the true voices. Against blends, a perfect output scores 0 dB."""
        if blended:
            self.doubt = obstacles.Doubt.BLENDS
        super().__init__(cost, settings, start, seed)

    @property
    def settling_alpha(self) -> float:
        """The rate above which the minimum repels. An angle cannot run away, so it wanders."""
        beta = self.method.beta
        return math.inf if beta is None else 2 * (1 + beta) / self.curvature[1]

    def decibels(self, positions: Floats) -> Floats | None:
        """The separation of each output, where the true voices are known."""
        party = self.party
        return separation(party, party.outputs(positions)) if self.scored else None

    def start_names(self) -> list[str]:
        return ["Angle φ₁ (°)", "Angle φ₂ (°)"]

    def check_start(self, start: Floats) -> None:
        if not _distinct(start):
            raise Refusal(
                "Choose two angles, each under a million degrees, that lie along different lines. "
                "Equal angles, or angles 180° apart, give the same sound twice."
            )

    def position_names(self) -> list[str]:
        return ["Output 1 angle (degrees)", "Output 2 angle (degrees)"]


def _distinct(angles: Floats) -> bool:
    """Two outputs that are the same have no finite cost."""
    return bool(
        np.abs(angles).max() < 1e6 and abs(np.sin(np.radians(angles[1] - angles[0]))) > 1e-6
    )
