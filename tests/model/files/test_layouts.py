"""Untidy tables: separators, encodings, headers, totals and pastes."""

import pytest

from model.errors import Refusal
from model.files.extraction.choice import Ambiguous
from model.files.extraction.extract import extract
from model.files.tables.sources import parse_table, read_table
from tests.model.files.tabular import (
    HOUSES,
    LOTS,
    PLAIN,
    PRICES,
    SIZES,
    names,
    pairs,
    read,
    rows,
    use,
)

BODY = rows("{x},{y}")
SUM = f"{sum(SIZES)},{sum(PRICES)}"
MEAN = f"{sum(SIZES) / 6:.1f},{sum(PRICES) / 6:.1f}"


def each(cases):
    return pytest.mark.parametrize("case", cases.values(), ids=cases)


@each({
    "semicolons": PLAIN.replace(",", ";"),
    "tabs": PLAIN.replace(",", "\t"),
    "bars": PLAIN.replace(",", "|"),
    "one space": PLAIN.replace(",", " "),
    "comma and space": PLAIN.replace(",", ", "),
    "aligned": "  size     price\n" + rows("{x:6}  {y:8}"),
    "aligned and grouped": "size    price\n" + rows("{x:,}    {y:,}"),
    "aligned with tabs": "size\t\tprice\n" + rows(lambda x, y, i: f"{x}{chr(9) * (1 + i % 2)}{y}"),
    "Windows line ends": PLAIN.replace("\n", "\r\n"),
    "old Mac line ends": PLAIN.replace("\n", "\r"),
    "doubled line ends": PLAIN.replace("\n", "\r\r\n"),
    "no last line end": PLAIN.rstrip(),
    "empty rows": PLAIN.replace("\n", "\n,\n\n"),
    "separator line": "sep=;\n" + PLAIN.replace(",", ";"),
    "comments": "# made 2024-01-02, by a script\n# rows: 6, columns: 2\n" + PLAIN,
    "commented header": "# " + PLAIN.replace(",", " "),
    "title": "Sales for 2025,,\n,,\n" + LOTS,
    "title with a comma": "House size and price, Portland sales area\n" + PLAIN,
    "numbers above the header": "Year,2024,12\nRows,6,3\n\n" + LOTS,
    "a pair above the header": "2023,2024\n\n" + PLAIN,
    "two header rows": "House,Sale\n" + PLAIN,
    "spare separators": PLAIN.replace("\n", ",\n"),
    "empty first column": ",size,price\n" + rows(",{x},{y}"),
    "quoted": '"size","price"\n' + rows('"{x}","{y}"'),
    "single-quoted": "'size','price'\n" + rows("'{x}','{y}'"),
    "kept as text for Excel": "size,price\n" + rows('="{x}",="{y}"'),
    "lines within a cell": "lot,size,price\n" + rows('"a\n1,2,3 ""b""",{x},{y}'),
    "inch marks": "lot,size,price\n" + rows('5" pipe,{x},{y}'),
    "a quote never closed": LOTS.replace("L2", '"L2'),
    "pandas": ",size,price\n" + rows(lambda x, y, i: f"{i - 1},{x},{y}"),
    "R": '"size" "price"\n' + rows('"{i}" {x} {y}'),
    "R, with names": '"size" "price"\n' + rows('"Lot {i} east" {x} {y}'),
    "R, some of the rows": '"size" "price"\n' + rows('"{i}{i}" {x} {y}'),
    "R, with commas": '"size","price"\n' + rows('"L{i}",{x},{y}'),
    "R, with tabs and no quotes": "size\tprice\n" + rows("L{i}\t{x}\t{y}"),
    "Orange": "size\tprice\nc\tc\n\tclass\n" + rows("{x}\t{y}"),
    "Orange, with no flags": "size\tprice\ncontinuous\tcontinuous\n\t\n" + rows("{x}\t{y}"),
    "Orange, with words": "lot\tsize\tsold\tprice\nstring\tc\tyes no\tc\nmeta\t\t\tclass\n"
    + rows("L{i}\t{x}\tyes\t{y}"),
    "ARFF": "% by A, B\n@RELATION h\n\n@ATTRIBUTE 'the lot' {'a b',c}\n@attribute size REAL\n"
    '@attribute "price" numeric\n\n@DATA\n%\n' + rows("'a b',{x},{y}") + "% 1,2,3\n",
    "bars in quotes": "size,price,notes\n" + rows('{x},{y},"flat | 6{i} m2 | 1{i} floors | 3 | a"'),
    "semicolons in quotes": "size,price,notes\n" + rows('{x},{y},"0;1;2;{i};4;5"'),
    "commas in quotes": "size;price;notes\n" + rows('{x};{y};"a,1,2,{i},4 5 6 7,b"'),
    "gaps in an unused column": "size,beds,price\n" + rows("{x},,{y}"),
    "last cells left off": "lot,size,price,note\n" + rows("L,{x},{y}").replace("\n", ",a\n", 4),
    "Markdown": "| size | price |\n|---:|:--|\n" + rows("| {x:,} | **{y:,}** |"),
    "Markdown escapes": "| lot | size | price |\n|-|-|-|\n" + rows(r"| a\|b | {x} | {y} |"),
    "code fence": f"```csv\n{PLAIN}```\n",
})  # fmt: skip
def test_an_untidy_table_gives_every_house(case):
    found = read(case)
    assert (pairs(found), names(found), found.report) == (HOUSES, ("size", "price"), "")


