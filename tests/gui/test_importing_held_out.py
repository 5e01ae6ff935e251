"""Held-out points go out to a table, and come back held out."""

import numpy as np
import pytest

from tests.gui.disk import table
from tests.gui.test_exports import export
from tests.gui.test_held_out import held
from tests.gui.test_importing import Form, paste
from tests.gui.user import least_squares

MARKED = "Hours,Mark,Held out\n1,52,no\n2,61,no\n3,20,yes\n4,74,no\n"
PLAIN = "Hours,Mark\n5,80\n6,91\n"


def names(user):
    return [column.name for column in user.lab.document.columns]


@pytest.mark.parametrize(
    ("lab", "text"),
    [
        ("Housing prices", "x: Price,y: Size\n1,5\n2,7\n3,8\n4,12\n"),
        ("Tumours", "Size,Class (0 = well; 1 = ill)\n1,0\n2,1\n3,0\n4,1\n"),
        ("Tumours", "a,b,Kind\n1,5,cat\n2,7,dog\n3,8,elk\n4,1,cat\n5,2,dog\n6,2,elk\n"),
    ],
)
def test_what_was_exported_comes_back_the_same(user, tmp_path, lab, text):
    user.tab(lab)
    user.open(table(tmp_path / "first.csv", text))
    document = user.lab.document
    document.hold_out(np.arange(len(document.table)) == 2, "hold out")
    before = document.table, document.settings
    user.open(export(user, tmp_path / "out.csv", "Points"), form := Form(user, "Import"), "Discard")
    assert "“Held out” holds out 1 of the" in form.asked and form.headings[-1] == "held: Held out"
    assert document.name == "out" and (document.table, document.settings) == before


def test_the_guess_can_be_overruled(user):
    paste(user, MARKED, form := Form(user, "Import", **{"Held-out column": "None"}))
    assert "holds out" not in form.report and not held(user).any()
    assert user.finish().position == pytest.approx(least_squares(user.points))


def test_added_rows_bring_their_marks_and_are_undone_in_one_step(user):
    paste(user, PLAIN)
    paste(user, MARKED, Form(user, "Add"))
    marks = [False, False, False, False, True, False]
    assert held(user).tolist() == marks
    assert user.finish().position == pytest.approx(least_squares(np.delete(user.points, 4, 0)))
    user.menu("Edit", "Undo")
    assert len(user.points) == 2 and names(user) == ["Hours", "Mark"]
    user.menu("Edit", "Redo")
    paste(user, MARKED, Form(user, "Add"))
    paste(user, MARKED, Form(user, "Add", **{"Held-out column": "None"}))
    paste(user, PLAIN, Form(user, "Add"))
    assert held(user).tolist() == marks + marks[2:] + [False] * 6
    assert names(user) == ["Hours", "Mark", "Held out"]


def test_the_dialog_says_when_every_row_is_held_out(user):
    paste(user, MARKED.replace("no", "yes"), form := Form(user, "Import"))
    assert "holds out every row" in form.report and "hold out fewer" in user.status


def test_clusters_uses_every_row_and_not_the_column(user, tmp_path):
    user.tab("Clusters")
    user.open(table(tmp_path / "t.csv", MARKED), form := Form(user, "Import"))
    assert "This lab holds no rows out." in form.report and not held(user).any()
    assert user.points == [(1, 52), (2, 61), (3, 20), (4, 74)]
    assert user.lab.document.settings.roles.features == (0, 1)


@pytest.mark.parametrize(("column", "marks"), [("Held out", [0, 0, 1]), ("None", [0, 0, 0])])
def test_ratings_offer_the_same_choice(user, column, marks):
    def answer(dialog):
        assert user.find("Held-out column", dialog).currentText() == "Held out"
        assert "3 ratings with the value 4, by" in dialog.report.text()
        user.choose("Held-out column", column, dialog)
        dialog.go.click()

    user.tab("Film ratings")
    paste(user, "Person,Item,Rating,Held out\nA,Up,4,no\nB,Up,4,no\nB,Big,4,yes\n", answer)
    assert held(user).tolist() == marks


def test_the_preview_draws_held_out_points_hollow(user):
    hollow = []

    def look(dialog):
        plot, picture = dialog.scatter, dialog.scatter.viewport().grab().toImage()
        for x, y in zip(plot.points.x, plot.points.y, strict=True):
            at = plot.frame.point(x, y) * picture.devicePixelRatio()
            hollow.append(picture.pixelColor(int(at.x()), int(at.y())).lightness() > 220)
        dialog.accept()

    paste(user, MARKED, look)
    assert hollow == [False, False, True, False]
