"""What is typed without Enter counts, whatever comes next."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from model.files.document import load
from tests.gui.disk import rows, table
from tests.gui.user import LEFT
from tests.plain import axes_in, points_in


@pytest.fixture
def path(user, tmp_path):
    user.pause()
    user.add()
    user.save_as(tmp_path / "street")
    user.activate()
    return tmp_path / "street.descent"


def in_field(user, page, name, text):
    user.tab(page)
    user.find(name).setFocus()
    user.find(name).selectAll()
    QTest.keyClicks(user.find(name), text)


def in_cell(user, text="777"):
    user.tab("Points")
    cells = user.find("Points")
    at = cells.visualRect(cells.model().index(1, 0)).center()
    QTest.mouseClick(cells.viewport(), LEFT, pos=at)
    QTest.mouseDClick(cells.viewport(), LEFT, pos=at)
    QTest.keyClicks(cells.findChild(QLineEdit), text)


def new_point(user, x="777"):
    in_field(user, "Points", "New x", x)
    in_field(user, "Points", "New y", "5")


def new_point_left_behind(user):
    new_point(user)
    user.tab("Train")


TYPINGS = {
    "cell": (in_cell, lambda saved: points_in(saved).x[1] == 777),
    "new point": (new_point, lambda saved: points_in(saved).x[5:].tolist() == [777]),
    "new point, out of sight": (new_point_left_behind, lambda saved: len(points_in(saved)) == 6),
    "axis": (
        lambda user: in_field(user, "Points", "x name", "Area"),
        lambda saved: axes_in(saved).x.name == "Area",
    ),
    "setting": (
        lambda user: in_field(user, "Train", "Learning rate α", "0.125"),
        lambda saved: saved.settings["alpha"] == 0.125,
    ),
    "start": (
        lambda user: in_field(user, "Explore", "Start θ₁", "33"),
        lambda saved: saved.run.origin[1] == saved.run.start[1] == 33,
    ),
}


@pytest.mark.parametrize("typing", TYPINGS)
@pytest.mark.parametrize("then", ["Ctrl+S", "button", "Quit", "New", "Open", "another lab"])
def test_it_is_saved_or_asked_about(user, path, tmp_path, typing, then):
    type_it, holds_it = TYPINGS[typing]
    type_it(user)
    if then == "Ctrl+S":
        user.keys(then)
    elif then == "button":
        user.press("Save")
    elif then == "Open":
        user.open(table(tmp_path / "t.csv", "a,b\n1,2\n3,5\n"), "Save")
    else:
        if then == "another lab":
            user.tab("Clusters")
        user.will("Save")
        user.menu("File", "New" if then == "New" else "Quit")
    assert holds_it(load(path))


@pytest.mark.parametrize("type_it", [in_cell, new_point, new_point_left_behind])
def test_it_is_exported(user, path, tmp_path, type_it):
    type_it(user)
    user.will(tmp_path / "out.csv")
    user.menu("File", "Export", "Points as CSV")
    assert [row[0] for row in rows(tmp_path / "out.csv")].count("777") == 1


def test_a_button_acts_on_what_is_typed(user, path):
    in_cell(user)
    user.press("Undo")
    user.press("Redo")
    assert (len(user.points), user.points[1][0]) == (5, 777)
    new_point(user, "888")
    user.press("Add", user.find("New point"))
    assert [x for x, _ in user.points[5:]] == [888]


@pytest.mark.parametrize(
    "type_it",
    [in_cell, new_point, lambda user, text: in_field(user, "Train", "Learning rate α", text)],
)
def test_what_cannot_be_used_stops_the_command_once(user, path, type_it):
    points = user.points
    type_it(user, "7x7")
    user.will("OK")
    user.menu("File", "Quit")
    assert user.window.isVisible()
    assert "7x7" in user.messages[0]
    user.menu("File", "Quit")
    assert (user.window.isVisible(), user.points) == (False, points)


def test_half_a_point_waits_in_its_box(user, path):
    in_field(user, "Points", "New x", "777")
    user.keys("Ctrl+S")
    assert (len(points_in(load(path))), user.find("New x").text()) == (5, "777")


@pytest.mark.parametrize(
    ("page", "name", "leave"),
    [
        ("Train", "Learning rate α", lambda user: user.keys("F5")),
        ("Explore", "Start θ₀", lambda user: user.keys("F5")),
        ("Explore", "Start θ₀", lambda user: user.tab("Train")),
    ],
)
def test_space_plays_once_the_box_that_was_typed_in_has_gone(user, path, page, name, leave):
    in_field(user, page, name, "0.05")
    leave(user)
    user.keys("Space")
    assert user.lab.player.playing
