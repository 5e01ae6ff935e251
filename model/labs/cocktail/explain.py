"""All that the lab says of a run: refusals, the status, the report and the Maths page."""

import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from model.arrays import Floats
from model.descent import diagnosis
from model.descent.worked_step import Section, figure, step_sections
from model.display import fixed, linear, lowered, number
from model.errors import Refusal, TooLittle
from model.labs.cocktail.kinship import MICROPHONES, VOICES
from model.labs.cocktail.obstacles import FEWEST, Doubt, Obstacle
from model.labs.cocktail.party import PartySettings
from model.labs.cocktail.problem import Unmix
from model.running.history import Record
from model.running.status import Fix, Mendable, State, Status
from model.running.timeline import Moment

SLOPES = ["g₁ = H′(θ₁) + [1|tan(θ₂ − θ₁)]", "g₂ = H′(θ₂) − [1|tan(θ₂ − θ₁)]"]
FALSE_FLOOR = 1e-3
"""A run that comes to rest with more cost than this is in a local minimum."""
TIDY = Fix("Put them back", {n: getattr(PartySettings, n) for n in ("speakers", "microphones")})
AS_MICROPHONES = Fix("Take them as microphones", {"mixed": True})
WORDS = diagnosis.Words[Unmix](
    "unmixing",
    lambda *_: Status(State.CONVERGED, "The outputs are as independent as they can be."),
    lambda *_: ("The unmixing moves very slowly.", None),
)
REFUSALS = {
    Obstacle.NO_SOUND: "There is no sound yet: choose a sample, or open your own recordings.",
    Obstacle.SHORT: f"The sound is too short to learn from: it needs {FEWEST} samples or more.",
    Obstacle.SILENT: "A track is silent, so there are not two sounds to separate.",
    Obstacle.ONE_SOUND: "Both channels hold the same sound, "
    "so they tell no more than one microphone would.",
    Obstacle.NOISE: "These sounds cannot be separated: "
    "they are too like noise, and every mixture of two bell curves is a bell curve.",
    Obstacle.PARTS_DISAGREE: "These sounds cannot be separated: "
    "their parts disagree, as with short or noisy sound, or a room's delay and echo.",
}
OF_THE_ROOM = {
    Obstacle.MICROPHONES_TOGETHER: "The microphones are in the same place, "
    "so they hear the same thing: move one of them.",
    Obstacle.SPEAKERS_TOGETHER: "The speakers are in the same place, "
    "so they sound like one: move one of them.",
    Obstacle.SAME_PROPORTION: "Both microphones hear the speakers in the same proportion: "
    "move one of them.",
}
DOUBTS = {
    Doubt.BLENDS: "This is the best unmixing, "
    "but the two recordings seem to share their sound, so it cannot be scored.",
    Doubt.ECHO: "This is the best unmixing, "
    "but the outputs still share sound, as a real room's delay and echo make them do.",
    Doubt.DEPENDENT: "This is the best unmixing, "
    "but the two recordings have sound in common, so they are not independent.",
    Doubt.NEARLY_ONE_SOUND: "This is the best unmixing, "
    "but the channels are nearly the same, so one output may be only noise.",
    Doubt.PARTS_DISAGREE: "This is the best unmixing, "
    "but parts of the sound disagree about it, so it may not be clean.",
}
WARNINGS = {doubt: said.partition(", but ")[2].rstrip(".") for doubt, said in DOUBTS.items()}
"""For the command's JSON, which gives the doubt alone, whether or not the run has ended."""
ASSUMED = {
    VOICES: "Assumed voices, as the two files seem to share no sound; "
    "if that is wrong, add --as microphones.",
    MICROPHONES: "Assumed microphones, as the two files seem to share their sound; "
    "if that is wrong, add --as voices.",
}


def refusal(obstacle: Obstacle) -> Refusal:
    if obstacle in OF_THE_ROOM:
        return Mendable(Status(State.REFUSED, OF_THE_ROOM[obstacle], TIDY))
    return (TooLittle if obstacle is Obstacle.NO_SOUND else Refusal)(REFUSALS[obstacle])


def status(unmix: Unmix, record: Record, ending: State | None) -> Status:
    if ending is None and unmix.alpha > unmix.settling_alpha:
        sentence = f"α = {number(unmix.alpha)} is so large that the unmixing can never settle."
        calmer = Fix(f"Use α = {number(unmix.automatic_alpha)}", {"alpha": None})
        return Status(State.OVERSHOOTING, sentence, calmer)
    if ending is State.CONVERGED and record.costs[-1] > FALSE_FLOOR:
        sentence = "Descent has come to rest in a dip that is not the lowest one."
        return Status(State.STUCK, sentence, Fix("New start", {}))
    if ending is State.CONVERGED and unmix.doubt:
        fix = None if unmix.scored or unmix.settings.mixed else AS_MICROPHONES
        return Status(ending, DOUBTS[unmix.doubt], fix, falls_short=True)
    said = diagnosis.of(unmix, record, ending, WORDS)
    decibels = unmix.decibels(unmix.positions(record.states[-1]))
    if decibels is None or said.state not in (State.DESCENDING, State.CONVERGED):
        return said
    lead = math.floor(decibels.min())
    score = f"Each output has its own sound at least {fixed(lead, 0)} dB above the other."
    if said.state is State.CONVERGED:
        return replace(said, sentence=score)
    score = score if lead >= 1 else "The voices are still mixed."
    return replace(said, sentence=f"{said.sentence} {score}")


def report(written: list[Path], seconds: float) -> str:
    return f"Wrote {written[0]} and {written[1]}, {number(seconds, 3)} s each."


def _equations(left: str, matrix: Floats, names: Sequence[str]) -> list[str]:
    """Write each row of a matrix, as in x₁ = 0.24 s₁ + 0.15 s₂."""
    return [
        f"{left}{lowered(place)} = "
        + linear(f"{number(first, 3)} {names[0]}", (number(second, 3), names[1]))
        for place, (first, second) in enumerate(matrix, start=1)
    ]


def sections(unmix: Unmix, moment: Moment) -> list[Section]:
    cost, party = unmix.objective, unmix.party
    theta, radians = unmix.theta_at(moment), np.radians(moment.position)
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
            "A mixture is nearer a bell curve than one voice is, so its entropy H is higher. The "
            f"logarithm keeps the outputs apart, and c makes the least J zero. {' '.join(shapes)}",
        ),
        *map(_counted_from_one, step_sections(unmix, moment, SLOPES)),
        Section(
            "Back to the sound",
            ["yᵢ = cos φᵢ · x₁ + sin φᵢ · x₂"],
            [", ".join(f"φ{lowered(j)} = {figure(a)}°" for j, a in enumerate(moment.position, 1))]
            + _equations("y", weights, ["x₁", "x₂"])
            + (_equations("y", party.outputs(moment.position), ["s₁", "s₂"]) if known else []),
            "φ and θ name the same output. φ is its angle between the microphones x, in degrees, "
            "and θ is its angle after whitening, in radians. "
            "Loudness cannot be recovered, so any multiple of an output is as good.",
        ),
    ]


def _counted_from_one(section: Section) -> Section:
    """There is no intercept here, so θ₁ belongs to output 1."""
    shift = str.maketrans("₀₁", "₁₂")
    return section._replace(workings=[line.translate(shift) for line in section.workings])
