"""A lab of a lesson's own, taken apart so that a step can show only what it needs."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import asdict, replace
from itertools import chain

import numpy as np
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from gui.canvas.views import with_line
from gui.labs.lab import Lab, Measure
from gui.lessons.theta_dial import ThetaDial
from gui.lessons.trimmings import trimmings
from gui.panels.predict_field import PredictField
from gui.panels.training import Zones
from gui.widgets.labels import Readout
from gui.widgets.layout import Widget, card, column, group
from model.data.points import Box
from model.display import percentage
from model.lessons.conditions import OF_A_RUN
from model.lessons.figures import filled
from model.lessons.lesson import AUTOMATIC, Step
from model.lessons.scenes import Offer, Scene


class LessonLab(QObject):
    changed = Signal()
    """Something that a step can wait for may have changed."""

    def __init__(self, lab: Lab, give_turn: Callable[[], None]) -> None:
        """`give_turn` is called between the pages, which take long to build."""
        super().__init__(lab)
        self.lab, self._views = lab, lab.second_plot
        lab.setAcceptDrops(False)  # A dropped file is the user's, and goes to their own lab.
        lab.player.steps_are_work = False  # The lesson takes them again.
        if lab.canvas:
            lab.canvas.offers_samples = False
        self._speed = lab.player.speed
        self._before: dict[str, object] = {}
        self._parts = dict(lab.parts)
        self._controls: dict[str, QWidget] = {}
        self._layers: dict[str, QCheckBox] = {}
        self._handles = lab.handles()
        # Outside the lab, the controls that no step has shown are never styled.
        lab.tabs.setParent(None)
        self._take_controls(give_turn)
        self._usual_layers = self._ticked()
        self._tray = column(spacing=10)
        self.tray = group(self._tray)
        """Holds the controls that steps have shown. Whoever shows the lab finds it a place."""
        self._trimmings = trimmings(lab, self._among_controls(Zones))
        for part in chain(*(self._trimmings[name] for name in ("advice", "equation", "residuals"))):
            policy = part.sizePolicy()
            policy.setRetainSizeWhenHidden(True)  # Its neighbours stay where they are.
            part.setSizePolicy(policy)
        self._measures = self._gather_measures()
        for signal in (
            *(lab.player.moved, lab.document.changed),
            *(box.toggled for box in self._layers.values()),
            *(field.changed for field in self._among_controls(PredictField)),
            *(measure.changed for measure in self._measures.values() if measure.changed),
        ):
            signal.connect(self.changed)

    @property
    def offer(self) -> Offer:
        spec = self.lab.document.spec
        words = {name: each.ids for name, each in self._measures.items() if each.ids is not None}
        measures = [*OF_A_RUN, *spec.measures, *self._measures]
        return Offer(spec, [*self._parts, *self._controls], measures, words, self._trimmings)

    def set_scene(self, step: Step, scene: Scene, name: str) -> None:
        lab, views = self.lab, self._views
        layers: Collection[str] | None = step.layers
        player, document = lab.player, lab.document
        if lab.canvas:
            lab.canvas.end_stroke()
        if scene.content:
            player.landmarks = []
            player.play(False)
            player.set_speed(self._speed)
            settings = scene.content.settings | scene.changes
            document.open(replace(scene.content, settings=settings), None, name)
            layers = self._usual_layers if layers is None else layers
            if lab.canvas:
                lab.canvas.choose_tool(0)
            if views and views.switch.isVisibleTo(views):
                views.switch.choose(0)
        else:
            document.adjust(**scene.changes)
        if step.start is not None:
            player.landmarks = [np.array(step.start)]
            player.start_from(np.array(step.start))
        if step.playing is not None:
            player.play(step.playing)
        if step.iteration:
            player.start_from(player.origin, exactly=step.iteration)
        if step.window and lab.canvas:
            lab.canvas.set_view(Box(*step.window))
        elif self._handles and lab.canvas and step.start is not None and len(step.start) == 2:
            lab.canvas.set_view(with_line(lab.canvas.view, *step.start))
        if step.speed:
            player.set_speed(step.speed)
        if views and step.view:
            views.switch.choose(views.ids.index(step.view))
        if layers is not None:
            for layer, box in self._layers.items():
                box.setChecked(layer in layers)
        self._before = {}

    def show_only(self, names: Sequence[str]) -> None:
        self.lab.rearranging.emit()
        for name, parts in self._parts.items():
            for part in parts:
                part.setVisible(name in names)
        plots = self.lab.plots
        shown = (part for name in self._parts.keys() & names for part in self._parts[name])
        plots.setVisible(any(part.parent() is plots for part in shown))
        if self._views:
            self._views.keep_square("cost" not in names and "contours" in self._views.ids)
        if self._handles and "handles" in names:
            self._handles.switch(True)
        for name in self._controls.keys() - names:
            self._controls[name].hide()
        for name in filter(self._controls.__contains__, names):
            self._tray.addWidget(self._controls[name])
            self._controls[name].show()

    def trim(self, step: Step, guided: bool) -> None:
        """A guided step offers no way to change what it does not allow."""
        hidden = set(step.hide)
        if guided:
            hidden |= {"features"}.difference(step.allow)
            hidden |= set() if "start" in step.allow else {"new_start"}
        for name, parts in self._trimmings.items():
            for part in parts:
                part.setVisible(name not in hidden)
        self.lab.status_bar.offers_fixes = not guided and "advice" not in hidden
        self.lab.status_bar.refresh()
        self.lab.player.foretells = not guided or "player" in step.show
        self.lab.player.shows_tangent = "tangent" not in hidden
        self.lab.lock_points(guided and "points" not in step.allow)

    def fill(self, text: str) -> str:
        """Put the present figures into a lesson's words."""
        if "{" not in text:
            return text
        known = [*self.offer.measures, *asdict(self.lab.document.settings), "prediction"]
        return filled(text, known, self._figure)

    def _figure(self, name: str) -> object:
        if name == "prediction":
            readouts = self._among_controls(Readout)
            return next((r.text() for r in readouts if r.accessibleName() == "Prediction"), None)
        if name == "accuracy" and isinstance(share := self.read(name), float):
            return percentage(share / 100).removesuffix("%")
        descent = self.lab.player.descent
        return descent.alpha if name == "alpha" and descent else self.read(name)

    def read(self, name: str) -> object:
        """The present value of a measure or a setting."""
        player, document = self.lab.player, self.lab.document
        if name in OF_A_RUN:
            return player.moment and OF_A_RUN[name](player.moment, player.explained(player.moment))
        if name in document.spec.measures:
            return player.moment and document.spec.measures[name](player.moment)
        if name in self._measures:
            return self._measures[name].read()
        value = getattr(document.settings, name)
        return AUTOMATIC if value is None else value

    def close(self) -> None:
        self.lab.document.mark_saved(None)
        self.lab.stop()
        for part in (self.tray, self.lab.tabs, self.lab):
            part.deleteLater()

    def _among_controls(self, kind: type[Widget]) -> list[Widget]:
        controls = self._controls.values()
        parts = chain(controls, *(control.findChildren(kind) for control in controls))
        return [part for part in parts if isinstance(part, kind)]

    def _take_controls(self, give_turn: Callable[[], None]) -> None:
        """A page that is one control goes among the plots, where it has room."""
        for page in self.lab.pages.values():
            give_turn()
            page.refresh()
            for control in list(_named(page)):
                name = control.objectName()
                if control.parent() is page:
                    self._parts[name] = [whole := card(control)]
                    self.lab.plots.addWidget(whole)
                else:
                    self._controls.setdefault(name, control)
                if name == "layers":
                    self._layers |= {b.objectName(): b for b in control.findChildren(QCheckBox)}

        if self._handles:
            self._parts["handles"] = []
            for j in (0, 1):
                self._controls[f"theta{j}"] = dial = ThetaDial(self.lab.player, j)
                dial.setParent(self.lab.tabs)

    def _gather_measures(self) -> dict[str, Measure]:
        document, comparison = self.lab.document, self.lab.comparison
        measures = {
            "points": Measure(lambda: len(document.table)),
            "kept": Measure(lambda: len(comparison.runs), comparison.changed),
            "layer": Measure(self._ticked, None, self._layers),
            "changed": Measure(self._changes),
        }
        if views := self._views:
            switch = views.switch
            measures["view"] = Measure(lambda: views.ids[switch.chosen], switch.switched, views.ids)
        if fields := self._among_controls(PredictField):
            measures["asked"] = Measure(lambda: fields[0].finished)
        return measures | dict(self.lab.measures())

    def _ticked(self) -> set[str]:
        return {layer for layer, box in self._layers.items() if box.isChecked()}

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
