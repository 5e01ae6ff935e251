"""Saving what has been separated."""

from pathlib import Path

from model.arrays import Floats
from model.errors import Refusal
from model.files import sound
from model.labs.cocktail.party import Party


def paths_in(folder: Path) -> list[Path]:
    return [folder / "source-1.wav", folder / "source-2.wav"]


def save(party: Party, angles: Floats, folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cause = "a file has that name" if folder.is_file() else str(error.strerror).lower()
        raise Refusal(f"The folder “{folder}” could not be made: {cause}.") from error
    tracks = map(party.sound, party.outputs(angles))
    sound.write(dict(zip(paths_in(folder), tracks, strict=True)), party.settings.rate)
