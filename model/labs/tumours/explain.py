"""All that the lab says: refusals, the status, readouts, the report and the Maths page."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from model.arrays import Floats
from model.data.dataset import Dataset
from model.data.features import Columns
from model.data.scaling import Scaling
from model.descent import diagnosis
from model.descent.worked_step import (
    DIGITS,
    Section,
    figure,
    operand,
    primed,
    scaling_section,
    step_sections,
)
from model.display import UNKNOWN, denoised, fixed, linear, lowered, number, plural
from model.errors import Refusal
from model.labs.tumours.curve import g, log_loss
from model.labs.tumours.logistic import Logistic
from model.labs.tumours.machine import Finding, Machine
from model.labs.tumours.problem import Classifier, Confusion, Lack
from model.labs.tumours.settings import ClassifySettings
from model.labs.tumours.svm import CRAWL, MOST_SVM_POINTS, SCALED, Svm
from model.running.history import Record
from model.running.playhead import Explain
from model.running.status import Fix, Mendable, State, Status
from model.running.timeline import Moment

FINDINGS = {
    Finding.BLURRED: "The computer keeps too few digits to finish, "
    "so this may not be the least cost.",
    Finding.SOME_PULL: "The boundary rests on {support}; no other point pulls on it.",
    Finding.ALL_PULL: "The boundary rests on {support}: every point pulls on it.",
    Finding.MISSES: "The boundary rests on {support}, "
    "but it misses {count} of the {members} of the class “{name}”.",
    Finding.TOO_STRAIGHT: "The boundary rests on {support}, "
    "but this straight one gets {points} wrong.",
    Finding.MEMORISES: "The machine memorises: "
    "{count} points are on their own side only through their own weight.",
    Finding.ONE_ANSWER: "At the least cost, the {kernel} machine "
    "gives every point the class “{name}”, and gets {count} wrong.",
}


class Wording(NamedTuple):
    """What is said of one learner."""

    status: Explain[Any]
    summary: Callable[[Moment[Any]], str]
    """The first line of the command's report."""
    untrained: Callable[[int], str]
    """The headline before there is a run, given the number of features."""
    headline: Callable[[Moment[Any]], str]
    prediction: Callable[[float, tuple[str, ...]], tuple[str, str]]
    """The answer for a score, and what it means, given the names of the classes."""
    sections: Callable[[Any, Moment], list[Section]]
    share_headers: list[str]
    shares: Callable[[Any, Moment], Floats]


def refusal(lack: Lack, table: Dataset, settings: ClassifySettings) -> Refusal:
    first, *_, target = settings.roles.used
    names = table.columns[target].classes
    if lack is Lack.POINTS:
        return Refusal(f"Add a point of each class, “{names[0]}” and “{names[1]}”.")
    if lack is Lack.SECOND_CLASS:
        only = int(table.values[target][0])
        return Refusal(
            f"Every point is “{names[only]}”, so there is nothing to tell apart: "
            f"add one that is “{names[1 - only]}”."
        )
    if lack is Lack.SPREAD:
        same = table.columns[first].name if settings.features == 1 else "place"
        return Refusal(f"Every point has the same {same}, so nothing tells the classes apart.")
    sentence = (
        f"The support vector machine takes at most {fixed(MOST_SVM_POINTS, 0)} points, "
        f"and there are {fixed(len(table), 0)}: use logistic regression, or fewer points."
    )
    fix = Fix("Use logistic regression", {"learner": "logistic"})
    return Mendable(Status(State.STUCK, sentence, fix))


def status(problem: Classifier, record: Record, ending: State | None) -> Status:
    return WORDING[problem.settings.learner].status(problem, record, ending)


