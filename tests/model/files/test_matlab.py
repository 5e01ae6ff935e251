"""MATLAB files, written by SciPy."""

import numpy as np
import pytest
from scipy.io import savemat

from model.errors import Refusal
from model.files.tables.form import Form
from model.files.tables.sources import read_table
from tests.model.files.tabular import names, use

X, Y, X_TEST, Y_TEST = np.random.default_rng(0).normal(size=(4, 9, 1))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "exercise.mat"


@pytest.mark.parametrize("compressed", [False, True])
def test_test_rows_are_another_sheet_though_they_are_as_many(path, compressed):
    variables = {"ytest": Y_TEST, "Xtest": X_TEST, "y": Y.T, "X": X, "m": 9}
    savemat(path, variables, do_compression=compressed)
    assert read_table(path).sheets == ("X, y", "Xtest, ytest")
    for sheet, x, y in (None, X, Y), ("Xtest", X_TEST, Y_TEST):
        found = use(read_table(path, Form(sheet)), fitted=True)
        assert names(found) == ("X", "y")
        assert np.array_equal(found.table.values, [x.ravel(), y.ravel()])


def test_a_matrix_gives_a_column_each(path):
    savemat(path, {"X": np.hstack([X, Y]), "y": (X > 0).astype(np.uint8)})
    found = use(read_table(path), labelled=True)
    assert names(found) == ("X1", "X2")
    assert np.array_equal(found.table.values, [X.ravel(), Y.ravel(), X.ravel() > 0])


def test_a_file_without_a_table_is_refused(path):
    savemat(path, {"alpha": 0.1})
    with pytest.raises(Refusal, match="no matrix"):
        read_table(path)
    savemat(path, {"X": X, "y": Y})
    path.write_bytes(path.read_bytes()[:-21])
    with pytest.raises(Refusal, match="damaged"):
        read_table(path)
