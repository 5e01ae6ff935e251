"""Dates as a feature, checked against the standard library's calendar."""

from datetime import datetime, timedelta

import numpy as np
import pytest

from model.content import Content
from model.data.dates import date_text
from model.errors import Question, Refusal
from model.files import document
from model.files.dates import parse_date
from model.files.exports.spreadsheet import point_columns, table_text
from model.files.extraction.choice import Choice
from model.files.extraction.extract import extract
from model.files.tables.sources import parse_table
from tests.model.files.tabular import read

START = datetime(2023, 12, 29)
DAYS = [40, 0, 3, 62, 15, 400, 1200]


def table(spelling, days=DAYS):
    dates = (START + timedelta(float(day)) for day in days)
    return "When,Temp\n" + "".join(f'"{d:{spelling}}",{i}.5\n' for i, d in enumerate(dates))


@pytest.mark.parametrize(
    "spelling",
    "%Y-%m-%d|%Y/%m/%d|%d/%m/%Y|%m/%d/%Y|%d.%m.%Y|%m/%d/%y|%d %B %Y|%b %d, %Y|%d-%b-%y|"  # noqa: SIM905
    "%A, %B %d, %Y|%Y-%m-%d 00:00:00|%Y-%m-%dT00:00:00Z".split("|"),
)
def test_a_date_is_the_days_since_the_earliest(spelling):
    found = read(table(spelling), fitted=True)
    assert (found.points.x.tolist(), found.axes.x.origin) == (DAYS, "2023-12-29")
    assert "days since 2023-12-29" in found.columns


@pytest.mark.parametrize("spelling", ["%Y-%m-%d %H:%M", "%m/%d/%Y %I:%M:%S %p"])
def test_times_are_fractions_of_a_day(spelling):
    days = [0.25, 0.5, 1, 20.75]
    assert read(table(spelling, days), fitted=True).points.x.tolist() == days


@pytest.mark.parametrize(
    "cells, days",
    [
        ("2024-01|2024-02|2024-03", [0, 31, 60]),
        ("1 March 2024|2 March 2024|3 April 2024", [0, 1, 33]),
        ("Jan 2024|Feb 2024|Mar 2024", [0, 31, 60]),
        ("1. März 2024|2 mars 2024|3 de abril de 2024", [0, 1, 33]),
        ("2024年3月1日|2024年3月2日|2024年4月3日", [0, 1, 33]),
        ("2024-03-01T02:00+02:00|2024-03-01T07:00-05:00|2024-03-02", [0, 0.5, 1]),
    ],
)
def test_other_spellings(cells, days):
    text = "When,Temp\n" + "".join(f"{cell},{i}\n" for i, cell in enumerate(cells.split("|")))
    assert read(text, fitted=True).points.x.tolist() == days


@pytest.mark.parametrize("cells", ["01/02/2024 03/02/2024 05/02/2024", "13/01/2024 01/13/2024"])
def test_day_or_month_first_is_asked_about(cells):
    text = "When,Temp\n" + "".join(f"{cell},{i}\n" for i, cell in enumerate(cells.split()))
    with pytest.raises(Question, match="day or the month") as asked:
        read(text, fitted=True)
    assert asked.value.option == "--dates day-first or --dates month-first"


@pytest.mark.parametrize("order, days", [("day", [0, 2]), ("month", [0, 60])])
def test_the_answer_is_followed(order, days):
    cells = parse_table("When,Temp\n01/02/2024,1\n03/02/2024,2\n")
    assert extract(cells, Choice(0, 1, fitted=True, order=order)).points.x.tolist() == days


def test_a_day_that_does_not_exist_is_skipped_and_is_not_the_earliest():
    found = read("Id,Temp,When\n1,5,2023-02-29\n2,6,2023-03-02\n3,8,2023-03-05\n", fitted=True)
    assert (found.points.x.tolist(), found.points.y.tolist()) == ([0, 3], [6, 8])
    assert "Row 2 (“2023-02-29”): no date" in found.report


def test_school_years_are_not_months():
    with pytest.raises(Refusal):
        read("Year,Pupils\n2008-09,5\n2009-10,7\n2010-11,8\n", fitted=True)


def test_dates_are_saved_exported_and_read_back(tmp_path):
    found = read(table("%d %b %Y %H:%M", [0.25, 3, 70.5]), fitted=True)
    document.save(tmp_path / "a.descent", Content("housing", found.table, {}))
    assert document.load(tmp_path / "a.descent").table == found.table
    for separator in ",\t":
        text = table_text(*point_columns(found.points, found.axes), separator)
        assert text.splitlines()[2] == f"2024-01-01{separator}1.5"
        assert read(text, fitted=True).table == found.table


def test_what_is_shown_can_be_typed():
    for days in np.random.default_rng(0).integers(-(10**7), 10**7, 50) / 1440:
        assert parse_date(date_text(days, "2022-03-01"), "2022-03-01") == pytest.approx(days)
    assert date_text(1e9, "2022-03-01") == "1e+09 days"
    for text in "01/02/2024", "12", "2023-02-29":
        with pytest.raises(Refusal, match="year-month-day"):
            parse_date(text, "2022-03-01")
