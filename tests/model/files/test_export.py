"""Exported tables read back unchanged, here and in other programs."""

import csv

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from model.data.dataset import Column
from model.data.points import Axes, Points
from model.files.exports import spreadsheet
from model.files.tables.sources import parse_table, read_table
from tests.model.files.tabular import names, use

POINTS = Points.of([1.125, 2.375, 4.001], [310.125, 255.875, 980])
HOSTILE = [
    *("=1+1", "+1", "-x", "@SUM(A1)", "<b>x</b>", "'); import os", "'quoted'", 'a "b", c', "a;b"),
    *("a\tb", "a\nb", "a|b", "# x", " x ", "2024", "1-2", "NaN", "[[", "ft²", "Total", "$", "```"),
]


def axes_of(x, y, classes=()):
    return Axes(Column.from_header(x), Column.from_header(y), classes)


@pytest.mark.parametrize("suffix", [".csv", ".tsv"])
@pytest.mark.parametrize("name", HOSTILE)
def test_an_axis_name_stays_text(tmp_path, name, suffix):
    path = tmp_path / f"points{suffix}"
    for labels in [(name, "b"), ("a", name), (name, name)]:
        spreadsheet.write_table(path, *spreadsheet.point_columns(POINTS, axes_of(*labels)))
        found = use(read_table(path))
        assert (names(found), found.points, found.clean) == (labels, POINTS, True)
        with path.open(encoding="utf-8-sig", newline="") as file:
            header = next(csv.reader(file, delimiter="," if suffix == ".csv" else "\t"))
        assert [cell.removeprefix("'") for cell in header] == list(labels)
        assert not any(cell.startswith(tuple("=+-@\t\r")) for cell in header)


@pytest.mark.parametrize("x", ["Price", "Rent (€)", "y", "Size", "x: a", "y: b"])
@pytest.mark.parametrize("y", ["Size", "Area (m²)", "x", "Price", "x: a", "y: b"])
@pytest.mark.parametrize("classes", [(), ("no", "yes")])
def test_the_axes_never_change_places(x, y, classes):
    points = Points.of(POINTS.x, POINTS.y, [0, 1, 1] if classes else None)
    axes = axes_of(x, y, classes)
    text = spreadsheet.table_text(*spreadsheet.point_columns(points, axes), ",")
    found = use(parse_table(text), labelled=bool(classes))
    assert (found.points, found.axes) == (points, axes)


numbers = st.floats(-1e150, 1e150) | st.integers(-9999, 9999).map(lambda n: n / 1000)


@given(st.lists(st.tuples(numbers, numbers), min_size=1, max_size=20), st.sampled_from(",\t"))
def test_points_read_back_bit_for_bit(rows, separator):
    points = Points.of(*zip(*rows, strict=True))
    text = spreadsheet.table_text(*spreadsheet.point_columns(points, axes_of("x", "y")), separator)
    found = use(parse_table(text)).points
    assert (found.x.tobytes(), found.y.tobytes()) == (points.x.tobytes(), points.y.tobytes())


def test_classes_read_back(tmp_path):
    points, axes = Points.of([1, 5, 3], [4, 9, 6], [1, 0, 1]), axes_of("a", "b", ("yes", "=no"))
    spreadsheet.write_table(tmp_path / "p.csv", *spreadsheet.point_columns(points, axes))
    found = use(read_table(tmp_path / "p.csv"), labelled=True)
    assert (found.points, found.axes) == (points, axes)


@pytest.mark.parametrize(
    ("classes", "header"), [(("0", "1"), "Class"), (("1", "0"), "Class (0 = 1; 1 = 0)")]
)
def test_classes_that_are_their_own_numbers_need_no_key(classes, header):
    points, axes = Points.of([1, 5, 3], [4, 9, 6], [1, 0, 1]), axes_of("a", "b", classes)
    names, columns = spreadsheet.point_columns(points, axes)
    assert names[2] == header
    for name in header, "Class (0 = {}; 1 = {})".format(*classes):
        text = spreadsheet.table_text([*names[:2], name], columns, ",")
        found = use(parse_table(text), labelled=True)
        assert (found.points, found.axes) == (points, axes)


def test_more_than_two_classes_keep_their_names(tmp_path):
    points = Points.of([1, 5, 3, 2, 8, 7], [4, 9, 6, 1, 3, 2], [2, 0, 1, 1, 0, 2])
    axes = axes_of("a", "b", ("ash", "elm", "yew"))
    spreadsheet.write_table(tmp_path / "p.csv", *spreadsheet.point_columns(points, axes))
    found = use(read_table(tmp_path / "p.csv"), labelled=True)
    assert (found.points, found.axes) == (points, axes)


def test_numpy_reads_a_long_export(tmp_path):
    table = np.random.default_rng(0).normal(size=(20_000, 2))
    spreadsheet.write_table(tmp_path / "p.csv", ["a", "b"], list(table.T))
    assert np.array_equal(np.loadtxt(tmp_path / "p.csv", delimiter=",", skiprows=1), table)


def test_a_value_that_is_not_finite_is_left_empty():
    assert (
        spreadsheet.table_text(["i", "J"], [np.arange(2), np.array([0.5, np.inf])], ",")
        == "i,J\n0,0.5\n1,\n"
    )
