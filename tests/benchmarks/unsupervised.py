"""The unsupervised learners beside scikit-learn. Our times include making the features."""

from functools import partial

import numpy as np

from model.data.dataset import Column, Dataset
from model.data.points import Points
from model.data.settings import Roles
from tests.benchmarks.learning import SAME, our_ms, solve, their_ms
from tests.benchmarks.synthetic import blobs, headlines, voices
from tests.plain import HOUSES as AXES
from tests.plain import table_of


def kmeans(m, n, k, spread, how):
    """Against the quicker of Lloyd's and Elkan's methods.

    `how` is one of:
    - "start": from the same centres, and both stop by scikit-learn's default tolerance.
    - "end": from the same centres, and both go on until no point moves, as users' runs do here.
    - "tries": each as it comes, from ten tries of k-means++. We also search for a better end.
    """
    from sklearn.cluster import KMeans as Peer

    from model.kmeans.lloyd import Did, lloyd
    from model.labs.clusters.membership import Membership
    from model.labs.clusters.problem import KMeans
    from model.labs.clusters.settings import ClusterSettings

    x = blobs(m, n, k, spread)
    settings = ClusterSettings(Roles(tuple(range(n))), k, scaling=False)

    def problem(start=None):
        return KMeans(Dataset.of([Column(f"x{j}") for j in range(n)], list(x)), settings, start)

    start = problem().start.reshape(k, n)

    def from_the_start(tolerance):
        """The tolerance is for the centres' squared shift, as a share of the mean variance."""
        ours = problem(start.ravel())
        first, rows = ours.features.from_user(start), ours.features.rows
        least = tolerance and tolerance * np.mean([row @ row / m - row.mean() ** 2 for row in rows])
        steps = lloyd(Membership(ours.finder, first))
        for step in steps:
            if step.did is Did.MOVE and np.square(step.centres - step.owners).sum() <= least:
                return next(steps).cost
        return step.cost

    def whole():
        return solve(problem()).record.costs[-1]

    ours, options = {
        "start": (partial(from_the_start, Peer().tol), {"init": start}),
        "end": (partial(from_the_start, 0), {"init": start, "tol": 0}),
        "tries": (whole, {"n_init": 10}),
    }[how]
    peers = [Peer(k, algorithm=name, random_state=0, **options) for name in ("lloyd", "elkan")]
    rows = np.ascontiguousarray(x.T)
    times = our_ms(ours), min(their_ms(peer.fit, rows) for peer in peers)
    for peer in peers:
        excess = ours() / (peer.inertia_ / m) - 1
        assert excess < SAME, excess
    return times


def grouping(m, stories):
    """From the raw text. The peer is told how many stories there are, and must do no better."""
    from sklearn.cluster import KMeans
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.metrics import adjusted_rand_score

    from model.labs.news import settings
    from model.labs.news.problem import Grouping

    (texts, truth), found = headlines(m, stories), {}

    def ours():
        problem = Grouping(settings.table_of(texts), settings.NewsSettings())
        found[ours] = problem.groups(problem.finish())

    def theirs():
        x = TfidfVectorizer(stop_words="english", min_df=2).fit_transform(texts)
        found[theirs] = KMeans(stories, n_init=1, random_state=0).fit_predict(x)

    times = our_ms(ours), their_ms(theirs)
    assert adjusted_rand_score(truth, found[ours]) >= adjusted_rand_score(truth, found[theirs])
    return times


def unmix(seconds):
    from sklearn.decomposition import FastICA

    from model.labs.cocktail.party import PartySettings
    from model.labs.cocktail.problem import Unmix

    settings = PartySettings(mixed=True)
    heard = voices(seconds, settings.rate)
    points = Points.of(*heard)
    ours = our_ms(lambda: solve(Unmix(table_of(points, AXES), settings)))
    return ours, their_ms(FastICA(random_state=0).fit, heard.T)
