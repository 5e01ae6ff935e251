"""The card with the separation, the room and the waveforms."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui import theme
from gui.labs.cocktail.listener import Listener
from gui.labs.cocktail.mixer import Mixer
from gui.labs.cocktail.pens import decibels
from gui.labs.cocktail.room import Room
from gui.labs.cocktail.waveforms import Waveforms
from gui.panels.document import Credit, UndoButtons
from gui.widgets.buttons import Switch, button
from gui.widgets.guard import guarded
from gui.widgets.labels import explain, label
from gui.widgets.layout import card, column, group, row
from gui.widgets.live import Live
from gui.widgets.passages import Headline

STORY = (
    "Both microphones hear both speakers. From those two mixtures alone, descent learns to take "
    "them apart."
)
HINT = "Drag a speaker or a microphone to change the mixing."
ECHO = "Real rooms add delay and echo, which this model does not undo."
SCORE = (
    "How far each output has its own voice above the other, at worst. At 0 dB they are equally "
    "loud, and by 30 dB the other is hard to hear."
)


class PartyStage(Live, QWidget):
    def __init__(self, mixer: Mixer, listener: Listener) -> None:
        super().__init__()
        self._mixer, document = mixer, mixer.document
        self.headline = Headline("Separation")
        explain(self.headline, "Separation", SCORE)
        self.credit = Credit(document)
        self.room, self.waveforms = Room(mixer, listener), Waveforms(mixer, listener)
        self.zoom = Switch.of(
            {
                "Whole": "Show each track from its beginning to its end.",
                "Close-up": "Show a fiftieth of a second, in which single waves can be seen.",
            }
        )
        self.zoom.switched.connect(self.waveforms.look_closely)
        tip = "Play output 1 while descent starts again slowly, and hear the other voice fade."
        self.hear = button("Hear it learn", tip, listener.hear_it_learn, "ear", "primary")
        self.hear.setObjectName("hear")
        self.story = label(STORY, wrap=True)
        self.hint = label(HINT, "muted", wrap=True)
        self.echo = label(ECHO, "small", wrap=True)
        words = group(column(4, self.story, self.hint, None, self.hear, self.echo, spacing=8))
        for plot in (self.room, self.waveforms):
            plot.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        scene = row(self.room, words, spacing=12)
        scene.setStretch(0, 2)
        scene.setStretch(1, 1)
        body = column(scene, self.waveforms, spacing=8)
        body.setStretch(0, 1)
        body.setStretch(1, 1)
        heading = row(self.headline, UndoButtons(document), spacing=1)
        footer = row(self.credit, None, self.zoom)
        footer.setStretch(0, 1000)  # The gap is only for when there is no credit.
        self.setLayout(column(card(heading, body, 2, footer)))
        self.follow(mixer.changed)
        mixer.renewed.connect(self._suit_zoom)

    def refresh(self) -> None:
        mixer, moment = self._mixer, self._mixer.player.moment
        headline = "Two sounds, two microphones"
        if moment and mixer.scored:
            headline = f"Separation: {decibels(float(mixer.separation(moment.position)))}"
        self.headline.setText(headline)
        self.hear.setEnabled(moment is not None)
        self.hint.setVisible(mixer.known)

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        """In a small card the story gives way, and in a very low one the note on echo."""
        self.echo.setVisible(self.height() >= theme.px(430))
        self.story.setVisible(self.width() >= theme.px(540) and self.height() >= theme.px(520))

    def _suit_zoom(self) -> None:
        self.zoom.choose(bool(self._mixer.overview and self._mixer.overview.steady))
