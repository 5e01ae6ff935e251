"""Lessons, played through the window."""

import re
import threading

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QLabel

from gui.labs.housing import lab as housing
from gui.labs.housing.overlay import LAYERS
from gui.labs.lab import Lab
from gui.lessons.lesson_lab import LessonLab
from gui.plots.cards import View
from gui.state.document import Document
from model.content import Content
from model.data.dataset import Column, Dataset
from model.files.document import load, save
from model.files.manual import DOCS
from model.labs import LABS
from model.lessons.released import RELEASED
from model.running.stepper import Stepper
from tests.gui.pupil import PLAYS, SMALL_HOUSES
from tests.gui.user import HOUSES
from tests.plain import points_in

STEP = 'title = "Mine"\n[[step]]\ntitle = "One"\ntext = "Words"\nlab = "housing"\n'
SECOND = STEP + '[[step]]\ntitle = "Two"\ntext = "Words"\n'
TASK = SECOND + 'task = "Do it"\n'


def begin(user, title):
    user.menu("Lessons", f"{list(PLAYS).index(title) + 1}  {title}")
    QApplication.processEvents()
    return user.window.library.session


def open_text(user, tmp_path, text, *answers):
    (path := tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    user.will(path, *answers)
    user.menu("Lessons", "Open…")
    QApplication.processEvents()
    return user.window.library.session


def passed(user):
    user.settle()
    return user.window.library.session.step_panel.onward.text() != "Skip"


def do_step(user, actions):
    for action in actions:
        QApplication.processEvents()
        assert not passed(user), user.window.library.session.step.title
        action(user)
    user.wait(lambda: passed(user))
    assert not actions or user.window.library.session.step_panel.reply.text().startswith("✓")
    assert user.window.size().toTuple() == (1366, 740)


def ticked(user):
    menu = next(a.menu() for a in user.window.menuBar().actions() if a.text() == "&Lessons")
    menu.aboutToShow.emit()
    return [action.text().split("  ")[1] for action in menu.actions() if action.isChecked()]


@pytest.mark.parametrize("title", PLAYS)
def test_each_step_passes_when_its_task_is_done_and_not_before(user, title):
    session = begin(user, title)
    assert len(session.lesson.steps) == len(PLAYS[title])
    for actions in PLAYS[title]:
        do_step(user, actions)
        user.press(session.step_panel.onward.text())
    assert user.window.library.session is None
    assert title in user.window.notice.message.text()
    assert ticked(user) == [title]


@pytest.mark.parametrize("title", PLAYS)
def test_each_step_can_be_done_though_those_before_were_skipped(user, title):
    begin(user, title)
    for _ in PLAYS[title][1:]:
        user.press("Skip")
    for actions in PLAYS[title][-2:0:-1]:
        user.will(*["Discard"] * user.lab.document.modified)
        user.press("Back")
        do_step(user, actions[-1:])


def test_the_menu_lists_the_lessons_and_a_skipped_one_gets_no_tick(user):
    begin(user, "Clusters")
    assert len(user.window.library.entries()) == len(PLAYS)
    for _ in PLAYS["Clusters"]:
        user.keys("Alt+Right")
    assert ticked(user) == []
    user.press("Begin the next lesson")
    assert user.read("Lesson") == "The cocktail party"
    assert not user.window.notice.isVisible()


def test_a_step_shows_only_the_controls_that_it_names(user):
    def on_show():
        return {w.accessibleName() for w in user.lab.findChildren(object) if visible(w)}

    def visible(part):
        return part.isWidgetType() and part.isVisible()

    begin(user, "The learning rate")
    assert {"Learning rate α", "Cost plot", "Timeline"} <= on_show()
    assert not {"New start", "Status"} & on_show()
    assert not {"Method", "Loss", "Predict", "Squares", "Side panel", "Spray"} & on_show()
    begin(user, "What learning is")
    assert "Spray" in on_show()
    assert not {"Learning rate α", "Cost map", "Timeline"} & on_show()


def test_the_students_own_work_is_untouched(user):
    user.add()
    user.type("Learning rate α", "0.3")
    own, points = user.lab, user.points
    begin(user, "What learning is")
    assert user.points == []
    user.add(SMALL_HOUSES[:2])
    QApplication.clipboard().setText("1\t2\n3\t4\n")
    user.keys("Ctrl+V")
    user.keys("Ctrl+N")
    assert len(user.points) == 2

    user.tab("Housing prices")
    assert (user.lab, user.points) == (own, points)
    assert user.window.isWindowModified()
    user.keys(f"Ctrl+{len(LABS) + 1}")
    assert len(user.points) == 2
    user.will("Discard")
    user.press("Leave the lesson")
    assert (user.lab, user.points, own.document.settings.alpha) == (own, points, 0.3)
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    user.menu("View", "Theme", "Dark")  # The lesson's labs are gone, and must not be dressed.
    user.keys("Ctrl+Z")
    assert own.document.settings.alpha is None


def test_save_open_and_close_during_a_lesson(user, tmp_path):
    user.add()
    begin(user, "The cost")
    user.will(tmp_path / "lesson.descent")
    user.keys("Ctrl+S")
    assert len(points_in(load(tmp_path / "lesson.descent"))) == 3

    user.open(tmp_path / "lesson.descent", "Cancel")
    assert len(user.points) == len(HOUSES)
    user.tab("Lesson")
    user.will("Cancel")
    user.window.close()
    assert user.window.isVisible()
    user.tab("Lesson")
    user.will("Save", tmp_path / "own.descent")
    assert user.window.close()
    assert len(points_in(load(tmp_path / "own.descent"))) == len(HOUSES)


def test_reset_returns_to_the_lessons_start_though_the_worker_was_slow(user, monkeypatch):
    free = threading.Event()

    def held_up(*arguments):
        free.wait()
        return Stepper(*arguments)

    user.settle()
    monkeypatch.setattr("model.running.run.Stepper", held_up)
    try:
        begin(user, "The learning rate")
    finally:
        free.set()
    user.step(2)
    user.press("Reset")
    assert user.moment.position.tolist() == [0, 0]


def test_the_manuals_example_plays(user, tmp_path):
    text = (DOCS / "lessons.md").read_text(encoding="utf-8")
    open_text(user, tmp_path, re.search(r"```toml\n(.*?)```", text, re.DOTALL)[1])
    assert not passed(user)
    user.choose("Loss", "Huber")
    user.finish()
    assert passed(user)
    user.press("Next")
    user.press("It is far from the line")
    assert passed(user)


@pytest.mark.parametrize(
    "names",
    [
        ("one-mansion", "squares", "errors", "bowl"),
        ("One mansion (synthetic)", "Squares", "Errors", "3D bowl"),
    ],
)
def test_a_lesson_plays_though_the_words_on_screen_change(user, tmp_path, monkeypatch, names):
    sample = housing.SPEC.samples["one-mansion"]
    monkeypatch.setitem(housing.SPEC.samples, "one-mansion", sample._replace(title="Villa"))
    monkeypatch.setitem(LAYERS, "squares", ("Quadrate", "Tip"))
    monkeypatch.setitem(LAYERS, "errors", ("Fehler", "Tip"))
    monkeypatch.setattr("gui.labs.housing.views.View", lambda text, *rest: View(text[::-1], *rest))
    scene = """show = ["layers", "views"]\nsample = "{}"\nlayers = ["{}"]
        until = {{ layer = "{}", view = "{}" }}\ntask = "Do it"
    """
    open_text(user, tmp_path, STEP + scene.format(*names))
    assert len(user.points) == len(sample.make().table)
    assert user.find("Quadrate").isChecked()
    do_step(user, [lambda user: user.press("Fehler"), lambda user: user.press("lwob D3")])


def test_a_lesson_plays_in_a_lab_with_no_canvas_no_pages_and_one_plot(user, tmp_path, monkeypatch):
    class Bare(Lab):
        def __init__(self, ask_to_save):
            super().__init__(Document(housing.SPEC), ask_to_save)
            self.arrange(QLabel("A board"), None, {})

    monkeypatch.setattr(housing, "HousingLab", Bare)
    assert not open_text(user, tmp_path, STEP + 'view = "bowl"', "OK")
    assert user.messages[-1].endswith("This lab has none.")
    scene = 'sample = "ames"\nshow = ["player"]\ntask = "Step"\nuntil = { iteration = 1 }'
    open_text(user, tmp_path, STEP + scene)
    do_step(user, [lambda user: user.step(1)])


def test_steps_are_kept_while_a_restart_waits_for_a_slow_worker(user, monkeypatch):
    free = threading.Event()

    def held_up(*arguments):
        free.wait()
        return Stepper(*arguments)

    begin(user, "Local optima")
    user.settle()
    player = user.lab.player
    monkeypatch.setattr("model.running.run.Stepper", held_up)
    try:
        for act in (player.new_start, player.new_start, player.step, player.step):
            act()
    finally:
        free.set()
    user.settle()
    assert (user.moment.iteration, player.playing) == (2, False)


def test_a_teachers_lesson_brings_its_own_document(launch, tmp_path):
    teacher = launch()
    teacher.add()
    teacher.save_as(tmp_path / "street.descent")
    (tmp_path / "Mine.TOML").write_text(STEP + 'document = "street.descent"\n')
    student = launch(tmp_path / "Mine.TOML")
    assert student.window.lab_tabs.in_lesson
    assert np.array_equal(student.points, teacher.points)


def test_a_dropped_lesson_opens_and_its_words_stay_words(user, tmp_path):
    words = "<img src='x.png'><a href='x'>a</a> &b"
    (path := tmp_path / "a.toml").write_text(STEP.replace("Words", words).replace("Mine", "[*]"))
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    user.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, *keys))
    user.wait(lambda: user.window.lab_tabs.in_lesson)
    step_panel = user.window.library.session.step_panel
    assert step_panel.text.text() == words
    assert {each.textFormat() for each in step_panel.findChildren(QLabel)} == {
        Qt.TextFormat.PlainText
    }