@each({
    "none": (BODY, "x", "y"),
    "a title only": ("Houses\n" + BODY, "x", "y"),
    "a count of rows": ("6\n" + rows("{x} {y}"), "x", "y"),
    "scientific": (rows("  {x:.7e}  {y:.7e}"), "x", "y"),
    "decimal commas between spaces": (rows("{x},0 {y},0"), "x", "y"),
    "units row": ("size,price\nm2,EUR\n" + BODY, "size (m2)", "price (EUR)"),
    "units row with a dash": ("size,price\n-,$1000s\n" + BODY, "size", "price ($1000s)"),
    "two words": ("Sale price Living area\n" + rows("{y} {x}"), "Living area", "Sale price"),
    "a title as wide as the table": (
        "Our prices\nSale price  Living area\n" + rows("{y}  {x}"), "Living area", "Sale price"
    ),
    "bracketed units": ("size (sq ft) price ($)\n" + rows("{x} {y}"), "size (sq ft)", "price ($)"),
    "spreadsheet paste": ("Size\tPrice\r\n" + rows("{x:,}\t ${y:,.2f} \r"), "Size", "Price ($)"),
    "web paste": (
        "Size \tPrice \n" + rows("{x:,}\u00a0sq\u00a0ft \t${y:,}[a] "), "Size (ft²)", "Price ($)"
    ),
    "escaped dollars": ("|Size|Price|\n|-|-|\n" + rows(r"|{x}|\${y:,}|"), "Size", "Price ($)"),
    "price first": ("Price,Beds,Floor area\n" + rows("{y},3,{x}"), "Floor area", "Price"),
    "price as a cause": ("Price,Demand\n" + BODY, "Price", "Demand"),
    "size as an effect": ("Age,Tumour size\n" + BODY, "Age", "Tumour size"),
    "y before x": ("y,x\n" + rows("{y},{x}"), "x", "y"),
    "an index": ("No.,hours,score\n" + rows("{i},{x},{y}"), "hours", "score"),
    "an identifier": ("PupilID,hours,score\n" + rows("{i}7,{x},{y}"), "hours", "score"),
    "addresses": (
        "where,a,b\n" + rows(lambda x, y, i: f"{i} {'ABCDEFG'[i]}lm St,{x},{y}"), "a", "b"
    ),
    "price per foot": ("price per sqft,size,price\n" + rows("9{i},{x},{y}"), "size", "price"),
    "rooms called size": ("size,sqft,price\n" + rows("{i} BHK,{x},{y}"), "sqft", "price"),
    "many areas": (
        "price,sqft_lot,sqft_living15,sqft_living\n" + rows("{y},5,6,{x}"), "sqft_living", "price"
    ),
})  # fmt: skip
def test_the_columns_are_found_and_named(case):
    found = read(case[0])
    assert (pairs(found), names(found), found.skipped) == (HOUSES, case[1:], 0)


@pytest.mark.parametrize(
    ("encoding", "header", "row", "expected"),
    [
        ("utf-8-sig", "Größe;Preis", "{x};{y}", ("Größe", "Preis")),
        ("utf-8", "θ;y", "{x};£{y}", ("θ", "y (£)")),
        ("utf-16", "面積\t価格", "{x}\t{y}", ("面積", "価格")),
        ("utf-32", "a;b", "{x};{y}", ("a", "b")),
        ("cp1252", "a;b", "{x};£{y}", ("a", "b (£)")),
        ("cp1252", "a;b", "{x} m²;{y}\u00a0€", ("a (m²)", "b (€)")),
        ("cp1252", "Tamaño;Coût", "{x};{y}", ("Tamaño", "Coût")),
    ],
)
def test_encodings(tmp_path, encoding, header, row, expected):
    (path := tmp_path / "t.csv").write_bytes(f"{header}\n{rows(row)}".encode(encoding))
    found = use(read_table(path))
    assert (pairs(found), names(found)) == (HOUSES, expected)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("sign", "£€²é°’×½Ã")
