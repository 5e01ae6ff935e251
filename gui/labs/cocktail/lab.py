"""The cocktail party lab, put together."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QHideEvent

from gui.labs.cocktail.listener import Listener
from gui.labs.cocktail.mixer import TRACK_IDS, Mixer
from gui.labs.cocktail.scatter import MicrophoneScatter, OutputScatter
from gui.labs.cocktail.separation_plot import SeparationPlot
from gui.labs.cocktail.sounds import SAVED, SoundFiles, studied
from gui.labs.cocktail.stage import PartyStage
from gui.labs.cocktail.train import train_page
from gui.labs.lab import AskToSave, Lab, Measure
from gui.panels.maths import MathsPanel
from gui.panels.start import StartPanel
from gui.plots.cards import ChoiceCard, View
from gui.state.document import Document
from gui.state.player import Player
from gui.widgets.guard import guarded, soon
from gui.widgets.layout import page
from model.files.kinds import SOUNDS
from model.labs.cocktail import explain, samples
from model.labs.cocktail.problem import Unmix
from model.labs.cocktail.spec import SPEC


class CocktailLab(Lab):
    player: Player[Unmix]
    has_weights = False
    first_sample = samples.first
    studied = staticmethod(studied)

    def __init__(self, ask_to_save: AskToSave) -> None:
        document = Document(SPEC)
        super().__init__(document, ask_to_save)
        self.mixer = mixer = Mixer(document, self.player)
        self.listener = Listener(mixer)
        self.listener.silenced.connect(self.noticed)
        self.files = SoundFiles(self, mixer, self.noticed.emit, self.ask_to_save)
        self.setAcceptDrops(True)
        views = {
            "microphones": View("Mics", "Unmixing directions", MicrophoneScatter(mixer)),
            "outputs": View("Outputs", "Outputs", OutputScatter(mixer)),
            "separation": View("dB", "Separation", SeparationPlot(mixer)),
        }
        self.arrange(
            PartyStage(mixer, self.listener),
            ChoiceCard(views),
            {
                "Train": lambda: train_page(mixer, self.comparison, self.files),
                "Explore": lambda: page(StartPanel(self.player, 100), None),
                "Maths": lambda: MathsPanel(document, self.player, explain.sections),
            },
        )

    def measures(self) -> Mapping[str, Measure]:
        def heard() -> str | None:
            return self.listener.track and TRACK_IDS[self.listener.track]

        return {"heard": Measure(heard, self.listener.changed, TRACK_IDS.values())}

    def import_file(self, path: Path) -> None:
        self.files.open(path)

    def commands(self) -> Mapping[str, Callable[[], object]]:
        return {f"{what} as WAV…": partial(self.files.save, what) for what in SAVED}

    def stop(self) -> None:
        self.listener.close()
        super().stop()

    @guarded
    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        """Several sounds at once are taken here. Anything else is left to the window."""
        paths = _dropped(event)
        event.setDropAction(Qt.DropAction.CopyAction)
        event.setAccepted(len(paths) > 1 and all(p.suffix.lower() in SOUNDS for p in paths))

    @guarded
    def dropEvent(self, event: QDropEvent) -> None:
        soon(self, partial(self.files.mix, _dropped(event)))

    @guarded
    def hideEvent(self, event: QHideEvent) -> None:
        self.listener.stop()
        super().hideEvent(event)


def _dropped(event: QDropEvent) -> list[Path]:
    return [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
