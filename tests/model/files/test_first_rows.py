"""A first row is used, asked about or reported: it is never taken or lost on a hunch."""

import pytest

from model.files.tables.sources import parse_table
from tests.model.files.tabular import read

NEAR_2000 = "A,1950,2010\nB,1820,1900\nC,2050,2080\nD,1990,2001\n"
MARKS = "A,55,61\nB,70,72\nC,48,50\nD,81,90\n"
FLATS = "Flat,900,200000\nHouse,1500,350000\nBarn,2100,410000\n"


@pytest.mark.parametrize(
    "first, rest",
    [
        ("Shop,2019,2020", NEAR_2000),
        ("Country,1995,2020", NEAR_2000),
        ("Country,2020,2010", NEAR_2000),
        ("Student,1,2", MARKS),
        ("Student,1,2", "A,2,3\nB,1,1\nC,4,5\n"),
        ("Dose,5,10", MARKS),
        ("Country,2019/20,2020/21", MARKS),
        ("Country,2019*,2020*", MARKS),
        ("Flat,1200-1300,ask", FLATS),
        ("Villa,1200-1300,ask", FLATS),
        ("Flat,unsure,ask", FLATS),
    ],
)
def test_a_row_that_may_be_names_or_a_point_is_asked_about(first, rest):
    assert parse_table(f"{first}\n{rest}").question.option.startswith("--header-row 1 if")


@pytest.mark.parametrize("first", ["Flat,n/a,n/a", "Flat,1200-1300,", "Flat,1200,ask"])
def test_a_spoilt_first_row_is_reported(first):
    assert "Row 1 (" in read(f"{first}\n{FLATS}").report


@pytest.mark.parametrize("text", [MARKS, FLATS, "1,2\n2,4\n3,6\n4,8\n"])
def test_an_ordinary_first_row_is_a_point(text):
    assert len(read(text).points) == text.count("\n")
