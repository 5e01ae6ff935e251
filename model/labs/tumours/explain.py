"""Logistic regression and the support vector machine written out, for the Maths panel."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from model.arrays import Floats
from model.data.scaling import Scaling
from model.descent.worked_step import DIGITS, Section, figure, operand, step_sections
from model.display import UNKNOWN, linear, lowered, number, plural
from model.labs.tumours.classifier import Classifier
from model.labs.tumours.hypothesis import chance, equation, feature_names, g, log_loss
from model.labs.tumours.kernels import Gaussian
from model.labs.tumours.logistic import Logistic
from model.labs.tumours.svm import Machine, Svm
from model.running.timeline import Moment


class Wording(NamedTuple):
    """What is said of one learner."""

    untrained: Callable[[int], str]
    """The headline before there is a run, given the number of features."""
    headline: Callable[[Moment[Any]], str]
    prediction: Callable[[float, tuple[str, ...]], tuple[str, str]]
    """The answer for a score, and what it means, given the names of the classes."""
    sections: Callable[[Any, Moment], list[Section]]
    share_headers: list[str]
    shares: Callable[[Any, Moment], Floats]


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
    found = [
        Section(
            "Hypothesis",
            [f"h = {_hypothesis(count, letter)}, g(t)\u00a0=\u00a0[1|1 + e⁻ᵗ]"],
            [*_scaling(cost.scaling), now] if scaled else [in_units],
            "g squeezes any score into a chance between 0 and 1.",
        ),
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
    return [*found, Section("Back to your units", workings=[in_units])] if scaled else found


def _svm(svm: Svm, moment: Moment) -> list[Section]:
    machine, c = Machine.at(moment), svm.settings.c
    hinges = float(np.maximum(1 - svm.signs * machine.scores, 0).sum().round(9))
    half_square = float(machine.weights @ (machine.scores - machine.bias)) / 2
    units = _scaling(svm.features.scaling) if svm.settings.scaling else []
    measured = "z" if units else "x less its median"
    if isinstance(svm.kernel, Gaussian):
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
        lambda count: f"h(x) = {_hypothesis(count)}",
        _logistic_headline,
        _logistic_prediction,
        _logistic,
        ["y", "h(x)", "cost", "h − y"],
        _logistic_shares,
    ),
    "svm": Wording(
        lambda count: "f(x) = b + Σ aᵢyᵢK(xᵢ, x)",
        lambda moment: plural(int(moment.position[0]), "support vector"),
        _svm_prediction,
        _svm,
        ["y", "f(x)", "weight a", "hinge"],
        _svm_shares,
    ),
}
