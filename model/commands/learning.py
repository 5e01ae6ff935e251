"""What `fit` and `classify` share: the options of a descent, and taking it to its end."""

import argparse
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar, cast

from model.arrays import Floats
from model.commands.source import whole_number
from model.data.dataset import LARGEST
from model.descent.descent import Descent
from model.descent.diagnosis import LATELY, newton
from model.descent.optimisers import METHODS
from model.descent.supervised import Supervised
from model.display import fixed
from model.running.stepper import Stepper
from model.spec import LabSpec

D = TypeVar("D", bound=Descent)
PATIENCE = 1_000
"""After this many steps, a slow descent that the user left to us goes on by Newton's method."""
SKIMMED = 150
"""A skim that goes all the way measures about so many steps, which is enough to judge it by."""


class Outcome(NamedTuple):
    stepper: Stepper
    """Of the method that took the last step."""
    before: int = 0
    """The steps that another method took first."""
    notes: tuple[str, ...] = ()


def finite(text: str) -> float:
    try:
        if abs(value := float(text)) <= LARGEST:
            return value
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a plain number such as 1650 or 1e-7")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, whole = parser.add_argument, whole_number
    add("--alpha", type=finite, metavar="A", help="the learning rate (default: suits the data)")
    add("--method", type=str.lower, choices=METHODS, help="how to step (default: suits the data)")
    add("--steps", type=whole, metavar="N", help="take exactly N steps (default: to convergence)")
    add("--test-sheet", metavar="NAME", help="the sheet of the test file")
    add("--seed", type=whole, metavar="N", help="for the random start and shuffling")


def descend(
    spec: LabSpec[Any],
    descent: D,
    options: argparse.Namespace,
    cap: int,
    rebuild: Callable[[Any, Floats], D],
    enough: Callable[[Stepper], bool] = lambda stepper: False,
) -> Outcome:
    """Take at most `cap` steps in all. `rebuild` makes a descent from settings and a start."""
    stepper = Stepper(descent, at_least=options.steps or 0)
    if options.steps is not None:
        _go(stepper, options.steps, options.steps)
        return Outcome(stepper)

    def over() -> bool:
        return bool(stepper.ending) or enough(stepper)

    def over_by(goal: int) -> bool:
        while not (ended := over()) and stepper.taken < goal:
            _go(stepper, min(stepper.taken + 1 + stepper.taken // 10, goal), cap)
        return ended

    _go(stepper, min(PATIENCE, cap // 10), cap)
    outcome, settings = Outcome(stepper), descent.settings
    ours = settings.alpha is None and settings.method == "batch" and not options.method
    going = ours and not over()
    if going and (_crawls(spec, stepper) or (settings.scaling and not over_by(cap // 10))):
        here = descent.positions(stepper.record.states[-1])
        quicker = rebuild(replace(settings, **newton(descent).changes), here)
        step = fixed(stepper.taken, 0)
        note = f"Batch descent was slow, so Newton’s method took over after step {step}."
        outcome = Outcome(Stepper(quicker), stepper.taken, (note,))
        stepper = outcome.stepper
    over_by(cap - outcome.before)
    return outcome


def _go(stepper: Stepper, goal: int, cap: int) -> None:
    """Any cost but squared error visits every point, which takes longer than a step does.

    An adaptive method can come to rest and then leave again, which a skim might miss.
    """
    descent = cast(Descent, stepper.problem)
    if descent.objective.quadratic or descent.method.adaptive or descent.method.curved:
        stepper.finish(goal)
    else:
        stepper.skim(goal, cap // SKIMMED, 1 if descent.noisy else LATELY)


def _crawls(spec: LabSpec[Any], stepper: Stepper) -> bool:
    """Someone who turned scaling off may want to see how slow that is for a plain line."""
    descent = cast(Descent, stepper.problem)
    settings, fix = descent.settings, spec.status(descent, stepper.record, None).fix
    shaped = isinstance(settings, Supervised) and (settings.penalty or settings.degree > 1)
    scaled = settings.scaling and (fix or descent.objective.best is None)
    return bool(shaped or fix == newton(descent) or scaled)
