"""The playhead, on Qt's timers and signals, following a document."""

from collections.abc import Callable
from typing import Any

import numpy as np
from PySide6.QtCore import QCoreApplication, QEvent, QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from gui.state.document import Document
from gui.state.frame_clock import FrameClock
from model.arrays import Bools, Floats
from model.data import held_out
from model.data.points import Box
from model.descent.descent import Descent
from model.running.pace import FRAME_RATE
from model.running.playhead import Playhead
from model.running.problem import Explain, P, Problem
from model.running.status import Fix
from model.spec import Build

STEPS_A_COPY = 10
"""A recovery copy for every step would slow the run."""


class _Signals(QObject):
    moved = Signal()
    launched = Signal()


class Player(Playhead[P]):
    def __init__(
        self,
        document: Document,
        builder: Callable[[], Build[P]],
        explain: Explain[P],
        view: Callable[[], Box],
    ) -> None:
        """`builder` is asked at each launch, on the window's thread."""
        self._signals = signals = _Signals(document)
        self.moved, self.launched = signals.moved, signals.launched
        self._document, self._builder, self._view = document, builder, view
        self._storing, self._stored_to = False, 0
        self.steps_are_work = True
        """Whether new steps that cannot be replayed count as unsaved work."""
        self.landmarks: list[Floats] = []
        """Starts that the plots keep in view, so that they stay still while θ is nudged."""
        self.foretells = self.shows_tangent = True
        """Whether the plots show the next step, and the cost's slope."""
        self._frames = FrameClock(signals)
        self._frames.beat.connect(self._frame)
        self._after_paint = QTimer(signals, interval=0, singleShot=True)
        self._after_paint.timeout.connect(self._end_frame)
        self._note_document()
        document.edited.connect(lambda: self._follow_edit())
        document.adjusted.connect(self._follow_edit)
        document.changed.connect(self._note_document)
        document.replaced.connect(lambda runs: self.restore(runs.present))
        super().__init__(self._prepare_run, explain)

    @property
    def descent(self) -> Descent | None:
        """The problem on screen, if it is learnt by gradient descent."""
        problem = self.moment and self.moment.problem
        return problem if isinstance(problem, Descent) else None

    def upcoming(self) -> Floats | None:
        return super().upcoming() if self.foretells else None

    def problem_for(self, settings: Any, start: Floats | None) -> Callable[[], P]:
        """Capture what a problem needs, so that another thread can build it."""
        build, table = self._builder(), self._document.table
        old, seed, view = self.moment and self.moment.problem, self.seed, self._view()

        def problem() -> P:
            begin = old.carried(start, table, settings) if old and start is not None else start
            return build(table, settings, begin, seed, view)

        return problem

    def start_from(self, position: Floats | None, exactly: int | None = None) -> None:
        moved = position is not self.origin
        super().start_from(position, exactly)
        if moved:
            self._document.mark_runs_changed()

    def mend(self, fix: Fix) -> None:
        if fix.changes:
            self._document.adjust(**fix.changes)
        if fix.start:
            self.start_from(np.array(fix.start))
        elif not fix.changes:
            self.new_start()

    def close(self) -> None:
        self._frames.close()
        self._after_paint.stop()
        super().close()

    def on_moved(self) -> None:
        """Steps that cannot be replayed go to the recovery copy, as they come and at a stop."""
        stores, was_storing = bool(self.moment and self.moment.problem.stores_steps), self._storing
        self._storing = stores and self.running
        if stores and self.steps_are_work and self.furthest > self._stored_to:
            due = self.furthest // STEPS_A_COPY > self._stored_to // STEPS_A_COPY
            self._stored_to = self.furthest
            if due or not (was_storing and self._document.marked_unsaved):
                self._document.mark_unsaved()
        if was_storing and not self._storing:
            self._document.filed.emit()
        self.moved.emit()

    def on_launched(self) -> None:
        self._stored_to = int(self._leg.taken.steps.max(initial=self._leg.first))
        self.launched.emit()

    def on_woken(self) -> None:
        self._frames.start()

    def on_put_off(self) -> None:
        if isinstance(lab := self._document.parent(), QWidget) and lab.isVisible():
            self._frames.put_off_painting(lab.window())

    def on_awaited(self, arrived: Callable[[], bool]) -> None:
        self._frames.beat_when(arrived)
        self.on_put_off()

    def _prepare_run(self, start: Floats | None, seed: int) -> Callable[[], P]:
        self._launched_with = self._document.table, self._document.settings
        return self.problem_for(self._document.settings, start)

    def _marks_now(self) -> Bools:
        return held_out.marks(self._document.table, self._document.settings.roles)

    def _note_document(self) -> None:
        self._marks, self._settings = self._marks_now(), self._document.settings

    def _follow_edit(self) -> None:
        """θ has learnt from a point that is now held out, so it must not go on from there."""
        if self._document.settings.differs_only_in_own_work(self._settings):
            return
        marks = self._marks_now()
        if len(marks) == len(self._marks) and (marks & ~self._marks).any():
            super().start_from(None)
        else:
            self.branch()

    def _origin_for(self, problem: Problem) -> Floats:
        """Under new terms the run goes on from the curve on screen, but Reset goes right back."""
        old = self.moment and self.moment.problem
        if old and old.recipe != problem.recipe and self.origin is not None:
            origin = old.carried(self.origin, *self._launched_with)
            if origin.shape == problem.start.shape:
                return origin
        return problem.start

    def _end_frame(self) -> None:
        """Windows may bring a timer's event ahead of the paint that was asked for before it."""
        self._after_paint.stop()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.UpdateRequest)
        self.grant()

    def _frame(self, frames: int) -> None:
        if self._after_paint.isActive():
            self._end_frame()
        if not self.tick(frames / FRAME_RATE):
            self._frames.stop()
        self._after_paint.start()
