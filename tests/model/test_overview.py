import numpy as np
import pytest

from model.data.points import Points
from model.labs.cocktail.overview import COLUMNS, Overview
from model.labs.cocktail.party import Party, PartySettings
from tests.model.sounds import mixing, speech


@pytest.mark.parametrize("seed", range(6))
def test_any_blend_has_its_true_outline_and_is_played_without_clipping(seed):
    rng = np.random.default_rng(seed)
    matrix = np.array([[1, 1], [1, 1.001]]) if seed == 0 else mixing(rng)
    tracks = matrix @ speech()[:, : 750 * COLUMNS]
    tracks -= tracks.mean(axis=1, keepdims=True)
    overview = Overview(Party(Points.of(*tracks), PartySettings(mixed=True)))
    for blend in [*np.linalg.inv(matrix), *rng.normal(size=(3, 2))]:
        columns = (blend @ tracks).reshape(COLUMNS, -1)
        true = np.array([columns.min(axis=1), columns.max(axis=1)])
        assert overview.envelope(blend) == pytest.approx(true, abs=0.05 * true.max())
        played = overview.levelled(blend) @ tracks
        assert np.abs(played).max() < 0.85 and 0.06 < played.std() < 0.121
