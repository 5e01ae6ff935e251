"""What to say of a support vector machine that has ended, or will not."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from model.display import fixed, number, plural, rounded
from model.labs.tumours.kernels import Linear
from model.labs.tumours.smo import CLOSE
from model.labs.tumours.trial import MOST_TRIED, Trial
from model.running.status import Fix, State, Status

if TYPE_CHECKING:
    from model.labs.tumours.svm import Machine, Svm

SCALE = Fix("Turn scaling on", {"scaling": True, "gamma": None})


def of(svm: "Svm", machine: "Machine") -> Status:
    """This may train another machine, so it is work for the run's own thread."""
    if machine.spare > CLOSE or _blurred(svm, machine):
        sentence = "The computer keeps too few digits to finish, so this may not be the least cost."
        return Status(State.STUCK, sentence, easier(svm))
    confusion, m = machine.confusion, len(svm.signs)
    ones = confusion.false_negatives + confusion.true_positives
    fewer, wrong = min(ones, m - ones), m - confusion.correct
    answered = confusion.false_positives + confusion.true_positives
    rests = f"The boundary rests on {plural(len(machine.support), 'support vector')}"
    sentence, fix = f"{rests}; no other point pulls on it.", None
    if len(machine.support) == m:
        sentence = f"{rests}: every point pulls on it."
    rare = int(2 * ones <= m)
    missed = confusion.false_negatives if rare else confusion.false_positives
    if 2 * missed > fewer:
        sentence = (
            f"{rests}, but it misses {fixed(missed, 0)} of the {plural(fewer, 'point')} of the "
            f"class “{svm.classes[rare]}”."
        )
    if isinstance(svm.kernel, Linear):
        if 2 * wrong > fewer:
            sentence = f"{rests}, but this straight one gets {plural(wrong, 'point')} wrong."
            fix = _if_better(svm, Fix("Use the RBF kernel", {"kernel": "rbf"}), wrong)
    elif svm.gamma > 10 * svm.automatic_gamma:
        right = (machine.scores >= 0) == (svm.signs > 0)
        alone = int(np.count_nonzero(right & (svm.signs * (machine.scores - machine.weights) < 0)))
        if alone >= max(fewer / 2, 3):
            sentence = (
                f"The machine memorises: {fixed(alone, 0)} points are on their own side only "
                "through their own weight."
            )
            wider = Fix(f"Use γ = {number(svm.automatic_gamma)}", {"gamma": None})
            fix = _if_better(svm, wider, wrong + alone)
    if answered in (0, m):
        kind = "linear" if isinstance(svm.kernel, Linear) else "RBF"
        sentence = (
            f"At the least cost, the {kind} machine gives every point the class "
            f"“{svm.classes[answered > 0]}”, and gets {fixed(wrong, 0)} wrong."
        )
    return Status(State.CONVERGED, sentence, fix)


def easier(svm: "Svm") -> Fix | None:
    """A change with which training finishes, if one is found."""
    fixes = [SCALE] * (not svm.settings.scaling)
    for c in (rounded(svm.settings.c / 100, 2), 1.0):
        fixes += [Fix(f"Use C = {number(c)}", {"c": c})] * (1 <= c < svm.settings.c)
    return next((fix for fix in fixes if _try(svm, fix.changes)), None)


def _blurred(svm: "Svm", machine: "Machine") -> bool:
    """Whether rounding in the dot products could change the cost by a thousandth."""
    if not isinstance(svm.kernel, Linear):
        return False
    sizes = np.abs(svm.features.rows)
    blur = np.finfo(float).eps * (sizes @ np.abs(machine.weights)) @ sizes
    paying = svm.signs * machine.scores < 1 + blur
    return bool(svm.settings.c * blur[paying].sum() > 1e-3 * machine.cost)


def _if_better(svm: "Svm", fix: Fix, mistakes: int) -> Fix | None:
    """A trial on some of the points must win by more than luck would give it."""
    m, trial = len(svm.signs), _try(svm, fix.changes)
    luck = 3 * (mistakes / m / MOST_TRIED) ** 0.5 if m > MOST_TRIED else 0.0
    return fix if trial and trial.mistakes < 0.8 * mistakes / m - luck else None


def _try(svm: "Svm", changes: dict[str, Any]) -> Trial | None:
    other = type(svm)(svm.table, replace(svm.settings, **changes))
    return Trial.of(other.features.rows, other.signs, other.kernel, other.settings.c)
