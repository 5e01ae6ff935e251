"""The part of the plane that is nearest to each centre: its Voronoi cell."""

import numpy as np

from model.arrays import Floats


def regions(centres: Floats, corners: Floats) -> list[Floats]:
    """Share out the convex outline with these `corners`. Every place is an (x, y) row."""
    places = [complex(x, y) for x, y in centres]
    found = []
    for j, centre in enumerate(places):
        # A tie goes to the earlier centre.
        outline = [] if centre in places[:j] else [complex(x, y) - centre for x, y in corners]
        for rival in sorted((other - centre for other in places if other != centre), key=abs):
            if abs(rival) > 2 * max(map(abs, outline), default=0):
                break
            outline = _nearer_than(rival, outline)
        found.append((np.array(outline, complex) + centre).view(float).reshape(-1, 2))
    return found


def _nearer_than(rival: complex, outline: list[complex]) -> list[complex]:
    """Cut off what is nearer to `rival` than to 0."""
    way = rival.conjugate() / abs(rival)
    halfway = abs(rival) / 2
    beyond = [(corner * way).real - halfway for corner in outline]
    if max(beyond) <= 0:
        return outline
    kept = []
    for i, corner in enumerate(outline):
        last, before = outline[i - 1], beyond[i - 1]
        if (before > 0) != (beyond[i] > 0):
            kept.append(last + (corner - last) * (before / (before - beyond[i])))
        if beyond[i] <= 0:
            kept.append(corner)
    return kept