def test_a_lone_sign_is_read_rightly_in_a_table_of_any_length(tmp_path, encoding, sign):
    for count in (1, 2, 3, 500):
        (path := tmp_path / "t.csv").write_text(f"a{sign},b\n" + "5,7\n" * count, encoding)
        assert read_table(path).names == [f"a{sign}", "b"]


@pytest.mark.parametrize("shift", range(8))
def test_a_character_may_lie_across_the_end_of_a_chunk(tmp_path, shift):
    (path := tmp_path / "t.csv").write_text(f"a{'a' * shift},b\n" + "€5,€7\n" * 40_000, "utf-8")
    found = use(read_table(path))
    assert (len(found.points), found.axes.y.unit) == (40_000, "€")


@pytest.mark.parametrize(
    ("encoding", "header"),
    [
        ("cp1250", "Čtvrť;Cena"),
        ("cp932", "面積;価格"),
        ("cp1251", "Площадь;Цена"),
        ("gb18030", "面积;价格"),
    ],
)
def test_another_encoding_spoils_only_the_names(tmp_path, encoding, header):
    (path := tmp_path / "t.csv").write_text(f"{header}\n{rows('{x};{y}')}", encoding)
    assert pairs(use(read_table(path))) == HOUSES


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le"])
def test_wide_text_without_its_mark_is_refused(tmp_path, encoding):
    (path := tmp_path / "t.csv").write_text(PLAIN, encoding)
    with pytest.raises(Refusal, match="UTF-8"):
        read_table(path)


def test_a_first_point_that_could_be_such_a_header_is_kept_with_a_word():
    found = read("0,1\n1,3\n2,5\n")
    assert pairs(found) == [(0, 1), (1, 3), (2, 5)]
    assert "pandas" in found.report and not found.clean
    assert read("x,y\n0,1\n1,3\n2,5\n").clean


@pytest.mark.parametrize("unit", ["m2", " m2", " ft^2", " m²"])
def test_other_digits_may_have_a_unit_with_a_digit_in_it(unit):
    found = read(f"a,b\n١٢٠{unit},5\n٨٥{unit},6\n۹۰{unit},7\n70{unit},8\n")
    assert pairs(found) == [(120, 5), (85, 6), (90, 7), (70, 8)]


@each({
    "total": (LOTS + f"Total,{SUM}\n", 1),
    "in bold": (LOTS + f"**Total**,{SUM}\n", 1),
    "of rows that are not here": (LOTS + "Total (9 houses),15000,6000000\n", 1),
    "above a note": (LOTS + f"Sum,{SUM}\n\n" + "A note\n" * 12, 13),
    "with a skipped row in it": (LOTS + f"L7,n/a,500\nTotal,{sum(SIZES)},{sum(PRICES) + 500}\n", 2),
    "a rough average": (LOTS + "Average,1700,750000\n", 1),
    "in another language": (LOTS + f"Yhteensä,{SUM}\nKeskiarvo,{MEAN}\n", 2),
    "several": (LOTS + f"Mean,{MEAN}\nVariance,532112,4.4e11\nMax,3010,1725000\n", 3),
    "on top": (LOTS.replace("L1", f"All,{SUM}\nL1"), 1),
    "subtotals": (
        LOTS.replace("L3", "North total,2230,565000\nL3")
        + f"South total,8209,3945500\nGrand total,{SUM}\n",
        3,
    ),
    "a repeated header": (LOTS.replace("L4", "\nlot,size,price\nL4"), 1),
    "too many cells": (PLAIN + "1,500,300000\n", 1),
    "too many cells first": ("size,price\n1,500,300000\n" + BODY, 1),
    "a cell left out": (LOTS.replace("\n", ",3\n") + "1500,300000,3\n", 1),
    "a spoilt first row": ("a,b\n1000-1200,on request\n" + BODY, 1),
    "cut in a row": (PLAIN + "1500", 1),
    "a second table": (PLAIN + "\nbeds,baths\n3,2\n4,1\n", 3),
    "a second table, swapped": (PLAIN + "price,size\n300000,2000\n", 2),
})  # fmt: skip
def test_rows_that_are_not_houses_are_left_out_and_counted(case):
    found = read(case[0])
    assert (pairs(found), found.skipped, found.clean) == (HOUSES, case[1], False)
    assert found.report


@pytest.mark.parametrize(
    "word", ["Average", "Max", "Total renovation", "Mean Street", "All Saints", "Range"]
)
def test_a_house_is_not_a_summary_for_its_name_alone(word):
    assert pairs(read(LOTS + f"{word},2900,390000\n")) == [*HOUSES, (2900, 390_000)]


