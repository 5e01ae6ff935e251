"""The voices, what the microphones hear and what is recovered, each with a button to play it."""

from functools import partial

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPen

from gui import theme
from gui.labs.cocktail.listener import Listener
from gui.labs.cocktail.mixer import KINDS, MICROPHONE, OUTPUT, TRACKS, VOICE, Mixer, Track
from gui.labs.cocktail.pens import LEFT, RIGHT, decibels, voice_colour, write
from gui.plots import marks
from gui.plots.plot import Plot
from gui.plots.sketch import Sketch
from gui.widgets.buttons import icon_button
from gui.widgets.labels import explain
from model.arrays import Floats
from model.labs.cocktail.overview import Overview

TIPS = {
    VOICE: "Hear this voice alone. Descent is never given it.",
    MICROPHONE: "Hear both voices, as this microphone does. This is all that descent is given.",
    OUTPUT: "Hear what descent has recovered by the iteration on screen.",
}
MISSING = {VOICE: "Not known.", OUTPUT: "Nothing yet."}
TIP = "Each voice keeps its colour, and the quieter is drawn inside. Click to play from there."
MOST_VERTICES = 480

Layers = list[tuple[Floats, str]]


class Waveforms(Plot):
    def __init__(self, mixer: Mixer, listener: Listener) -> None:
        super().__init__("Waveforms", with_axes=False)
        self._mixer, self._listener = mixer, listener
        self.close_up = False
        self.buttons = {
            track: icon_button(
                f"Hear {track.title.lower()}",
                TIPS[track.kind],
                partial(listener.toggle, track),
                "speaker-high",
            )
            for track in TRACKS
        }
        for button in self.buttons.values():
            button.setParent(self)
        explain(self, "Waveforms", TIP)
        self.setMinimumHeight(150)
        self.follow(mixer.changed, listener.moved, listener.changed, theme.events.changed)
        listener.changed.connect(self._mark_heard)

    def look_closely(self, close: bool) -> None:
        self.close_up = bool(close)
        self.redraw()

    def refresh(self) -> None:
        side = theme.px(30)
        for track, button in self.buttons.items():
            button.setEnabled(self._mixer.blends(track.kind) is not None)
            lane = self.lane(track)
            button.setGeometry(int(lane.left() + 3), int(lane.center().y() - side / 2), side, side)
        self.redraw()

    def lane(self, track: Track) -> QRectF:
        """The pixels of a track's own panel."""
        gap = theme.px(6)
        wide, high = (self.frame.width + gap) / 2, (self.frame.height + gap) / len(KINDS)
        lane = QRectF(track.side * wide, KINDS.index(track.kind) * high, wide - gap, high - gap)
        return lane.adjusted(1, 1, -1, -1)

    def wave_box(self, track: Track) -> QRectF:
        return self.lane(track).adjusted(theme.px(36), theme.px(21), -theme.px(8), -theme.px(4))

    def caption(self, track: Track) -> str:
        """Which voice a track has more of, and by how much."""
        mixer, blend = self._mixer, self._mixer.blend(track)
        if blend is None or not (mixer.scored if track.kind == OUTPUT else mixer.known):
            return ""
        if track.kind == VOICE:
            return mixer.names[track.side]
        ahead = mixer.balance(blend)
        if abs(ahead) < 0.5:
            return "Equally loud"
        return f"{mixer.names[ahead < 0]} +{decibels(abs(ahead))}"

    def draw(self, sketch: Sketch) -> None:
        overview, heard = self._mixer.overview, self._listener.track
        if sketch.exporting:
            heard = None
        for kind in KINDS:
            blends = self._mixer.blends(kind)
            key = overview, self.close_up, None if blends is None else blends.tobytes()
            sketch.still(kind, key, partial(self._lanes, kind))
        if heard:
            marks.dress(sketch.painter, 0, QColor(theme.now.accent).rgba(), 1.5)
            sketch.painter.drawRoundedRect(self.lane(heard), 6, 6)
            if not self.close_up:
                box = self.wave_box(heard)
                x = box.left() + self._listener.share * box.width()
                sketch.painter.setPen(QPen(QColor(theme.now.text), 1.5))
                sketch.painter.drawLine(QLineF(x, box.top(), x, box.bottom()))

    def pressed(self, at: QPointF, event: QMouseEvent) -> None:
        for track in TRACKS:
            box = self.wave_box(track)
            if box.contains(at) and event.button() == Qt.MouseButton.LeftButton:
                share = 0 if self.close_up else (at.x() - box.left()) / box.width()
                self._listener.play(track, share)

    def _mark_heard(self) -> None:
        for track, button in self.buttons.items():
            heard = track == self._listener.track
            theme.set_icon(
                button, *(("stop-circle", "accent") if heard else ("speaker-high", "text"))
            )
            button.setAccessibleName(f"{'Stop' if heard else 'Hear'} {track.title.lower()}")

    def _lanes(self, kind: str, sketch: Sketch) -> None:
        overview = self._mixer.overview
        for track in (Track(kind, 0), Track(kind, 1)):
            box, blend = self.wave_box(track), self._mixer.blend(track)
            marks.dress(sketch.painter, 0, QColor(theme.now.border).rgba(), 1)
            sketch.painter.drawRoundedRect(self.lane(track), 6, 6)
            heading = QRectF(box.left(), box.top() - theme.px(19), box.width(), theme.px(18))
            ink = theme.now.model_text if track.kind == OUTPUT else theme.now.text
            write(sketch, heading, track.title, ink, LEFT, bold=True)
            width, caption = sketch.painter.fontMetrics().horizontalAdvance, self.caption(track)
            for text in (caption, "".join(caption.partition("+")[1:])):  # The number, at least.
                if width(f"{track.title}  {text}") < heading.width():
                    write(sketch, heading, text, theme.now.muted, RIGHT)
                    break
            if overview and blend is None:
                write(sketch, box, MISSING[track.kind], theme.now.muted, LEFT)
            elif overview and blend is not None:
                wave = self._curves if self.close_up else self._envelopes
                wave(sketch, box, overview, self._layers(track, blend))

    def _layers(self, track: Track, blend: Floats) -> Layers:
        """The whole blend and then the quieter voice's part of it, each with its colour."""
        if not self._mixer.known:
            return [(blend, theme.now.model if track.kind == OUTPUT else theme.now.point)]
        louder = int(self._mixer.balance(blend) < 0)
        layers = [(blend, voice_colour(louder))]
        if track.kind != VOICE:
            layers.append((blend * np.eye(2)[1 - louder], voice_colour(1 - louder)))
        return layers

    def _envelopes(self, sketch: Sketch, box: QRectF, overview: Overview, layers: Layers) -> None:
        blend = layers[0][0]
        whole = overview.envelope(blend)
        peak, shares = np.abs(whole).max() or 1.0, np.linspace(0, 1, whole.shape[1])
        for part, colour in layers:
            low, high = overview.envelope(part) / peak
            if part is blend:  # Silence is a thin line.
                low, high = low - 0.8 / box.height(), high + 0.8 / box.height()
            outline = self._placed(box, np.r_[shares, shares[::-1]], np.r_[low, high[::-1]])
            sketch.area([np.column_stack(outline)], colour)

    def _curves(self, sketch: Sketch, box: QRectF, overview: Overview, layers: Layers) -> None:
        party, close = self._mixer.party, overview.close
        rows = slice(close.start, close.stop, -(-(close.stop - close.start) // MOST_VERTICES))
        waves = [(party.sound(part, rows), colour) for part, colour in layers]
        peak = max(np.abs(wave).max() for wave, _ in waves) or 1.0
        for (wave, colour), width in list(zip(waves, (1.6, 1), strict=False))[::-1]:
            shares = np.linspace(0, 1, len(wave))
            sketch.curve(*self._placed(box, shares, wave / peak), colour, width)

    def _placed(self, box: QRectF, shares: Floats, heights: Floats) -> tuple[Floats, Floats]:
        """Put heights from −1 to 1 in a box of pixels. The view is the unit square."""
        x = box.left() + shares * box.width()
        y = box.center().y() - heights.clip(-1, 1) * box.height() / 2
        return x / self.frame.width, 1 - y / self.frame.height
