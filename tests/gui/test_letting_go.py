"""What the window has finished with is freed, so that a long lecture does not fill the memory."""

import gc
from weakref import ref

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from model.labs import LABS
from tests.gui.user import sample_titles
from tests.model.workers import join_workers


def survivors(references):
    QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    return [name for name, reference in references.items() if reference() is not None]


@pytest.mark.parametrize("homework", ["false", "true"])
@pytest.mark.parametrize("key", LABS)
def test_a_lesson_that_is_left_is_freed(user, tmp_path, key, homework):
    step = f'[[step]]\ntitle = "One"\ntext = "Words"\nlab = "{key}"'
    (path := tmp_path / "a.toml").write_text(f'title = "Mine"\nhomework = {homework}\n{step}')
    user.open(path)
    user.settle()
    parts = {"session": ref(user.window.library.session), "lab": ref(user.lab)}
    parts |= {name: ref(getattr(user.lab, name)) for name in ("document", "player")}
    user.menu("Lessons", "Leave")
    user.settle()
    user.window.lab.stop()
    join_workers()
    assert survivors(parts) == []


@pytest.mark.parametrize("key", LABS)
def test_a_run_that_is_replaced_is_freed_without_the_garbage_collector(user, key):
    """A drag begins many runs a second, and each holds its own table."""
    user.tab(LABS[key].title)
    title = sample_titles(user.lab)[0]
    user.sample(title)
    problem = ref(user.step(2).problem)
    for _ in range(3):
        user.will(*["Discard"] * user.lab.document.modified)
        user.sample(title)
        user.step()
    user.window.grab()  # A plot knows the run that it last painted.
    user.lab.stop()
    join_workers()
    assert problem() is None
