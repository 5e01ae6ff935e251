"""`descent show`, on documents and on homework."""

import csv
import io
import json
import shutil
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from model.cli import main
from model.content import Content
from model.data.dataset import Column, Dataset
from model.errors import Refusal
from model.files import document
from model.homework import archive
from model.homework.answers import Homework, Work, unanswered
from model.homework.replay import replay
from model.lessons.questions import NumberQuestion
from model.lessons.reading import load
from model.running.runs import Bookmark
from tests.model.classes import sample

KEPT = Path(__file__).parent / "files" / "version-1"
SHOWN = json.loads((KEPT / "shown" / "documents.json").read_text(encoding="utf-8"))
X, Y = np.array([1.0, 2, 3]), np.array([2.0, 4, 7])
LESSON = """
title = "Week 1"
[[step]]
title = "Run"
lab = "housing"
document = "given.descent"
text = "Words"
task = "Take three steps."
until = { iteration = 3, alpha = 0.1 }
[[step]]
title = "Slope"
text = "Words"
task = "What is it?"
number = { value = 2.5, tolerance = 0.1 }
[[step]]
title = "Choose"
text = "Words"
task = "Which?"
choices = [{ text = "This", right = true }, { text = "That" }]
[[step]]
title = "Why"
text = "Words"
task = "Why?"
sentence = true
"""


def work(steps, y=Y):
    table = Dataset.of([Column("x"), Column("y")], [X, y])
    run = Bookmark((0.0, 1.0), (0.0, 1.0), 0, steps, playing=False)
    return Content("housing", table, {"alpha": 0.1, "scaling": False}, run)


@pytest.fixture
def lesson(tmp_path):
    (tmp_path / "in").mkdir()
    document.save(tmp_path / "given.descent", work(0))
    (path := tmp_path / "week-1.toml").write_text(LESSON)
    return path


def hand_in(lesson, name, content, *given, student="Student 1"):
    blank = unanswered(load(lesson))
    steps = [
        replace(step, answer=answer, done=True)
        for step, answer in zip(blank.steps, (None, *given), strict=True)
    ]
    answers, done = replace(blank, student=student, steps=tuple(steps)), {0: Work(content)}
    path = lesson.parent / "in" / f"{name}.homework"
    archive.save(path, Homework(answers, archive.handout(lesson, load(lesson)), done, done))
    return path


def show(capsys, *words, code=0):
    assert main(["show", *map(str, words)]) == code
    out = capsys.readouterr().out
    return json.loads(out)["files"] if "--json" in words else out


@pytest.mark.parametrize(("back", "state"), [(0, "converged"), (1, "descending")])
def test_an_svm_has_converged_at_its_last_step(capsys, tmp_path, back, state):
    moons = sample("moons")
    moons = replace(moons, settings=moons.settings | {"learner": "svm"})
    last = replay(replace(moons, run=Bookmark((0.0,), (0.0,), 0, 5000))).moment.iteration
    mark = Bookmark((0.0,), (0.0,), 0, last - back)
    document.save(path := tmp_path / "moons.descent", replace(moons, run=mark))
    (file,) = show(capsys, path, "--json")
    assert (file["steps"], file["state"]) == (last - back, state)


def marks(file):
    return [step["right"] for step in file["answers"]]


@pytest.mark.parametrize("name", [name for name, seen in SHOWN.items() if seen.get("run")])
def test_a_released_document_is_shown_as_its_window_showed_it(capsys, name):
    (file,), seen = show(capsys, KEPT / name, "--json"), SHOWN[name]
    assert (file["name"], file["m"]) == (name, seen["points"][-1])
    assert f"Iteration {file['steps']}" == seen["player"]["Iteration"]
    assert file["cost"] == pytest.approx(seen["run"]["J"], rel=1e-7)
    if "svm" not in name:
        assert file["theta"] == pytest.approx(seen["run"]["θ"], rel=1e-7)


def test_the_work_is_replayed_and_marked(capsys, lesson):
    theta, terms = np.array([0.0, 1.0]), np.column_stack([np.ones(3), X])
    for _ in range(3):
        theta -= 0.1 * terms.T @ (terms @ theta - Y) / 3
    path = hand_in(lesson, "a", work(3), 2.6, "This", "Because.")
    (file,) = show(capsys, path, "--lesson", lesson, "--json")
    assert file["theta"] == pytest.approx(theta)
    assert file["cost"] == pytest.approx(np.mean((terms @ theta - Y) ** 2) / 2)
    assert marks(file) == [True, True, True, None]
    assert (file["student"], file["right"], file["out_of"]) == ("Student 1", 3, 3)
    assert not any(step["changed_data"] for step in file["answers"])


