"""Documents and recovery copies of any columns, and the parts that columns play."""

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from model.cli import main
from model.content import Content
from model.data.dataset import Column, Dataset
from model.errors import Refusal
from model.files import document, draft, point_rows
from model.labs.housing.spec import SPEC

texts = st.text(max_size=8) | st.sampled_from(["]]", '"], [', "\\", "\n", '"points": ['])
KINDS = {
    "numbers": (Column("a", "m"), st.floats(-1e150, 1e150)),
    "classes": (Column("b", classes=("x", "y", "z")), st.integers(0, 2)),
    "text": (Column("c", text=True), texts),
}
FLATS = Dataset.of(
    [Column("Street", text=True), Column("Price"), Column("Rooms"), Column("Area")],
    [["Elm", "Oak", "Ash", "Yew"], [90, 210, 160, 400], [1, 3, 2, 4], [30, 70, 60, 125]],
)


@st.composite
def tables(draw):
    kinds = [KINDS[kind] for kind in draw(st.lists(st.sampled_from(list(KINDS)), max_size=5))]
    count = draw(st.integers(0, 12))
    values = [draw(st.lists(cell, min_size=count, max_size=count)) for _, cell in kinds]
    return Dataset.of([column for column, _ in kinds], values)


@given(tables())
def test_any_table_is_saved_exactly_as_rows_of_plain_json(tmp_path_factory, table):
    path, content = tmp_path_factory.getbasetemp() / "any", Content("other", table, {})
    draft.save(path, content, draft.Origin("a", None, None))
    assert draft.load(path)[0] == content
    document.save(path, content)
    assert document.load(path) == content
    rows = [list(row) for row in zip(*(values.tolist() for values in table.values), strict=True)]
    assert json.loads(path.read_bytes())["points"] == rows


def test_text_may_straddle_the_chunks(tmp_path, monkeypatch):
    monkeypatch.setattr(point_rows, "CHUNK", 64)
    words = [f'{n}]], ["' * (n % 4) for n in range(200)]
    content = Content("other", Dataset.of(FLATS.columns[:2], [words, range(200)]), {})
    document.save(tmp_path / "a", content)
    assert document.load(tmp_path / "a") == content


def test_a_plain_point_set_has_the_keys_of_version_1(tmp_path):
    document.save(tmp_path / "a", Content("housing", SPEC.table.holding(FLATS.values[1:3]), {}))
    saved = json.loads((tmp_path / "a").read_bytes())
    assert (saved["version"], saved["labelled"], saved["points"][0]) == (2, False, [90, 1])
    assert saved["axes"]["x"] == {"name": "Size", "unit": "ft²"} and "columns" not in saved


@pytest.mark.parametrize("feature", [2, 3])
def test_the_settings_say_which_column_is_learnt_from(tmp_path, capsys, feature):
    roles = {"roles": {"features": [feature], "target": 1}}
    document.save(tmp_path / "a.descent", Content("housing", FLATS, roles))
    main(["fit", str(tmp_path / "a.descent"), "--json"])
    found = json.loads(capsys.readouterr().out)
    assert found["theta"] == pytest.approx(
        np.polyfit(FLATS.values[feature], FLATS.values[1], 1)[::-1]
    )
    assert found["columns"] == [FLATS.columns[feature].name, "Price"]


@pytest.mark.parametrize(
    ("features", "target", "cause"),
    [
        ([0], 1, "numbers in column 1"),
        ([2], 4, "numbers in column 5"),
        ([-1], 1, "numbers in column 0"),
        ([1], 1, "does not suit"),
        ([2], None, "does not suit"),
    ],
)
def test_roles_that_the_table_cannot_fill_are_refused(features, target, cause):
    with pytest.raises(Refusal, match=cause):
        SPEC.settings_for(FLATS, {"roles": {"features": features, "target": target}})


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([[1, 2, 0]], "column 1 must hold only text"),
        ([["a", "b", 0]], "column 2 must hold only numbers"),
        ([["a", 2, 2]], "from 0 to 1"),
        ([["a", 2, 0], ["b", 2]], "one length"),
        ([["a", 2]], "3 values"),
    ],
)
def test_a_value_that_does_not_suit_its_column_is_named(tmp_path, rows, cause):
    columns = [{"name": "a", "text": True}, {"name": "b"}, {"name": "c", "classes": ["n", "y"]}]
    whole = {"format": "descent-lab", "version": 2, "lab": "x", "columns": columns, "points": rows}
    (tmp_path / "a").write_text(json.dumps(whole))
    with pytest.raises(Refusal, match=cause):
        document.load(tmp_path / "a")
