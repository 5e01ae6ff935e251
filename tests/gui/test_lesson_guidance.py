"""Hints, replies, the glossary, resuming, and what a guided step puts back."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gui.labs.tumours.survey import Survey
from gui.lessons.replies import DONE_EARLIER
from model.files.manual import DOCS
from model.lessons.figures import filled
from model.lessons.glossary import meaning
from model.lessons.markup import terms
from model.lessons.reading import built_in
from tests.gui.disk import saved_points
from tests.gui.test_lessons import begin, open_text, passed


def reach(user, title, place):
    session = begin(user, title)
    for _ in range(place - 1):
        user.keys("Alt+Right")
    QApplication.processEvents()
    return session.step_panel


def test_a_wrong_try_gets_a_hint_with_the_runs_own_count(user):
    panel = reach(user, "The learning rate", 4)
    assert not panel.reply.isVisible()
    steps = user.finish().iteration
    assert panel.reply.text() == f"Hint: {steps} steps: try a larger α."
    user.type("Learning rate α", "0.15")
    user.finish()
    assert "Try a smaller α" in panel.reply.text()


def test_a_reply_goes_when_it_is_no_longer_true_and_the_step_stays_done(user):
    panel = reach(user, "The hypothesis", 1)
    user.type("θ₁", "2")
    assert passed(user)
    user.press("Raise θ₁")
    assert passed(user)
    assert panel.reply.text().endswith(DONE_EARLIER)


def test_right_and_wrong_look_different(user):
    panel = reach(user, "The cost", 2)
    looks = []
    for answer in ("64", "30"):
        user.press(answer)
        looks.append((user.find(answer).property("verdict"), panel.reply.text()[0]))
    assert looks == [("danger", "✗"), ("good", "✓")]


@pytest.mark.parametrize(
    "path", [("Edit", "Clear All Points"), ("Run", "New Start"), ("Run", "Step")]
)
def test_what_a_step_does_not_allow_is_put_back(user, path):
    panel = reach(user, "The cost", 2)
    user.menu(*path)
    user.wait(lambda: "begun again" in panel.reply.text())
    assert (user.points, user.moment.position.tolist()) == ([(1, 2), (2, 4), (5, 10)], [0, 1])


def test_a_step_begins_again_only_once_the_student_is_back_from_another_lab(user):
    user.window.lab_tabs.get("clusters")  # While a lab is built, other events are seen to.
    panel = reach(user, "The cost", 2)
    user.menu("Edit", "Clear All Points")
    user.window.lab_tabs.turn_to("clusters")
    QApplication.processEvents()
    assert user.lab.document.lab == "clusters" and "begun again" not in panel.reply.text()
    user.tab("Lesson")
    user.wait(lambda: "begun again" in panel.reply.text())
    assert user.points == [(1, 2), (2, 4), (5, 10)]


def test_a_step_that_begins_again_keeps_the_points_that_it_allows(user):
    reach(user, "What learning is", 1)
    user.add([(1, 3), (2, 5), (3, 8)])
    points = user.points
    user.lab.player.play(False)
    user.wait(lambda: user.lab.player.playing)
    assert len(points) == 3 and user.points == points and user.lab.document.modified
    user.add([(4, 9), (5, 13)])
    user.wait(lambda: passed(user))
    assert len(user.points) == 5


def test_a_step_does_not_begin_again_under_a_question_about_other_work(user, tmp_path):
    user.add()
    points = user.points
    reach(user, "The cost", 2)
    user.settle()
    user.lab.document.clear()
    user.will("Save", path := tmp_path / "mine.descent")
    assert user.window.close()
    assert saved_points(path) == points


def test_a_lesson_resumes_in_a_new_window_and_can_begin_again(launch):
    first = launch()
    reach(first, "The cost", 3)
    first.window.close()
    user = launch()
    session = begin(user, "The cost")
    assert session.place == 2
    user.press("Go to step 1")
    assert session.place == 0


def test_the_recap_leads_to_the_next_lesson_and_is_not_resumed(user):
    panel = reach(user, "Local optima", 5)
    assert panel.title.text() == "What you learnt"
    user.press("Next lesson: Tumours, and what a kernel adds")
    assert user.read("Lesson").startswith("Tumours")
    assert begin(user, "Local optima").place == 0


def test_a_term_shows_its_meaning_until_it_is_clicked_again(user):
    panel = reach(user, "The cost", 3)
    panel.text.linkActivated.emit("cost")
    assert panel.term.isVisible()
    assert panel.term.text().startswith("What “Cost” means: One number")
    panel.text.linkActivated.emit("cost")
    assert not panel.term.isVisible()


def test_every_term_of_our_lessons_is_in_the_glossary():
    page = (DOCS / "glossary.md").read_text(encoding="utf-8")
    for path in built_in():
        for term in set(terms(path.read_text(encoding="utf-8"))) - {"step"}:
            assert meaning(term, page).casefold().startswith(f"what “{term.casefold()}” means")


@pytest.mark.parametrize(
    ("scene", "control", "start", "longer"),
    [
        ('lab = "clusters"\nsample = "old-faithful"\nsettings.k = 2', "k", [2, 50, 4, 80], 6),
        ('lab = "housing"\nsample = "anscombe-2"\nsettings.degree = 2', "degree", [1, 2, 3], 4),
    ],
    ids=["k", "degree"],
)
def test_an_allowed_setting_may_need_a_longer_start(user, tmp_path, scene, control, start, longer):
    text = 'title = "Mine"\nguided = true\n[[step]]\ntitle = "One"\ntext = "Words"\n'
    text += f'{scene}\nstart = {start}\nshow = ["{control}"]\nallow = ["{control}"]'
    panel = open_text(user, tmp_path, text).step_panel
    name = {"k": "Clusters k", "degree": "Degree"}[control]
    user.type(name, "3")
    user.settle()
    QApplication.processEvents()
    assert len(user.moment.position) == longer
    user.type(name, "2")
    assert user.moment.position.tolist() == pytest.approx(start)
    assert "begun again" not in panel.reply.text()
    user.menu("Run", "New Start")
    user.wait(lambda: "begun again" in panel.reply.text())


def test_braces_round_other_words_are_only_text():
    assert filled("{cost} {x} {}", ["cost"], {"cost": 1234.0}.get) == "1,234 {x} {}"


def test_a_number_is_not_judged_by_its_first_digit(user):
    panel = reach(user, "Tumours, and what a kernel adds", 2)
    QTest.keyClicks(user.find("Predict"), "50")
    user.wait(lambda: "50 cm" in panel.reply.text())
    assert not passed(user)


def test_a_drag_that_misses_the_handles_keeps_the_view(user):
    reach(user, "The hypothesis", 4)
    view = user.lab.canvas.view
    user.drag((5, 14), (3, 12))
    assert user.lab.canvas.view == view


def test_space_does_not_play_where_play_is_hidden(user):
    reach(user, "Gradient descent", 4)
    user.keys("Space")
    assert not user.lab.player.playing


def test_a_room_that_cannot_be_separated_is_not_called_good(user):
    panel = reach(user, "The cocktail party", 4)
    user.settle()
    first = user.lab.document.settings.microphones[0]
    user.lab.document.adjust(microphones=(first, first))
    user.wait(lambda: "cannot be separated" in panel.reply.text())


def test_the_file_menu_opens_a_lesson(user):
    user.will(built_in()[2])
    user.menu("File", "Open…")
    assert user.read("Lesson") == "The cost"


@pytest.mark.parametrize(("gamma", "drawn"), [("50", True), ("1000000", False)])
def test_a_boundary_finer_than_the_grid_is_not_drawn(user, monkeypatch, gamma, drawn):
    reach(user, "Tumours, and what a kernel adds", 5)
    user.type("Narrowness γ", gamma)
    user.finish()
    traced, trace = [], Survey.boundary
    monkeypatch.setattr(Survey, "boundary", lambda survey: traced.append(1) or trace(survey))
    user.lab.canvas.redraw()
    user.lab.canvas.grab()
    assert bool(traced) == drawn
