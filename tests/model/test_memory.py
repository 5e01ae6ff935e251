import weakref

import numpy as np

from model.data.points import Points
from model.labs.cocktail.party import study


def test_a_sound_is_studied_once_and_forgotten_with_it():
    for seed in range(20):  # New points often take the address of the last.
        tracks = np.random.default_rng(seed).normal(size=(2, 500))
        points = Points.of(*tracks)
        assert study(points) is study(points)
        assert np.allclose(study(points).covariance, np.cov(tracks, bias=True))
        studied = weakref.ref(study(points).tracks)
        del points
        assert studied() is None
