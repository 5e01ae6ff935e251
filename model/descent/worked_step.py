"""One step of descent written out with its numbers, for a student with a calculator."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from model.descent.descent import Descent
from model.display import lowered, number, raised
from model.notation import Notation
from model.running.status import State
from model.running.timeline import Moment

DIGITS = 7
MOST_WORKED = 6
CURVATURE = (
    "The matrix H says how the cost curves, so −d leads to the bottom of a bowl of that shape. "
    "d is halved until going all of it does not raise J."
)


class Section(NamedTuple):
    """In a line, [a|b] is the fraction a over b."""

    title: str
    rules: Sequence[str] = ()
    """Formulas in symbols."""
    workings: Sequence[str] = ()
    """The same with numbers put in."""
    remark: str = ""


def figure(value: float, digits: int = DIGITS) -> str:
    return number(value, digits).replace(" ", "\u00a0")


def operand(value: float, digits: int = DIGITS) -> str:
    """A number that can stand anywhere in a formula."""
    text = figure(value, digits)
    return f"({text})" if value < 0 or "×" in text else text


def digits_of(descent: Descent, theta: float) -> int:
    """A θ that is huge beside its steps needs more digits, or no step would show in it."""
    strides = abs(theta) / descent.objective.stride
    return min(DIGITS + int(math.log10(strides)) - 1, 15) if 10 < strides < math.inf else DIGITS


def step_sections(descent: Descent, moment: Moment, gradient_rules: Sequence[str]) -> list[Section]:
    """The gradient at this moment, and the update that it leads to."""
    method, title = descent.method, "Next step"
    symbols = {name: f"{name}ⱼ" for name in (*method.rule, "g", "d")} | {"α": "α", "t": "t"}
    rules = [
        f"{name}ⱼ ← {_filled(rule, symbols).replace(' × ', ' · ')}"
        for name, rule in method.rule.items()
    ]
    if moment.rewound or moment.ending is State.CONVERGED:
        why = (
            "This step came before your last change, so it had other numbers."
            if moment.rewound
            else "The gradient is as good as 0, so θ stays where it is."
        )
        return [Section("Gradient", gradient_rules), Section(title, rules, remark=why)]

    state, taken = moment.record.states[-1], int(moment.record.steps[-1])
    parts = state.reshape(len(method.rule), -1).tolist()
    with np.errstate(all="ignore"):
        slope = way = descent.gradient_after(taken)(parts[0])
        if method.curved:
            slope = descent.objective.gradient(parts[0])
    after = np.reshape(
        next(method.steps(parts, lambda _: way, descent.alpha, taken)), (len(parts), -1)
    )
    # A state holds θ first, and a rule names it last.
    order = ["θ", *list(method.rule)[:-1]]
    workings, first = [], descent.objective.first
    cut = f"These are the first {MOST_WORKED} of {len(slope)} θs." * (len(slope) > MOST_WORKED)
    slope, way = slope[:MOST_WORKED], way[:MOST_WORKED]
    for j, g in enumerate(slope):
        known = {name: operand(part[j]) for name, part in zip(order, parts, strict=True)}
        digits = digits_of(descent, parts[0][j])
        known |= {"θ": operand(parts[0][j], digits), "g": operand(g), "d": operand(way[j])}
        known |= {"α": operand(descent.alpha), "t": str(taken + 1)}
        for name, rule in method.rule.items():
            result = after[order.index(name), j]
            shown = figure(result, digits if name == "θ" else DIGITS)
            workings.append(f"{name}{lowered(first + j)} ← {_filled(rule, known)} =\u00a0{shown}")
            known[name] = operand(result)
    slopes = [f"g{lowered(j)} = {figure(g)}" for j, g in enumerate(slope, first)]
    ways = [f"d{lowered(j)} = {figure(d)}" for j, d in enumerate(way, first)]
    return [
        Section("Gradient", gradient_rules, slopes, _batch_remark(descent, taken)),
        *[Section("Curvature", ["d = H⁻¹ g"], ways, CURVATURE)] * method.curved,
        Section(title, rules, workings, cut),
    ]


def primed(sections: Sequence[Section]) -> list[Section]:
    """θ is always what the equation shows. What descent changes with scaling on is θ′."""

    def written(line: str) -> str:
        return re.sub("θ(?!′)", "θ′", line)

    return [
        Section(title, [*map(written, rules)], [*map(written, workings)], written(remark))
        for title, rules, workings, remark in sections
    ]


def for_w_and_b(section: Section, notation: Notation, intercept: bool) -> Section:
    """w and b share no index, so each needs a rule of its own."""
    if section.title not in ("Next step", "Curvature"):
        return section

    def marked(line: str) -> str:
        return re.sub(r"(?<=\b[a-z])[₀₁](?![₀-₉])", lambda m: notation.subscript(m[0]), line)

    rules = section.rules
    if any("θⱼ" in rule or "θ′ⱼ" in rule for rule in rules):
        indices = ("ⱼ" if notation.several else "₁") + "₀" * intercept
        rules = [rule.replace("ⱼ", index) for index in indices for rule in rules]
    return section._replace(rules=[*map(marked, rules)], workings=[*map(marked, section.workings)])


def scaling_section(rules: Sequence[str], workings: Sequence[str]) -> Section:
    remark = "This is the same h, written with z. Its numbers θ′ are the ones that descent changes."
    return Section("With scaling", rules, workings, remark)


def _filled(rule: str, values: dict[str, str]) -> str:
    return re.sub(
        r"\^(\d+|t)", lambda m: "ᵗ" if m[1] == "t" else raised(int(m[1])), rule.format_map(values)
    )


def _batch_remark(descent: Descent, taken: int) -> str:
    if not descent.noisy:
        return ""
    rows = descent.table_rows(descent.batch_after(taken))
    named = ", ".join(str(row + 1) for row in rows[:6]) + ("…" if len(rows) > 6 else ".")
    which = "point" if len(rows) == 1 else "points"
    return f"This step sums over its batch alone, with m = {len(rows)}: {which} {named}"
