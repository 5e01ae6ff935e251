"""Say in one sentence how a descent is going, and what would mend it.

Squared error under a plain method is foretold exactly by its curvature. Any other run is judged
only by what its recent steps did.
"""

import math
from typing import TYPE_CHECKING

import numpy as np

from model.descent.objective import TOLERANCE
from model.display import count, number, plural, rounded
from model.running.history import Record
from model.running.status import Fix, State, Status

if TYPE_CHECKING:
    from model.descent.descent import Descent

CRAWL = 3000
"""A run that needs more steps than this is crawling."""
NOISE = 1e3
"""Within this many tolerances of its goal, rounding can turn a step round."""
EVIDENCE = 30
"""The steps that it takes to tell a pace."""
SCALE = Fix("Turn scaling on", {"scaling": True, "alpha": None})
NEWTON = Fix("Use Newton’s method", {"method": "newton", "alpha": None})


def of(descent: "Descent", record: Record, ending: State | None) -> Status:
    objective, theta = descent.objective, descent.thetas(record.states[-1])
    if ending is State.CONVERGED:
        sentence = f"The {objective.subject} fits as well as any {objective.subject} can."
        said = objective.verdict(theta, record) or Status(ending, sentence)
        thrown = descent.alpha > descent.automatic_alpha and record.costs[-1] > record.costs[0]
        return _diverging(descent, said.state) if said.state is State.STUCK and thrown else said
    if ending is State.DIVERGED or descent.unstable:
        return _diverging(descent, ending or State.DIVERGING)
    judge = _observed if descent.alpha_limit is None else _foretold
    return judge(descent, record) or Status(State.DESCENDING, last_step(record, objective.nearly))


def last_step(record: Record, nearly: float) -> str:
    """Say what the last step did to the cost."""
    if record.size < 2:
        return "This is the start, and each step from here aims to lower the cost."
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
    verb = "fell" if after < before else "rose"
    return f"The cost {verb} {number(percent, 2)}% in the last {when}."


def _foretold(descent: "Descent", record: Record) -> Status | None:
    if descent.alpha == descent.alpha_limit:
        subject, alpha = descent.objective.subject, number(descent.alpha)
        sentence = f"α = {alpha} is exactly the stable limit, so the {subject} swings for ever."
        return Status(State.OVERSHOOTING, sentence, _lower(descent))
    if (needed := steps_needed(descent, record)) > CRAWL:
        left = f"about {count(needed)} steps remain" if needed < 1e30 else "it will never arrive"
        if slow := _blamed_on_settings(descent, left):
            return slow
    if descent.alpha * descent.curvature[1] > 1 + (descent.method.beta or 0):
        return _jumping(descent)
    return None


def steps_needed(descent: "Descent", record: Record) -> float:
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


def _observed(descent: "Descent", record: Record) -> Status | None:
    turns = _turns(descent, record.rows(slice(-20, None)))
    if "rise" in turns[-10:]:
        sentence = (
            f"α = {number(descent.alpha)} is too large: steps overshoot, "
            "so the cost swings up and down."
        )
        return Status(State.OVERSHOOTING, sentence, _lower(descent))
    if remark := descent.objective.remark(record):
        return Status(State.DESCENDING, remark)
    if record.size > EVIDENCE:
        lately = _lately(descent, record)
        if _jitters(descent, lately):
            return _hovering(descent, lately)
        if _crawls(descent, lately) and (slow := _crawling(descent, record)):
            return slow
    return _jumping(descent) if len(turns) > 2 and all(turns[-3:]) else None


def _turns(descent: "Descent", recent: Record) -> list[str]:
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


