"""Presentation mode."""

import numpy as np
import pytest
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication, QScrollArea

from gui import theme
from gui.plots.finding import plots_in
from gui.widgets.layout import LAYOUT_PASSES
from gui.window.presentation import scale_for
from model.labs import LABS
from tests.gui.user import numbers, sample_titles


def test_the_side_panels_go_the_keys_stay_and_escape_brings_all_back(user):
    user.add()
    user.pause()
    window, before = user.window, user.moment.iteration
    user.keys("F11")
    assert window.isFullScreen()
    assert not window.menuBar().isVisible()
    user.keys("Ctrl+Right")
    assert user.moment.iteration == before + 1
    for place, key in enumerate(LABS, 1):
        user.keys(f"Ctrl+{place}")
        assert user.lab.document.lab == key
        assert not user.lab.side.isVisible()
    user.keys("Esc")
    assert not window.isFullScreen()
    assert window.menuBar().isVisible()
    assert all(lab.side.isVisibleTo(lab) for lab in window.lab_tabs.labs.values())


def test_escape_first_takes_back_what_is_being_typed(user):
    user.keys("F5")
    user.keys("F9")
    field = user.find("Learning rate α")
    field.setFocus()
    user.keys("7")
    user.keys("Esc")
    assert (field.text(), user.window.isFullScreen()) == ("0.1", True)
    user.keys("Esc")
    assert not user.window.isFullScreen()


def test_closing_in_presentation_mode_does_not_reopen_in_it(launch):
    first = launch()
    first.keys("F11")
    first.window.close()
    assert not launch().window.isFullScreen()


@pytest.mark.parametrize(
    "screen", [QSize(1024, 768), QSize(1366, 768), QSize(1920, 1080), QSize(1280, 800)], ids=str
)
def test_large_type_fits_the_screen_in_every_lab_and_in_a_lesson(user, screen, monkeypatch):
    def fits():
        user.settle()
        for _ in range(2 * LAYOUT_PASSES):
            QApplication.processEvents()
        return user.window.minimumSizeHint().boundedTo(screen) == user.window.minimumSizeHint()

    monkeypatch.setattr(
        "gui.window.presentation.scale_for", lambda _, width: scale_for(screen, width)
    )
    user.keys("F11")
    QApplication.processEvents()
    user.window.resize(screen)
    assert theme.now.scale >= 1.3
    for entry in LABS.values():
        user.tab(entry.title)
        assert fits(), entry.title
    user.keys("Ctrl+1")
    user.keys("F9")
    for entry in LABS.values():
        user.tab(entry.title)
        user.sample(list(sample_titles(user.lab))[-1 if user.lab.canvas else 0])
        assert fits(), entry.title
        page = user.lab.side.findChild(QScrollArea)
        assert page.widget().width() <= page.viewport().width(), entry.title
    for lesson in ("5", "10"):
        user.menu("Lessons", lesson)
        user.press("Skip")
        user.press("Skip")
        assert fits(), lesson


def test_a_clicker_steps_and_the_numbers_stay_in_sight(user):
    user.pause()
    user.add()
    user.keys("F5")
    user.type("Present α", "0.5")
    for key in ("PgDown", "PgDown", "PgDown", "PgUp"):
        user.keys(key)
    assert (user.moment.iteration, user.moment.problem.alpha) == (2, 0.5)
    assert user.read("Present iteration") == "Iteration 2"
    x, y = np.transpose(user.points)
    cost = np.mean((np.polyval(user.moment.position[::-1], x) - y) ** 2) / 2
    assert numbers(user.read("Present cost")) == pytest.approx([cost], rel=1e-3)


@pytest.mark.parametrize("key", LABS)
def test_each_plot_fills_the_screen_in_turn_and_escape_brings_the_rest_back(user, key):
    user.tab(LABS[key].title)
    user.keys("F5")
    plots = plots_in(user.lab)
    for plot in plots:
        user.keys("P")
        QApplication.processEvents()
        assert plots_in(user.lab) == [plot]
        # T, E and P stay beside the board.
        assert (user.lab.stage if plot.name == "Board" else plot).width() > 0.9 * user.lab.width()
    user.keys("Esc")
    QApplication.processEvents()
    assert user.window.isFullScreen()
    assert set(plots_in(user.lab)) == set(plots)


def test_the_line_is_hidden_until_it_is_revealed_or_the_lecture_ends(user):
    def line_shows():
        image, ink = user.lab.canvas.grab().toImage(), theme.now.model
        middle = image.width() // 2
        return any(image.pixelColor(middle, y).name() == ink for y in range(image.height()))

    user.add()
    user.finish()
    user.keys("F5")
    for reveal in (lambda: user.press("Reveal"), lambda: user.keys("Esc")):
        user.keys("L")
        assert not line_shows() and not user.lab.equation.isVisible()
        reveal()
        assert line_shows() and user.lab.equation.isVisible()


def test_the_next_step_of_a_lesson_brings_its_panel_back(user):
    user.menu("Lessons", "4")
    user.keys("F5")
    user.keys("P")
    assert not user.lab.side.isVisible()
    assert user.read("Present cost") == ""
    user.keys("Alt+Right")
    assert user.lab.side.isVisible()


def test_large_type_never_widens_the_window(user, monkeypatch):
    monkeypatch.setattr("gui.window.presentation.scale_for", lambda *_: 2.0)
    window = user.window
    size, least = window.size(), window.minimumWidth()
    for key in ("F5", "F9", "F5"):
        user.keys(key)
        for _ in range(2 * LAYOUT_PASSES):
            QApplication.processEvents()
        assert window.isFullScreen() == window.presentation.on
    assert window.size() == size
    assert window.minimumWidth() == pytest.approx(least, abs=50)


@pytest.mark.parametrize("key", LABS)
def test_a_lab_last_seen_in_large_type_does_not_widen_the_window(user, monkeypatch, key):
    def settle():
        for _ in range(2 * LAYOUT_PASSES):
            QApplication.processEvents()

    monkeypatch.setattr("gui.window.presentation.scale_for", lambda *_: 2.0)
    user.window.resize(1024, 740)
    user.tab(LABS[key].title)
    user.keys("F5")
    settle()
    user.tab(next(entry.title for other, entry in LABS.items() if other != key))
    user.keys("F5")
    settle()
    user.tab(LABS[key].title)
    settle()
    assert user.window.size() == QSize(1024, 740)


def test_an_open_lesson_does_not_limit_the_type_of_the_other_labs(user, monkeypatch):
    screen = QSize(1024, 768)
    monkeypatch.setattr(
        "gui.window.presentation.scale_for", lambda _, width: scale_for(screen, width)
    )
    user.menu("Lessons", "5")
    user.keys("F5")
    in_lesson = theme.now.scale
    user.keys("Ctrl+1")
    assert theme.now.scale == scale_for(screen) > in_lesson
    user.tab("Lesson")
    assert theme.now.scale == in_lesson
