from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.gui.disk import HOSTILE, table
from tests.gui.user import least_squares

WORKBOOK = Path(__file__).parents[1] / "model" / "files" / "workbooks" / "houses.xlsx"
UNTIDY = """Sales in spring
Id,Address,Area (m²),Rooms,Price (€)
1,3 Mill Lane,70,2,"210,000.00"
2,9 High Road,80-90,3,"250,000.00"
3,4 Elm Close,120,4,"365,000.00"
4,7 Quay Side,150,6,"440,000.00"
"""
CASES = "Radius,Texture,Diagnosis\n10,15,B\n12,22,B\n18,19,M\n21,25,M\n"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "sales.csv"


class Form:
    """Fills in the import dialog, and notes what it said before and after."""

    def __init__(self, user, button, **choices):
        self._user, self._button, self._choices = user, button, choices

    def __call__(self, dialog):
        self.asked, self.was_ready = dialog.report.text(), dialog.go.isEnabled()
        picks = dialog.header, dialog.separator, dialog.encoding
        self.guesses = [pick.currentText() for pick in picks if pick.isVisible()]
        for name, option in self._choices.items():
            pick = self._user.find(name.replace("_", " "), dialog)
            assert pick.findText(option) >= 0
            pick.showPopup()
            pick.view().setCurrentIndex(pick.model().index(pick.findText(option), 0))
            QTest.keyClick(pick.view(), Qt.Key.Key_Return)
        self.report, self.ready = dialog.report.text(), dialog.go.isEnabled()
        cells = dialog.cells
        columns = range(cells.columnCount())
        self.headings = [cells.horizontalHeaderItem(i).text() for i in columns]
        self.first_row = cells.rowCount() and [cells.item(0, i).text() for i in columns]
        self.preview = dialog.scatter.points
        if self._button == "Cancel":
            dialog.reject()
        else:
            self._user.press(self._button, dialog)


def paste(user, text, *answers):
    QApplication.clipboard().setText(text)
    user.will(*answers)
    user.keys("Ctrl+V")


@pytest.mark.parametrize("header", ["", "Hours,Mark\n"])
def test_a_clean_table_just_opens(user, path, header):
    user.open(table(path, header + "1,52\n2,61\n4,74\n"))
    assert user.points == [(1, 52), (2, 61), (4, 74)]
    assert user.lab.canvas.up.title == ("Mark" if header else "y")
    assert user.lab.document.noun == "point"
    assert user.finish().position == pytest.approx(least_squares(user.points))


def test_an_untidy_table_is_previewed_with_its_skipped_rows(user, path):
    user.open(table(path, UNTIDY), form := Form(user, "Import"))
    assert form.headings == ["Id", "Address", "x: Area (m²)", "Rooms", "y: Price (€)"]
    assert form.first_row == ["1", "3 Mill Lane", "70", "2", "210,000.00"]
    assert "3 houses" in form.report
    assert "Row 4 (“80-90”)" in form.report
    assert user.points == [(70, 210_000), (120, 365_000), (150, 440_000)]
    assert form.preview == user.lab.document.points
    assert user.lab.canvas.across.title == "Area (m²)"


def test_another_column_brings_back_the_row_that_was_skipped(user, path):
    user.open(table(path, UNTIDY), form := Form(user, "Import", x_column="Rooms"))
    assert "skipped" not in form.report
    assert [x for x, _ in user.points] == [2, 3, 4, 6]


@pytest.mark.parametrize("column", ["Address", "Price (€)"])
def test_a_useless_column_is_explained_and_cannot_be_imported(user, path, column):
    user.open(table(path, UNTIDY), form := Form(user, "Cancel", x_column=column))
    assert form.report
    assert (form.ready, form.preview, user.points) == (False, None, [])


def test_doubtful_columns_are_asked_about(user, path):
    user.open(
        table(path, "a,b,c\n5,2,3\n4,7,6\n9,8,1\n"), form := Form(user, "Import", y_column="b")
    )
    assert "not clear which columns" in form.asked
    assert user.points == [(5, 2), (4, 7), (9, 8)]


@pytest.mark.parametrize(("mark", "x"), [("Point: 1,650.5", 1500), ("Comma: 1.650,5", 1.5)])
def test_a_doubtful_decimal_mark_must_be_chosen(user, mark, x):
    paste(user, "a\tb\n1,500\t3\n2,250\t4\n", form := Form(user, "Import", Decimal_mark=mark))
    assert "decimal mark" in form.asked
    assert not form.was_ready
    assert user.points == [(x, 3), (x * 1.5, 4)]


def test_a_workbook_offers_its_sheets(user):
    user.open(WORKBOOK, form := Form(user, "Import", Sheet="Mixed"))
    assert "“Sales”" in form.asked
    assert user.points == [(1.125, 5), (2.5, 6), (1250.5, 9)]
    user.open(WORKBOOK, form := Form(user, "Cancel", Sheet="Cover"))
    assert not form.ready
    assert "no rows of numbers" in form.report


