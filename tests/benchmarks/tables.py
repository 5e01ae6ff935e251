"""What is measured, and at which sizes. Each part prints its tables as Markdown."""

from itertools import chain
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.benchmarks import commands, comparisons
from tests.benchmarks.comparisons import MILLION
from tests.benchmarks.processes import DESCENT, measure

LONGEST_HOLD, WORST = 50, 5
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
    _heading("Work", "Ours (ms)", "Peer", "Lead")
    for work, peer, cases in comparisons.everything(options):
        leads = [theirs / ours for ours, theirs in cases.values()]
        _line(work, _span([ours for ours, _ in cases.values()]), peer, f"{_span(leads)}×")
        if options.all:
            for (case, (ours, theirs)), lead in zip(cases.items(), leads, strict=True):
                _line(f"… {case}", ours, theirs, f"{_written(lead)}×")


def growth(options):
    _heading("Work", "Time (ms)", "Time at 10×", "Peak (MB)", "Peak at 10×")
    clicks = map(comparisons.click, (MILLION, 9_999_000))  # The limit, less room for the clicks.
    _line("Click to refit, 1,000,000 points", *chain(*zip(*clicks, strict=True)))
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


def _written(cell):
    if isinstance(cell, str):
        return cell
    return f"{cell:,.0f}" if cell >= 10 else f"{cell:.2g}"


def _span(figures):
    return "–".join(dict.fromkeys(map(_written, (min(figures), max(figures)))))


def _line(*cells):
    print("|", " | ".join(map(_written, cells)), "|", flush=True)


def _heading(*cells):
    print()
    _line(*cells)
    _line("---", *["--:"] * (len(cells) - 1))
