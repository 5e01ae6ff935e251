"""A lab shows the columns that its settings name, and keeps the others."""

import pytest
from PySide6.QtCore import QPoint

from model.content import Content
from model.data.dataset import Column, Dataset
from model.data.settings import Roles
from model.files.document import load, save
from tests.gui.user import least_squares
from tests.model.files.test_columns import FLATS


@pytest.fixture
def flats(user, tmp_path):
    roles = {"roles": {"features": [3], "target": 1}}
    save(tmp_path / "flats.descent", Content("housing", FLATS, roles))
    user.open(tmp_path / "flats.descent")
    return user


def test_columns_out_of_sight_come_through_edits_and_saving(flats, tmp_path):
    flats.tab("Points")
    flats.type("New x", "80")
    flats.type("New y", "250")
    flats.type("x name", "Floor")
    flats.click(70, 210)
    flats.keys("Delete")
    flats.menu("File", "Save")
    table = load(tmp_path / "flats.descent").table
    assert [column.name for column in table.columns] == ["Street", "Price", "Rooms", "Floor"]
    assert [values.tolist() for values in table.values] == [
        ["Elm", "Ash", "Yew", ""],
        [90, 160, 400, 250],
        [1, 2, 4, 2],
        [30, 60, 125, 80],
    ]


def test_another_feature_is_learnt_from_the_same_table(flats):
    document = flats.lab.document
    table = document.table
    document.adjust(roles=Roles((2,), 1))
    assert flats.finish().position == pytest.approx(least_squares(flats.points))
    assert flats.points[0] == (1, 90) and flats.lab.canvas.across.title == "Rooms"
    assert document.table is table


def test_one_feature_or_two_never_edits_the_tumours(user):
    user.tab("Tumours")
    user.add([(2, 0), (3, 1), (4, 0), (6, 1)])
    table = user.lab.document.table
    user.press("Two features")
    assert len(user.moment.position) == 3
    user.press("One feature")
    assert user.lab.document.table is table


def test_a_word_can_be_typed_for_the_axis_that_runs_up(user, tmp_path):
    columns = [Column("Size"), Column("Side", classes=("left", "right"))]
    table = Dataset.of([*columns, Column("Class", classes=("a", "b"))], [[1, 2], [0, 1], [0, 1]])
    save(tmp_path / "sides.descent", Content("tumours", table, {"features": 2}))
    user.open(tmp_path / "sides.descent")
    user.tab("Points")
    user.type("New x", "3")
    user.type("New y", "right")
    assert user.lab.document.table.values[1].tolist() == [0, 1, 1]


def test_the_ticks_stay_where_they_are_when_a_second_feature_is_ticked(flats):
    flats.tab("Model")
    tick = flats.find("Use Rooms")
    before = tick.mapTo(flats.window, QPoint())
    flats.press("Use Rooms")
    flats.settle()
    assert len(flats.lab.document.settings.roles.features) == 2
    assert tick.mapTo(flats.window, QPoint()) == before
