"""Runs kept beside the present one."""

import time
from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from gui import theme
from gui.state.document import Document
from gui.state.player import Player
from model.content import MOST_KEPT, KeptRun, Runs
from model.descent.descent import Descent
from model.descent.races import Race
from model.display import number
from model.progress import Progress
from model.running.curve import Curve
from model.running.history import EMPTY, Record
from model.running.problem import Problem
from model.running.stepper import Stepper
from model.running.timeline import Timeline

MOST_ROWS = 4000
RIVAL_STEPS = 2000
RIVAL_SECONDS = 1.0


class Comparison(QObject):
    changed = Signal()

    def __init__(self, document: Document, player: Player) -> None:
        super().__init__()
        self.runs: tuple[KeptRun, ...] = ()
        self._document, self._player = document, player
        document.replaced.connect(self._restore)
        document.edited.connect(self._outdate)

    def shown(self) -> list[tuple[str, Record, str]]:
        """The name, the steps so far, and the colour of each run that the plots can draw."""
        iteration = self._player.moment.iteration if self._player.moment else 0
        descent = self._player.descent
        return [
            (
                run.name + (" (earlier points)" if run.outdated else ""),
                run.curve.record.until(iteration) if run.racing else run.curve.record,
                theme.now.series[(0, 1, 4, 3, 7, 5)[place]],
            )
            for place, run in enumerate(self.runs)
            if not descent or run.curve.width == len(descent.start)
        ]

    def keep(self) -> None:
        """Keep the run on screen, and wait at its start for the next."""
        if moment := self._player.moment:
            trace = moment.earlier.then(moment.trace(MOST_ROWS)).thinned(MOST_ROWS)
            self._change((*self.runs, *_kept(moment.problem, trace))[-MOST_KEPT:])
            self._player.play(False)
            self._player.reset()

    def prepare(self, race: Race) -> Callable[[Progress], list[KeptRun]]:
        """Give the work of running a race's rivals, for another thread."""
        settings, start = self._document.settings, self._player.origin
        builds = [
            self._player.problem_for(replace(settings, **rival), start) for rival in race.rivals
        ]

        def work(progress: Progress) -> list[KeptRun]:
            runs: list[KeptRun] = []
            for place, build in enumerate(builds):
                stepper, began = Stepper(build()), time.perf_counter()
                while not stepper.ending and stepper.taken < RIVAL_STEPS:
                    if (spent := (time.perf_counter() - began) / RIVAL_SECONDS) > 1:
                        break
                    progress((place + spent) / len(builds))
                    stepper.advance(RIVAL_STEPS)
                timeline = Timeline(stepper.problem, 0, stepper.record, EMPTY, stepper.ending)
                trace = timeline.at(timeline.newest).trace(slice(None))
                runs += _kept(stepper.problem, trace, racing=True)
            return runs

        return work

    def begin(self, race: Race, rivals: list[KeptRun]) -> None:
        self._change(tuple(rivals))
        self._document.adjust(**race.own)
        self._player.reset()
        self._player.play()

    def clear(self) -> None:
        if self.runs:
            self._change(())

    def _change(self, runs: tuple[KeptRun, ...]) -> None:
        self._show(runs)
        self._document.mark_runs_changed()

    def _restore(self, runs: Runs) -> None:
        self._show(runs.kept)

    def _outdate(self) -> None:
        if not all(run.outdated for run in self.runs):
            self._show(tuple(replace(run, outdated=True) for run in self.runs))

    def _show(self, runs: tuple[KeptRun, ...]) -> None:
        self.runs = runs
        self.changed.emit()


def _kept(problem: Problem, trace: Record, racing: bool = False) -> list[KeptRun]:
    """The run, unless it has no step that can be drawn."""
    curve = Curve.of(trace)
    return [KeptRun(describe(problem), curve, racing)] if curve else []


def describe(problem: Problem) -> str:
    """Name a run in a legend."""
    if not isinstance(problem, Descent):
        return "Kept run"
    scaling = "" if problem.settings.scaling else "unscaled"
    parts = problem.method.title, f"α = {number(problem.alpha)}", scaling, problem.objective.variant
    return ", ".join(filter(None, parts))
