"""What is put off, or done in turns, so that the window is never held for long."""

import threading

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QObject, QPoint
from PySide6.QtGui import QFont
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QFileDialog,
    QLabel,
    QPushButton,
    QScrollArea,
    QToolButton,
    QWidget,
)

from gui import dialogs, tasks, theme
from gui.files.figure_format import FigureFormat
from gui.files.figures import ALL, figures
from gui.labs.lab import class_of
from gui.panels.columns import ColumnsPanel
from gui.tasks import give_turn
from gui.widgets.guard import soon
from gui.widgets.layout import LAYOUT_PASSES
from gui.widgets.rows import AT_ONCE, Rows
from model.labs import LABS
from model.lessons.reading import built_in, load, title_of
from tests.gui.clock import CLOCK
from tests.gui.disk import table


class Events(QObject):
    """Counts one kind of event, in a part and all that it holds."""

    def __init__(self, part, kind):
        super().__init__(part)
        self.count, self._kind = 0, kind
        for each in (part, *part.findChildren(QWidget)):
            each.installEventFilter(self)

    def eventFilter(self, part, event):
        self.count += event.type() == self._kind
        return False


def laid_out(user):
    user.settle()
    for _ in range(2 * LAYOUT_PASSES):
        QApplication.processEvents()


def test_a_hidden_lab_is_not_styled_until_it_is_shown(user):
    styled = Events(user.lab, QEvent.Type.StyleChange)
    user.keys("Ctrl+2")
    user.menu("View", "Theme", "Dark")
    user.keys("F5")
    assert styled.count == 0
    user.keys("Ctrl+1")
    assert styled.count > 0


@pytest.mark.parametrize("key", LABS)
def test_a_lab_that_was_hidden_while_the_theme_changed_looks_as_if_it_was_not(user, key):
    def picture():
        laid_out(user)
        return user.lab.grab().toImage()

    title, other = LABS[key].title, next(LABS[each].title for each in LABS if each != key)
    user.tab(title)
    user.lab.player.play(False)
    user.menu("View", "Theme", "Dark")
    dark = picture()
    user.menu("View", "Theme", "Light")
    light = picture()
    assert light != dark
    for choices, expected in ((["Dark"], dark), (["Light"], light), (["Dark", "Light"], light)):
        user.tab(other)
        for choice in choices:
            user.menu("View", "Theme", choice)
        user.tab(title)
        assert picture() == expected, choices


def test_a_lab_left_in_large_type_does_not_keep_the_window_large(user):
    laid_out(user)
    least = user.window.minimumSizeHint()
    for keys in ("F5", "Ctrl+2", "Ctrl+1", "Esc"):
        user.keys(keys)
        laid_out(user)
    assert user.window.minimumSizeHint() == least


@pytest.mark.parametrize("key", ["tumours", "clusters"])
def test_a_lab_left_in_large_type_gives_back_the_room_of_its_side_panel(user, key):
    user.tab(LABS[key].title)
    laid_out(user)
    width = user.lab.side.width()
    for keys in ("F5", "Ctrl+1", "Esc"):
        user.keys(keys)
        laid_out(user)
    user.tab(LABS[key].title)
    laid_out(user)
    assert user.lab.side.width() == width


def test_one_lesson_follows_another_with_no_glimpse_of_the_users_lab(user):
    own = user.lab
    user.open(built_in()[1])
    first, shown = user.lab, Events(own, QEvent.Type.Show)
    user.open(built_in()[2])
    assert user.lab not in (own, first)
    assert shown.count == 0


def test_what_is_to_be_done_soon_does_not_break_into_work_that_gives_a_turn(user):
    done = []
    soon(user.window, lambda: done.append("the next file"))
    give_turn(user.window)
    done.append("the work")
    user.wait(lambda: len(done) == 2)
    assert done == ["the work", "the next file"]


def test_digits_are_of_one_width_from_the_first_screen(launch):
    theme.prepare("dark")
    QApplication.setFont(QFont("Serif"))  # As in a new process, the window must change both.
    window = launch().window
    for part in filter(QWidget.isVisible, window.findChildren(QLabel)):
        metrics = part.fontMetrics()
        assert metrics.horizontalAdvance("111") == metrics.horizontalAdvance("000")


