"""Dates, further features and unused columns, from the import dialog to the Points page."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gui.plots.date_ticks import date_ticks
from tests.gui.disk import table
from tests.gui.test_importing import PETS, Form, paste

WEATHER = "Day,Temp\n01/03/2022,6\n05/03/2022,8\n11/03/2022,11\n"
HOMES = """Id,Size,Rooms,Roof,Age,Street,Price
1,900,2,tile,30,Elm,200000
2,?,3,straw,5,Oak,260000
3,1500,4,slate,,Ash,340000
4,2100,5,tile,12,Fir,450000
5,1700,3,slate,40,Yew,350000
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "table.csv"


def edit(user, row, column, text, leave=False):
    """Type over a cell, and then press Enter or click on another row."""
    cells = user.find("Points")
    cells.setCurrentIndex(index := cells.model().index(row, column))
    cells.edit(index)
    QTest.keyClicks(editor := cells.indexWidget(index), text)
    if leave:
        other = cells.visualRect(cells.model().index(row + 1, 0)).center()
        QTest.mouseClick(cells.viewport(), Qt.MouseButton.LeftButton, pos=other)
    else:
        QTest.keyClick(editor, Qt.Key.Key_Return)
    user.wait(lambda: cells.indexWidget(index) is None)


def test_dates_are_asked_about_shown_and_typed(user, path):
    user.open(table(path, WEATHER), form := Form(user, "Import", Dates="Day first: 31/12"))
    assert "day or the month" in form.asked and not form.was_ready
    assert user.points == [(0, 6), (4, 8), (10, 11)]
    assert "2022-03-05" in user.lab.canvas.across.ticks(0, 10, 900).values()
    user.finish()
    user.type("Predict", "9 March 2022")
    assert user.read("Prediction") == "10"
    user.lab.canvas.setFocus()
    paste(user, "Day,Temp\n2022-02-27,5\n2022-02-28,4\n", Form(user, "Add"))
    user.tab("Points")
    assert user.find("Points").text(1, 0) == "2022-03-05"
    edit(user, 1, 0, "2022-04-01")
    assert [x for x, _ in user.points] == [0, 31, 10, -2, -1]


@pytest.mark.parametrize(
    "high, ticks",
    [
        (100, {17: "2022-04", 47: "2022-05", 78: "2022-06"}),
        (1200, {292: "2023", 657: "2024", 1023: "2025"}),
        (1, {0: "2022-03-15", 0.25: "2022-03-15 06:00", 0.5: "2022-03-15 12:00"}),
    ],
)
def test_ticks_fall_where_months_and_years_begin(high, ticks):
    assert ticks.items() <= date_ticks(0, high, 4, "2022-03-15").items()


def wide(path, count, gap=None, marks=",."):
    """Columns c2, c3… follow the size and the price. One may lack its last cell.

    `marks` are the separator and the decimal mark.
    """
    numbers = np.random.default_rng(0).normal(50, 9, (2000, count)).round(4)
    rows = [list(map(str, row)) for row in numbers.tolist()]
    if gap:
        rows[-1][gap] = ""
    names = ["Size", "Price", *(f"c{n}" for n in range(2, count))]
    text = "\n".join(map(",".join, [names, *rows]))
    return table(path, text.translate(str.maketrans(",.", marks))), numbers


@pytest.mark.parametrize("marks", [",.", ";,"])
def test_every_column_of_a_wide_table_comes_along(user, path, marks):
    path, numbers = wide(path, 200, marks=marks)
    user.open(path, form := Form(user, "Import"))
    assert "kept" not in form.report
    assert np.array_equal(np.transpose(user.lab.document.table.values), numbers)


def test_the_dialog_names_the_columns_that_will_not_be_kept(user, path):
    path, numbers = wide(path, 210, gap=7)
    user.open(path, form := Form(user, "Import", y_column="c3"))
    assert "1 unused column will not be kept: “c7”." in form.report
    assert "no room for 8 unused columns: “c202”, “c203”, “c204” and 5 more." in form.report
    kept = [0, 3, 1, 2, 4, 5, 6, *range(8, 202)]
    assert np.array_equal(np.transpose(user.lab.document.table.values), numbers[:, kept])


