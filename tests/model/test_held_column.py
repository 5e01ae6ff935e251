"""A table's “Held out” column, from the command line."""

import json

import numpy as np
import pytest

from model.cli import main

X = np.arange(1.0, 11)
Y = np.array([3, 4, 20, 9, 10, 14, -5, 17, 18, 22.0])
HELD = np.isin(X, [3, 7])


@pytest.fixture
def write(tmp_path):
    def table(header="a,b,Held out", words=("no", "yes"), held=HELD, name="t.csv", row="{},{},{}"):
        marks = (words[int(mark)] for mark in held)
        rows = (row.format(*cells) for cells in zip(X, Y, marks, strict=True))
        (path := tmp_path / name).write_text("\n".join([header, *rows]))
        return str(path)

    return table


@pytest.fixture
def run(capsys):
    def call(*words):
        assert main([*words, "--json"]) == 0
        out, err = capsys.readouterr()
        return json.loads(out), out + err

    return call


def line(rows):
    return np.polyfit(X[rows], Y[rows], 1)[::-1]


def cost(theta, rows):
    return np.mean((theta[0] + theta[1] * X[rows] - Y[rows]) ** 2) / 2


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Held out", ("no", "yes")),
        ("HELD OUT", ("No", " YES")),
        ("held_out", ("False", "True")),
        ("Held.out", ("0", "1")),
        ("Held-out", ("", "yes")),
    ],
)
@pytest.mark.parametrize("options", [[], ["--x", "a", "--y", "2"]])
def test_marked_rows_test_and_do_not_teach(write, run, name, words, options):
    facts, _ = run("fit", write(f"a,b,{name}", words), *options)
    assert facts["m"] == 8 and facts["theta"] == pytest.approx(line(~HELD), rel=1e-3)
    assert facts["test_cost"] == pytest.approx(cost(line(~HELD), HELD), rel=1e-3)


def test_of_two_such_columns_the_last_counts(write, run):
    assert run("fit", write("a,b,Held out,Held out", row="{},{},yes,{}"))[0]["m"] == 8


@pytest.mark.parametrize(
    "words",
    [
        ["fit", "--x", "Held out", "--y", "b"],
        ["fit", "--x", "a", "--x", "held out", "--y", "b"],
        ["fit", "--x", "a", "--y", "Held out"],
        ["classify", "--label", "Held out"],
        ["fit", "--hold-out", "0"],
    ],
)
def test_a_column_that_is_named_or_overruled_holds_nothing_out(write, run, words):
    facts, _ = run(words[0], write(words=("0", "1")), *words[1:])
    assert facts["m"] == 10 and facts["test_cost"] is None


def test_hold_out_takes_the_place_of_the_column(write, run):
    assert run("fit", write(), "--hold-out", "0.4")[0]["m"] == 6


@pytest.mark.parametrize(("more", "taught"), [([], ~HELD), (["--hold-out", "0"], X > 0)])
def test_with_a_test_file_the_cost_is_of_all_its_rows_and_no_others(write, run, more, taught):
    facts, _ = run("fit", write(), "--test", write(name="test.csv"), *more)
    assert facts["m"] == taught.sum()
    assert facts["test_cost"] == pytest.approx(cost(line(taught), X > 0), rel=1e-3)


def test_a_column_that_holds_out_every_row_is_refused_with_the_cure(write, run, capsys):
    assert main(["fit", path := write(held=X > 0)]) == 1
    assert "--hold-out 0" in capsys.readouterr().err
    assert run("fit", path, "--hold-out", "0")[0]["m"] == 10


def test_another_word_is_told_and_costs_no_row(write, run):
    facts, said = run("fit", write(words=("no", "perhaps")))
    assert facts["m"] == 10 and "more than yes and no" in said and "perhaps" in said


def test_it_is_neither_the_class_nor_a_feature_to_cluster(write, run, tmp_path):
    rows = (f"{x},{'PQ'[int(x) % 2]},{int(held)}" for x, held in zip(X, HELD, strict=True))
    (path := tmp_path / "kinds.csv").write_text("\n".join(["a,Kind,Held out", *rows]))
    facts, _ = run("classify", str(path))
    assert (facts["classes"], facts["m"], facts["test_m"]) == (["P", "Q"], 8, 2)
    facts, _ = run("cluster", write(words=("0", "1")), "--k", "1")
    assert facts["m"] == 10 and facts["centres"] == [pytest.approx([X.mean(), Y.mean()])]
