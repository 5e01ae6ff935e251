import csv

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gui.plots.names import Names
from model.labs.ratings.samples import FILMS
from tests.gui.ratings import cell, give_stars, listed
from tests.gui.screen_text import watch_painting
from tests.gui.test_exports import export
from tests.gui.test_recovery import crash
from tests.model.ratings import every_guess, typical_error
from tests.model.test_recommend_command import SURVEY

CARTOONS, FRIGHTS = set(list(FILMS)[12:18]), set(list(FILMS)[18:])


@pytest.fixture
def club(user):
    user.tab("Film ratings")
    user.pause()
    return user


def test_the_gaps_fill_in_with_the_models_guesses(club):
    grid = club.find("Ratings")
    assert np.ptp(grid.guesses()) == 0
    before, moment = grid.grab().toImage(), club.finish()
    cells = grid.picture.cells
    expected = every_guess(moment.problem, moment.iteration)[np.ix_(cells.people, cells.items)].T
    assert grid.guesses() == pytest.approx(expected, abs=1e-5)
    assert grid.grab().toImage() != before
    club.tab("Train")
    held = typical_error(moment.problem, moment.iteration, held=True)
    assert float(club.read("Held-out error")) == pytest.approx(held, abs=1e-3)


def test_a_rating_reorders_the_list_at_once_and_starts_no_run(club):
    moment, first = club.finish(), listed(club)
    give_stars(club, "Finding Nemo", 5)
    assert club.lab.player.moment is moment and club.lab.player.settled
    give_stars(club, "Shrek", 5)
    assert set(listed(club)[:3]) < CARTOONS - {"Finding Nemo", "Shrek"}
    assert listed(club, "Reason")[0].endswith("which you rated 5")
    give_stars(club, "Shrek", 1)
    give_stars(club, "Finding Nemo", 1)
    club.press("More than most")
    assert set(listed(club)[:3]) < FRIGHTS
    assert listed(club, "Reason")[0].startswith("Unlike")
    club.press("Highest guesses")
    for _ in range(4):
        club.menu("Edit", "Undo")
    assert listed(club) == first and not club.window.isWindowModified()


def test_the_keyboard_rates_and_chooses_whom_the_list_is_for(club):
    club.finish()
    club.type("Find", "jaws")
    club.find("Ratings").setFocus()
    for keys, mine in (("4", {22: 4}), ("+", {22: 5}), ("9", {22: 5}), ("Up,2", {21: 2, 22: 5})):
        club.keys(keys)
        assert club.lab.audience.mine == mine
    club.keys("Del")
    assert club.lab.audience.mine == {22: 5}
    club.keys("Right,Right")
    assert club.read("Whom the list is for") == "Viewer 2 may like"
    club.type("Find", "Viewer 200")
    assert 199 in club.find("Ratings").picture.cells.people
    club.click(*cell(club, "Jaws", lambda plan: plan.left + 3), plot=club.find("Ratings"))
    assert club.lab.audience.person == club.find("Ratings").picture.cells.people[0]


def test_a_change_of_lambda_keeps_the_iteration_and_can_be_undone(club):
    before = club.step(15)
    club.tab("Train")
    club.type("Regularisation λ", "0")
    assert club.moment.iteration == 15 and club.moment.position[0] < before.position[0]
    club.menu("Edit", "Undo")
    assert np.array_equal(club.moment.position, before.position)
    club.type("Tastes", "0")
    assert not len(club.find("Map of the items").places)


def test_overfitting_is_named_and_mended(club):
    club.tab("Train")
    club.type("Regularisation λ", "0")
    club.lab.player.seek(80)
    assert "overfitting" in club.status
    held = club.moment.position[1]
    club.menu("Run", "Apply")
    assert club.moment.position[1] < held and "overfitting" not in club.status


def test_your_ratings_are_saved_and_recovered_and_the_run_takes_no_room(launch, club, tmp_path):
    club.step(12)
    give_stars(club, "Jaws", 4)
    assert club.window.isWindowModified()
    shown = listed(club), listed(club, "Guess")
    crash(club, tmp_path / "recovery")
    heir = launch()
    heir.tab("Film ratings")
    assert (listed(heir), listed(heir, "Guess")) == shown
    heir.save_as(path := tmp_path / "mine.descent")
    assert (
        len(path.read_text(encoding="utf-8").partition('"run"')[2].partition('"points"')[0]) < 400
    )
    again = launch(path)
    assert (again.moment.iteration, listed(again), listed(again, "Guess")) == (12, *shown)


def test_the_import_dialog_shows_its_guess_and_takes_another(club, tmp_path):
    def overrule(dialog):
        assert club.find("Layout", dialog).currentText() == "A grid, with a row for each person"
        assert "Not used as ratings" in club.find("Report", dialog).text()
        club.choose("Layout", "A grid, with a row for each item", dialog)
        club.choose("Item", "Your name", dialog)
        dialog.go.click()

    (path := tmp_path / "form.csv").write_text(SURVEY, encoding="utf-8")
    club.open(path, overrule)
    assert club.moment.problem.ratings.people == ("Jaws", "Up", "Big")
    club.menu("Edit", "Undo")
    assert club.moment.problem.ratings.items == tuple(FILMS)


