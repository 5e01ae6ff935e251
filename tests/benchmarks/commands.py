"""Jobs for the `descent` command, from a file to the answer. Each writes its file in a folder."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from tests.benchmarks import synthetic


class Job(NamedTuple):
    name: str
    words: tuple
    peer: tuple = ()
    agree: Callable | None = None
    """Whether our JSON and the peer's are the same answer."""


def fit(folder, m, n, digits=6):
    x, y = synthetic.features(m, n)
    path, xs, last = _table(folder, np.column_stack([x, y]), digits)
    words, peer = ("fit", path, *xs, "--y", last), ("peers:pandas_fit", path)
    return Job(_name("fit", m, n, digits), words, peer, _same_scores(x, 1e-6))


def classify(folder, m, n, digits=6):
    x, y = synthetic.features(m, n)
    path, xs, last = _table(folder, np.column_stack([x, y > 0]), digits)
    words, peer = ("classify", path, *xs, "--label", last), ("peers:pandas_classify", path)
    return Job(_name("classify", m, n, digits), words, peer, _same_scores(x, 0.05))


def svm(folder, m, n):
    words = *classify(folder, m, n).words, "--svm"
    return Job(
        _name("classify --svm", m, n),
        words,
        ("peers:pandas_svm", words[1]),
        lambda ours, right: abs(ours["correct"] - right) <= m / 1000,
    )


def cluster(folder, m, n, digits=6, spread=0.3):
    """With a spread of 40, the five clouds are all but one, and k-means takes many rounds."""
    path, xs, last = _table(folder, synthetic.blobs(m, n, spread=spread).T, digits)
    return Job(
        _name("cluster", m, n, digits) + ", no clear groups" * (spread > 1),
        ("cluster", path, *xs, "--y", last, "--k", "5", "--no-scaling"),
        ("peers:pandas_cluster", path, 5),
        lambda ours, cost: ours["cost"] < cost * 1.001,
    )


def unmix(folder, seconds):
    import soundfile

    def agree(ours, _):
        """Each output of one is an output of the other."""
        outputs = [soundfile.read(each)[0] for each in (*ours["files"], *folder.glob("peer-*"))]
        return np.abs(np.corrcoef(outputs)[:2, 2:]).max(axis=1).min() > 0.999

    path = synthetic.sound_file(folder, seconds)
    words = "unmix", path, "--out", folder / f"out-{seconds}"
    return Job(f"`descent unmix`, {seconds} seconds", words, ("peers:ica_unmix", path), agree)


def group(folder, m):
    """The peer is told how many stories there are, and must do no better."""

    def agree(ours, groups):
        from sklearn.metrics import adjusted_rand_score as agreement

        truth = synthetic.headlines(m, m // 50)[1]
        return agreement(truth, ours["groups"]) >= agreement(truth, groups)

    path = synthetic.headline_file(folder, m)
    peer = "peers:pandas_group", path, m // 50
    return Job(f"`descent group`, {m:,} headlines", ("group", path), peer, agree)


def recommend(folder, m):
    words = "recommend", synthetic.rating_file(folder, m)
    return Job(f"`descent recommend`, {m:,} ratings", words)


def checkers(folder, games):
    return Job(f"`descent checkers`, {games} games", ("checkers", "--games", str(games)))


def _table(folder, values, digits):
    *names, last = (f"c{j}" for j in range(values.shape[1]))
    xs = [word for name in names for word in ("--x", name)]
    return synthetic.written(folder, values, digits), xs, last


def _name(command, m, n, digits=6):
    return f"`descent {command}`, {m:,} × {n}" + f", {digits} digits" * (digits > 6)


def _same_scores(x, within):
    def agree(ours, theta):
        apart = np.subtract(ours["theta"], theta)
        return np.abs(apart[0] + x @ apart[1:]).max() < within

    return agree


BESIDE_PEERS = (
    (fit, 1_000_000, 1),
    (fit, 100_000, 20, 17),
    (fit, 10_000, 200),
    (classify, 100_000, 30, 17),
    (svm, 5000, 2),
    (cluster, 100_000, 12, 17),
    (cluster, 100_000, 4, 6, 40),
    (group, 2000),
    (unmix, 60),
)
GROWING = (
    (fit, 100_000, 1),
    (classify, 100_000, 2),
    (svm, 5000, 2),
    (cluster, 100_000, 2),
    (group, 2000),
    (unmix, 6),
    (checkers, 50),
    (recommend, 100_000),
)
