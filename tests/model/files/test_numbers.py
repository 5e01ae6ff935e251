"""Numbers as people write them, alone and in columns."""

from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from model.errors import Refusal
from model.files.extraction.choice import Ambiguous
from model.files.numbers import parse_typed
from tests.model.files.tabular import read

GROUPINGS = [("", "."), ("", ","), (",", "."), (".", ","), (" ", ","), ("\u202f", ","), ("’", ".")]
WRAPPINGS = ["{}", "${}", "{} €", "R$ {}", "CHF {}", "{} m²", "{} m2", "{} sq ft", " {} ", "₹{}"]
NEGATIVES = ["-{}", "−{}", "({})", "{}-", "– {}"]


def column(*cells, name="y", separator=";", **options):
    lines = [f'{i * i}{separator}"{cell}"' for i, cell in enumerate(cells, 2)]
    return read("\n".join([f"x{separator}{name}", *lines]), x=1, y=2, **options)


def written(value, grouping, indian, wrapping, negative):
    whole, point, fraction = f"{abs(value):f}".partition(".")
    groups = [whole[-3:]]
    while whole := whole[: -len(groups[0])]:
        groups.insert(0, whole[-2 if indian and grouping[0] == "," else -3 :])
    text = wrapping.format(grouping[0].join(groups) + (point and grouping[1]) + fraction)
    return negative.format(text.strip()) if value < 0 else text


decimals = st.builds(
    lambda digits, places: Decimal(digits).scaleb(-places),
    st.integers(-(10**19), 10**19) | st.integers(-(10**6), 10**6),
    st.integers(0, 6),
)
styles = st.tuples(
    st.sampled_from(GROUPINGS),
    st.booleans(),
    st.sampled_from(WRAPPINGS),
    st.sampled_from(NEGATIVES),
)


@given(st.lists(decimals, min_size=1, max_size=12), styles)
def test_any_style_reads_back_equal_or_is_asked_about(values, style):
    cells, expected = [written(value, *style) for value in values], list(map(float, values))
    mark = "point" if style[0][1] == "." else "comma"
    assert [parse_typed(cell, mark) for cell in cells] == expected
    assert column(*cells, decimal=mark).points.y.tolist() == expected
    try:
        assert column(*cells).points.y.tolist() == expected
    except Ambiguous as question:
        assert "decimal" in question.option


@given(
    st.lists(st.floats(-1e149, 1e149), min_size=1, max_size=12),
    st.sampled_from(["{!r}", "{:.18e}", "{:.3E}", "{:g}", "{:.25f}"]),
)
def test_a_program_s_numbers_are_read_as_python_reads_them(values, pattern):
    cells = [pattern.format(value) for value in values]
    assert column(*cells, decimal="point").points.y.tolist() == list(map(float, cells))


@pytest.mark.parametrize(
    ("name", "cells", "expected"),
    [
        ("y", ["$1.162M", "$993K", "$850,000"], [1_162_000, 993_000, 850_000]),
        ("y", ["£1.2m", "£850k", "£2bn"], [1.2e6, 850e3, 2e9]),
        ("y", ["1,2 Mio. €", "850 Tsd. €"], [1.2e6, 850e3]),
        ("y", ["₹1.18 Cr", "₹71.4 Lac"], [11_800_000, 7_140_000]),
        ("y", ["1.25 Cr", "45 L"], [12_500_000, 4_500_000]),
        ("y", ["3500万円", "1.2億円"], [35e6, 120e6]),
        ("y", ["250.000,- €", "1.250.000,- €"], [250_000, 1_250_000]),
        ("y", ["-$8", "$-9", "($10.50)", "$(11)", "+$3"], [-8, -9, -10.5, -11, 3]),
        ("y", ["١٢٥٠", "１２"], [1250, 12]),
        ("y", [".5", "5.", "1.5D+03"], [0.5, 5, 1500]),
        ("y", ["1.250", "12,5"], [1250, 12.5]),
        ("y", ["1.250", "0.750"], [1.25, 0.75]),
        ("y", ["$1,250", "$980"], [1250, 980]),
        ("y", ["190 m2[1]", "85 m2[12]", "70 m2"], [190, 85, 70]),
        ("y", ["5%", "7.5%"], [5, 7.5]),
        ("Price", ["1.2m", "0.8m"], [1.2e6, 0.8e6]),
        ("Length", ["1.2m", "0.8m"], [1.2, 0.8]),
        ("Temperature", ["273 K", "300 K"], [273, 300]),
        ("Fuel cost", ["12 L", "30 L"], [12, 30]),
    ],
)
def test_columns(name, cells, expected):
    assert column(*cells, name=name).points.y.tolist() == expected


