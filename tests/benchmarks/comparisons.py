"""Each piece of work that is timed beside a peer, and the cases in which it is timed."""

import json
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tests.benchmarks import commands
from tests.benchmarks.processes import DESCENT, in_turns, measure, one

MILLION = 1_000_000


class Comparison(NamedTuple):
    work: str
    peer: str
    cases: dict
    """Our figure and the peer's, by the name of each case."""


@cache
def click(m):
    """Its time and the window's peak memory, which two tables give."""
    return measure("window:click", m)


def everything(options):
    yield from _window(options.orange)
    yield from _descent()
    yield from _classifiers()
    yield from _unsupervised()
    yield from _other_peers(options.surprise, options.open_spiel)
    yield Comparison("Each command, from file to answer", "pandas, scikit-learn", dict(_commands()))


def _once(work, peer, ours, theirs):
    return Comparison(work, peer, {work: (ours, theirs)})


def _beside_scikit_learn(work, name, cases):
    """`cases` gives the arguments of the measurement `name`, for each case."""
    times = {case: measure(name, *arguments) for case, arguments in cases.items()}
    return Comparison(work, "scikit-learn", times)


def _window(orange):
    launches = {"a bare pyqtgraph window": one("peers:bare_window")}
    if orange:
        launches["Orange"] = one("peers:orange_window", python=orange)
    ours, *theirs = in_turns(one("window:first_window"), *launches.values(), tries=5)
    for peer, launch in zip(launches, theirs, strict=True):
        yield _once("Launch", peer, ours.ms, launch.ms)
    work, step = "One step painted, 50 points", measure("window:step", 50)
    for peer, blit in (("matplotlib", False), ("matplotlib, two lines only", True)):
        yield _once(work, peer, step, measure("peers:matplotlib_step", 50, blit))
    if orange:
        theirs = measure("peers:orange_step", MILLION, python=orange)
        work = "One step painted, 1,000,000 points"
        yield _once(work, "Orange", measure("window:step", MILLION), theirs)
        for m in (10_000, MILLION):
            ours = click(m)
            theirs = measure("peers:orange_click", m, python=orange)
            yield _once(f"Click to refit, {m:,} points", "Orange", ours[0], theirs[0])
        yield _once("Peak memory, 1,000,000 points (MB)", "Orange", ours[1], theirs[1])


def _descent():
    """A run that needs a million steps takes thousands at a time, so it has a row of its own."""
    for work, alpha, steps in (
        ("100,000 batch steps, 50 points", 1e-4, 100_000),
        ("A million tiny batch steps, taken many at once", 1e-6, MILLION),
    ):
        ours = measure("supervised:batch_steps", 50, alpha, steps)
        yield _once(work, "a numpy loop", ours, measure("peers:textbook_steps", 50, alpha, steps))
    for points, shapes in (
        ("50 points", [(50, 1)]),
        ("1,000 points", [(1000, 1)]),
        ("100,000 × 1 and × 5", [(100_000, 1), (100_000, 5)]),
    ):
        cases = {f"{m:,} × {n}": (m, n, MILLION) for m, n in shapes}
        work = f"A million stochastic steps, {points}"
        yield _beside_scikit_learn(work, "supervised:stochastic", cases)
    work, times = "Linear regression, 1,000,000 × 20", measure("supervised:linear", MILLION, 20)
    yield _once(work, "scikit-learn", *times)


def _classifiers():
    for work, how in (
        ("Logistic regression, 569 × 2 to 100,000 × 30", "tolerance"),
        ("Logistic regression, to our own stricter tolerance", "end"),
    ):
        cases = {f"{m:,} × {n}": (m, n, how) for m in (569, 100_000) for n in (2, 30)}
        yield _beside_scikit_learn(work, "supervised:logistic", cases)
    for work, kernel, m, kinds in (
        (
            "SVM, RBF, 5,000 × 2 to × 30, balanced and not",
            "rbf",
            5000,
            [(2, 0.5, 1), (2, 0.1, 1), (2, 0.02, 1), (12, 0.1, 1), (12, 0.1, 100), (30, 0.1, 100)],
        ),
        ("SVM, RBF, 500 × 2", "rbf", 500, [(2, 0.5, 1)]),
        ("SVM, linear, 5,000 × 2, balanced and not", "linear", 5000, [(2, 0.5, 1), (2, 0.02, 1)]),
    ):
        cases = {
            f"{m:,} × {n}, {share:.0%} in one class, C = {c}": (m, n, share, kernel, c)
            for n, share, c in kinds
        }
        yield _beside_scikit_learn(work, "supervised:svm", cases)
    times = measure("supervised:svm", 5000, 2, 0.5, "rbf", 1, 100)
    yield _once("SVM, RBF, 5,000 × 2, γ = 100", "scikit-learn", *times)


def _unsupervised():
    stops = {"the peer’s tolerance": "start", "until no point moves": "end"}
    for work, m, n, k, spread, ways in (
        ("k-means, 100,000 × 2", 100_000, 2, 8, 6, stops),
        ("k-means, 100,000 × 12", 100_000, 12, 8, 20, stops),
        ("k-means, ten tries, 300 × 2", 300, 2, 5, 4, {"ten tries each": "tries"}),
        ("k-means, ten tries, 100,000 × 2", 100_000, 2, 8, 6, {"ten tries each": "tries"}),
    ):
        cases = {case: (m, n, k, spread, how) for case, how in ways.items()}
        yield _beside_scikit_learn(work, "unsupervised:kmeans", cases)
    cases = {"2,000": (2000, 70), "20,000": (20_000, 400)}
    yield _beside_scikit_learn(
        "Grouping 2,000 and 20,000 headlines", "unsupervised:grouping", cases
    )
    yield _once("Unmixing a minute of sound", "scikit-learn", *measure("unsupervised:unmix", 60))


def _other_peers(surprise, open_spiel):
    if surprise:
        error, theirs = measure("ratings:surprise_svd", MILLION, python=surprise)
        ours = measure("ratings:descent", MILLION, error)
        yield _once("1,000,000 ratings, to the same held-out error", "Surprise", ours, theirs)
    if open_spiel:
        theirs = measure("checkers:open_spiel_perft", python=open_spiel)
        yield _once("Every way to play 7 moves", "OpenSpiel", measure("checkers:perft"), theirs)


def _commands():
    for case, *size in commands.BESIDE_PEERS:
        with TemporaryDirectory() as folder:
            job = case(Path(folder), *size)
            both = in_turns((DESCENT, *job.words, "--json"), one(*job.peer))
            assert job.agree(*(json.loads(each.printed) for each in both)), job.name
        yield job.name, [each.ms for each in both]
