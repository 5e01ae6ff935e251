"""The real window, started as `descent-lab` starts it. Each function has a process of its own."""

import math
import os
import sys
import traceback
from dataclasses import replace
from itertools import count

from gui.app import launch
from tests.benchmarks.timing import blobs, houses, median_ms, now, peak_mb, tumours


def first_window():
    window = launch()
    from tests.benchmarks.screen import Paints, until_painted

    until_painted(window.update, Paints(window.lab.canvas.viewport()))
    return window.width()


def _give_up(kind, error, trace):
    """The window would show a dialog, and wait for ever."""
    traceback.print_exception(error)
    os._exit(1)


class Bench:
    def __init__(self, m, lab="housing", points=houses, **settings):
        self.window = launch()
        sys.excepthook = _give_up
        from model.data.points import Points
        from tests.benchmarks import screen

        self.screen = screen
        self.window.resize(*screen.SIZE)
        self.lab = self.window.lab_tabs.get(lab)
        self.window.lab_tabs.bring(self.lab)
        self.canvas, self.player = self.lab.canvas, self.lab.player
        blank = self.lab.document.spec.blank
        points = Points.of(*points(m))
        self.lab.document.open(
            replace(
                blank,
                table=blank.table.holding(points.columns),
                settings=blank.settings | settings,
            ),
            None,
        )
        self.wait(lambda: self.player.moment)
        screen.idle(0.4)
        self.watch = screen.Paints(self.canvas.viewport())

    def wait(self, condition):
        while not condition():
            self.screen.idle(0.005)

    def mouse(self, what, x, y, plot=None):
        """Press, move, release or click at a share of a plot's width and height."""
        from PySide6.QtCore import QEvent, QPointF, Qt
        from PySide6.QtGui import QMouseEvent
        from PySide6.QtWidgets import QApplication

        plot, kinds, left = plot or self.canvas, QEvent.Type, Qt.MouseButton.LeftButton
        frame = plot.frame
        at = QPointF(frame.left + x * frame.width, frame.top + y * frame.height)
        for kind in {
            "press": [kinds.MouseButtonPress],
            "move": [kinds.MouseMove],
            "release": [kinds.MouseButtonRelease],
            "click": [kinds.MouseButtonPress, kinds.MouseButtonRelease],
        }[what]:
            event = QMouseEvent(kind, at, at, left, left, Qt.KeyboardModifier.NoModifier)
            QApplication.sendEvent(plot.viewport(), event)

    def frame_rate(self, each_frame=None, seconds=2.5):
        """Frames a second that painted the canvas, as a share of a bare 60 Hz timer's ticks."""
        from PySide6.QtCore import Qt, QTimer

        timer = QTimer(interval=1000 // 60, timerType=Qt.TimerType.PreciseTimer)
        ticks, frames, seen = count(), 0, self.watch.count

        def tick():
            nonlocal frames, seen
            frames, seen = frames + (self.watch.count > seen), self.watch.count
            if each_frame:
                each_frame(next(ticks))

        timer.timeout.connect(tick)
        timer.start()
        began = now()
        self.screen.idle(seconds)
        timer.stop()
        return 100 * frames / ((now() - began) * 1000 / timer.interval())


def click(m):
    """Milliseconds until the new point and the new run are both painted, and peak megabytes."""
    bench, clicks = Bench(m, alpha=0.001), count()

    def once():
        bench.screen.idle(0.07)
        began = now()
        bench.screen.until_painted(
            lambda: bench.mouse("click", 0.05 + next(clicks) / 35, 0.1), bench.watch
        )
        while bench.player.moment.problem.objective.m < len(bench.lab.document.points):
            bench.screen.until_painted(bool, bench.watch)
        return now() - began

    return median_ms(once, most=30), peak_mb()


def step(m):
    """Milliseconds for one step, with the canvas, the cost plot, the map and the readouts."""
    bench = Bench(m, alpha=0.03)
    from gui.plots.plot import Plot

    plots = [plot for plot in bench.lab.findChildren(Plot) if plot.isVisible()]
    watches = [bench.screen.Paints(plot.viewport()) for plot in plots]

    def once():
        bench.screen.idle(0.02)
        return bench.screen.until_painted(bench.player.step, *watches)

    return median_ms(once)


def frames(m):
    """While training flat out, and while dragging a point during a run."""
    bench = Bench(m, scaling=False)
    bench.player.set_speed(math.inf)
    flat_out = bench.frame_rate()
    bench.player.set_speed(20)
    bench.mouse("press", 0.9, 0.9)
    return flat_out, bench.frame_rate(lambda n: bench.mouse("move", *circling(n)))


def curve_frames(m, degree):
    """While dragging a point under a curve, with the Model page open."""
    bench = Bench(m, degree=degree)
    bench.lab.tabs.setCurrentWidget(bench.lab.pages["Model"])
    bench.player.set_speed(20)
    bench.mouse("press", 0.9, 0.9)
    return bench.frame_rate(lambda n: bench.mouse("move", *circling(n)))


def feature_frames(m, n):
    """While a run on n features plays over and over at 60 steps a second."""
    import numpy as np

    from model.content import Content
    from model.data.dataset import Column, Dataset

    bench, chance = Bench(50), np.random.default_rng(0)
    x = chance.normal(size=(n, m))
    y = chance.normal(size=n) @ x + chance.normal(size=m)
    table = Dataset.of([*(Column(f"Feature {j + 1}") for j in range(n)), Column("y")], [*x, y])
    roles = {"features": list(range(n)), "target": n}
    bench.lab.document.open(Content("housing", table, {"roles": roles}), None)
    player = bench.player
    bench.wait(lambda: player.moment)
    bench.screen.idle(0.4)
    player.set_speed(60)
    return bench.frame_rate(lambda _: player.moment.ending and player.new_start())


def circling(n):
    return 0.45 + 0.3 * math.cos(n / 15), 0.55 + 0.3 * math.sin(n / 15)


def lab_frames(lab, m, settings):
    """While the run plays over and over at 60 steps a second, and while dragging a point."""
    bench = Bench(m, lab, {"tumours": tumours, "clusters": blobs}[lab], **settings)
    player = bench.player
    player.set_speed(60)
    playing = bench.frame_rate(lambda _: player.moment.ending and player.new_start())
    bench.mouse("press", 0.9, 0.9)
    return playing, bench.frame_rate(lambda n: bench.mouse("move", *circling(n)))
