"""The manual's homework is set, answered in the window, and marked."""

import json
import re
import shutil
from pathlib import Path

import pytest
from PySide6.QtTest import QTest

from gui.widgets.notice import Notice
from model.cli import main
from model.homework import archive
from tests.gui.user import least_squares

MANUAL = (Path(__file__).parents[2] / "docs" / "homework.md").read_text(encoding="utf-8")
FLATS = [(1, 500), (2, 700), (3, 800), (4, 1100)]


@pytest.fixture
def lesson(tmp_path):
    for folder in ("set", "in"):
        (tmp_path / folder).mkdir()
    for name in ("flats.csv", "week-1.toml"):
        text = re.search(rf"```{name.split('.')[1]}\n(.*?)```", MANUAL, re.DOTALL)[1]
        (tmp_path / "set" / name).write_text(text, encoding="utf-8")
    return tmp_path / "set" / "week-1.toml"


def write(user, name, text):
    """Type, and press no Enter."""
    user.find(name).setFocus()
    QTest.keyClicks(user.find(name), text)


def onward(user):
    user.menu("Lessons", "Next Step")


def reply(user):
    return user.window.library.session.step_panel.reply.text()


def save(user, path):
    user.will(path)
    user.press("Save homework")
    return path


def marked(capsys, lesson, folder):
    assert main(["show", str(folder), "--lesson", str(lesson), "--json"]) == 0
    return json.loads(capsys.readouterr().out)["files"]


def test_it_is_answered_twice_and_marked(launch, lesson, tmp_path, capsys):
    first = launch(lesson)
    assert first.points == FLATS
    write(first, "Your name", "Student 1")
    first.finish()
    onward(first)
    first.type("Your number", "300")
    assert reply(first).startswith("✗")
    first.type("Your number", "many")
    assert "is not a number" in reply(first)
    first.type("Your number", "$190.5")
    assert reply(first).startswith("✓")
    onward(first)
    write(first, "Your answer", "No line goes through all four.")
    save(first, tmp_path / "in" / "1.homework")

    second = launch(lesson)
    write(second, "Your name", "Student 2")
    second.step(5)
    second.lab.player.seek(3)
    seen = second.moment
    onward(second)
    write(second, "Your number", "77")
    save(second, tmp_path / "in" / "2.homework")

    one, two = marked(capsys, lesson, tmp_path / "in")
    assert [(f["student"], f["right"], f["out_of"]) for f in (one, two)] == [
        ("Student 1", 2, 2),
        ("Student 2", 0, 2),
    ]
    assert one["theta"] == pytest.approx(least_squares(FLATS), rel=1e-4)
    assert [(step["answer"], step["tries"]) for step in one["answers"]] == [
        ("done", []),
        (190.5, [300, 190.5]),
        ("No line goes through all four.", []),
    ]
    assert (two["steps"], two["theta"], two["cost"]) == (3, seen.position.tolist(), seen.cost)
    assert two["answers"][1]["answer"] == 77


def test_an_answer_can_be_typed_without_a_click_in_its_box(launch, lesson):
    user = launch(lesson)
    user.activate()
    position = user.finish().position.tolist()
    for name, text in (("Your number", "190"), ("Your answer", "no line fits")):
        user.press("Next" if name == "Your number" else "Skip")
        QTest.keyClicks(user.window.focusWidget(), text)
        assert user.window.library.session._form.answer in (190, text)
        assert user.find(name).hasFocus() and user.moment.position.tolist() == position


def test_typing_goes_on_at_the_end_of_an_answer_that_is_there(launch, lesson):
    user = launch(lesson)
    user.activate()
    user.finish()
    for text in ("19", "no line"):
        onward(user)
        QTest.keyClicks(user.window.focusWidget(), text)
    for way, more, whole in (("Previous", "0", 190), ("Next", " fits", "no line fits")):
        user.menu("Lessons", f"{way} Step")
        QTest.keyClicks(user.window.focusWidget(), more)
        assert user.window.library.session._form.answer == whole


def test_a_run_that_plays_on_after_saving_is_no_change_until_it_is_paused(launch, lesson, tmp_path):
    user = launch(lesson)
    write(user, "Your name", "Student 1")
    user.pause()
    user.lab.player.play()
    before = user.moment.iteration
    save(user, tmp_path / "in" / "1.homework")
    user.wait(lambda: user.moment.iteration > before + 2)
    file = user.window.library.session.file
    file.show_state()
    assert user.read("Homework file") == "Saved in “1.homework”"
    user.pause()
    file.show_state()
    assert "not saved" in user.read("Homework file")


