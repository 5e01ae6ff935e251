"""Linear regression written out, for the Maths panel."""

import numpy as np

from model.arrays import Floats
from model.descent.worked_step import DIGITS, Section, figure, operand, step_sections
from model.display import linear
from model.labs.housing.hypothesis import h, written
from model.labs.housing.problem import Fit
from model.running.timeline import Moment

COSTS = {
    "huber": ["ρ(e) = [e²|2] if |e| ≤ w, else w·(|e| − [w|2])", "ψ(e) = e, cut off at ±w"],
    "tukey": [
        "ρ(e) = [w²|6] (1 − (1 − [e²|w²])³) if |e| ≤ w, else [w²|6]",
        "ψ(e) = e·(1 − [e²|w²])² if |e| ≤ w, else 0",
    ],
}
SHARE_HEADERS = ["x", "h(x)", "error", "in g₀", "in g₁"]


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