def test_a_gap_among_decimal_commas_costs_only_its_own_column(user, path):
    path, numbers = wide(path, 60, gap=17, marks=";,")
    user.open(path, form := Form(user, "Import"))
    assert "1 unused column will not be kept: “c17”." in form.report
    assert np.array_equal(np.transpose(user.lab.document.table.values), np.delete(numbers, 17, 1))


def test_a_column_with_a_gap_is_named_and_the_size_is_not_blamed(user, path):
    user.open(table(path, HOMES), form := Form(user, "Import"))
    assert "1 unused column will not be kept: “Age”. A column needs a value" in form.report
    assert "no room" not in form.report


def test_columns_that_cost_no_row_come_along_and_are_added_to(user, path):
    user.open(table(path, HOMES), Form(user, "Import"))
    paste(user, HOMES, Form(user, "Add"))
    kept = user.lab.document.table
    assert [column.name for column in kept.columns] == ["Size", "Price", "Rooms", "Roof"]
    assert kept.columns[3].classes == ("slate", "tile")
    assert [v.tolist() for v in kept.values[2:]] == [[2, 4, 5, 3] * 2, [1, 0, 1, 0] * 2]


def test_a_further_feature_is_chosen_in_the_dialog(user, path):
    user.open(table(path, HOMES), form := Form(user, "Import", More_features="Add Age"))
    assert "Using “Size” and “Age” as features, and “Price” as y" in form.report
    document = user.lab.document
    assert [document.columns[i].name for i in document.settings.roles.used] == [
        "Size",
        "Age",
        "Price",
    ]
    assert user.points == [(900, 200_000), (2100, 450_000), (1700, 350_000)]


def test_rows_of_one_class_are_previewed_as_they_will_be_added(user, path):
    user.tab("Tumours")
    user.open(table(path, PETS))
    paste(user, "Weight,Age,Kind\n30,4,dog\n25,6,dog\n", form := Form(user, "Add"))
    assert "(1 is “dog”)" in form.report and "other" not in form.report
    assert form.preview.label.tolist() == [1, 1]


def test_a_click_on_its_words_keeps_a_row(user, path):
    def keep(dialog):
        words = dialog.keep.visualItemRect(dialog.keep.item(0)).center()
        QTest.mouseClick(dialog.keep.viewport(), Qt.MouseButton.LeftButton, pos=words)
        user.wait(lambda: "skipped" not in dialog.report.text())
        user.press("Import", dialog)

    user.open(table(path, "Lot,Size,Price\nA,1,4\nB,2,6\nC,4,7\nTotal,7,17\n"), keep)
    assert user.points[-1] == (7, 17)


def test_a_mistyped_cell_is_reported_after_a_click_elsewhere(user):
    user.add()
    before = user.points
    user.tab("Points")
    edit(user, 0, 0, "41O", leave=True)
    assert user.points == before
    assert "Row 1 was not changed" in user.read("About the last edit")


def test_the_canvas_follows_a_wild_value_out_and_back(user, path):
    user.open(table(path, "a,b\n1,2\n2,5\n3,6\n"))
    user.tab("Points")
    edit(user, 1, 1, "5000")
    assert user.lab.canvas.view.holds(2, 5000)
    edit(user, 1, 1, "5")
    assert user.lab.canvas.view.top < 10


def test_a_long_list_of_columns_has_a_scroll_bar(user, path):
    def look(dialog):
        pick = user.find("x column", dialog)
        pick.showPopup()
        QApplication.processEvents()
        bars.append(pick.view().verticalScrollBar().isVisible())
        pick.hidePopup()
        dialog.reject()

    bars = []
    rows = [
        [f"c{i}" for i in range(20)],
        *([str(i * j + 0.5) for i in range(20)] for j in (1, 3, 4)),
    ]
    user.open(table(path, "\n".join(map(",".join, rows))), look)
    assert bars == [True]