@pytest.mark.parametrize("text", ["", "%PDF-1.4\n", "Dear diary\n", "1\n2\n3\n", "a,b\nc,d\n"])
def test_what_is_no_table_gets_one_message_and_changes_nothing(user, path, text):
    user.add()
    user.open(table(path, text), "OK")
    paste(user, text, "OK")
    assert (len(user.messages), len(user.points)) == (2, 5)


def test_an_import_can_be_undone(user, path):
    user.add()
    before = user.points
    user.open(table(path, "Hours,Mark\n1,52\n2,61\n"), "Discard")
    user.keys("Ctrl+Z")
    assert (user.points, user.lab.canvas.up.title) == (before, "Price ($)")
    assert user.window.isWindowModified()


def test_a_paste_onto_an_empty_canvas_just_appears_and_is_unsaved(user):
    paste(user, "| Size | Price |\n|---|---|\n| 1000 | $200K |\n| 2000 | $350K |\n")
    assert user.points == [(1000, 200_000), (2000, 350_000)]
    assert user.window.isWindowModified()


def test_a_paste_adds_to_the_points_as_one_step_and_in_view(user):
    user.add()
    before = user.points
    paste(user, "9000\t900000\n9500\t990000\n", Form(user, "Add"))
    assert user.points == [*before, (9000, 900_000), (9500, 990_000)]
    assert user.lab.canvas.view.holds(9500, 990_000)
    user.keys("Ctrl+Z")
    assert user.points == before


def test_a_paste_into_a_field_stays_there(user):
    user.add()
    before = user.points
    user.find("Predict").setFocus()
    paste(user, "1650")
    assert (user.find("Predict").text(), user.points) == ("1650", before)


@pytest.mark.parametrize(
    ("header", "button"),
    [
        ("Area (sq ft),Cost (USD)", "Add"),
        ("size,price", "Add"),
        ("Size (m²),Price ($)", "Add anyway"),
        ("Size (ft²),Price (€)", "Add anyway"),
        ("Hours,Mark", "Add anyway"),
    ],
)
def test_adding_points_in_other_units_does_not_pass_in_silence(user, path, header, button):
    user.add()
    form = Form(user, button, Present_points="Add to them")
    user.will(table(path, f"{header}\n100,200\n300,400\n"), form)
    user.menu("File", "Import")
    assert ("Nothing is converted" in form.report) == (button == "Add anyway")
    assert (len(user.points), user.lab.canvas.across.title) == (7, "Size (ft²)")


@pytest.mark.parametrize("name", HOSTILE)
def test_a_header_stays_text_in_the_dialog(user, path, name):
    user.open(table(path, f"{name},Price\n1,2\n?,3\n4,5\n"), form := Form(user, "Import"))
    assert form.headings[0] == f"x: {name}"
    assert name in form.report
    assert user.lab.canvas.across.label.toPlainText().strip() == name


def test_a_labelled_lab_offers_the_positive_class_and_no_y(user, path):
    user.tab("Tumours")
    user.open(table(path, CASES))
    assert user.lab.document.points.label.tolist() == [0, 0, 1, 1]
    user.will(path, Form(user, "Import", Positive_class="B", y_column="No y column"))
    user.menu("File", "New")
    user.menu("File", "Import")
    document = user.lab.document
    assert (document.points.label.tolist(), document.axes.classes) == ([1, 1, 0, 0], ("M", "B"))
    assert document.settings.features == 1


def test_added_points_keep_their_class(user, path):
    user.tab("Tumours")
    user.open(table(path, CASES))
    paste(user, CASES, Form(user, "Add"))
    assert user.lab.document.points.label.tolist() == [0, 0, 1, 1] * 2
    paste(user, CASES, form := Form(user, "Cancel", y_column="No y column"))
    assert "y column" in form.report and not form.ready


PETS = "Weight,Age,Kind\n4,2,cat\n5,7,cat\n20,3,dog\n9,9,dog\n"


def kinds(user):
    document = user.lab.document
    return [document.axes.classes[label] for label in document.points.label]


