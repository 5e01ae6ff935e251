"""The reader's guesses are shown, asked about and overruled, here through the command."""

import json

import numpy as np
import pytest

from model.cli import main
from model.files.tables.sources import read_table
from tests.model.files.tabular import HOUSES, LOTS, PLAIN, PRICES, SIZES, names, pairs, rows, use

LINE = np.polyfit(SIZES, PRICES, 1)[::-1]


@pytest.fixture
def descent(tmp_path, capsys):
    """Run on a table, giving the JSON, or None after a refusal, and what was said."""

    def run(text, *options, command="fit", encoding="utf-8"):
        (path := tmp_path / "t.csv").write_text(text, encoding)
        code = main([command, str(path), *options, "--json"])
        out, said = capsys.readouterr()
        assert code == (not out)
        return (out and json.loads(out)) or None, said

    return run


def is_the_line(result):
    return result["m"] == 6 and result["theta"] == pytest.approx(LINE)


def test_each_guess_is_said(descent):
    _, said = descent("Sales\n\n" + PLAIN.replace(",", ";"))
    assert "the header in row 3, a semicolon between cells and the encoding UTF-8." in said
    assert "no header, a tab between cells" in descent(rows("{x}\t{y}"))[1]


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Lot,1995,2020", "L{i},{x},{y}"),
        ("2020,2019", "{x},{y}"),
        ("0,1", "{x},{y}"),
        ("Dose,10,20", "L{i},{x}.0,{y}.0"),
    ],
)
def test_a_first_row_that_could_be_either_is_asked_about(descent, header, row):
    text = f"Sales\n{header}\n{rows(row)}"
    result, said = descent(text)
    assert result is None and "--header-row 2" in said and "--header-row 0" in said
    assert is_the_line(descent(text, "--header-row", "2")[0])
    assert descent(text, "--header-row", "0")[0]["m"] == 7


def test_years_below_a_row_of_words_are_asked_about(descent):
    text = ",Year,Year\nLot,1995,2020\n" + rows("L{i},{x},{y}")
    result, said = descent(text)
    assert result is None and "--header-row 2" in said and "--header-row 1" in said
    assert is_the_line(descent(text, "--header-row", "2")[0])


def test_a_year_beside_a_word_is_a_name(descent):
    result, _ = descent("Lot,People,2020\n" + rows("L{i},{x},{y}"))
    assert is_the_line(result) and result["columns"] == ["People", "2020"]


def test_column_numbers_over_a_count_are_asked_about_if_they_do_not_begin_the_series(descent):
    assert descent("0,1\n1,502\n2,504\n3,507\n")[0] is None


def test_naming_a_year_settles_that_it_is_a_name(descent):
    text = "Lot,1995,2020\n" + rows("L{i},{x},{y}")
    assert is_the_line(descent(text, "--x", "1995", "--y", "2020")[0])
    assert descent(text, "--x", "2", "--y", "3")[0] is None


def test_many_years_in_order_are_a_header(descent):
    text = '"Source","Made up",\n\n"Lot","1960","1961","1975",\n' + rows('"L{i}","{x}","","{y}",')
    assert is_the_line(descent(text, "--x", "2", "--y", "4")[0])


def test_years_over_years_are_points(descent):
    assert descent("1995,2020\n1980,2001\n1961,1999\n")[0]["m"] == 3


def test_the_header_may_lie_far_down(descent):
    text = "1 2 3 4\n" * 500 + PLAIN.replace(",", ";")
    assert is_the_line(descent(text, "--header-row", "501")[0])


@pytest.mark.parametrize(
    ("sign", "name"),
    [
        (":", ":"),
        ("\t", "tab"),
        ("\t", r"\t"),
        (" ", "space"),
        ("^", "^"),
        ("，", "，"),
        ("]", "]"),
    ],
)
def test_a_separator_can_be_named(descent, sign, name):
    text = PLAIN.replace(",", sign).replace("size", '"size"')
    result, _ = descent(text, "--separator", name)
    assert is_the_line(result) and result["columns"] == ["size", "price"]


@pytest.mark.parametrize(
    ("encoding", "header"),
    [("gbk", "价格,面积"), ("windows-1251", "Цена,Площадь"), ("utf-16-le", "price,size")],
)
def test_an_encoding_can_be_named(descent, encoding, header):
    result, said = descent(
        f"{header}\n{rows('{y},{x}')}", "--encoding", encoding, encoding=encoding
    )
    assert is_the_line(result) and "assumed" not in said