@pytest.mark.parametrize(
    "cell",
    [
        *("1200-1300", "1200 – 1300", "1200 to 1300", "1200+", "~1200", "<500", "1200?", "12/3"),
        *("1 1/2", "12:30", "2020-01-02", "1.2.3", "0x1F", "1e", "2×10³", "10²", "12 34", "--5"),
        *("NaN", "inf", "-", "", "#DIV/0!", "$ -", "(-5)", "15 CR", "34 Sq. Yards", "from 5"),
    ],
)
def test_a_cell_that_is_not_one_definite_number_skips_its_row(cell):
    found = column("10", "25", cell, "31", "47")
    assert (found.points.y.tolist(), found.skipped) == ([10, 25, 31, 47], 1)


@pytest.mark.parametrize("odd", ["€5", "$500/mo", "5 m²"])
def test_a_stray_unit_skips_its_row(odd):
    assert column("$10", "$25", odd, "$31").points.y.tolist() == [10, 25, 31]


@pytest.mark.parametrize(
    "cells", [("$1.4 mil", "$310k", "$255k"), ("5 m²", "6 m²", "50 ft²", "60 ft²")]
)
def test_a_column_of_mixed_units_is_refused(cells):
    with pytest.raises(Refusal, match="mixes units"):
        column(*cells)


@pytest.mark.parametrize(
    "text",
    [
        "a;b\n2.608;602.000\n4.182;190.000\n",
        "a\tb\n2,608\t602,000\n4,182\t190,000\n",
        "a;b\n1,5;1\n2.5;2\n",
        "a,b\n85,R$ 791.000\n92,R$ 463.000\n",
        'a,b\n"1,500",1\n"2,250",2\n"3,50",3\n"4,500",5\n"5,100",7\n',
        "lat;size;price\n52.1234;1.250;7\n52.2345;980;8\n",
        "size;price\n125.5;310.000\n98.5;255.000\n",
        "size,price\n85,250.000\n92,310.000\n",
        "no;size;price\n1.;1.251;7\n2.;2.104;8\n",
    ],
)
def test_a_doubtful_decimal_mark_is_asked_about(text):
    with pytest.raises(Ambiguous, match="decimal mark"):
        read(text)


def test_the_answer_settles_it():
    assert column("2.608", "4.182", decimal="comma").points.y.tolist() == [2608, 4182]
    assert column("2.608", "4.182", decimal="point").points.y.tolist() == [2.608, 4.182]


def test_another_column_settles_it():
    assert read("size;price\n105,8;351.000\n71,4;329.000\n").points.y.tolist() == [351e3, 329e3]


def test_evidence_far_down_the_file_counts():
    found = read("a,b\n" + '7,"1,251"\n' * 30_000 + '7,"1,5"\n' * 9 + '8,"2,5"\n')
    assert found.points.y[[0, -1]].tolist() == [1.251, 2.5]


@pytest.mark.parametrize(
    ("text", "mark", "value"),
    [
        ("1,650", "point", 1650),
        ("1,650", "comma", 1.65),
        ("2,5", "point", 2.5),
        ("300k", "point", 3e5),
    ],
)
def test_typed_numbers(text, mark, value):
    assert parse_typed(text, mark) == value


@pytest.mark.parametrize("text", ["", "abc", "1.2m", "1e999", "nan", "1-2", "9" * 5000])
def test_typed_nonsense_is_refused(text):
    with pytest.raises(Refusal):
        parse_typed(text, "point")
