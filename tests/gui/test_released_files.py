"""Documents, recovery copies and lessons of version 0.1.0 show today what they showed then."""

import json
import re
import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import QSysInfo
from PySide6.QtWidgets import QLabel

from tests.gui import sight
from tests.gui.user import numbers

KEPT = Path(__file__).parents[1] / "model" / "files" / "version-1"
DOCUMENTS = sorted(path.name for path in KEPT.glob("*.descent"))
LESSONS = sorted(path.name for path in KEPT.glob("lessons/*.toml"))
LABS = {
    "housing": "Housing prices",
    "tumours": "Tumours",
    "clusters": "Clusters",
    "cocktail": "Cocktail party",
}
TASKS = {
    r"Press “(.+)”": lambda user, name: user.press(name),
    r"Type “(.+)” in “(.+)”": lambda user, text, name: user.type(name, text),
    r"Choose “(.+)” in “(.+)”": lambda user, option, name: user.choose(name, option),
    r"Click at (\S+), (\S+)": lambda user, x, y: user.click(float(x), float(y)),
    r"Take (\d+) steps?": lambda user, count: user.step(int(count)),
    r"Run to the end": lambda user: user.finish(),
    r"Play": lambda user: (user.press("Play"), user.wait(lambda: not waiting(user))),
}
"""The lessons' tasks are written in these sentences, so a test can do as it is told."""


def shown(kind, name):
    return json.loads((KEPT / "shown" / f"{kind}.json").read_text(encoding="utf-8"))[name]


def assert_same(seen, then):
    seen = json.loads(json.dumps(seen))
    assert seen.keys() == then.keys()
    for part, value in then.items():
        if part == "figures":
            assert seen[part].keys() == value.keys()
            for name, text in value.items():
                near = {"abs": 1} if name == "Separation" else {"rel": 0.01}  # Now rounded down.
                assert numbers(seen[part][name]) == pytest.approx(numbers(text), **near), name
        elif isinstance(value, dict) and "θ" in value:
            # A later version may stop a little sooner or later, but its steps are the same.
            near = 1e-3 if part == "end" else 1e-7
            assert seen[part]["θ"] == pytest.approx(value["θ"], rel=near), part
            assert seen[part]["J"] == pytest.approx(value["J"], rel=near), part
        else:
            assert seen[part] == value, part


def leave_behind(folder, lab=""):
    """Copy what a killed window left. Its locks name this machine, before it was restarted."""
    folder.mkdir()
    for path in (KEPT / "recovery").glob(f"*{lab}-*"):
        data = path.read_bytes()
        if path.suffix == ".lock":
            process, program, _, _, boot = data.splitlines()
            here = QSysInfo.machineHostName().encode(), QSysInfo.machineUniqueId().data()
            data = b"\n".join([process, program, *here, boot, b""])
        (folder / path.name).write_bytes(data)


def waiting(user):
    return bool(sight.controls(user, {"Skip"}))


def do_task(user, task):
    assert waiting(user), f"“{task}” is done already"
    for sentence in task.removesuffix(".").split(". "):
        pattern = next(each for each in TASKS if re.fullmatch(each, sentence))
        TASKS[pattern](user, *re.fullmatch(pattern, sentence).groups())
    assert not waiting(user), f"“{task}” was not noticed"
    texts = [label.text() for label in user.window.findChildren(QLabel) if label.isVisible()]
    return [text for text in texts if text.startswith("✓")]


def play(user, steps):
    """Give what is seen at each step. `steps` says which have a fixed run, and their tasks."""
    for step in steps:
        seen = sight.step(user, "run" in step)
        if "task" in step:
            seen |= {"task": step["task"], "reply": do_task(user, step["task"])}
        yield seen
        user.press(*sight.controls(user, {"Next", "Finish"}))


@pytest.mark.parametrize("name", DOCUMENTS)
def test_a_document_opens_whole_and_is_whole_when_saved_again(launch, tmp_path, name):
    path = Path(shutil.copy(KEPT / name, tmp_path))
    user = launch(path)
    path.unlink()
    user.menu("File", "Save")
    assert_same(sight.document(user), shown("documents", name))
    assert_same(sight.document(launch(path)), shown("documents", name))


@pytest.mark.parametrize("lab", LABS)
def test_a_recovery_copy_comes_back_whole(launch, tmp_path, lab):
    leave_behind(tmp_path / "recovery", lab)
    assert_same(sight.document(launch()), shown("recovery", lab))


def test_the_recovery_copies_of_every_lab_come_back_together(launch, tmp_path):
    leave_behind(tmp_path / "recovery")
    user = launch()
    for lab, title in LABS.items():
        user.tab(title)
        assert_same(sight.document(user), shown("recovery", lab))


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_sets_the_same_scenes_and_notices_its_tasks(launch, name):
    steps = shown("lessons", name)
    if name == "tumours-scenes.toml":
        # Step 47 asks for a second feature that the points lack. Version 0.1.0 then learnt from
        # their labels. A level y adds nothing, so Auto now gives the α of one feature.
        steps[46]["controls"]["Learning rate α"] = steps[44]["controls"]["Learning rate α"]
    user = launch(KEPT / "lessons" / name)
    for seen, then in zip(play(user, steps), steps, strict=True):
        if then["controls"].get("Scores") == "on show" and "Contours" in seen["controls"]:
            # Version 0.1.0 could not map three θs, so Scores had no buttons beside it.
            then["controls"] |= {"Scores": [True, "on show"], "Contours": False, "3D bowl": False}
        assert_same(seen, then)
    assert not sight.controls(user, {"Lesson"})
