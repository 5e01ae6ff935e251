"""Where a run has got to, in a few words, for a caption or the back of a hall."""

from model.descent.descent import Descent
from model.display import alike, fixed, number
from model.running.timeline import Moment


def cost_text(moment: Moment) -> str:
    return f"J = {alike(moment.cost, moment.problem.floor or 0)[0]}"


def iteration_text(moment: Moment) -> str:
    return f"Iteration {fixed(moment.iteration, 0)}"


def alpha_of(moment: Moment | None) -> float | None:
    """A step from before the last change may have been taken with another rate."""
    if moment and isinstance(moment.problem, Descent) and not moment.rewound:
        return moment.problem.alpha
    return None


def caption(moment: Moment | None) -> str:
    if moment is None:
        return ""
    rate = [f"α = {number(alpha)}"] if (alpha := alpha_of(moment)) else []
    return "  ·  ".join([*rate, iteration_text(moment), cost_text(moment)])