def at_each_turn(monkeypatch, look):
    """A list of what `look` gives whenever the window has had a turn."""
    attend, seen = tasks._attend, []

    def watched(events):
        attend(events)
        seen.append(look())

    monkeypatch.setattr("gui.window.main.PIECE_SECONDS", -1)
    monkeypatch.setattr(tasks, "_attend", watched)
    return seen


def places(user):
    return {part: part.geometry() for part in user.window.findChildren(QWidget) if part.isVisible()}


CHANGES = {
    "theme": ([], lambda window: window.choose_theme("dark")),
    "enter": ([], lambda window: window.presentation.toggle()),
    "leave": (["F5"], lambda window: window.presentation.toggle()),
    "leave one plot": (["F5", "P"], lambda window: window.presentation.toggle()),
}


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("where", ["housing", "ratings", "lesson"])
def test_a_new_look_comes_all_at_once_though_it_takes_turns(user, monkeypatch, where, change):
    keys, act = CHANGES[change]
    if where == "lesson":
        user.open(built_in()[1])
    else:
        user.tab(LABS[where].title)
    user.lab.player.play(False)
    for each in keys:
        user.keys(each)
    laid_out(user)
    before = user.window.grab().toImage()
    seen = at_each_turn(monkeypatch, lambda: user.window.grab().toImage() == before)
    act(user.window)
    assert seen and all(seen)
    assert user.window.grab().toImage() != before


def test_a_new_look_is_laid_out_before_it_is_painted(user):
    user.keys("F5")
    laid_out(user)
    user.window.presentation.toggle_sides()
    first = places(user)
    laid_out(user)
    assert user.lab.side in first and places(user) == first


def test_the_plots_are_painted_while_the_controls_take_a_new_look(user, monkeypatch):
    laid_out(user)
    paints = Events(user.lab.canvas.viewport(), QEvent.Type.Paint)
    seen = at_each_turn(monkeypatch, lambda: (paints.count, user.lab.canvas.redraw())[0])
    user.window.choose_theme("dark")
    assert len(set(seen)) == len(seen) > 4


def test_the_manual_takes_a_new_look_at_the_same_moment(user, monkeypatch):
    user.menu("Help", "Manual")
    laid_out(user)
    manual = user.window.manual
    before = manual.grab().toImage()
    seen = at_each_turn(monkeypatch, lambda: manual.grab().toImage() == before)
    user.window.choose_theme("dark")
    assert seen and all(seen) and manual.grab().toImage() != before


def test_a_lesson_studies_its_sounds_in_another_thread(user, monkeypatch):
    threads = []
    note = staticmethod(lambda content: threads.append(threading.current_thread().name))
    monkeypatch.setattr(class_of("cocktail"), "studied", note)
    user.open(next(path for path in built_in() if load(path).steps[0].lab == "cocktail"))
    assert set(threads) == {tasks.THREAD_NAME}


def test_the_arrows_of_qts_own_file_dialog_are_light_in_the_dark_theme(user):
    user.menu("View", "Theme", "Dark")
    dialog = QFileDialog(user.window)
    dialog.setOption(QFileDialog.Option.DontUseNativeDialog)
    dialog.ensurePolished()
    for name in theme.FILE_DIALOG_ICONS:
        image = dialog.findChild(QToolButton, name).icon().pixmap(32, 32).toImage()
        inks = [image.pixelColor(x, y) for x in range(32) for y in range(32)]
        assert {ink.name() for ink in inks if ink.alpha() == 255} == {theme.DARK.text}


def test_a_question_is_dressed_like_the_window(user):
    seen = []

    def look(box):
        icons = [each for each in box.findChildren(QPushButton) if not each.icon().isNull()]
        seen.append((box.styleSheet(), icons))
        box.accept()

    user.will(look)
    dialogs.tell(user.window, "Some words")
    assert seen == [(user.lab.stage.styleSheet(), [])]


def test_a_window_that_is_already_open_follows_the_theme(user):
    user.menu("Help", "Manual")
    bar = user.window.manual.view.verticalScrollBar()
    assert bar.sizeHint().width() == 8
    user.menu("View", "Theme", "Dark")
    assert user.window.manual.styleSheet() == user.lab.stage.styleSheet()


def test_a_hidden_page_takes_the_theme_when_it_is_shown(user):
    user.tab("Explore")
    explore = user.lab.pages["Explore"]
    user.tab("Train")
    styled = Events(explore, QEvent.Type.StyleChange)
    user.menu("View", "Theme", "Dark")
    assert styled.count == 0
    user.tab("Explore")
    assert theme.is_dressed(explore)


