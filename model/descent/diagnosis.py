"""Say how a descent is going, and what would mend it.

Squared error under a plain method is foretold exactly by its curvature. Any other run is judged
only by what its recent steps did.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import numpy as np

from model.arrays import Floats
from model.descent.descent import Descent
from model.descent.objective import TOLERANCE
from model.display import count, number, plural, rounded
from model.running.history import Record
from model.running.status import Fix, State, Status

D = TypeVar("D", bound=Descent)
CRAWL = 3000
"""A run that needs more steps than this is crawling."""
NOISE = 1e3
"""Within this many tolerances of its goal, rounding can turn a step round."""
EVIDENCE = 30
"""The steps that it takes to tell a pace."""
LATELY = 100
"""The steps by which the pace of an old run is told."""
SCALE = Fix("Turn scaling on", {"scaling": True, "alpha": None})
SWINGS = "α = {alpha} is too large: steps overshoot, so the cost swings up and down."
THROWN = "α = {alpha} is too large: its steps threw the {noun} far from the points."
SWINGING = "α = {alpha} is so large that the {noun} swings from side to side."
AT_LIMIT = "α = {alpha} is exactly the stable limit, so the {noun} swings for ever."
JUMPS = "α = {alpha} is so large that each step jumps past the minimum and back."
VALLEY = "Even with scaling, the cost is a long flat valley."
THOUSANDS = "At this pace, thousands of steps or more remain."


@dataclass(frozen=True)
class Words(Generic[D]):
    """What only a lab can say, in whole sentences but for the noun."""

    noun: str
    """What descent moves, such as "line"."""
    rested: Callable[[D, Record], Status]
    """Of a run that has come to rest."""
    slow: Callable[[D, Record], tuple[str, Fix | None]]
    """Why a run is slow though its settings suit it, and a fix that only this lab has."""
    remark: Callable[[D, Record], str] = lambda descent, record: ""
    """What to say of a run that is under way, if not how fast it is going."""


def newton(descent: Descent) -> Fix:
    """One whole step finishes squared error, where the automatic α is small enough to watch."""
    alpha = 1.0 if descent.objective.quadratic else None
    return Fix("Use Newton’s method", {"method": "newton", "alpha": alpha})


def of(descent: D, record: Record, ending: State | None, words: Words[D]) -> Status:
    if ending is State.CONVERGED:
        said = words.rested(descent, record)
        thrown = descent.alpha > descent.automatic_alpha and record.costs[-1] > record.costs[0]
        stuck = said.state is State.STUCK
        return _diverging(descent, said.state, words) if stuck and thrown else said
    if ending is State.DIVERGED or descent.unstable:
        return _diverging(descent, ending or State.DIVERGING, words)
    judge = _observed if descent.alpha_limit is None else _foretold
    found = judge(descent, record, words)
    return found or Status(State.DESCENDING, last_step(record, descent.objective.nearly))


def last_step(record: Record, nearly: float) -> str:
    """Say what the last step did to the cost."""
    if record.size < 2:
        return "Descent starts from here, and each step aims to lower the cost."
    before, after = record.costs[-2:]
    steps = int(record.steps[-1] - record.steps[-2])
    when = "step" if steps == 1 else plural(steps, "step")
    percent = 100 * abs(after - before) / abs(before) if before else 0.0
    if percent < 0.01 and record.gaps[-1] <= nearly:
        return "The cost has almost stopped falling, and only the last digits still change."
    if percent < 0.01:
        return f"The cost barely changed in the last {when}, but this is not yet the minimum."
    if percent > 1000 and before > 0:
        return f"The cost rose to {number(after / before, 2)} times its size in the last {when}."
    if after < before:
        return f"The cost fell {number(percent, 2)}% in the last {when}."
    return f"The cost rose {number(percent, 2)}% in the last {when}."


def _foretold(descent: Descent, record: Record, words: Words[Any]) -> Status | None:
    if descent.at_limit:
        return _too_large(descent, AT_LIMIT, words)
    if (needed := steps_needed(descent, record)) > CRAWL:
        left = f"About {count(needed)} steps remain." if needed < 1e30 else "It will never arrive."
        if slow := _blamed_on_settings(descent, left):
            return slow
        least, greatest = descent.curvature
        if descent.settings.scaling and greatest > 20 * least:
            return Status(State.CRAWLING, f"{VALLEY} {left}", newton(descent))
    if descent.alpha * descent.curvature[1] > 1 + (descent.method.beta or 0):
        return _too_large(descent, JUMPS, words)
    return None


def steps_needed(descent: Descent, record: Record) -> float:
    """The steps left, for a run that has a stable limit."""
    beta = descent.method.beta or 0
    rate = min(_closing_rate(descent.alpha * each, beta) for each in descent.curvature)
    return math.log(max(record.gaps[-1], 1)) / rate if rate > 0 else math.inf


def _closing_rate(a: float, beta: float) -> float:
    """By what logarithm each step shrinks the distance along a direction where α·λ = `a`.

    The distance is multiplied by the larger root r of r² − (1 + β − a)·r + β. Solving for
    1 − r keeps the digits when `a` is tiny.
    """
    b = 1 - beta + a
    if b * b < 4 * a:
        return -math.log(beta) / 2 if beta else math.inf
    root = math.sqrt(b * b - 4 * a)
    near, far = 2 * a / (b + root), (b + root) / 2
    if far - 1 > abs(1 - near):
        return -math.log(far - 1)
    return -math.log1p(-near) if near < 1 else math.inf


def _observed(descent: Descent, record: Record, words: Words[Any]) -> Status | None:
    turns = _turns(descent, record.rows(slice(-20, None)))
    if "rise" in turns[-10:]:
        return _too_large(descent, SWINGS, words)
    if remark := words.remark(descent, record):
        return Status(State.DESCENDING, remark)
    if record.size > EVIDENCE:
        whole = _lately(descent, record)
        lately = _glimpses(whole) if descent.noisy else whole
        if _lasts(whole.gaps) and _jitters(descent, lately):
            return _hovering(descent, lately, words)
        if _crawls(descent, lately) and (slow := _crawling(descent, record, words)):
            return slow
    return _too_large(descent, JUMPS, words) if len(turns) > 2 and all(turns[-3:]) else None


def _turns(descent: Descent, recent: Record) -> list[str]:
    """For each step straight downhill: "" if the next went on the same way, and otherwise "back",
    or "rise" if the step also raised the cost. Such a step has jumped past the bottom."""
    straight = descent.method.beta == 0 and not descent.noisy
    if not straight or recent.gaps[-1] <= NOISE or np.ptp(recent.steps) >= recent.size:
        return []
    with np.errstate(all="ignore"):
        moves = np.diff(descent.thetas(recent.states), axis=0)
        back = (moves[:-1] * moves[1:]).sum(axis=1) < 0
    rose = recent.costs[1:-1] > recent.costs[:-2] * (1 + 1e-9)
    return ["rise" if b and r else "back" if b else "" for b, r in zip(back, rose, strict=True)]


def _lately(descent: Descent, record: Record) -> Record:
    """The later half of a young run. Of an old one, noise needs that half, and a pace less."""
    middle = int(record.steps.searchsorted((record.steps[-1] + 1) // 2))
    # A thinned record may have few rows in the later half of its steps.
    half = record.rows(slice(min(middle, max(record.size // 2, record.size - LATELY)), None))
    return half if descent.noisy else half.rows(slice(-LATELY, None))


def _glimpses(record: Record) -> Record:
    """A hundred or so evenly spaced rows, which end with the last."""
    apart = record.size // 100 | 1
    return record.rows(slice((record.size - 1) % apart, None, apart))


def _lasts(gaps: Floats) -> bool:
    """Whether they are not dying down. A few noisy ones would now and then seem to, by chance."""
    half = len(gaps) // 2
    return bool(gaps[half:].mean() > 0.8 * gaps[:half].mean() > NOISE)


def _jitters(descent: Descent, lately: Record) -> bool:
    """Whether the steps, for all their length, go nowhere."""
    objective, thetas = descent.objective, descent.thetas(lately.states)
    lengths = np.abs(np.diff(thetas, axis=0)).sum(axis=1)
    if np.abs(thetas[-1] - thetas[0]).sum() >= 0.3 * lengths.sum():
        return False
    if objective.best is None or not objective.convex:
        return True
    # Jitter across a valley, far from its lowest point, is a crawl.
    off = np.abs(thetas.mean(axis=0) - objective.best).max()
    return bool(off <= np.ptp(thetas, axis=0).max())


def _hovering(descent: Descent, lately: Record, words: Words[Any]) -> Status:
    poor = lately.costs.mean() > descent.objective.usual_cost
    if poor and descent.alpha > descent.automatic_alpha:
        return _too_large(descent, SWINGING, words)
    cause = "Each step sees only some points" if descent.noisy else "The steps are too long"
    sentence = f"{cause}, so the {words.noun} keeps shaking; a smaller α calms it."
    return Status(State.HOVERING, sentence, _use(rounded(descent.alpha / 5, 2)))


def _crawls(descent: Descent, lately: Record) -> bool:
    """Whether the way left changes so slowly that it would take `CRAWL` steps to cover."""
    gaps, steps = lately.gaps, int(np.ptp(lately.steps))
    # Where there are several valleys, a slow stretch often ends soon in a steep one.
    brisk = 1.002 if descent.objective.convex else 1.0005
    if gaps.min() <= 1 or lately.costs[0] > lately.costs[-1] * brisk ** min(steps, 1000):
        return False
    change = math.log(gaps.max() / gaps.min())
    if descent.noisy or not descent.method.rests:  # These never arrive, so near is good enough.
        return bool(gaps.min() > 0.1 / TOLERANCE and change < min(0.5, steps / CRAWL))
    return bool(change * CRAWL < steps * math.log(gaps[-1]))


def _crawling(descent: Descent, record: Record, words: Words[Any]) -> Status | None:
    if slow := _blamed_on_settings(descent, THOUSANDS):
        return slow
    cause, fix = words.slow(descent, record)
    if descent.method.curved and not fix:
        return None  # Newton's method can seem to stand still while it frees itself of a far point.
    return Status(State.CRAWLING, f"{cause} {THOUSANDS}", fix or newton(descent))


def _blamed_on_settings(descent: Descent, left: str) -> Status | None:
    least, greatest = descent.curvature
    if not descent.settings.scaling and greatest > 100 * least:
        return Status(State.CRAWLING, f"Unscaled, the cost is a long flat valley. {left}", SCALE)
    # Where the steps are only watched, a slightly small α is seldom what holds them back.
    if descent.alpha < descent.automatic_alpha / (1 if descent.alpha_limit else 3):
        sentence = f"α = {number(descent.alpha)} makes the steps tiny. {left}"
        return Status(State.CRAWLING, sentence, _automatic(descent))
    return None


def _too_large(
    descent: Descent, sentence: str, words: Words[Any], state: State = State.OVERSHOOTING
) -> Status:
    said = sentence.format(alpha=number(descent.alpha), noun=words.noun)
    return Status(state, said, _lower(descent))


def _diverging(descent: Descent, state: State, words: Words[Any]) -> Status:
    limit = descent.alpha_limit
    if not (limit and descent.unstable):
        return _too_large(descent, THROWN, words, state)
    digits = _digits_to_part(limit, descent.alpha)
    sentence = (
        f"α = {number(descent.alpha, max(digits, 4))} is too large, so each step overshoots more "
        f"than the last; the largest stable α here is {number(limit, digits)}."
    )
    return Status(state, sentence, _lower(descent))


def _digits_to_part(a: float, b: float) -> int:
    """Enough digits, and at least three, for two numbers to look different."""
    return next((n for n in range(3, 17) if rounded(a, n) != rounded(b, n)), 17)


def _lower(descent: Descent) -> Fix:
    if descent.automatic_alpha < descent.alpha:
        return _automatic(descent)
    return _use(rounded(descent.alpha / 5, 2))


def _automatic(descent: Descent) -> Fix:
    return Fix(f"Use α = {number(descent.automatic_alpha)}", {"alpha": None})


def _use(alpha: float) -> Fix:
    return Fix(f"Use α = {number(alpha)}", {"alpha": alpha})
