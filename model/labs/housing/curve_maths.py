"""The equation and the Maths page of any hypothesis but the plain line."""

import math
from collections.abc import Sequence

import numpy as np

from model.arrays import Floats
from model.descent.worked_step import (
    DIGITS,
    Section,
    figure,
    operand,
    primed,
    scaling_section,
    step_sections,
)
from model.display import linear, lowered, number
from model.labs.housing.problem import Fit
from model.running.timeline import Moment

MOST_SPELT = 3
"""More θs than this are written as a vector."""
MOST_SHOWN = 13
"""The terms that the Maths page writes out."""


@np.errstate(all="ignore")
def written(fit: Fit, theta: Floats, digits: int = 4) -> list[str]:
    """The user's θ, with enough digits to redraw the curve where its terms nearly cancel."""
    scale, sizes = fit.objective.scale, np.abs(theta) * fit.design.largest
    heights = max(scale, np.abs(fit.objective.points.box[2:]).max() * (not theta[0]))
    spent = int(math.log10(min(max(np.nan_to_num(sizes.max() / heights / 10), 1), 1e15)))
    kept = np.where(sizes <= 1e-8 * scale, 0, theta)
    return [number(value, min(digits + spent, 15)) for value in kept.tolist()]


def summed(values: Sequence[str], names: Sequence[str], most: int | None = None) -> str:
    """Coefficients times terms. With one more value than names, the first is the constant."""
    constant, pairs = (
        values[: len(values) - len(names)],
        zip(values[-len(names) :], names, strict=True),
    )
    first, *rest = [*((each, "") for each in constant), *pairs][:most]
    return linear(" ".join(first).strip(), *rest) + " + …" * (len(rest) + 1 < len(values))


def equation(fit: Fit, theta: Floats, digits: int = 4, most: int | None = None) -> str:
    values = written(fit, theta, digits)[fit.design.first :]
    return f"h(x) = {summed(values, fit.design.terms.names(), most)}"


def letters(fit: Fit) -> str:
    """What the equation's letters stand for, unless there is only the plain x."""
    terms = fit.design.terms
    if [each.word for each in terms.features] == [None]:
        return ""
    pairs = zip(terms.symbols(), terms.features, strict=True)
    return ", ".join(f"{x} is “{each.label(fit.table)}”" for x, each in pairs)


def sections(
    fit: Fit, moment: Moment, costs: list[str], now: list[str], pull: str
) -> list[Section]:
    """`costs`, `now` and `pull` are the loss's rules, its workings, and the pull of point i."""
    design, scaled, penalty = fit.design, fit.settings.scaling, fit.settings.penalty
    terms, theta, first = design.terms, fit.theta_at(moment), design.first
    symbols = [f"θ{lowered(j)}" for j in range(first, len(terms))]
    letter, vectors = "z" if scaled else "x", fit.size > MOST_SPELT
    zs = [f"z{lowered(j)}" for j in range(1, len(terms))] if len(terms) > 2 else ["z"]
    seen = zs if scaled else terms.names()

    if vectors:
        listed = ["1"] * (not first) + terms.names()
        listed[MOST_SHOWN:] = ["…"] * (len(listed) > MOST_SHOWN)
        rules = ["h(x) = θᵀx", f"x = ({', '.join(listed)})"]
        slopes = [f"g = ∇J = [1|m] Σ {pull} · {letter}ᵢ"]
        if penalty:
            slopes.append("gⱼ gains [λ|m] θⱼ, for j ≥ 1")
    else:
        rules = [f"h(x) = {summed(symbols, terms.names())}"]
        slopes = [
            f"g{lowered(j)} = [∂J|∂θ{lowered(j)}] = [1|m] Σ {pull}"
            + (f" · {_of_a_point(seen[j - 1])}" if j else "")
            + f" + [λ|m] θ{lowered(j)}" * bool(j and penalty)
            for j in range(first, len(terms))
        ]
    if penalty:
        costs = [f"{costs[0]} + [λ|2m] Σ θⱼ²", *costs[1:]]
        added = figure(float(fit.objective.penalty(theta)))
        now = [*now, f"λ = {figure(penalty)} adds {added} of that, from j\u00a0=\u00a01 on"]
    numbers = [equation(fit, moment.position, DIGITS, MOST_SHOWN)]
    hypothesis = Section("Hypothesis", rules, numbers, letters(fit))
    steps = [Section("Cost", costs, now), *step_sections(fit, moment, slopes)]
    if not scaled:
        return [hypothesis, *steps]
    rule = "θ′ᵀz" if vectors else summed([each.replace("θ", "θ′") for each in symbols], zs)
    line = f"h = {summed([figure(each) for each in theta], zs, MOST_SHOWN)}"
    return [
        hypothesis,
        scaling_section([f"h = {rule}"], [*_scaling(fit, zs), line]),
        *primed(steps),
    ]


def _scaling(fit: Fit, zs: Sequence[str]) -> list[str]:
    """Each feature is scaled. If there are further terms, they are formed and scaled in turn."""
    design, terms = fit.design, fit.design.terms

    def lines(new: Sequence[str], old: Sequence[str], means: Floats, sizes: Floats) -> list[str]:
        return [
            f"{z} = [{x}{f' − {operand(mean)}' * (not design.first)}|{operand(size)}]"
            for z, x, mean, size in zip(new[:MOST_SHOWN], old, means, sizes, strict=False)
        ]

    inner, outer = design.of_features, design.of_terms
    if terms.straight:
        return lines(zs, terms.symbols(), inner.means, inner.deviations)
    means = np.where(np.abs(outer.means) < 1e-13 * outer.deviations, 0, outer.means)
    return [
        *lines(terms.symbols("s"), terms.symbols(), inner.means, inner.deviations),
        *lines(zs, terms.names("s"), means, outer.deviations),
    ]


def _of_a_point(term: str) -> str:
    return f"{term}ᵢ" if len(term) == 1 else f"({term})ᵢ"
