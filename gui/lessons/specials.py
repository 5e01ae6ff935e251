"""What a lesson can ask of one lab that it cannot ask of the others."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple

from PySide6.QtCore import SignalInstance


class Special(NamedTuple):
    parameters: Callable[[Any], int] = lambda settings: 2
    """How many numbers a start has."""
    measures: Mapping[str, Callable[[Any], object]] = {}
    """Each reads the lab."""
    words: Callable[[Any], Mapping[str, Collection[str]]] = lambda lab: {}
    signals: Callable[[Any], list[SignalInstance]] = lambda lab: []
    """What says that one of these measures has changed, if the player does not."""


def _accuracy(lab: Any) -> object:
    return lab.player.moment and lab.document.spec.measures["accuracy"](lab.player.moment)


def _separation(lab: Any) -> float | None:
    moment = lab.player.moment
    return float(lab.mixer.separation(moment.position)) if moment and lab.mixer.scored else None


SPECIALS = {
    "tumours": Special(lambda settings: settings.features + 1, {"accuracy": _accuracy}),
    "clusters": Special(lambda settings: 2 * settings.k),
    "cocktail": Special(
        measures={
            "heard": lambda lab: lab.listener.track and lab.listener.track.title,
            "separation": _separation,
        },
        words=lambda lab: {"heard": [track.title for track in lab.stage.waveforms.buttons]},
        signals=lambda lab: [lab.listener.changed],
    ),
}
