"""Someone at the window, who finds controls by the names that a screen reader would give.

They let the window answer one action before they take the next, so no test races the worker.
"""

import math
import re
import time
from pathlib import Path

import numpy as np
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QFileDialog,
    QLineEdit,
    QMessageBox,
    QProgressDialog,
    QWidget,
)

from gui.widgets.rows import Rows
from model.labs import LABS
from tests.gui.clock import CLOCK

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PATIENCE = 30_000
HOUSES = [(1000, 210_000), (1650, 290_000), (2400, 420_000), (3100, 440_000), (4000, 650_000)]


class User:
    hasty = False
    """Whether they act without waiting for the worker, as a test of quick edits must."""

    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window
        self.messages, self.surprises, self._answers = [], [], []
        self._watch = QTimer(window, interval=2)
        self._watch.timeout.connect(self._notice_dialog)
        self._watch.start()
        self._busy, self.faults = set(), []
        window.resize(1366, 740)
        window.show()
        self.activate()

    @property
    def lab(self):
        return self.window.lab

    @property
    def points(self):
        return self.first_points(None)

    @property
    def moment(self):
        self.settle()
        return self.lab.player.moment

    @property
    def status(self):
        self.settle()
        return f"{self.lab.status_bar.state.text()} {self.lab.status_bar.sentence.text()}"

    def first_points(self, count):
        """A sound has very many points, which take long to list."""
        points = self.lab.document.points
        return list(zip(points.x[:count].tolist(), points.y[:count].tolist(), strict=True))

    def activate(self):
        if not self.window.isActiveWindow():
            self.window.activateWindow()
            self.wait(self.window.isActiveWindow, playing=False)

    def wait(self, condition, playing=True):
        """Runs play on only here."""
        limit = time.monotonic() + PATIENCE / 1000
        with CLOCK.running(playing):
            while not condition():
                assert time.monotonic() < limit, "It never happened"
                self.qtbot.wait(2)

    def settle(self):
        """Wait until the run on screen answers everything that has been done so far."""
        self.wait(lambda: self.lab.player.settled, playing=False)
        self.wait(lambda: not any(r.growing for r in self.lab.findChildren(Rows)), playing=False)

    def find(self, name, within=None):
        self._look()
        found = [
            widget
            for widget in (within or self.window).findChildren(QWidget)
            if widget.accessibleName() == name and widget.isVisible()
        ]
        assert len(found) == 1, f"{len(found)} controls are called {name!r}"
        return found[0]

    def read(self, name):
        self.settle()
        return self.find(name).text()

    def press(self, name, within=None):
        control = self.find(name, within)
        assert control.isEnabled(), f"{name} is greyed out"
        QTest.mouseClick(
            control,
            LEFT,
            pos=control.rect().adjusted(10, 0, 0, 0).topLeft() + control.rect().bottomLeft() / 2,
        )

    def type(self, name, text, within=None):
        field = self.find(name, within)
        field.setFocus()
        field.selectAll()
        QTest.keyClick(field, Qt.Key.Key_Backspace)
        field.insert(text)
        QTest.keyClick(field, Qt.Key.Key_Return)

    def choose(self, name, option, within=None):
        box = self.find(name, within)
        place = box.findText(option)
        assert place >= 0
        while box.currentIndex() != place:
            QTest.keyClick(box, Qt.Key.Key_Down if box.currentIndex() < place else Qt.Key.Key_Up)

    def keys(self, sequence):
        self._look()
        self.activate()
        QTest.keySequence(self.window.focusWidget() or self.window, QKeySequence(sequence))

    def menu(self, *path):
        """Go through the menus by the starts of their texts."""
        self._look()
        menu = self.window.menuBar()
        for text in path:
            action = next(a for a in menu.actions() if a.text().replace("&", "").startswith(text))
            assert action.isEnabled(), f"{text} is greyed out"
            if action.menu():
                menu = action.menu()
                menu.aboutToShow.emit()
        menu.aboutToHide.emit()
        action.trigger()

    def tab(self, title):
        """Open a lab, or a page of the side panel."""
        self._look()
        if title == "Lesson":
            self.press("Back to the lesson")
        elif kinds := [entry.kind for entry in LABS.values() if entry.title == title]:
            menu = self.window.header.lab_bar.tabs[kinds[0]].menu()
            menu.aboutToShow.emit()
            next(action for action in menu.actions() if action.text() == title).trigger()
        else:
            bar = self.lab.tabs.tabBar()
            place = [bar.tabText(place) for place in range(bar.count())].index(title)
            QTest.mouseClick(bar, LEFT, pos=bar.tabRect(place).center())
        QApplication.processEvents()

    def click(self, x, y, button=LEFT, plot=None):
        """Click a place given in the data's units."""
        self.drag((x, y), button=button, plot=plot)

    def drag(self, *places, button=LEFT, plot=None):
        self._look()
        plot = plot or self.lab.canvas
        pixels = [plot.frame.point(x, y).toPoint() for x, y in places]
        QTest.mousePress(plot.viewport(), button, pos=pixels[0])
        for pixel in pixels[1:]:
            QTest.mouseMove(plot.viewport(), pixel)
        QTest.mouseRelease(plot.viewport(), button, pos=pixels[-1])

    def add(self, places=HOUSES):
        for x, y in places:
            self.click(x, y)

    def pause(self):
        if self.lab.player.playing:
            self.menu("Run", "Play or Pause")

    def step(self, times=1):
        for _ in range(times):
            self.menu("Run", "Step")
        return self.moment

    def finish(self):
        """Play flat out until the run ends."""
        player = self.lab.player
        QTest.keyClick(self.find("Speed"), Qt.Key.Key_End)
        assert player.speed == math.inf
        if not player.playing and not self.moment.ending:
            self.press("Play")
        self.wait(lambda: player.settled and player.moment and player.moment.ending)
        return player.moment

    def sample(self, name):
        self.menu("File", "Open Sample", name)

    def open(self, path, *answers):
        self.will(Path(path), *answers)
        self.menu("File", "Open…")

    def save_as(self, path, *answers):
        self.will(Path(path), *answers)
        self.menu("File", "Save As")

    def will(self, *answers):
        """Answer the next dialogs: with a button's text, a path, or a function of the dialog."""
        self._answers += answers

    def leave(self):
        self.surprises += [f"never asked for {answer!r}" for answer in self._answers]
        self._answers = [_discard] * 20
        # Typed text that cannot be used stops a first try at quitting, once for each box.
        any(self.window.close() for _ in range(9))
        self._watch.stop()
        self.window.deleteLater()

    def _look(self):
        if not self.hasty and self.window.isVisible() and not QApplication.activeModalWidget():
            self.settle()

    def _notice_dialog(self):
        """The answer comes from another event, so that this timer goes on while it is given."""
        if QApplication.activeModalWidget():
            QTimer.singleShot(0, self.window, self._answer)

    def _answer(self):
        dialog = QApplication.activeModalWidget()
        if dialog is None or dialog in self._busy or not self._owns(dialog):
            return
        if isinstance(dialog, QProgressDialog):
            return
        if isinstance(dialog, QMessageBox):
            self.messages.append(dialog.text())
        self._busy.add(dialog)
        try:
            self._give(dialog, self._next_answer(dialog))
        except Exception as error:
            self.surprises.append(f"{type(dialog).__name__} {self.messages[-1:]}: {error!r}")
            dialog.reject()
        self._busy.discard(dialog)

    def _next_answer(self, dialog):
        return self._answers.pop(0)

    def _owns(self, widget):
        return widget is not None and (widget is self.window or self._owns(widget.parentWidget()))

    def _give(self, dialog, answer):
        if callable(answer):
            answer(dialog)
        elif isinstance(answer, Path):
            assert isinstance(dialog, QFileDialog)
            dialog.findChild(QLineEdit, "fileNameEdit").setText(str(answer))
            dialog.accept()
        else:
            buttons = dialog.findChildren(QAbstractButton)
            next(b for b in buttons if b.text().replace("&", "") == answer).click()


def _discard(dialog):
    buttons = dialog.findChildren(QAbstractButton)
    next((b.click for b in buttons if b.text().replace("&", "") == "Discard"), dialog.reject)()


def sample_titles(lab):
    return [sample.title for sample in lab.document.spec.samples.values()]


def least_squares(points):
    """θ₀ and θ₁, from numpy's own fit."""
    return np.polyfit(*np.transpose(points), 1)[::-1]


def numbers(text):
    """Every number in some text on screen."""
    text = text.replace("−", "-").replace(",", "").replace("- ", "-")
    found = re.findall(r"(-?\d+\.?\d*)(?: × 10([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+))?", text, re.ASCII)
    plain = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
    return [float(f"{digits}e{power.translate(plain) or 0}") for digits, power in found]
