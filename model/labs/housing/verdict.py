"""What can be said of a finished fit: overfitting, underfitting, and θs that are not fixed."""

import numpy as np

from model.arrays import Floats
from model.data.nouns import point_noun
from model.data.points import axes_of
from model.display import alike, number, plural, series
from model.labs.housing.curve_cost import CurveCost
from model.labs.housing.problem import Fit
from model.labs.housing.sweeps import Trial
from model.running.status import Fix

APART = 2
"""Overfitting needs a held-out cost of more than this many times the training cost."""
BETTER = 2 / 3
"""A fix must bring the held-out cost below this share of what it is."""
MOST_NAMED = 4


def generalising(fit: Fit, theta: Floats, j: float) -> tuple[str, Fix] | None:
    """Each word needs another setting whose exact fit does clearly better on held-out points."""
    if not fit.alternatives:
        return None
    now, noise = fit.settings, fit.objective.noise
    training = max(j - float(fit.objective.penalty(theta)), 0)
    held = float(fit.held_costs(theta[np.newaxis])[0])
    better = [each for each in fit.alternatives if each.held + 1e4 * noise < BETTER * held]
    simpler = [
        each
        for each in better
        if each.changes.get("degree", now.degree) < now.degree
        or each.changes.get("penalty", 0) > now.penalty
    ]
    richer = [each for each in better if each not in simpler and each.training < BETTER * training]
    if richer:
        best = _plainest(richer)
        before, after = alike(training, best.training * (best.training > noise), digits=3)
        sentence = (
            f"This is underfitting: {_named(best)} lowers the training cost from "
            f"{before} to {after}, and the held-out cost too."
        )
    elif simpler and held > APART * training:
        best = _plainest(simpler)
        seen, unseen = alike(training * (training > noise), held, digits=3)
        sentence = (
            f"This is overfitting: the cost is {seen} on the "
            f"training points, but {unseen} on the held-out ones."
        )
    else:
        return None
    return sentence, Fix(f"Use {_named(best)}", best.changes)


def _plainest(trials: list[Trial]) -> Trial:
    """Of those that do about as well as the best, the lowest degree."""
    least = min(each.held for each in trials)
    good = [each for each in trials if each.held <= 1.1 * least + 1e-12 * each.training]
    return min(good, key=lambda each: (each.changes.get("degree", np.inf), each.held))


def _named(trial: Trial) -> str:
    degree = trial.changes.get("degree")
    return f"degree {degree}" if degree else f"λ = {number(trial.changes['penalty'])}"


def unfixed(fit: Fit) -> str:
    """Why other θs would fit just as well, if they would."""
    cost = fit.objective
    if not isinstance(cost, CurveCost) or cost.rank == fit.size:
        return ""
    if fit.size > cost.m:
        points = plural(cost.m, point_noun(axes_of(fit.table, fit.settings.roles)))
        return f"There are {fit.size} θs and only {points}, so other θs fit just as well."
    terms = fit.design.terms
    names = [f"“{each.label(fit.table)}”" for each in terms.features] + [""] * len(terms)
    symbols = terms.names()
    tied = [names[j - 1] if terms.straight else symbols[j - 1] for j in cost.tied if j]
    if len(tied) == 1:
        return f"{tied[0]} is the same at every point, so the points cannot fix its θ."
    listed = series(tied) if 1 < len(tied) <= MOST_NAMED else ""
    return f"{listed or 'Some terms'} depend on each other here, so other θs fit just as well."
