"""Independent component analysis written out, for the Maths panel."""

from collections.abc import Sequence

import numpy as np

from model.arrays import Floats
from model.descent.worked_step import Section, figure, step_sections
from model.display import linear, lowered, number
from model.labs.cocktail.problem import Unmix
from model.running.timeline import Moment

SLOPES = ["g₁ = H′(θ₁) + [1|tan(θ₂ − θ₁)]", "g₂ = H′(θ₂) − [1|tan(θ₂ − θ₁)]"]


def _equations(left: str, matrix: Floats, names: Sequence[str]) -> list[str]:
    """Write each row of a matrix, as in x₁ = 0.24 s₁ + 0.15 s₂."""
    return [
        f"{left}{lowered(place)} = "
        + linear(f"{number(first, 3)} {names[0]}", (number(second, 3), names[1]))
        for place, (first, second) in enumerate(matrix, start=1)
    ]


def sections(unmix: Unmix, moment: Moment) -> list[Section]:
    cost, party = unmix.objective, unmix.party
    theta, radians = cost.from_user(moment.position), np.radians(moment.position)
    if not moment.rewound:  # Descent may have gone round more than once.
        theta = unmix.thetas(moment.record.states[-1])
    weights = np.column_stack([np.cos(radians), np.sin(radians)])
    known = not unmix.settings.mixed
    shapes = [
        f"Output {place} is taken to be {entropy.shape.name} (p = {entropy.shape.p})."
        for place, entropy in enumerate(cost.entropies, start=1)
    ]
    return [
        Section(
            "Mixing",
            ["x = A·s"],
            _equations("x", party.microphones, ["s₁", "s₂"]) if known else [],
            "The microphones x hear the voices s. Descent is shown only x.",
        ),
        Section(
            "Hypothesis",
            ["y₁ = cos θ₁ · z₁ + sin θ₁ · z₂", "y₂ = cos θ₂ · z₁ + sin θ₂ · z₂"],
            [f"θ₁ = {figure(theta[0])}, θ₂\u00a0=\u00a0{figure(theta[1])}"],
            "z is x whitened, to be equally loud in every direction. Each output y has one "
            "angle to learn, in radians.",
        ),
        Section(
            "Cost",
            [
                "J(θ) = H(θ₁) + H(θ₂) −\u00a0log\u00a0|sin(θ₂\u00a0−\u00a0θ₁)|\u00a0+\u00a0c",
                "H = [1|p] log ( [1|m] Σ |y|ᵖ )",
            ],
            [f"J = {figure(moment.cost)}, with m\u00a0=\u00a0{figure(cost.m)}"],
            "A blend is nearer a bell curve than one voice is, so its entropy H is higher. The "
            f"logarithm keeps the outputs apart, and c makes the least J zero. {' '.join(shapes)}",
        ),
        *map(_counted_from_one, step_sections(unmix, moment, SLOPES)),
        Section(
            "Back to the sound",
            workings=_equations("y", weights, ["x₁", "x₂"])
            + (_equations("y", party.outputs(moment.position), ["s₁", "s₂"]) if known else []),
            remark="Loudness cannot be recovered, so any multiple of an output is as good.",
        ),
    ]


def _counted_from_one(section: Section) -> Section:
    """There is no intercept here, so θ₁ belongs to output 1."""
    shift = str.maketrans("₀₁", "₁₂")
    return section._replace(workings=[line.translate(shift) for line in section.workings])