def test_a_lesson_that_does_not_suit_its_lab_is_refused_and_changes_nothing(user, tmp_path):
    faults = {
        SECOND + 'lab = "housng"': "“lab”.*Did you mean “housing”",
        SECOND + 'sample = "Old Faithful"': "“sample”.*Choose from: neighbourhood",
        SECOND + 'document = "../a.descent"': "“document”.*beside the lesson",
        SECOND + 'document = "none.descent"': "“document”.*no file called",
        SECOND + 'show = ["kernel"]': "“show”.*“kernel”",
        SECOND + 'layers = ["square"]': "“layers”.*Did you mean “squares”",
        SECOND + 'view = "Elbow"': "“view”.*“Elbow”",
        SECOND + "start = [1, 2, 3]": "“start” must have 2 numbers",
        SECOND + "settings = { alpha = -1 }": "“settings”.*“alpha”.*above 0",
        SECOND + 'settings = { alpha = "0,1" }': "“settings”.*“alpha” cannot be “0,1”",
        SECOND + "settings = { k = 3 }": "“settings”.*no setting “k”",
        SECOND + "settings = { roles = { features = [1], target = 0 } }": "no setting “roles”",
        SECOND + 'hide = ["advise"]': "“hide”.*Did you mean “advice”",
        SECOND + 'allow = ["alpha"]': "guided = true",
        SECOND + "window = [1, 0, 0, 1]": "“window”",
        SECOND + "iteration = 3": "needs a “start”",
        TASK + 'until.cost = 0\nhints = [{ when.cots = 1, say = "No" }]': "“hints”.*“cots”",
        TASK + "until = { accuracy = 100 }": "“until”.*“accuracy”",
        TASK + 'until = { state = "convergd" }': "“state”.*Did you mean “converged”",
        TASK + "until = { state = { at_least = 1 } }": "“state” is not a number",
        TASK + 'until = { points = "5" }': "“points” must be a number",
        TASK + 'until = { loss = "absolute" }': "“loss” cannot be “absolute”",
    }
    session = begin(user, "Clusters")
    for text, complaint in faults.items():
        assert open_text(user, tmp_path, text, "OK") is session
        assert re.match(f"“mine.toml”, step 2: .*{complaint}", user.messages[-1])
    assert user.read("Lesson") == "Clusters"