@pytest.mark.parametrize("row", [f",{SUM}", f"L7,{SUM}", f",{MEAN}"])
def test_a_row_needs_a_word_to_be_a_summary(row):
    assert len(read(f"{LOTS}{row}\n").points) == 7
    assert read(f"{PLAIN}{row.partition(',')[2]}\n").clean


def test_a_grade_called_average_is_not_a_summary():
    table = "| grade | a | b |\n" + rows("| Average | {x} | {y} |") + "| Average | 1700 | 750000 |"
    assert read(table).skipped == 0
    assert read(LOTS + "Average,1700,750000\nMax,900,200000\nL9,950,210000\n").skipped == 0


@pytest.mark.parametrize(
    "text",
    [
        "a,b\n271000 €,1572\n273000 €,1874\n2 rows\n",
        "Sales in 2024, north\n\na\tb\n271,000 €\t1572\n273,000.0 €\t1874\n",
        "Made 3 May 2024\n\na,b\n271 000 €,1 572\n273 000 €,1 874\n",
    ],
)
def test_spaces_within_cells_and_titles_are_not_separators(text):
    assert pairs(read(text)) == [(271_000, 1572), (273_000, 1874)]


def test_a_round_point_in_the_middle_is_not_an_average():
    assert read("x,y\n1000,200\n3000,400\n1500,250\n2500,350\n2000,300\n").skipped == 0


def test_a_row_of_words_does_not_end_a_table():
    assert pairs(read(LOTS.replace("L5", "L9,ask,on request\nL5"))) == HOUSES


def test_the_report_gives_each_row_s_place_and_fault():
    found = read("Title\n\n" + PLAIN + "\n900-950,1\n5,\n7 acres,8\n1,2,3\n")
    assert found.report == (
        "4 rows were skipped. Row 14: more or fewer cells than there are columns. "
        "Row 11 (“900-950”): no single number in “size”. "
        "Row 13 (“7 acres”): another unit in “size”. "
        "Row 12 (empty): no single number in “price”."
    )


def test_unquoted_thousands_are_never_shifted_into_place():
    with pytest.raises(Refusal, match="more or fewer cells"):
        read("size,price\n" + rows("{x},{y:,}"))
    for lot in ("{i}", "L{i}"):
        with pytest.raises(Refusal, match="more or fewer cells"):
            read("lot,size,price\n" + rows(lot + ",{x},{i}10,000"), x="size", y="price")


def test_only_a_whole_two_column_table_is_clean():
    assert read(PLAIN).clean
    assert not read(LOTS).clean


def test_unclear_columns_are_asked_about_and_can_be_named():
    text = "a,b,c\n" + rows("{x},7,{y}")
    with pytest.raises(Ambiguous, match="“a”, “b”, “c”") as caught:
        read(text)
    assert pairs(extract(parse_table(text), caught.value.suggestion)) == HOUSES
    assert pairs(read(text, x="A", y=3)) == HOUSES
    with pytest.raises(Refusal, match=r"no column “d”.*“a”, “b”, “c”"):
        read(text, x="d")


@pytest.mark.parametrize(
    ("zero", "one"), [("benign", "malignant"), ("no", "Yes"), ("-1", "1"), ("False", "True")]
)
def test_classes(zero, one):
    found = read(f"size,label\n1,{one}\n2,{zero}\n3,\n4,{one.upper()}\n", labelled=True)
    assert found.points.label.tolist() == [1, 0, 1]
    assert found.axes.classes[0] == zero
    assert found.skipped == 1


@pytest.mark.parametrize("other", ["be\u0301nin", "BÉNIN", "ｂénin", "bénin\u200b"])
def test_a_class_is_one_class_in_any_form_of_unicode(other):
    text = f"size,type\u0301\n1,bénin\n2,{other}\n3,malin\n"
    found = read(text, labelled=True, label="typé", positive=other)
    assert found.points.label.tolist() == [1, 1, 0]


def test_arff_classes_may_be_in_quotes_after_a_space():
    text = (
        "@relation r\n@attribute a real\n@attribute k {'a b',c}\n@data\n1, 'a b'\n2,'a b'\n3, c\n"
    )
    assert read(text, labelled=True).axes.classes == ("a b", "c")


def test_a_preview_shows_spare_cells_in_the_last_column():
    table = parse_table("a,b\n1,2\n3\n4,5,6\n7,8\n9,10\n")
    assert table.preview(3) == [["1", "2"], ["3", ""], ["4", "5, 6"]]