def _lately(descent: "Descent", record: Record) -> Record:
    """The later half of a young run. Of an old one, noise needs that half, and a pace 100 steps."""
    half = record.rows(slice(record.size // 2, None))
    if descent.noisy:
        return half.rows(slice((half.size - 1) % (n := half.size // 100 | 1), None, n))
    return half.rows(slice(-100, None))


def _jitters(descent: "Descent", lately: Record) -> bool:
    """Whether the steps, for all their length, go nowhere and are not dying down."""
    objective, thetas, half = descent.objective, descent.thetas(lately.states), lately.size // 2
    lengths = np.abs(np.diff(thetas, axis=0)).sum(axis=1)
    lasting = lately.gaps[half:].mean() > 0.8 * lately.gaps[:half].mean() > NOISE
    if not lasting or np.abs(thetas[-1] - thetas[0]).sum() >= 0.3 * lengths.sum():
        return False
    if objective.best is None or not objective.convex:
        return True
    # Jitter across a valley, far from its lowest point, is a crawl.
    off = np.abs(thetas.mean(axis=0) - objective.best).max()
    return bool(off <= np.ptp(thetas, axis=0).max())


def _hovering(descent: "Descent", lately: Record) -> Status:
    objective, alpha = descent.objective, number(descent.alpha)
    if lately.costs.mean() > objective.usual_cost and descent.alpha > descent.automatic_alpha:
        sentence = f"α = {alpha} is so large that the {objective.subject} swings from side to side."
        return Status(State.OVERSHOOTING, sentence, _lower(descent))
    why = "Each step sees only some points" if descent.noisy else "The steps are too long"
    sentence = f"{why}, so the {objective.subject} keeps shaking; a smaller α calms it."
    return Status(State.HOVERING, sentence, _use(rounded(descent.alpha / 5, 2)))


def _crawls(descent: "Descent", lately: Record) -> bool:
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


def _crawling(descent: "Descent", record: Record) -> Status | None:
    left = "at this pace, thousands of steps remain"
    if slow := _blamed_on_settings(descent, left):
        return slow
    cause, fix = descent.objective.hindrance(descent.thetas(record.states[-1]))
    if descent.method.curved and not fix:
        return None  # Newton's method can seem to stand still while it frees itself of a far point.
    return Status(State.CRAWLING, f"{cause}: {left}.", fix or NEWTON)


def _blamed_on_settings(descent: "Descent", left: str) -> Status | None:
    least, greatest = descent.curvature
    if not descent.settings.scaling and greatest > 100 * least:
        return Status(State.CRAWLING, f"Unscaled, the cost is a long flat valley: {left}.", SCALE)
    # Where the steps are only watched, a slightly small α is seldom what holds them back.
    if descent.alpha < descent.automatic_alpha / (1 if descent.alpha_limit else 3):
        sentence = f"α = {number(descent.alpha)} makes the steps tiny: {left}."
        return Status(State.CRAWLING, sentence, _automatic(descent))
    return None


def _jumping(descent: "Descent") -> Status:
    alpha = number(descent.alpha)
    sentence = f"α = {alpha} is so large that each step jumps past the minimum and back."
    return Status(State.OVERSHOOTING, sentence, _lower(descent))


def _diverging(descent: "Descent", state: State) -> Status:
    limit, alpha = descent.alpha_limit, number(descent.alpha)
    if limit and descent.unstable:
        digits = _digits_to_part(limit, descent.alpha)
        alpha = number(descent.alpha, max(digits, 4))
        sentence = (
            f"α = {alpha} is too large, so each step overshoots more than the last; "
            f"the largest stable α here is {number(limit, digits)}."
        )
    else:
        subject = descent.objective.subject
        sentence = f"α = {alpha} is too large: its steps threw the {subject} far from the points."
    return Status(state, sentence, _lower(descent))


def _digits_to_part(a: float, b: float) -> int:
    """Enough digits, and at least three, for two numbers to look different."""
    return next((n for n in range(3, 17) if rounded(a, n) != rounded(b, n)), 17)


def _lower(descent: "Descent") -> Fix:
    if descent.automatic_alpha < descent.alpha:
        return _automatic(descent)
    return _use(rounded(descent.alpha / 5, 2))


def _automatic(descent: "Descent") -> Fix:
    return Fix(f"Use α = {number(descent.automatic_alpha)}", {"alpha": None})


def _use(alpha: float) -> Fix:
    return Fix(f"Use α = {number(alpha)}", {"alpha": alpha})