@pytest.mark.parametrize("key", LABS)
def test_the_manual_lists_what_each_lab_offers(user, key):
    lines = (DOCS / "lessons.md").read_text(encoding="utf-8").splitlines()
    rows = [line for line in lines if line.lower().startswith(("| every lab", f"| {key}"))]
    lesson_lab = LessonLab(user.window.lab_tabs.build(key), lambda: None)
    lesson_lab.close()
    offer = lesson_lab.offer
    *controls, named = rows
    assert set(re.findall(r"`(\w+)`", " ".join(controls))) == set(offer.controls)
    ids = {"sample": offer.spec.samples, **offer.words}
    for kind, cell in zip(("sample", "layer", "view"), named.split("|")[2:5], strict=True):
        assert set(re.findall(r"`(.+?)`", cell)) == set(ids[kind])
    for kind, known in ids.items():
        assert set(" ".join(RELEASED.get((key, kind), {}).values()).split()) <= set(known)
    for name in offer.measures:
        assert any(line.startswith(f"| `{name}`") for line in lines)


@pytest.mark.parametrize(
    ("scene", "needed", "wrong"),
    [
        ('lab = "tumours"\nsample = "penguins"\n', 9, 3),
        ('lab = "housing"\ndocument = "streets.descent"\n', 4, 3),
    ],
    ids=["classes", "words"],
)
def test_a_start_has_numbers_for_every_class_and_word(user, tmp_path, scene, needed, wrong):
    columns = Column("Size"), Column("Street", classes=("Elm", "Oak", "Ash")), Column("Price")
    table = Dataset.of(columns, [np.arange(12), np.arange(12) % 3, np.arange(12) ** 2])
    roles = {"features": [0, 1], "target": 2}
    save(tmp_path / "streets.descent", Content("housing", table, {"roles": roles}))
    start = list(range(1, needed + 1))
    assert open_text(user, tmp_path, f"{SECOND}{scene}start = {start[:wrong]}", "OK") is None
    assert f"must have {needed} numbers" in user.messages[-1]
    open_text(user, tmp_path, f"{SECOND}{scene}start = {start}")
    user.press("Next")
    assert user.moment.position.tolist() == pytest.approx(start)
    assert user.lab.document.settings.method == "batch"
