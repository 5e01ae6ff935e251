"""Presentation mode."""

import pytest
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication, QScrollArea

from gui import theme
from gui.window.presentation import scale_for
from model.labs import LABS
from tests.gui.user import sample_titles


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


@pytest.mark.parametrize("screen", [QSize(1366, 768), QSize(1920, 1080), QSize(1280, 800)], ids=str)
def test_large_type_fits_the_screen_in_every_lab_and_in_a_lesson(user, screen):
    def fits():
        assert user.moment
        QApplication.processEvents()
        return user.window.minimumSizeHint().boundedTo(screen) == user.window.minimumSizeHint()

    usual = user.lab.equation.sizeHint().height()
    user.keys("F11")
    user.keys("F9")
    theme.apply("light", scale_for(screen))
    assert user.lab.equation.sizeHint().height() >= 1.15 * usual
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
