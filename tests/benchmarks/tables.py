"""What is measured, and at which sizes. Each part prints its tables as Markdown."""

import json
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.benchmarks import commands
from tests.benchmarks.processes import DESCENT, in_turns, measure, one

MILLION = 1_000_000
LONGEST_HOLD, WORST = 50, 8
TOURS = {
    "housing": ("Housing, {:,} points", 50, MILLION),
    "tumours": ("Tumours, {:,} points", 100_000),
    "svm": ("SVM, {:,} points", 50_000),
    "clusters": ("Clusters, {:,} points", 100_000),
    "news": ("News, {:,} headlines", 20_000),
    "cocktail": ("Cocktail party, {} seconds", 60),
    "checkers": ("Checkers, {} games", 60),
    "ratings": ("Film ratings, {:,} ratings", MILLION),
}
"""With their sizes. The tour `window` tries every lab on its samples, which are small."""


def peers(options):
    _heading("Work", "Descent Lab", "Peer", "Its figure", "Lead")
    for rows in (_window_rows(options.orange), _learner_rows(options), _command_rows()):
        for work, peer, ours, theirs in rows:
            lead = theirs / ours
            _line(work, ours, peer, theirs, f"{lead:,.0f}×" if lead >= 10 else f"{lead:.2g}×")


def _window_rows(orange):
    launches = {"bare pyqtgraph": one("peers:bare_window")}
    if orange:
        launches["Orange"] = one("peers:orange_window", python=orange)
    ours, *theirs = in_turns(one("window:first_window"), *launches.values(), tries=5)
    for peer, launch in zip(launches, theirs, strict=True):
        yield "Launch (ms)", peer, ours.ms, launch.ms
    work, step = "One step painted, 50 points (ms)", measure("window:step", 50)
    for peer, blit in (("matplotlib", False), ("matplotlib, blitted", True)):
        yield work, peer, step, measure("peers:matplotlib_step", 50, blit)
    if orange:
        steps = (
            measure("window:step", MILLION),
            measure("peers:orange_step", MILLION, python=orange),
        )
        yield "One step painted, 1,000,000 points (ms)", "Orange", *steps
        for m in (10_000, MILLION):
            ours, theirs = (
                measure("window:click", m),
                measure("peers:orange_click", m, python=orange),
            )
            yield f"Click to refit, {m:,} points (ms)", "Orange", ours[0], theirs[0]
        yield "Peak memory, 1,000,000 points (MB)", "Orange", ours[1], theirs[1]


def _learner_rows(options):
    times = measure("supervised:batch_steps", 50), measure("peers:textbook_steps", 50)
    yield "A million batch steps, 50 points (ms)", "numpy loop", *times
    for work, name, *arguments in (
        ("A million stochastic steps, 1,000 × 1", "supervised:stochastic", 1000, 1, MILLION),
        ("A million stochastic steps, 100,000 × 1", "supervised:stochastic", 100_000, 1, MILLION),
        ("A million stochastic steps, 100,000 × 5", "supervised:stochastic", 100_000, 5, MILLION),
        ("Linear regression, 1,000,000 × 20", "supervised:linear", MILLION, 20),
        *(
            (f"Logistic regression, {m:,} × {n}{what}", "supervised:logistic", m, n, how)
            for what, how, m in (
                (", the peer’s tolerance", "tolerance", 569),
                ("", "end", 569),
                ("", "end", 100_000),
            )
            for n in (2, 30)
        ),
        *(
            (f"SVM, {name}, 5,000 × {n}{what}", "supervised:svm", 5000, n, share, name.lower(), c)
            for name, n, share, c, what in (
                ("RBF", 2, 0.5, 1, ""),
                ("RBF", 2, 0.1, 1, ", a tenth in one class"),
                ("RBF", 2, 0.02, 1, ", a fiftieth in one class"),
                ("RBF", 12, 0.1, 1, ", a tenth in one class"),
                ("RBF", 12, 0.1, 100, ", a tenth in one class, C = 100"),
                ("RBF", 30, 0.1, 100, ", a tenth in one class, C = 100"),
                ("linear", 2, 0.5, 1, ""),
                ("linear", 2, 0.02, 1, ", a fiftieth in one class"),
            )
        ),
        *(
            (f"k-means, {m:,} × {n}, {what}", "unsupervised:kmeans", m, n, k, spread, how)
            for what, how, m, n, k, spread in (
                ("the peer’s tolerance", "start", 100_000, 2, 8, 6),
                ("the peer’s tolerance", "start", 100_000, 12, 8, 20),
                ("until no point moves", "end", 100_000, 2, 8, 6),
                ("until no point moves", "end", 100_000, 12, 8, 20),
                ("ten tries each", "tries", 300, 2, 5, 4),
                ("ten tries each", "tries", 100_000, 2, 8, 6),
                ("ten tries against one", "defaults", 100_000, 2, 8, 6),
            )
        ),
        ("Grouping 2,000 headlines", "unsupervised:grouping", 2000, 70),
        ("Grouping 20,000 headlines", "unsupervised:grouping", 20_000, 400),
        ("Unmixing a minute of sound", "unsupervised:unmix", 60),
    ):
        yield f"{work} (ms)", "scikit-learn", *measure(name, *arguments)
    if options.surprise:
        error, theirs = measure("ratings:surprise_svd", MILLION, python=options.surprise)
        ours = measure("ratings:descent", MILLION, error)
        yield "1,000,000 ratings, to the peer’s held-out error (ms)", "Surprise", ours, theirs
    if options.open_spiel:
        theirs = measure("checkers:open_spiel_perft", python=options.open_spiel)
        yield "Every way to play 7 moves (ms)", "OpenSpiel", measure("checkers:perft"), theirs