def _logistic_status(problem: Logistic, record: Record, ending: State | None) -> Status:
    cost = problem.objective
    it, border = ("curve", "threshold") if problem.settings.features == 1 else ("boundary", "line")

    def remark(*_: object) -> str:
        if cost.best is not None or record.costs[-1] > (cost.limit + cost.usual_cost) / 2:
            return ""
        if cost.separable:
            return (
                f"A {border} can separate the classes, "
                f"so no {it} is the best, and θ grows for ever."
            )
        return (
            f"The classes touch but do not overlap, so no {it} is the best, and θ grows for ever."
        )

    slow = f"The {it} moves very slowly."
    if cost.squeezed:
        slow = "A value far from the others makes the cost a long flat valley."
    words = diagnosis.Words[Logistic](
        lambda *_: Status(State.CONVERGED, f"The {it} fits as well as any {it} can."),
        lambda *_: (slow, None),
        thrown=f"α = {{alpha}} is too large: its steps threw the {it} far from the points.",
        swinging=f"α = {{alpha}} is so large that the {it} swings from side to side.",
        shaking=f"The steps are too long, so the {it} keeps shaking; a smaller α calms it.",
        noisy=f"Each step sees only some points, so the {it} keeps shaking; a smaller α calms it.",
        remark=remark,
    )
    return diagnosis.of(problem, record, ending, words)


def _svm_status(svm: Svm, record: Record, ending: State | None) -> Status:
    machine, steps = Machine.read(record.states[-1]), int(record.steps[-1])
    if ending is State.DIVERGED:
        fix = _fix(svm, None if svm.settings.scaling else SCALED)
        return Status(ending, "The numbers grew too large to work with.", fix)
    if ending and (verdict := svm.verdict):
        sentence = FINDINGS[verdict.finding].format(
            support=plural(len(machine.support), "support vector"),
            count=fixed(verdict.points, 0),
            points=plural(verdict.points, "point"),
            members=plural(int((svm.labels == verdict.label).sum()), "point"),
            name=svm.classes[verdict.label],
            kernel="RBF" if svm.settings.kernel == "rbf" else "linear",
        )
        state = State.STUCK if verdict.finding is Finding.BLURRED else State.CONVERGED
        return Status(state, sentence, _fix(svm, verdict.cure))
    if not steps:
        sentence = "No point has any weight yet; each step changes the weights of some points."
        return Status(State.DESCENDING, sentence)
    percent = _rounded_up(100 * min(machine.spare, 1))
    if steps >= CRAWL:
        sentence = (
            f"Training is slow: after {fixed(steps, 0)} steps, "
            f"the cost can fall by {percent}% at most."
        )
        return Status(State.CRAWLING, sentence, _fix(svm, svm.easier))
    pairs, _, together = machine.moved
    points = "two points" if pairs == 1 else f"{pairs} pairs of points"
    did = f"This step reweighted {points}."
    if together > 1:
        did = f"This step reweighted {points}, then {together} at once."
    if machine.spare < 1e-4:
        return Status(State.DESCENDING, f"{did} The cost has almost settled.")
    return Status(State.DESCENDING, f"{did} The cost can fall by {percent}% at most.")


def _fix(svm: Svm, cure: dict[str, Any] | None) -> Fix | None:
    if not cure:
        return None
    if "scaling" in cure:
        return Fix("Turn scaling on", cure)
    if "kernel" in cure:
        return Fix("Use the RBF kernel", cure)
    symbol, value = ("C", cure["c"]) if "c" in cure else ("γ", svm.automatic_gamma)
    return Fix(f"Use {symbol} = {number(value)}", cure)


def _rounded_up(value: float) -> str:
    """To two digits."""
    unit = 10.0 ** (math.floor(math.log10(value)) - 1) if value else 1.0
    return number(math.ceil(value / unit) * unit, 2)


def _written(theta: Floats, columns: Columns, digits: int = 4) -> list[str]:
    """Each θ, with enough digits to redraw the boundary among the bulk of the points."""
    bulks = columns.bulks
    remoteness = max(bulk.remoteness for bulk in bulks)
    digits = min(15, digits + int(math.log10(remoteness)))
    scales = [remoteness, *(1 / (bulk.extent or bulk.size) for bulk in bulks)]
    return [number(denoised(t, s), digits) for t, s in zip(theta, scales, strict=True)]


def feature_names(count: int, letter: str = "x") -> list[str]:
    return [letter] if count == 1 else [letter + lowered(j + 1) for j in range(count)]


def equation(theta: Floats, columns: Columns, digits: int = 4) -> str:
    constant, *weights = _written(theta, columns, digits)
    names = feature_names(len(weights))
    return f"h(x) = g({linear(constant, *zip(weights, names, strict=True))})"


def chance(probability: float) -> str:
    """A percentage that never claims certainty."""
    if probability < 0.001:
        return f"under {fixed(0.1, 1)}%"
    return f"over {fixed(99.9, 1)}%" if probability > 0.999 else f"{fixed(100 * probability, 1)}%"


