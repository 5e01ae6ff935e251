"""The user's own recordings in, and WAV files out."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import numpy as np
from PySide6.QtWidgets import QWidget

from gui import dialogs
from gui.labs.cocktail.mixer import MICROPHONE, OUTPUT, Mixer
from gui.state.naming import suggest
from gui.tasks import run_task
from model.content import Content
from model.data.points import points_of
from model.errors import Refusal
from model.files import sound
from model.files.kinds import SOUNDS
from model.labs.cocktail import kinship, recordings, samples
from model.labs.cocktail.overview import Overview
from model.labs.cocktail.party import Party
from model.labs.cocktail.spec import SPEC
from model.progress import Progress

T = TypeVar("T")

KINDS = [f"Sounds ({' '.join(f'*{suffix}' for suffix in SOUNDS)})", "All files (*)"]
SAVED = {
    "Output 1": (OUTPUT, [0]),
    "Output 2": (OUTPUT, [1]),
    "Mixture": (MICROPHONE, [0, 1]),
}
"""The kind of track in each file that can be saved, and its channels."""
HINTS = {
    kinship.VOICES: "They seem to share no sound, like two voices.",
    kinship.MICROPHONES: "They seem to share their sound, like two microphones.",
    None: "The sound itself does not tell which.",
}


def studied(content: Content) -> Content:
    """The slow parts of an overview are remembered with the table."""
    settings = SPEC.settings_for(content.table, content.settings)
    if len(points := points_of(content.table, settings.roles)):
        Overview(Party(points, settings))
    return content


class SoundFiles:
    def __init__(
        self,
        parent: QWidget,
        mixer: Mixer,
        say: Callable[[str], None],
        ask_to_save: Callable[[], None],
    ) -> None:
        self._parent, self._mixer, self._say, self._ask_to_save = parent, mixer, say, ask_to_save

    @property
    def folder(self) -> Path:
        path = self._mixer.document.path
        return dialogs.usual_folder(path.parent if path else None)

    def open(self, path: Path) -> None:
        """A two-channel file is a mixture. A single channel needs a second voice."""
        first = self._read(path)
        if len(first.channels) != 1:
            self._take([first])
            return
        question = (
            f"“{path.name}” has one channel, and one microphone is not enough to separate two "
            "voices. Choose a second microphone or voice, or mix it with a sample voice."
        )
        if dialogs.ask(self._parent, question, "Choose a second recording", "Use a sample voice"):
            self._take_pair([first, self._second()])
        else:
            self._take([first, samples.spare_voice()], kinship.VOICES)

    def separate(self) -> None:
        """The microphones are one file's two channels, or a file each."""
        sounds = self._read_all(
            self._choose("Choose a two-channel mixture, or a file for each microphone", True)
        )
        if len(sounds) == 1 and len(sounds[0].channels) == 1:
            sounds.append(self._second("Choose the second microphone’s recording"))
        self._take(sounds, kinship.MICROPHONES)

    def mix(self, paths: list[Path] | None = None) -> None:
        paths = paths or self._choose("Choose two recordings, together or in turn", several=True)
        sounds = self._read_all(paths)
        self._take_pair(sounds if len(sounds) == 2 else [*sounds, self._second()])

    def save(self, what: str) -> None:
        """An output is saved as it was when the user asked."""
        (kind, sides), party = SAVED[what], self._mixer.party
        if (blends := self._mixer.blends(kind)) is None:
            raise Refusal(f"There is no {what.lower()} to save yet.")
        name = suggest(self._mixer.document, f" - {what.lower()}.wav", self.folder).name
        title = f"Save {what.lower()}"
        path = dialogs.path_to_save(self._parent, title, self.folder / name, {".wav": "WAV sound"})

        def write(progress: object) -> None:
            channels = np.array([party.sound(blend) for blend in blends[sides]])
            sound.write({path: channels}, party.settings.rate)

        run_task(self._parent, f"Saving “{path.name}”…", write)
        self._say(f"Saved “{path.name}”.")

    def _choose(self, title: str, several: bool = False) -> list[Path]:
        return dialogs.paths_to_open(self._parent, title, self.folder, KINDS, several)

    def _read(self, path: Path) -> sound.Sound:
        return self._wait(f"Reading “{path.name}”…", lambda: sound.read(path))

    def _read_all(self, paths: list[Path]) -> list[sound.Sound]:
        recordings.check_count(paths)
        return [self._read(path) for path in paths]

    def _second(self, title: str = "Choose the second recording") -> sound.Sound:
        return self._read(self._choose(title)[0])

    def _take_pair(self, pair: list[sound.Sound]) -> None:
        """Only the user knows what two files are. Enter accepts what they seem to be."""
        likely = self._wait("Comparing the sounds…", lambda: recordings.likely_role(pair))
        question = (
            f"What are “{pair[0].path.name}” and “{pair[1].path.name}”?\n\n"
            "Two voices: each file holds one sound. The room mixes them first.\n"
            "Two microphones: each file already holds both sounds.\n\n" + HINTS[likely]
        )
        roles = kinship.ROLES[:: -1 if likely == kinship.MICROPHONES else 1]
        first = dialogs.ask(self._parent, question, f"Two {roles[0]}", f"Two {roles[1]}")
        self._take(pair, roles[0] if first else roles[1])

    def _take(self, sounds: list[sound.Sound], role: str = kinship.MICROPHONES) -> None:
        content = self._wait("Preparing the sound…", lambda: studied(recordings.of(sounds, role)))
        self._ask_to_save()
        document = self._mixer.document
        document.take(content, " and ".join(each.path.stem for each in sounds), "open a sound")
        if content.note != recordings.plain_note(sounds[0]):
            self._say(content.note)

    def _wait(self, title: str, work: Callable[[], T]) -> T:
        """The work cannot be broken off, but Cancel still keeps its result from being used."""

        def perform(progress: Progress) -> T:
            result = work()
            progress(1.0)
            return result

        return run_task(self._parent, title, perform)