def test_names_stay_text_on_screen_and_in_exports(club, tmp_path):
    text = "person\titem\trating\nA\t<b>Up</b>\t10\nA\t=1+1\t2\nB\t=1+1\t7\n"
    QApplication.clipboard().setText(text)
    club.will("Import")
    club.menu("Edit", "Paste")
    club.finish()
    assert listed(club) == ["<b>Up</b>", "=1+1"]
    assert club.find("Suggestion 1")._label.textFormat() == Qt.TextFormat.PlainText
    table = club.lab.document.table
    with export(club, tmp_path / "top.csv", "Everyone").open(encoding="utf-8") as file:
        assert [row[:2] for row in csv.reader(file)] == [["Person", "Item"], ["B", "<b>Up</b>"]]
    assert "'=1+1" in export(club, tmp_path / "list.csv", "The Whole").read_text(encoding="utf-8")
    club.open(export(club, tmp_path / "again.csv", "Ratings"), "Import", "Discard")
    assert club.lab.document.table == table


def test_an_empty_lab_explains_itself(club):
    club.menu("File", "New")
    assert "no ratings yet" in club.status and listed(club) == []
    QTest.keyClick(club.find("Ratings"), Qt.Key.Key_5)
    assert not club.lab.audience.mine


def test_copied_ratings_paste_back_the_same(club):
    club.sample("Five films")
    table = club.lab.document.table
    club.menu("Edit", "Copy Ratings")
    club.menu("File", "New")
    club.will("Import")
    club.menu("Edit", "Paste Ratings")
    ratings = club.moment.problem.ratings
    assert [ratings.items[n] for n in ratings.what] == [
        table.columns[1].classes[n] for n in table.values[1]
    ]
    assert np.array_equal(ratings.given, table.values[2])


def test_a_small_grid_shows_no_guess_before_the_first_step(club, monkeypatch):
    club.sample("Five films")
    assert written_in_cells(club, monkeypatch).count("?") == 5
    club.finish()
    assert "?" not in written_in_cells(club, monkeypatch)


def test_a_large_class_that_rates_a_few_items_can_read_its_ratings(club, monkeypatch):
    rows = [f"Viewer {n}\t{1 + n % 5}\t\t{1 + n % 3}" for n in range(40)]
    QApplication.clipboard().setText("\n".join(["Name\tUp\tBig\tJaws", *rows]))
    club.will("Import")
    club.menu("Edit", "Paste")
    club.finish()
    written = written_in_cells(club, monkeypatch)
    assert set(written) == set("12345")


def written_in_cells(user, monkeypatch):
    user.settle()
    grid, written = user.find("Ratings"), []

    def note(painter, box, flags, text):
        if box.size() == grid.picture.plan.cell(0, 0).size():
            written.append(text)

    with monkeypatch.context() as patch:
        patch.setattr(QPainter, "drawText", note)
        grid.resize(grid.width(), grid.height() - 1)
        grid.grab()
    return written


def test_the_chosen_name_on_the_map_covers_nothing_unless_it_must(qapp):
    image = QImage(300, 200, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        names, at = Names(painter, QRectF(image.rect())), QPointF(150, 100)
        names.keep_clear(other := at + QPointF(25, 0), 3)
        assert names.write(at, "Psycho", "black", QPointF(1, 0), insist=True)
        assert not names.taken[-1].contains(other)
        names.keep_clear(at, 90)
        assert not names.write(at, "Jaws", "black")
        assert names.write(at, "Jaws", "black", insist=True)


def test_exported_ratings_come_back_with_the_same_ones_held_out(club, tmp_path):
    def rows():
        ratings = club.moment.problem.ratings
        people, items = np.array(ratings.people)[ratings.who], np.array(ratings.items)[ratings.what]
        return list(zip(people, items, ratings.given, ratings.held, strict=True))

    before = rows()
    club.open(export(club, tmp_path / "again.csv", "Ratings"), "Import")
    assert rows() == before and club.lab.document.name == "again"


def test_learning_by_heart_is_named_and_mended(club):
    club.tab("Train")
    club.type("Tastes", "50")
    club.type("Regularisation λ", "0")
    club.finish()
    assert "by heart" in club.status and club.lab.status_bar.property("tone") == "warning"
    club.press("Raise λ to 6.6")
    club.finish()
    assert club.lab.status_bar.property("tone") == "good"


def test_the_grid_says_why_equal_ratings_teach_nothing(club, monkeypatch):
    QApplication.clipboard().setText("person\titem\trating\nA\tUp\t4\nB\tUp\t4\n")
    club.will("Import")
    club.menu("Edit", "Paste")
    assert club.moment is None
    painted = watch_painting(monkeypatch)
    club.find("Ratings").grab()
    assert any(text.startswith("Every rating to learn from is 4") for text in painted)
