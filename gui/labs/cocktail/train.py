"""The Train page: the settings, how far the voices have come apart, and the user's sounds."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gui.labs.cocktail.mixer import Mixer
from gui.labs.cocktail.sounds import SAVED, SoundFiles
from gui.panels.compare import KeepPanel
from gui.panels.training import MethodPanel, RatePanel
from gui.state.comparison import Comparison
from gui.widgets.buttons import button
from gui.widgets.labels import Facts, label
from gui.widgets.layout import column, group, page, row
from gui.widgets.live import Live
from model.display import UNKNOWN, fixed, number
from model.files.sound import longest

SAVE_TIPS = {
    "Output 1": "Save the first output, as it is at the iteration on screen.",
    "Output 2": "Save the second output, as it is at the iteration on screen.",
    "Mixture": "Save both microphones as one two-channel file.",
}


def train_page(mixer: Mixer, comparison: Comparison, files: SoundFiles) -> QWidget:
    document, player = mixer.document, mixer.player
    return page(
        RatePanel(document, player),
        column(MethodPanel(document), KeepPanel(player, comparison), spacing=5),
        SoundPanel(mixer),
        _own_sounds(files),
        SavePanel(mixer, files),
        None,
    )


class SoundPanel(Live, QWidget):
    def __init__(self, mixer: Mixer) -> None:
        super().__init__()
        self.setObjectName("fit")
        self._mixer = mixer
        self.facts = Facts(
            {
                "Length": "How long the sound lasts.",
                "Samples a second": "Each sample is one example to learn from.",
                "Cost J": "How much one output tells about the other. It is 0 at the best.",
            }
        )
        self.setLayout(column(label("Sound", "heading"), self.facts, spacing=3))
        self.follow(mixer.changed)

    def refresh(self) -> None:
        party, moment = self._mixer.party, self._mixer.player.moment
        sound = f"{number(party.seconds, 2)} s", fixed(party.settings.rate, 0)
        self.facts.fill(
            *(sound if len(party.points) else (UNKNOWN, UNKNOWN)),
            number(moment.cost, 3) if moment else UNKNOWN,
        )


class SavePanel(Live, QWidget):
    def __init__(self, mixer: Mixer, files: SoundFiles) -> None:
        super().__init__()
        self.setObjectName("save")
        self._mixer = mixer
        self.buttons = {
            what: button(what, SAVE_TIPS[what], partial(files.save, what)) for what in SAVED
        }
        for what, each in self.buttons.items():
            each.setAccessibleName(f"Save {what.lower()}")
        choices = row(*self.buttons.values(), spacing=4)
        self.setLayout(column(label("Save as WAV", "heading"), choices, spacing=5))
        self.follow(mixer.player.launched, mixer.renewed)

    def refresh(self) -> None:
        for what, each in self.buttons.items():
            each.setEnabled(self._mixer.blends(SAVED[what][0]) is not None)


def _own_sounds(files: SoundFiles) -> QWidget:
    limit = (
        f"WAV, FLAC, OGG or MP3, up to {longest(44_100)} at {fixed(44_100, 0)} samples a second."
    )
    panel = group(
        column(
            label("Your own sounds", "heading"),
            button("Mix two recordings…", "Put two recordings in the room.", files.mix),
            button(
                "Separate a mixture…",
                "Take one two-channel file, or two files, as the two microphones.",
                files.separate,
            ),
            label(limit, "small", wrap=True),
            spacing=5,
        )
    )
    panel.setObjectName("recordings")
    return panel