def test_a_file_reopens_without_its_lesson_and_goes_on(launch, lesson, tmp_path):
    user = launch(lesson)
    write(user, "Your name", "Student 1")
    user.click(2.5, 600)
    points, theta = user.points, user.step(4).position.tolist()
    onward(user)
    user.step(2)
    user.type("Your number", "12")
    path = save(user, tmp_path / "in" / "1.homework")
    user.menu("Lessons", "Leave")
    shutil.rmtree(lesson.parent)

    user.open(path)
    assert (user.read("Your name"), user.read("Your number")) == ("Student 1", "12")
    assert user.moment.iteration == 6
    user.press("Back")
    assert (user.points, user.moment.position.tolist()) == (points, theta)
    onward(user)
    user.menu("Lessons", "Leave")  # Nothing has changed, so nothing is asked.
    user.open(path)
    user.type("Your number", "190")
    user.open(path, "Save")
    assert user.read("Your number") == "190"
    assert archive.load(path).answers.steps[1].tries == (12, 190)


def test_a_run_rewound_to_before_a_change_is_shown_there(launch, lesson, tmp_path, capsys):
    user = launch(lesson)
    write(user, "Your name", "Student 1")
    user.step(5)
    user.click(2.5, 600)
    user.step(3)
    user.lab.player.seek(2)
    seen = user.moment
    (file,) = marked(capsys, lesson, save(user, tmp_path / "in" / "1.homework"))
    assert (file["steps"], file["theta"], file["cost"]) == (2, seen.position.tolist(), seen.cost)
    assert (file["state"], file["m"], file["answers"][0]["changed_data"]) == ("rewound", 5, True)


def test_steps_that_were_only_looked_at_go_on_from_the_work_done_since(launch, lesson):
    user = launch(lesson)
    onward(user)
    user.press("Back")
    end = user.finish().iteration
    onward(user)
    assert user.moment.iteration == end


def test_typing_is_asked_about_and_needs_a_name(launch, lesson, tmp_path):
    user = launch(lesson)
    onward(user)
    write(user, "Your number", "about 5")
    user.will("Cancel")
    user.menu("Lessons", "Leave")
    user.will("Save", "OK")
    user.menu("File", "Quit")
    assert user.messages[:2] == ["Save your answers to “Week 1”?"] * 2
    assert "Type your name" in user.messages[2]
    write(user, "Your name", "Student 1")
    user.will("Save", path := tmp_path / "mine.homework")
    user.menu("File", "Quit")
    assert not user.window.isVisible()
    assert archive.load(path).answers.steps[1].answer == "about 5"
    assert not list((tmp_path / "recovery").glob("*.npz"))


def test_starting_again_asks_about_points_and_keeps_the_answer(launch, lesson):
    user = launch(lesson)
    onward(user)
    user.click(2.5, 600)
    write(user, "Your number", "5")
    for answer, count in (("Keep them", 5), ("Start again", 4)):
        user.will(answer)
        user.press("Start again")
        assert (len(user.points), user.read("Your number")) == (count, "5")


def test_an_answer_that_is_changed_is_no_longer_right(launch, lesson):
    user = launch(lesson)
    onward(user)
    user.type("Your number", "190")
    assert user.find("Next")
    write(user, "Your number", "0")
    assert user.find("Skip")
    assert not user.window.library.session.step_panel.reply.isVisible()


def test_typing_comes_back_after_a_kill(launch, lesson, tmp_path):
    user = launch(lesson)
    user.step(2)
    onward(user)
    onward(user)
    write(user, "Your answer", "Half a sen")

    def copies():
        found = (tmp_path / "recovery").glob("homework-*.npz")
        return [path for path in found if archive.load(path).answers.steps[2].answer]

    user.wait(copies, playing=False)
    left = copies()[0].read_bytes()
    user.will("Discard")
    user.window.close()
    assert not copies()
    (tmp_path / "recovery" / "homework-1.npz").write_bytes(left)
    (tmp_path / "recovery" / "homework-2.npz").write_bytes(left[:99])

    user = launch()
    assert user.find("Your answer").toPlainText() == "Half a sen"
    assert user.moment.iteration == 2
    assert (tmp_path / "recovery" / "homework-2.damaged").exists()
    user.will("Cancel")
    user.menu("Lessons", "Leave")

    # Opening the lesson afresh neither hides the answers nor throws them away.
    (tmp_path / "recovery" / "homework-3.npz").write_bytes(left)
    user = launch(lesson)
    user.press("Restore")
    assert user.find("Your answer").toPlainText() == "Half a sen"


