"""The part of the plane that is nearest to each centre: its Voronoi cell."""

import numpy as np

from model.arrays import Floats


def regions(centres: Floats, corners: Floats, heights: Floats | None = None) -> list[Floats]:
    """Share out the convex outline with these `corners`. Every place is an (x, y) row.

    With more features the plane is a cut, and `heights` are the centres' squared distances from it.
    """
    lifts = np.zeros(len(centres)) if heights is None else heights
    places = [(complex(x, y), float(lift)) for (x, y), lift in zip(centres, lifts, strict=True)]
    found = []
    for j, (centre, lift) in enumerate(places):
        # A tie goes to the earlier centre.
        hidden = any(at == centre and (up, i) < (lift, j) for i, (at, up) in enumerate(places))
        outline = [] if hidden else [complex(x, y) - centre for x, y in corners]
        rivals = (
            (abs(at - centre) / 2 + (up - lift) / abs(at - centre) / 2, at - centre)
            for at, up in places
            if at != centre
        )
        for halfway, rival in sorted(rivals, key=lambda each: each[0]):
            if not outline or halfway > max(map(abs, outline)):
                break
            outline = _nearer_than(rival, halfway, outline)
        found.append((np.array(outline, complex) + centre).view(float).reshape(-1, 2))
    return found


def _nearer_than(rival: complex, halfway: float, outline: list[complex]) -> list[complex]:
    """Cut off what lies more than `halfway` from 0 in the direction of `rival`."""
    way = rival.conjugate() / abs(rival)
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