@pytest.mark.parametrize(
    "added", [["cat"], ["dog"], ["cat", "cat"], ["dog", "Dog", "dog"], ["dog", "cat"]]
)
def test_added_rows_keep_their_classes(user, path, added):
    user.tab("Tumours")
    user.open(table(path, PETS))
    text = "".join(f"{i + 6}\t{i // 2 + 4}\t{kind}\n" for i, kind in enumerate(added))
    paste(user, text, Form(user, "Add"))
    assert kinds(user)[4:] == [kind.lower() for kind in added]
    assert user.points[4:] == [(i + 6, i // 2 + 4) for i in range(len(added))]


@pytest.mark.parametrize("added", [("cat", "ant"), ("ant", "dog"), ("ant", "ant"), ("ant", "bee")])
def test_a_third_class_cannot_be_added(user, path, added):
    user.tab("Tumours")
    user.open(table(path, PETS))
    text = "Weight,Age,Kind\n1,2,{0}\n3,4,{1}\n5,6,{0}\n".format(*added)
    paste(user, text, form := Form(user, "Cancel", Present_points="Add to them"))
    assert "“ant”" in form.report and not form.ready


def test_classes_with_other_names_are_added_by_their_meaning_and_with_a_word(user, path):
    user.tab("Tumours")
    user.open(table(path, CASES))
    text = "11,16,malignant\n13,17,benign\n14,18,benign\n"
    paste(user, text, form := Form(user, "Add anyway", Present_points="Add to them"))
    assert "“malignant” will count as “M”" in form.report
    assert kinds(user)[4:] == ["M", "B", "B"]


def test_the_second_class_may_come_in_a_later_paste(user):
    user.tab("Tumours")
    paste(user, "4,2,dog\n5,7,dog\n6,8,dog\n")
    paste(user, "1,3,cat\n2,9,cat\n3,1,cat\n", Form(user, "Add"))
    assert kinds(user) == ["dog"] * 3 + ["cat"] * 3
    user.keys("Ctrl+Z")
    assert (kinds(user), user.lab.document.axes.classes) == (["dog"] * 3, ("dog", "other"))


def test_a_feature_that_equals_the_label_is_used_and_never_lost(user, path, tmp_path):
    user.tab("Tumours")
    text = "age,smoker,class\n30,0,0\n60,0,0\n35,1,1\n55,1,1\n"
    user.open(table(path, text))
    before = user.points
    assert (len(user.moment.position), user.lab.canvas.up.title) == (3, "x₂: smoker")
    user.press("One feature")
    user.save_as(tmp_path / "own.descent")
    user.menu("File", "New")
    user.open(tmp_path / "own.descent")
    user.press("Two features")
    assert user.points == before


YEARS = "Country,1995,2020\nA,118.4,52.7\nB,36.1,13\nC,7.9,2.8\n"


@pytest.mark.parametrize(("row", "count"), [("Row 1: Country, 1995, 2020", 3), ("No header", 4)])
def test_a_first_row_that_could_be_either_is_asked_about(user, path, row, count):
    user.open(table(path, YEARS), form := Form(user, "Import", Header_row=row))
    assert "may be the header" in form.asked and not form.was_ready
    assert form.guesses == ["", "Comma", "UTF-8 (Unicode)"]
    assert len(user.points) == count


def test_an_assumed_encoding_is_shown_and_can_be_changed(user, path, monkeypatch):
    monkeypatch.setattr("locale.getencoding", lambda: "UTF-8")
    path.write_text("价格;面积\n310;48\n365;61\n", "gbk")
    user.open(path, form := Form(user, "Import", Encoding="GBK (Simplified Chinese)"))
    assert form.guesses[1:] == ["Semicolon", "Windows-1252 (Western)"]
    assert "assumed" in form.asked and "assumed" not in form.report
    assert (user.points, user.lab.canvas.up.title) == ([(48, 310), (61, 365)], "价格")


def test_a_wrong_encoding_changes_nothing(user, path):
    path.write_text("Größe;Preis\n48;310\n61;365\n", "cp1252")
    user.open(path, form := Form(user, "Import", Encoding="UTF-8 (Unicode)"))
    assert "not written in the encoding UTF-8" in form.report
    assert user.points == [(48, 310), (61, 365)]


def test_a_table_that_seems_to_have_one_column_can_be_given_its_separator(user):
    paste(user, "a:b\n1:52\n2:61\n", form := Form(user, "Import", Separator="Colon"))
    assert "one column" in form.asked
    assert user.points == [(1, 52), (2, 61)]


def test_chosen_columns_outlast_a_new_header_row(user, path):
    form = Form(user, "Import", x_column="c", y_column="a", Header_row="Row 2: 5, 2, 3")
    user.open(table(path, "a,b,c\n5,2,3\n4,7,6\n9,8,1\n"), form)
    assert user.points == [(6, 4), (1, 9)]


def test_a_skipped_row_can_be_kept(user, path):
    def keep(dialog):
        assert [dialog.cells.item(i, 0).font().strikeOut() for i in range(4)] == [0, 1, 0, 1]
        rows = user.find("Rows to keep", dialog)
        assert rows.count() == 1 and rows.item(0).text().startswith("Keep row 5: Total, 9, 90")
        rows.setCurrentRow(0)
        QTest.keyClick(rows, Qt.Key.Key_Space)
        user.wait(lambda: "total" not in dialog.report.text())
        user.press("Import", dialog)

    user.open(table(path, "firm,a,b\nEsso,4,30\nAgip,?,1\nShell,5,60\nTotal,9,90\n"), keep)
    assert user.points == [(4, 30), (5, 60), (9, 90)]


def test_a_large_table_is_read_whole(user, path):
    x, y = np.random.default_rng(0).integers(0, 10**6, (2, 100_000))
    table(path, "".join(f"{a},{b}\n" for a, b in zip(x, y, strict=True)) + "?,1\n")
    user.open(path, form := Form(user, "Import"))
    assert "100001" in form.report.replace(",", "")
    assert np.array_equal(user.lab.document.points.columns, [x, y])
