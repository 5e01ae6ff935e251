"""A lab of a lesson's own, taken apart so that a step can show only what it needs."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, replace
from functools import partial

import numpy as np
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from gui.labs.lab import Lab
from gui.lessons.specials import SPECIALS, Special
from gui.panels.predict_field import PredictField
from gui.panels.stage import Stage
from gui.plots.cards import ChoiceCard
from gui.widgets.layout import card, column, group
from model.lessons.conditions import OF_A_RUN
from model.lessons.lesson import AUTOMATIC, Step
from model.lessons.scenes import Offer, Scene


class LessonLab(QObject):
    changed = Signal()
    """Something that a step can wait for may have changed."""

    def __init__(self, lab: Lab) -> None:
        super().__init__()
        self.lab, key = lab, lab.document.lab
        lab.setAcceptDrops(False)  # A dropped file is the user's, and goes to their own lab.
        lab.player.hold(True)
        assert isinstance(lab.second_plot, ChoiceCard)
        self._switch, self._special = lab.second_plot.switch, SPECIALS.get(key, Special())
        self._speed = lab.player.speed
        self._before: dict[str, object] = {}
        self._parts: dict[str, list[QWidget]] = {
            "cost": [lab.cost],
            "views": [lab.second_plot],
            "player": [lab.status_bar, lab.transport],
        }
        if isinstance(lab.stage, Stage):
            self._parts["tools"] = [lab.stage.toolbar]
        self._controls: dict[str, QWidget] = {}
        self._layers: list[QCheckBox] = []
        self._take_controls()
        self._ticked = [box.text() for box in self._layers if box.isChecked()]
        self._tray = column(*self._controls.values(), spacing=10)
        self.tray = group(self._tray)
        """Holds the side panel's controls. Whoever shows the lab finds it a place."""
        self._measures = self._gather_measures()
        for signal in (
            *(lab.player.moved, lab.document.changed, lab.comparison.changed),
            *(box.toggled for box in self._layers),
            *(field.changed for field in self.tray.findChildren(PredictField)),
            self._switch.switched,
            *self._special.signals(lab),
        ):
            signal.connect(self.changed)

    @property
    def offer(self) -> Offer:
        lab = self.lab
        words = {"layer": [box.text() for box in self._layers], "view": self._views}
        return Offer(
            lab.document.spec,
            [*self._parts, *self._controls],
            [*OF_A_RUN, *self._measures],
            words | dict(self._special.words(lab)),
        )

    def set_scene(self, step: Step, scene: Scene, name: str) -> None:
        lab, layers = self.lab, step.layers
        player, document = lab.player, lab.document
        if lab.canvas:
            lab.canvas.end_stroke()
        if scene.content:
            player.play(False)
            player.set_speed(self._speed)
            settings = scene.content.settings | scene.changes
            document.open(replace(scene.content, settings=settings), None, name)
            layers = tuple(self._ticked) if layers is None else layers
            if lab.canvas:
                lab.canvas.choose_tool(0)
            if self._switch.isVisibleTo(lab.second_plot):
                self._switch.choose(0)
        else:
            document.adjust(**scene.changes)
        if step.start is not None:
            player.start_from(np.array(step.start))
        if step.playing is not None:
            player.play(step.playing)
        if step.speed:
            player.set_speed(step.speed)
        if step.view:
            self._switch.choose(self._views.index(step.view))
        for box in self._layers if layers is not None else ():
            box.setChecked(box.text() in (layers or ()))
        self._before = {}

    def show_only(self, names: Sequence[str]) -> None:
        for name, parts in self._parts.items():
            for part in parts:
                part.setVisible(name in names)
        plots = self.lab.plots
        plots.setVisible(
            any(self._parts[name][0].parent() is plots for name in self._parts.keys() & names)
        )
        for name, control in self._controls.items():
            control.setVisible(name in names)
        for name in filter(self._controls.__contains__, names):
            self._tray.addWidget(self._controls[name])

    def read(self, name: str) -> object:
        """The present value of a measure or a setting."""
        if name in OF_A_RUN:
            player = self.lab.player
            return player.moment and OF_A_RUN[name](player.moment, player.explained(player.moment))
        if name in self._measures:
            return self._measures[name]()
        value = getattr(self.lab.document.settings, name)
        return AUTOMATIC if value is None else value

    @property
    def _views(self) -> list[str]:
        return [button.text() for button in self._switch.buttons]

    def _take_controls(self) -> None:
        """A page with no named groups of controls goes whole among the plots, where it has room."""
        for title, page in self.lab.pages.items():
            page.refresh()
            named = list(_named(page))
            if not named:
                self._parts[title.lower()] = [whole := card(page.findChildren(QWidget)[0])]
                self.lab.plots.addWidget(whole)
            for control in named:
                self._controls.setdefault(control.objectName(), control)
                if control.objectName() == "layers":
                    self._layers += control.findChildren(QCheckBox)

    def _gather_measures(self) -> dict[str, Callable[[], object]]:
        lab = self.lab
        measures: dict[str, Callable[[], object]] = {
            "points": lambda: len(lab.document.table),
            "kept": lambda: len(lab.comparison.runs),
            "view": lambda: self._views[self._switch.chosen],
            "layer": lambda: {box.text() for box in self._layers if box.isChecked()},
            "changed": self._changes,
        }
        if question := self.tray.findChild(PredictField):
            measures["asked"] = lambda: question.asked
        return measures | {name: partial(of, lab) for name, of in self._special.measures.items()}

    def _changes(self) -> set[str]:
        """What differs from when it was first asked in this step."""
        origin = self.lab.player.origin
        now = asdict(self.lab.document.settings) | {"start": origin is not None and origin.tolist()}
        self._before = self._before or now
        return {name for name, value in now.items() if value != self._before[name]}


def _named(widget: QWidget) -> Iterator[QWidget]:
    """The outermost widgets within that have an object name of ours."""
    for child in widget.children():
        if isinstance(child, QWidget):
            ours = child.objectName() and not child.objectName().startswith("qt_")
            yield from [child] if ours else _named(child)
