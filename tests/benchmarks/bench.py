"""The real window, started as `descent-lab` starts it, and the means to act on it.

Qt and numpy are imported late, once `launch` has set them up as it does for users.
"""

import math
import os
import sys
import traceback
from dataclasses import replace
from itertools import count, pairwise

from gui.app import launch
from tests.benchmarks.timing import now


def _give_up(kind, error, trace):
    """The window would show a dialog, and wait for ever."""
    traceback.print_exception(error)
    os._exit(1)


class Bench:
    def __init__(self):
        self.window = launch()
        sys.excepthook = _give_up
        from tests.benchmarks import screen, synthetic

        self.screen, self.data = screen, synthetic
        self.window.resize(*screen.SIZE)
        screen.idle(0.2)

    @property
    def lab(self):
        return self.window.lab

    @property
    def player(self):
        return self.lab.player

    def load(self, lab, columns, **settings):
        """Turn to a lab that has a canvas, and give it these points."""
        from model.data.points import Points

        self.window.lab_tabs.turn_to(lab)
        blank = self.lab.document.spec.blank
        table = blank.table.holding(Points.of(*columns).columns)
        return self.open(replace(blank, table=table, settings=blank.settings | settings))

    def open(self, content):
        self.window.lab_tabs.turn_to(content.lab)
        self.lab.document.open(content, None)
        self.wait(lambda: self.player.settled and self.player.moment)
        self.screen.idle(0.3)
        return self

    def wait(self, condition):
        while not condition():
            self.screen.idle(0.005)

    def menu(self, *path):
        """Go through the menus by the starts of their texts."""
        menu = self.window.menuBar()
        for text in path:
            action = next(a for a in menu.actions() if a.text().replace("&", "").startswith(text))
            if action.menu():
                menu = action.menu()
                menu.aboutToShow.emit()
                self.screen.idle(0.016)
        menu.aboutToHide.emit()
        action.trigger()

    def page(self, title):
        self.lab.tabs.setCurrentWidget(self.lab.pages[title])

    def mouse(self, what, x, y, plot=None):
        """Press, move, release or click at a share of a plot's width and height."""
        from PySide6.QtCore import QEvent, QPointF, Qt
        from PySide6.QtGui import QMouseEvent
        from PySide6.QtWidgets import QApplication

        plot, kinds, left = plot or self.lab.canvas, QEvent.Type, Qt.MouseButton.LeftButton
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

    def frame_rate(self, each_frame, plot=None, seconds=2.5):
        """Frames that painted a plot, as a share of the 60 that each second has.

        A paint counts for up to a frame, until the next. To count by this clock's beats would lose
        a third of the paints whenever it happened to beat just as the plot painted.
        """
        from gui.state.frame_clock import FrameClock

        clock = FrameClock(self.window)
        watch = self.screen.Paints((plot or self.lab.canvas).viewport())
        ticks = count()
        clock.beat.connect(lambda _: each_frame(next(ticks)))
        clock.start()
        began = now()
        self.screen.idle(seconds)
        clock.stop()
        gaps = [60 * (b - a) for a, b in pairwise([began, *watch.times, now()])]
        return 100 * sum(min(gap, 1) for gap in gaps) / sum(gaps)


def circling(n):
    return 0.45 + 0.3 * math.cos(n / 15), 0.55 + 0.3 * math.sin(n / 15)
