"""From two tracks and settings to a descent that can be run."""

import math
from dataclasses import replace

import numpy as np

from model.arrays import Floats
from model.data.dataset import Dataset
from model.data.points import Box, points_of
from model.descent import diagnosis
from model.descent.descent import Descent
from model.display import fixed, number
from model.labs.cocktail import kinship, obstacles
from model.labs.cocktail.cost import Dependence
from model.labs.cocktail.party import Party, PartySettings
from model.labs.cocktail.separation import separation
from model.running.history import Record
from model.running.status import Fix, State, Status

FALSE_FLOOR = 1e-3
"""A run that comes to rest with more cost than this is in a local minimum."""
AS_MICROPHONES = Fix("Take them as microphones", {"mixed": True})
WORDS = diagnosis.Words[Descent](
    lambda *_: Status(State.CONVERGED, "The outputs are as independent as they can be."),
    lambda *_: ("The unmixing moves very slowly.", None),
    thrown="α = {alpha} is too large: its steps threw the unmixing far from the points.",
    swinging="α = {alpha} is so large that the unmixing swings from side to side.",
    shaking="The steps are too long, so the unmixing keeps shaking; a smaller α calms it.",
    noisy="Each step sees only some points, so the unmixing keeps shaking; a smaller α calms it.",
)


class Unmix(Descent):
    """Independent component analysis by gradient descent.

    A position is two angles in degrees, as `Party.outputs` takes them.
    """

    objective: Dependence
    settings: PartySettings

    def __init__(
        self,
        table: Dataset,
        settings: PartySettings,
        start: Floats | None = None,
        seed: int = 0,
        view: Box | None = None,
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
            self.doubt = "the two recordings seem to share their sound, so it cannot be scored"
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

    def position_names(self) -> list[str]:
        return ["Output 1 angle (degrees)", "Output 2 angle (degrees)"]

    def status(self, record: Record, ending: State | None) -> Status:
        decibels = self.decibels(self.positions(record.states[-1]))
        lead = None if decibels is None else math.floor(decibels.min())
        if ending is None and self.alpha > self.settling_alpha:
            sentence = f"α = {number(self.alpha)} is so large that the unmixing can never settle."
            calmer = Fix(f"Use α = {number(self.automatic_alpha)}", {"alpha": None})
            return Status(State.OVERSHOOTING, sentence, calmer)
        if ending is not State.CONVERGED:
            status = diagnosis.of(self, record, ending, WORDS)
            if status.state is not State.DESCENDING or lead is None:
                return status
            if lead < 1:
                return replace(status, sentence=f"{status.sentence} The voices are still mixed.")
            return replace(status, sentence=f"{status.sentence[:-1]}; {_leading(lead)}.")
        if record.costs[-1] > FALSE_FLOOR:
            sentence = "Descent has come to rest in a dip that is not the lowest one."
            return Status(State.STUCK, sentence, Fix("New start", {}))
        if self.doubt:
            fix = None if self.scored or self.settings.mixed else AS_MICROPHONES
            return Status(ending, f"This is the best unmixing, but {self.doubt}.", fix)
        said = "the outputs are as independent as they can be" if lead is None else _leading(lead)
        return Status(ending, f"{said[0].upper()}{said[1:]}.")


def _leading(decibels: int) -> str:
    return f"each output has its own sound at least {fixed(decibels, 0)} dB above the other"


def _distinct(angles: Floats) -> bool:
    """Two outputs that are the same have no finite cost."""
    return bool(
        np.abs(angles).max() < 1e6 and abs(np.sin(np.radians(angles[1] - angles[0]))) > 1e-6
    )