def _command_rows():
    for case, *size in commands.BESIDE_PEERS:
        with TemporaryDirectory() as folder:
            job = case(Path(folder), *size)
            both = in_turns((DESCENT, *job.words, "--json"), one(*job.peer))
            assert job.agree(*(json.loads(each.printed) for each in both)), job.name
        yield f"{job.name} (ms)", "pandas, scikit-learn", *(each.ms for each in both)


def growth(options):
    _heading("Points in the housing lab", "Click to refit (ms)", "One step (ms)", "Peak (MB)")
    for m in (50, 100_000, MILLION, 9_999_000):  # The limit, less room for the clicks.
        click, peak = measure("window:click", m)
        _line(f"{m:,}", click, measure("window:step", m), peak)
    _heading("Command", "Time (ms)", "At ten times the size", "Peak (MB)", "At ten times the size")
    for case, size, *shape in commands.GROWING:
        with TemporaryDirectory() as folder:
            name, times, peaks = None, [], []
            for m in (size, 10 * size):
                job = case(Path(folder), m, *shape)
                ms, peak = measure("timing:whole_process", DESCENT, *job.words)
                name, times, peaks = name or job.name, [*times, ms], [*peaks, peak]
        _line(name, *times, *peaks)
    print(f"\nCheckers practises {measure('checkers:practice', 500):.0f} games a second.")


def frames(options):
    _heading("Frames painted (%)", "Playing", "While the user acts")
    for work, name, *arguments in (
        ("Housing at full speed, 50 points", "housing", 50),
        ("Housing at full speed, 1,000,000 points", "housing", MILLION),
        ("A race of the methods, 50 points", "race", 50),
        ("A curve of degree 10, 1,000 points", "curve", 1000, 10),
        ("Housing, 100,000 × 20", "many_features", 100_000, 20),
        ("Logistic regression, 100,000 × 1", "tumours", 100_000, 1, "logistic"),
        ("Logistic regression, 100,000 × 2", "tumours", 100_000, 2, "logistic"),
        ("SVM, 5,000 × 2", "tumours", 5000, 2, "svm"),
        ("SVM, 50,000 × 2", "tumours", 50_000, 2, "svm"),
        ("k-means, 100,000 × 2, long runs", "clusters", 100_000, 100_002),
        ("k-means, 100,000 × 2, runs of about seven steps", "clusters", 100_000, 100_000),
        ("Checkers", "checkers"),
    ):
        _line(work, *measure(f"frames:{name}", *arguments))


def holds(options):
    found = _held("window", None)
    for tour, (where, *sizes) in TOURS.items():
        for size in sizes:
            held = _held(tour, size)
            found |= {f"{where.format(size)}: {action}": ms for action, ms in held.items()}
    ranked = sorted(found.items(), key=lambda pair: -pair[1])
    shown = len(ranked) if options.all else WORST
    _heading("Action", "Longest hold (ms)")
    for row in ranked[:shown]:
        _line(*row)
    if rest := [ms for _, ms in ranked[shown:]]:
        long = sum(ms > LONGEST_HOLD for ms in rest)
        print(f"\nOf the other {len(rest)} actions, {long} held it for over {LONGEST_HOLD} ms.")


def _held(tour, size):
    """The median of three tours, each in a new window."""
    tries = [measure("holds:longest", tour, size) for _ in range(3)]
    return {action: median(each[action] for each in tries) for action in tries[0]}


def endurance(options):
    early, late, steps = measure("endurance:training", 60 * options.minutes)
    _heading("Memory (MB)", "Early", "At the end")
    _line(f"{options.minutes:g} minutes at full speed, {steps:,} steps", early, late)
    _line("1,000 clicks among a million points", *measure("endurance:editing", MILLION))
    print(f"\nA converged window uses {measure('endurance:resting'):.2f}% of one core.")


def _line(*cells):
    def written(cell):
        if isinstance(cell, str):
            return cell
        return f"{cell:,.0f}" if cell >= 10 else f"{cell:.2g}"

    print("|", " | ".join(map(written, cells)), "|", flush=True)


def _heading(*cells):
    print()
    _line(*cells)
    _line("---", *["--:"] * (len(cells) - 1))