@pytest.mark.parametrize(
    ("system", "encoding", "header", "title"),
    [
        ("cp936", "gbk", ("面积", "价格"), "GBK"),
        ("cp1251", "cp1251", ("Площадь", "Цена"), "Windows-1251"),
        ("cp1250", "cp1250", ("Čtvrť", "Cena"), "Windows-1250"),
        ("cp932", "cp932", ("面積", "価格"), "Shift JIS"),
        ("UTF-8", "cp1252", ("Größe", "Preis"), "Windows-1252"),
        ("cp1251", "utf-8", ("Größe", "Цена"), None),
    ],
)
def test_the_systems_code_page_is_tried_and_said(
    tmp_path, monkeypatch, system, encoding, header, title
):
    monkeypatch.setattr("locale.getencoding", lambda: system)
    (path := tmp_path / "t.csv").write_text(",".join(header) + "\n" + rows("{x},{y}"), encoding)
    found = use(read_table(path))
    assert (pairs(found), names(found)) == (HOUSES, header)
    assert f"{title} was assumed" in found.report if title else found.clean


@pytest.mark.parametrize(
    ("rest", "line", "added"),
    [
        ("Total,9000,4000000\n", 8, [(9000, 4e6)]),
        ("L7,900,200000,sold\n", 8, [(900, 2e5)]),
        ("L7,900 m2,200000\n", 8, [(900, 2e5)]),
        ("\nlot,area,cost\nL7,900,200000\n", 9, [(900, 2e5)]),
    ],
)
def test_a_row_skipped_on_a_guess_can_be_kept(descent, rest, line, added):
    assert is_the_line(descent(LOTS + rest)[0])
    result, _ = descent(LOTS + rest, "--keep-rows", str(line), "2")
    assert result["theta"] == pytest.approx(np.polyfit(*np.transpose(HOUSES + added), 1)[::-1])


@pytest.mark.parametrize(
    "date",
    [
        "{i} May",
        "{i} Mai",
        "{i}th May",
        "202{i} Spring",
        "{i} de mayo",
        "{i} мая",
        "202{i} Q2",
        "202{i}H2",
        "{i} pm",
    ],
)
def test_a_date_is_not_a_number_with_a_unit(descent, date):
    result, said = descent("Day,Visitors\n" + rows(date + ",{x}"))
    assert result is None and "a date" in said and "“Day”" in said and date.format(i=1) in said


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        (PLAIN, ["--x", "size", "--y", "1"], ["“size”", "both x and y"]),
        (PLAIN, ["--header-row", "99"], ["row 99"]),
        ("\n" + PLAIN, ["--header-row", "1"], ["row 1"]),
        (PLAIN, ["--separator", "ab"], ["“ab”", "semicolon"]),
        (PLAIN, ["--separator", ";"], ["one column", "“1250,310000”"]),
        (PLAIN, ["--encoding", "klingon"], ["“klingon”"]),
        (PLAIN, ["--encoding", "base64"], ["“base64”"]),
        ("é" + PLAIN, ["--encoding", "ascii"], ["not written in the encoding ASCII"]),
        (PLAIN, ["--keep-rows", "1"], ["Row 1 cannot be kept"]),
        (PLAIN + "5,1e200\n", [], ["“1e200”", "row 8", "“price”"]),
        ("a,b,c\n" + rows('L{i},{y},"x | {x} | 2"'), [], ["“b”", "“c”", "“x | 1250 | 2”"]),
        ("a,b\n" + "2 Oca,5\n" * 5 + "3 Şub,7\n" * 2, [], ["“a”", "“3 Şub”"]),
        ("@relation r\n@attribute a real\n@data\n{0 1}\n", [], ["ARFF"]),
    ],
)
def test_a_refusal_names_what_is_at_fault(descent, text, options, words):
    result, said = descent(text, *options)
    assert result is None and all(word in said for word in words), said


SMOKERS = "age,smoker,ill\n30,0,0\n60,0,0\n45,0,0\n35,1,1\n55,1,1\n50,1,1\n"


def test_the_features_are_those_that_were_chosen(descent):
    one = ["--x", "age", "--label", "ill"]
    assert len(descent(SMOKERS, *one, command="classify")[0]["theta"]) == 2
    result, _ = descent(SMOKERS, *one, "--y", "smoker", command="classify")
    assert (len(result["theta"]), result["correct"]) == (3, 6)


@pytest.mark.parametrize("features", [["--x", "ill"], ["--x", "age", "--y", "3"]])
def test_the_label_cannot_be_a_feature(descent, features):
    result, said = descent(SMOKERS, *features, "--label", "ill", command="classify")
    assert result is None and "“ill” cannot be both" in said
