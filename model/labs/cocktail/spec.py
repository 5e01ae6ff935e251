"""The cocktail party, as the window, the command and the lessons know it."""

from model.arrays import Floats
from model.data.dataset import Dataset
from model.data.points import Box
from model.labs.cocktail import explain, samples
from model.labs.cocktail.obstacles import Inseparable
from model.labs.cocktail.party import LAB, PartySettings
from model.labs.cocktail.problem import Unmix
from model.labs.cocktail.recordings import MICROPHONES
from model.running.timeline import Moment
from model.spec import LabSpec, Sample


def build(
    table: Dataset,
    settings: PartySettings,
    start: Floats | None = None,
    seed: int = 0,
    view: Box | None = None,
) -> Unmix:
    try:
        return Unmix(table, settings, start, seed)
    except Inseparable as no:
        raise explain.refusal(no.obstacle) from None


def _separation(moment: Moment[Unmix]) -> float | None:
    decibels = moment.problem.decibels(moment.position)
    return None if decibels is None else float(decibels.min())


SPEC = LabSpec(
    LAB,
    Dataset.of(MICROPHONES),
    PartySettings(),
    build,
    explain.status,
    {
        "two-voices": Sample("Two voices", samples.two_voices),
        "two-waves": Sample("Two waves", samples.two_waves),
        "voice-and-whistle": Sample("A voice and a whistle", samples.voice_and_whistle),
        "two-hisses": Sample("Two hisses, which cannot be separated", samples.two_hisses),
    },
    measures={"separation": _separation},
    most_features=2,
)