def test_no_mark_rests_on_what_a_student_could_edit(capsys, lesson):
    (forged := lesson.with_name("forged.toml")).write_text(
        LESSON.replace("2.5", "9").replace('"That" }', '"That", right = true }')
    )
    path = hand_in(forged, "a", work(2, Y + 1), 9.0, "That", "")
    (file,) = show(capsys, path, "--lesson", lesson, "--json")
    assert marks(file) == [False, False, False, None]
    assert file["answers"][0]["changed_data"]
    assert marks(show(capsys, path, "--json")[0]) == [None] * 4
    shutil.copy(lesson, path.parent)
    assert marks(show(capsys, path.parent, "--json")[0]) == [False, False, False, None]
    shutil.copy(forged, path.parent)
    assert marks(show(capsys, path.parent, "--json")[0]) == [None] * 4


def test_a_copy_without_its_answers_is_marked_by_the_teachers(capsys, lesson):
    (bare := lesson.with_name("bare.toml")).write_text(LESSON.replace("value = 2.5,", ""))
    path = hand_in(bare, "a", work(3), 2.45, "This", "")
    assert marks(show(capsys, path, "--lesson", lesson, "--json")[0])[1] is True
    bare.write_text(LESSON.replace("Slope", "Another question"))
    assert "1 file could not be marked" in show(capsys, path, "--lesson", bare)


def test_a_damaged_file_does_not_stop_the_rest(capsys, lesson):
    path = hand_in(lesson, "d", work(3), 2.5, "This", "")
    path.with_name("a.homework").write_bytes(path.read_bytes()[:300])
    path.with_name("b.descent").write_text("{")
    document.save(path.with_name("c.descent"), replace(work(1), lab="chess"))
    files = show(capsys, path.parent, path.with_name("e.descent"), "--json", code=1)
    assert [file["name"] in (file["error"] or "") for file in files] == [1, 1, 1, 0, 1]
    assert files[3]["steps"] == 3


def test_a_students_words_stay_words(capsys, lesson):
    words = '\t=HYPERLINK("x"),\n\x1b[2Jé'
    path = hand_in(lesson, "@a", work(3), -2.5, "+1", words, student="=1+1")
    printed = show(capsys, path, "--csv", "--out", out := lesson.with_name("marks.csv"))
    assert out.read_text(encoding="utf-8-sig") == printed
    (row,) = csv.DictReader(io.StringIO(printed))
    assert [cell for cell in row.values() if cell.startswith(tuple("=+-@\t"))] == ["-2.5"]
    assert row["Step 4: answer"] == '\'=HYPERLINK("x"),  [2Jé'
    assert "\x1b" not in show(capsys, path)


def test_a_file_unpacks_nothing_outside_its_folder(lesson):
    path = hand_in(lesson, "a", work(3), 2.5, "This", "")
    with zipfile.ZipFile(path, "a") as file:
        file.writestr("lesson/../outside.toml", "x")
    assert list(archive.load(path).handout) == ["week-1.toml", "given.descent"]


@pytest.mark.parametrize(("answer", "right"), [(0.4, True), (0.2, True), (0.4001, False)])
def test_a_tolerance_includes_its_ends(answer, right):
    assert NumberQuestion(0.3, 0.1).judge(answer) is right


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("tolerance = 0.1", "tolerance = -1", "step 2: In “number”: “tolerance” cannot be below"),
        ("value = 2.5", "valeu = 2.5", "Did you mean “value”"),
        ("value = 2.5", "value = nan", "“value” must be a number"),
        ("sentence = true", "sentence = true\nnumber = {}", "“number” or “sentence”, not both"),
        ('task = "Why?"', "", "step 4: “task” goes with"),
    ],
)
def test_a_faulty_question_is_refused(lesson, old, new, fault):
    lesson.write_text(LESSON.replace(old, new))
    with pytest.raises(Refusal, match=fault):
        load(lesson)


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("fit", "housing-stochastic"),
        ("fit", "housing-paused"),
        ("classify", "tumours-two-features"),
    ],
)
def test_a_command_begins_at_a_documents_saved_start(capsys, command, name):
    path, seen = KEPT / f"{name}.descent", SHOWN[f"{name}.descent"]["run"]["θ"]
    run = document.load(path).run
    words = [command, str(path), "--json", "--steps", str(run.iteration - run.first)]
    for more, same in (([], True), (["--seed", "1"], False)):
        main([*words, *more])
        assert (json.loads(capsys.readouterr().out)["theta"] == pytest.approx(seen)) is same


@pytest.mark.parametrize("more", [[], ["--k", "2"], ["--starts", "2"], ["--seed", "0"]])
def test_saved_centres_are_used_unless_an_option_replaces_them(capsys, more):
    assert main(["cluster", str(KEPT / "clusters-paused.descent"), *more]) == 0
    assert ("start that was saved" in capsys.readouterr().out) is not bool(more)


def test_a_saved_start_goes_with_held_out_points_and_gives_way_to_a_curve(capsys):
    path = KEPT / "housing-paused.descent"
    main(["fit", str(path), "--json", "--hold-out", "0.2"])
    facts = json.loads(capsys.readouterr().out)
    assert (facts["m"], facts["start"]) == (4, list(document.load(path).run.start))
    main(["fit", str(path), "--json", "--degree", "2"])
    assert len(json.loads(capsys.readouterr().out)["theta"]) == 3