def test_a_side_panel_that_was_hidden_takes_the_theme_when_it_is_shown(user):
    user.keys("F5")
    user.window.choose_theme("dark")
    user.keys("Esc")
    assert user.lab.side.isVisible() and not user.window.lab_tabs.undressed(user.lab)


def test_a_lab_is_not_painted_before_it_takes_the_place_of_another(user):
    first, paints = user.lab, []

    class Watch(QObject):
        def eventFilter(self, part, event):
            if event.type() == QEvent.Type.Paint:
                paints.append(first.isVisible())
            return False

    second = user.window.lab_tabs.get("tumours")
    second.canvas.viewport().installEventFilter(Watch(second))
    user.tab(LABS["tumours"].title)
    laid_out(user)
    assert paints and not any(paints)
    assert second.geometry() == user.window.lab_tabs.rect()


def test_the_plots_of_a_picture_show_one_moment_though_the_window_has_turns(user):
    user.add()
    user.wait(lambda: user.lab.player.moment and user.lab.player.moment.iteration > 0)
    player, size, seen = user.lab.player, user.lab.canvas.size(), []

    def turn():
        with CLOCK.running(True):
            user.qtbot.wait(120)
        seen.append((player.moment.iteration, user.lab.canvas.size(), theme.now.card))

    user.menu("View", "Theme", "Dark")
    before = player.moment.iteration
    figures(user.lab, FigureFormat(size="column", style="print"))[ALL].image(turn=turn)
    assert seen == [(before, size, theme.DARK.card)] * 3
    user.wait(lambda: player.moment.iteration > before)


def test_the_menu_has_the_titles_of_the_whole_lessons():
    assert [title_of(path) for path in built_in()] == [load(path).title for path in built_in()]


def list_columns(user, tmp_path, count):
    names = [f"c{n}" for n in range(count)]
    rows = np.random.default_rng(0).integers(0, 99, (20, count))
    text = "\n".join(",".join(map(str, row)) for row in [names, *rows])
    user.open(table(tmp_path / "wide.csv", text), "Import")
    user.lab.tabs.setCurrentWidget(user.lab.pages["Model"])
    return names


def test_a_list_that_is_scrolled_to_its_end_stays_there_as_it_grows(user, tmp_path):
    list_columns(user, tmp_path, 8 * AT_ONCE)
    rows = user.lab.findChild(ColumnsPanel).findChild(Rows)
    (area,) = [each for each in user.lab.findChildren(QScrollArea) if each.isAncestorOf(rows)]
    for _ in range(LAYOUT_PASSES):
        QApplication.sendPostedEvents()
    bar = area.verticalScrollBar()
    bar.setValue(end := bar.maximum())
    assert rows.growing
    laid_out(user)
    assert (bar.value(), bar.maximum()) == (end, end)


def test_a_wide_table_lists_every_column_in_order_a_few_at_a_time(user, tmp_path):
    names = list_columns(user, tmp_path, 3 * AT_ONCE + 3)
    panel = user.lab.findChild(ColumnsPanel)
    assert len(panel.ticks) == AT_ONCE
    laid_out(user)
    document = user.lab.document
    target = document.settings.roles.target
    expected = [f"Use {each.name}" for n, each in enumerate(document.columns) if n != target]
    ticks = sorted(panel.findChildren(QCheckBox), key=lambda t: t.mapTo(panel, QPoint()).y())
    assert [tick.accessibleName() for tick in ticks] == expected and len(ticks) == len(names) - 1
    assert sum(tick.isChecked() for tick in ticks) == len(document.settings.roles.features)


def test_a_lesson_that_goes_to_another_lab_is_never_painted_without_its_panel(user, monkeypatch):
    user.open(built_in()[0])
    session, attend, seen = user.window.library.session, tasks._attend, []

    def watched(events):
        seen.append(user.lab.isAncestorOf(session.step_panel))
        attend(events)

    monkeypatch.setattr(tasks, "_attend", watched)
    steps = session.lesson.steps
    session.go_to(next(n for n, step in enumerate(steps) if step.lab != steps[0].lab))
    assert seen and all(seen)
    assert user.lab.geometry() == user.window.lab_tabs.rect()
