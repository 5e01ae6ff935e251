"""Linear regression written out, for the Maths panel."""

import numpy as np

from model.arrays import Floats
from model.data.dataset import LARGEST
from model.descent import diagnosis
from model.descent.worked_step import DIGITS, Section, figure, operand, step_sections
from model.display import linear, number, rounded
from model.labs.housing.hypothesis import h, written
from model.labs.housing.problem import Fit
from model.labs.housing.robust import RobustCost
from model.running.history import Record
from model.running.status import Fix, State, Status
from model.running.timeline import Moment

COSTS = {
    "huber": ["ρ(e) = [e²|2] if |e| ≤ w, else w·(|e| − [w|2])", "ψ(e) = e, cut off at ±w"],
    "tukey": [
        "ρ(e) = [w²|6] (1 − (1 − [e²|w²])³) if |e| ≤ w, else [w²|6]",
        "ψ(e) = e·(1 − [e²|w²])² if |e| ≤ w, else 0",
    ],
}
SHARE_HEADERS = ["x", "h(x)", "error", "in g₀", "in g₁"]
AGAIN = Fix("Try a new start", {})


def status(fit: Fit, record: Record, ending: State | None) -> Status:
    return diagnosis.of(fit, record, ending, WORDS)


def _rested(fit: Fit, record: Record) -> Status:
    cost, theta, j = fit.objective, fit.thetas(record.states[-1]), float(record.costs[-1])
    if cost.convex or not isinstance(cost, RobustCost):
        return Status(State.CONVERGED, "The line fits as well as any line can.")
    if j >= cost.width * cost.width / 6 * (1 - 1e-12):
        sentence = "Every point is farther from the line than the width, so none pulls on it."
        wider = rounded(max(2 * cost.sums.rmse(cost.to_user(theta)), 2 * cost.width), 2)
        widen = Fix("Widen the loss", {"width": min(wider, LARGEST)})
        return Status(State.STUCK, sentence, widen if cost.width < cost.automatic_width else AGAIN)
    if j <= cost.least * (1 + 1e-6) + cost.noise:
        return Status(State.CONVERGED, "The line is at the bottom of the lowest valley found.")
    saved = number(100 * (1 - cost.least / j), 2)
    if cost.is_valley(theta):
        sentence = (
            "This is a local optimum: every small change is worse, "
            f"yet another line costs {saved}% less."
        )
        return Status(State.CONVERGED, sentence, AGAIN)
    sentence = (
        f"The cost is level here, so the line has stopped, yet another line costs {saved}% less."
    )
    return Status(State.STUCK, sentence, AGAIN)


def _slow(fit: Fit, record: Record) -> tuple[str, Fix | None]:
    if isinstance(cost := fit.objective, RobustCost):
        if cost.width < cost.automatic_width / 3:
            widen = Fix("Widen the loss", {"width": None})
            return "The loss is so narrow that the points barely pull.", widen
        if cost.share_beyond(fit.thetas(record.states[-1])) >= 0.6:
            if cost.convex:
                return "Most points are too far from the line to pull hard.", None
            return "Most points are too far from the line to pull on it.", AGAIN
    return "The line moves very slowly.", None


WORDS = diagnosis.Words(
    _rested,
    _slow,
    thrown="α = {alpha} is too large: its steps threw the line far from the points.",
    swinging="α = {alpha} is so large that the line swings from side to side.",
    shaking="The steps are too long, so the line keeps shaking; a smaller α calms it.",
    noisy="Each step sees only some points, so the line keeps shaking; a smaller α calms it.",
    at_limit="α = {alpha} is exactly the stable limit, so the line swings for ever.",
)


def sections(fit: Fit, moment: Moment) -> list[Section]:
    cost, scaled = fit.objective, fit.settings.scaling
    x = "z" if scaled else "x"
    user, theta = moment.position, cost.from_user(moment.position)
    theta_0, theta_1 = written(user, cost.points, DIGITS)
    in_units = f"h(x) = {linear(theta_0, (theta_1, 'x'))}"
    line = f"h = {linear(figure(theta[0]), (figure(theta[1]), x))}" if scaled else in_units
    mean, deviation = operand(cost.sums.mean_x), operand(cost.standard.deviations[0])
    scaling = [f"z = [x − {mean}|{deviation}]"] if scaled else []

    now = [f"J = {figure(moment.cost)}, with m\u00a0=\u00a0{figure(cost.m)}"]
    if cost.quadratic:
        costs, pull = ["J(θ) = [1|2m] Σ (h(xᵢ) − yᵢ)²"], "(h(xᵢ) − yᵢ)"
    else:
        costs, pull = ["J(θ) = [1|m] Σ ρ(h(xᵢ) − yᵢ)", *COSTS[fit.settings.loss]], "ψ(h(xᵢ) − yᵢ)"
        now.append(f"w = {figure(cost.width)}")
    slopes = [f"g₀ = [∂J|∂θ₀] = [1|m] Σ {pull}", f"g₁ = [∂J|∂θ₁] = [1|m] Σ {pull} · {x}ᵢ"]
    found = [
        Section("Hypothesis", [f"h = θ₀ + θ₁{x}"], [*scaling, line]),
        Section("Cost", costs, now),
        *step_sections(fit, moment, slopes),
    ]
    if scaled:
        back = [
            f"slope = [{figure(theta[1])}|{deviation}] =\u00a0{theta_1}",
            f"intercept = {figure(theta[0])} − {operand(user[1])} × {mean} =\u00a0{theta_0}",
            in_units,
        ]
        found.append(Section("Back to your units", workings=back))
    return found


def shares(fit: Fit, moment: Moment) -> Floats:
    """A row for each point, under `SHARE_HEADERS`. The last two columns add up to the gradient."""
    cost = fit.objective
    x, guesses = cost.points.x, h(moment.position, cost.points.x)
    errors, weights = guesses - cost.points.y, np.full(cost.m, 1 / cost.m)
    if fit.noisy and not moment.rewound:
        rows = fit.batch_after(int(moment.record.steps[-1]))
        weights = np.isin(np.arange(cost.m), rows) / len(rows)
    pulls = cost.loss.slope(errors, cost.width) * weights
    table = np.column_stack([x, guesses, errors, pulls, pulls * cost.feature(x)])
    table[np.abs(errors) <= 1e-8 * cost.scale, 2:] = 0
    return table