def test_after_a_kill_saving_suggests_the_same_file(launch, lesson, tmp_path):
    user = launch(lesson)
    write(user, "Your name", "Student 1")
    own = save(user, tmp_path / "in" / "mine é.homework")
    write(user, "Your name", "2")

    def copies():
        found = (tmp_path / "recovery").glob("homework-*.npz")
        return [path for path in found if archive.load(path).answers.student == "Student 12"]

    user.wait(copies, playing=False)
    left = copies()[0].read_bytes()
    user.will("Discard")
    user.window.close()
    (tmp_path / "recovery" / "homework-1.npz").write_bytes(left)
    own.unlink()

    user = launch()
    user.will(lambda dialog: dialog.accept())
    user.press("Save homework")
    assert archive.load(own).answers.student == "Student 12"
    assert tmp_path.name.encode() not in own.read_bytes()


def test_a_choice_keeps_its_tries(launch, lesson, tmp_path, capsys):
    choices = 'choices = [{ text = "Noise", right = true }, { text = "Luck" }]'
    lesson.write_text(lesson.read_text("utf-8").replace("sentence = true", choices), "utf-8")
    user = launch(lesson)
    write(user, "Your name", "Student 1")
    onward(user)
    onward(user)
    user.press("Luck")
    user.press("Noise")
    user.press("Back")
    onward(user)
    assert user.find("Noise").isChecked()
    (file,) = marked(capsys, lesson, save(user, tmp_path / "in" / "1.homework"))
    assert [file["answers"][2][key] for key in ("tries", "right")] == [["Luck", "Noise"], True]


@pytest.mark.parametrize(
    ("lab", "columns", "points"),
    [
        ("housing", '{ x = "c", y = "a" }', [(5, 1), (7, 2), (6, 3), (9, 4)]),
        ("clusters", "{ x = 1, y = 3 }", [(1, 5), (2, 7), (3, 6), (4, 9)]),
        ("tumours", '{ x = "a", y = "c", label = "b" }', [(1, 5), (2, 7), (3, 6), (4, 9)]),
    ],
)
def test_a_plain_table_serves_each_lab(launch, tmp_path, lab, columns, points):
    (tmp_path / "t.csv").write_text("a,b,c\n1,no,5\n2,yes,7\n3,no,6\n?,no,1\n4,yes,9\n")
    step = f'title = "A"\ntext = "B"\nlab = "{lab}"\ntable = "t.csv"\ncolumns = {columns}'
    (path := tmp_path / "a.toml").write_text(f'title = "T"\n[[step]]\n{step}')
    user = launch(path)
    assert user.points == points
    assert "kipped" in user.lab.document.note


def test_a_lesson_opens_with_its_starting_line_in_view(launch, lesson):
    user = launch(lesson)
    assert user.moment.position.tolist() == [0, 0]
    assert all(user.lab.canvas.view.holds(x, y) for x, y in [(2, 0), *FLATS])


def test_a_saved_number_is_a_try_and_the_end_names_what_is_blank(launch, lesson, tmp_path):
    user = launch(lesson)
    write(user, "Your name", "Student 1")
    onward(user)
    write(user, "Your number", "77")
    path = save(user, tmp_path / "in" / "1.homework")
    write(user, "Your number", "8")
    onward(user)
    user.press("Save homework")
    assert archive.load(path).answers.steps[1].tries == (77, 778)
    onward(user)
    notice = user.window.findChild(Notice)
    assert "steps 1, 3 unanswered" in notice.message.text()
    user.open(path)
    assert not notice.isVisible()


def test_a_copy_that_cannot_be_kept_is_reported_until_it_can(launch, lesson, tmp_path):
    user, folder = launch(lesson), tmp_path / "recovery"
    notice = user.window.findChild(Notice)
    folder.write_text("A file is in the way.")
    write(user, "Your name", "Student 1")
    user.finish()
    user.wait(notice.isVisible)
    folder.unlink()
    user.wait(lambda: not notice.isVisible())
    (copy,) = (path for path in folder.iterdir() if path.suffix != ".lock")
    assert archive.load(copy).answers.student == "Student 1"