def accuracy(confusion: Confusion) -> str:
    """A percentage, which is 100% only if there is no mistake."""
    percent = 100 * confusion.correct / sum(confusion)
    return f"{fixed(percent if percent == 100 else min(percent, 99.9), 1)}%"


def tally(confusion: Confusion) -> str:
    return f"{fixed(confusion.correct, 0)} of {fixed(sum(confusion), 0)}"


def report(moment: Moment[Classifier], confusion: Confusion) -> list[str]:
    negative, positive = moment.problem.classes
    return [
        WORDING[moment.problem.settings.learner].summary(moment),
        f"J = {number(moment.cost)}, {tally(confusion)} right ({accuracy(confusion)})",
        f"{fixed(confusion.false_negatives, 0)} “{positive}” taken for “{negative}”, "
        f"and {fixed(confusion.false_positives, 0)} the other way",
    ]


def _logistic_summary(moment: Moment[Logistic]) -> str:
    h = equation(moment.position, moment.problem.columns, digits=7)
    return f"{h} is the chance of “{moment.problem.classes[1]}”"


def _svm_summary(moment: Moment[Svm]) -> str:
    svm = moment.problem
    facts = [plural(int(moment.position[0]), "support vector"), f"C = {number(svm.settings.c)}"]
    return ", ".join(facts + [f"γ = {number(svm.gamma)}"] * (svm.settings.kernel == "rbf"))


def sections(problem: Classifier, moment: Moment) -> list[Section]:
    return WORDING[problem.settings.learner].sections(problem, moment)


def share_headers(problem: Classifier) -> list[str]:
    return WORDING[problem.settings.learner].share_headers


def shares(problem: Classifier, moment: Moment) -> Floats:
    """A row for each point, under `share_headers`."""
    return WORDING[problem.settings.learner].shares(problem, moment)


def _logistic_shares(problem: Logistic, moment: Moment) -> Floats:
    cost = problem.objective
    z, y = cost.scores(cost.from_user(moment.position)), cost.y
    return np.column_stack([y, g(z), log_loss(z, y), g(z) - y])


def _svm_shares(svm: Svm, moment: Moment) -> Floats:
    machine, y = Machine.at(moment), svm.signs
    hinges = np.maximum(1 - y * machine.scores, 0).round(5)
    return np.column_stack([y, machine.scores, np.abs(machine.weights), hinges])


def _hypothesis(count: int, letter: str = "x") -> str:
    names = enumerate(feature_names(count, letter), start=1)
    return f"g(θ₀{''.join(f' + θ{lowered(j)}{name}' for j, name in names)})"


def _logistic_headline(moment: Moment[Logistic]) -> str:
    one = moment.problem.settings.features == 1
    text = equation(moment.position, moment.problem.columns, 4 if one else 3)
    return text if one else text.replace("h(x)", "h")  # Room is short.


def _logistic_prediction(score: float, names: tuple[str, ...]) -> tuple[str, str]:
    if np.isnan(score):
        return UNKNOWN, ""
    return chance(float(g(np.array(score)))), f"chance of “{names[1]}”, so: {names[score >= 0]}"


def _svm_prediction(score: float, names: tuple[str, ...]) -> tuple[str, str]:
    return names[score >= 0], f"Its score is {number(score, 3)}, not a chance"


def _logistic(problem: Logistic, moment: Moment) -> list[Section]:
    cost, scaled, count = problem.objective, problem.settings.scaling, problem.settings.features
    names = feature_names(count, letter := "z" if scaled else "x")
    in_units = equation(moment.position, problem.columns, DIGITS)
    constant, *weights = map(figure, cost.from_user(moment.position))
    now = f"h = g({linear(constant, *zip(weights, names, strict=True))})"
    slopes = [
        f"g{lowered(j)} = [∂J|∂θ{lowered(j)}] = [1|m] Σ (h(xᵢ) − yᵢ){factor}"
        for j, factor in enumerate(["", *(f" · {name}ᵢ" for name in names)])
    ]
    hypothesis = Section(
        "Hypothesis",
        [f"h(x) = {_hypothesis(count)}, g(t)\u00a0=\u00a0[1|1 + e⁻ᵗ]"],
        [in_units],
        "g squeezes any score into a chance between 0 and 1.",
    )
    steps = [
        Section(
            "Cost",
            [
                "J(θ) = −[1|m] Σ (yᵢ log h(xᵢ) "
                + "+ (1 − yᵢ) log(1 − h(xᵢ)))".replace(" ", "\u00a0")
            ],
            [f"J = {figure(moment.cost)}, with m\u00a0=\u00a0{figure(cost.m)}"],
            "A confident wrong answer costs most. The logarithm is the natural one.",
        ),
        *step_sections(problem, moment, slopes),
    ]
    if not scaled:
        return [hypothesis, *steps]
    scaling = scaling_section([f"h = {_hypothesis(count, letter)}"], [*_scaling(cost.scaling), now])
    return [hypothesis, *primed([scaling, *steps])]


