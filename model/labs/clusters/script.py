"""k-means as lines of numpy."""

from model.arrays import Floats
from model.data.points import Points
from model.descent.script import Listing, array, features

_ROUNDS = """\
for _ in range({rounds}):
    # Each point joins its nearest centre.
    distances = np.array([np.sum((features - centre) ** 2, axis=1) for centre in centres])
    cluster, distance = distances.argmin(axis=0), distances.min(axis=0)

    # A centre with no points takes the worst-served point that can be spared.
    for empty in np.setdiff1d(range(k), cluster):
        can_leave = np.bincount(cluster)[cluster] > 1
        cluster[np.argmax(distance * can_leave)] = empty

    # Each centre moves to the mean of its points.
    centres = np.array([features[cluster == j].mean(axis=0) for j in range(k)])
"""


def of(points: Points, start: Floats, scaled: bool, steps: int) -> Listing:
    """Assigning and moving are a step each, and only the second moves a centre."""
    names = "x1", "x2"
    parts = [
        features(names, points, scaled),
        "features = (features - mean) / deviation\n" * scaled,
        f"\nk = {len(start) // 2}\ncentres = {array(start)}.reshape(k, 2)  # The start\n",
        "centres = (centres - mean) / deviation\n" * scaled,
        f"\n{_ROUNDS.format(rounds=steps // 2)}\n",
        "centres = centres * deviation + mean  # Back to the units of the points\n" * scaled,
        'print("centres =", centres.tolist())\n',
    ]
    return Listing("k-means", names, "".join(parts))
