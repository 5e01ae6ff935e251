"""Whether two tracks are two voices, or what two microphones heard of the same voices."""

import numpy as np

from model.arrays import Floats
from model.data.memory import remembered
from model.data.points import Points
from model.errors import Refusal
from model.labs.cocktail import obstacles
from model.labs.cocktail.cost import Dependence
from model.labs.cocktail.party import Party, PartySettings
from model.labs.cocktail.separation import separation

VOICES, MICROPHONES = ROLES = "voices", "microphones"
RELATED = 0.3
"""Tracks that correlate more than this share their sound. So may tracks that do not correlate."""
PURE, BLENDED = 0.03, 0.1
"""How much of the other track must be taken from one, to make the two independent."""
CHANCE = 4
"""Standard errors."""


@remembered
def likely_role(points: Points) -> str | None:
    """Unmix the tracks as they are: voices are left alone. None if the sound does not tell."""
    party = Party(points, PartySettings(mixed=True))
    if len(points) < obstacles.FEWEST or not party.covariance.diagonal().all():
        return None
    if abs(np.ravel(np.corrcoef(party.studied))[1]) > RELATED:
        return MICROPHONES
    try:
        obstacles.check_heard(party)
    except Refusal:
        return None
    cost = Dependence(party.studied, np.array([0.0, 90.0]))
    outputs: Floats = party.outputs(cost.to_user(cost.best))
    leak, luck = 10 ** (-separation(party, outputs).min() / 20), CHANCE * cost.uncertainty()
    if leak > max(BLENDED, luck):
        return MICROPHONES
    if leak < max(PURE, luck) and not obstacles.echo(party, np.eye(2)):
        return VOICES
    return None
