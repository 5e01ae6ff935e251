"""Each frame shows a step, is painted once, and leaves nothing stale on the screen."""

import threading
from types import SimpleNamespace

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QObject, QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gui.plots.finding import plots_in
from gui.state.frame_clock import FrameClock
from gui.widgets import notation
from gui.widgets.layout import lay_out_now
from model.notation import Notation
from tests.gui.user import HOUSES, LEFT


@pytest.fixture
def now(monkeypatch):
    """The clock's time, which a test sets."""
    now = SimpleNamespace(seconds=0.0)
    now.perf_counter = lambda: now.seconds
    monkeypatch.setattr("gui.state.frame_clock.time", now)
    return now


def screen(window):
    """What has been painted so far. To grab a widget would paint it again."""
    return window.screen().grabWindow(window.winId()).toImage().copy()


def ring(clock, now, late=0.0):
    now.seconds += clock._timer.interval() / 1000 + late
    clock._timer.timeout.emit()


def test_a_second_has_sixty_beats_though_the_timer_is_early_or_late(now):
    clock, beats = FrameClock(owner := QObject()), []
    clock.beat.connect(beats.append)
    clock.start()
    for late in np.random.default_rng(0).uniform(-0.001, 0.012, 600):
        ring(clock, now, late)
    assert beats == [1] * 600 and now.seconds == pytest.approx(10, abs=0.015)
    ring(clock, now, 0.04)
    assert beats[-1] == 3
    owner.deleteLater()


def test_a_beat_waits_for_what_it_is_to_show_but_not_for_ever(now, monkeypatch):
    monkeypatch.setattr("gui.state.frame_clock.PATIENCE_MILLISECONDS", 60_000)
    clock, beats, answers = FrameClock(owner := QObject()), [], iter([False] * 30 + [True])
    clock.beat.connect(lambda _: beats.append(round(1000 * now.seconds)))
    clock.start()
    clock.beat_when(lambda: next(answers))
    for _ in range(32):
        ring(clock, now)
    assert beats == [31, 33]
    monkeypatch.setattr("gui.state.frame_clock.PATIENCE_MILLISECONDS", 0)
    clock.beat_when(lambda: False)
    ring(clock, now)
    assert beats[2:] == [34]
    owner.deleteLater()


def test_a_new_document_is_first_painted_with_its_run_and_events_are_handled_till_then(
    user, monkeypatch
):
    monkeypatch.setattr("gui.state.frame_clock.PATIENCE_MILLISECONDS", 60_000)
    user.settle()
    document, canvas, player = user.lab.document, user.lab.canvas, user.lab.player
    gate, painted, draw, build = threading.Event(), [], canvas.draw, document.spec.build
    canvas.draw = lambda sketch: (painted.append(player.moment is not None), draw(sketch))
    monkeypatch.setattr(player, "_builder", lambda: lambda *given: gate.wait(30) and build(*given))
    document.open(next(iter(document.spec.samples.values())).make(), None)
    for _ in range(5):
        QApplication.processEvents()
    assert painted == [] and player.moment is None
    gate.set()
    user.settle()
    assert painted and all(painted)


@pytest.mark.parametrize(("speed", "beats"), [(60, 1), (30, 2), (20, 3)])
def test_steps_come_at_even_beats(user, speed, beats):
    user.add()
    player, seen = user.lab.player, []
    user.lab.document.adjust(alpha=0.01)
    user.settle()
    player.set_speed(speed)
    for _ in range(40):
        player.grant()
        player._launcher.run.reaches(player._wanted(), 30)
        player._frames.beat.emit(1)
        seen.append(player.moment.iteration)
    assert set(np.diff(np.flatnonzero(np.diff(seen)))) == {beats}


@pytest.mark.parametrize("ending", ["beat", "close"])
def test_the_moves_of_a_drag_within_one_frame_are_painted_together(user, now, ending):
    user.add()
    user.settle()
    canvas, player, painted = user.lab.canvas, user.lab.player, []
    draw, at = canvas.draw, canvas.frame.point(*HOUSES[0]).toPoint()
    QTest.mousePress(canvas.viewport(), LEFT, pos=at)
    player._end_frame()
    canvas.draw = lambda sketch: (painted.append(user.points[0]), draw(sketch))
    for step in range(1, 6):
        QTest.mouseMove(canvas.viewport(), at + QPoint(10 * step, 0))
        if step > 1:  # The first move is shown at once. Windows also posts its timers' events.
            QApplication.sendPostedEvents(None, QEvent.Type.UpdateRequest)
    assert painted == []
    ring(player._frames, now) if ending == "beat" else player.close()
    QApplication.sendPostedEvents()
    assert painted == [user.points[0]] != [HOUSES[0]]
    QTest.mouseRelease(canvas.viewport(), LEFT, pos=at)


@pytest.mark.parametrize(
    ("lab", "sample"), [("Housing prices", "A neighbourhood"), ("Tumours", "Tumour sizes")]
)
def test_the_screen_shows_what_a_fresh_painting_would(user, lab, sample):
    user.tab(lab)
    user.sample(sample)
    user.pause()
    for change in (
        lambda: user.step(3),
        lambda: user.lab.canvas.zoom(40),
        lambda: user.window.resize(1100, 700),
        lambda: user.menu("View", "Theme", "Dark"),
        lambda: notation.use(Notation(newer=True)),
        lambda: user.press("Log"),
        lambda: user.press("New start"),
    ):
        change()
        user.settle()
        # Painting may be put off for as long as the frames go on.
        user.wait(lambda: not user.lab.player._frames._timer.isActive())
        lay_out_now()
        QApplication.sendPostedEvents(None, QEvent.Type.UpdateRequest)
        shown = screen(user.window)
        for plot in plots_in(user.lab):
            plot._stills.clear()
        user.window.repaint()
        assert shown == screen(user.window)