def _svm(svm: Svm, moment: Moment) -> list[Section]:
    machine, c = Machine.at(moment), svm.settings.c
    hinges = float(np.maximum(1 - svm.signs * machine.scores, 0).sum().round(9))
    half_square = float(machine.weights @ (machine.scores - machine.bias)) / 2
    units = _scaling(svm.features.scaling) if svm.settings.scaling else []
    measured = "z" if units else "x less its median"
    if svm.settings.kernel == "rbf":
        kernel, units = "exp(−γ‖u − v‖²)", [f"γ = {figure(svm.gamma)}", *units]
        about = "This equals a dot product of infinitely many features, which are never listed."
    else:
        kernel, about = "u · v", "A plain dot product can only give a straight boundary."
    return [
        Section(
            "Score",
            ["f(x) = b + Σ aᵢ yᵢ K(xᵢ, x)"],
            [
                f"b = {figure(round(machine.bias, 9))}",
                f"aᵢ > 0 for {figure(len(machine.support))} points",
            ],
            "Here y is −1 or +1. The boundary is f = 0, and the margins are f = ±1.",
        ),
        Section("Kernel", [f"K(u, v) = {kernel}"], units, f"{about} It is taken of {measured}."),
        Section(
            "Cost",
            ["J = [1|2]‖w‖² + C Σ max(0,\u00a01\u00a0−\u00a0yᵢ\u00a0f(xᵢ))"],
            [
                f"J = {figure(half_square)} + {operand(c)} × {operand(hinges)} "
                f"=\u00a0{figure(machine.cost)}",
                f"No J can be below {figure(machine.bound)}",
            ],
            "The first term wants a wide margin. The second charges for each point inside it.",
        ),
        Section(
            "Last step",
            ["0 ≤ aᵢ ≤ C, and Σ aᵢ yᵢ = 0"],
            _reweighted(moment, machine),
            "To keep that sum at 0, at least two weights change at once. Each change raises the "
            "bound on J, and J itself may rise on the way.",
        ),
    ]


def _reweighted(moment: Moment, machine: Machine) -> list[str]:
    if moment.record.size < 2:
        return []
    before = Machine.read(moment.record.states[-2]).weights
    lines = [
        f"a{lowered(i + 1)}: {figure(abs(before[i]))} → {figure(abs(machine.weights[i]))}"
        for i in machine.moved.pair
    ]
    pairs, _, together = machine.moved
    lines += [f"in the last of {pairs} pairs"] * (pairs > 1)
    return lines + [f"and in a move of {together} weights at once"] * (together > 1)


def _scaling(scaling: Scaling) -> list[str]:
    rows = zip(
        feature_names(len(scaling.means), ""), scaling.means, scaling.deviations, strict=True
    )
    return [f"z{n} = [x{n} − {operand(mean)}|{operand(spread)}]" for n, mean, spread in rows]


WORDING = {
    "logistic": Wording(
        _logistic_status,
        _logistic_summary,
        lambda count: f"h(x) = {_hypothesis(count)}",
        _logistic_headline,
        _logistic_prediction,
        _logistic,
        ["y", "h(x)", "cost", "h − y"],
        _logistic_shares,
    ),
    "svm": Wording(
        _svm_status,
        _svm_summary,
        lambda count: "f(x) = b + Σ aᵢyᵢK(xᵢ, x)",
        lambda moment: plural(int(moment.position[0]), "support vector"),
        _svm_prediction,
        _svm,
        ["y", "f(x)", "weight a", "hinge"],
        _svm_shares,
    ),
}
