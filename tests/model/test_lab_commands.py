"""`descent classify` and `descent cluster`."""

import json

import numpy as np
import pytest
from sklearn.cluster import KMeans
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

from model.cli import main
from model.labs.tumours.svm import Svm
from tests.model.classes import matrix, overlapping, sample, sample_path
from tests.plain import points_in


@pytest.fixture
def table(tmp_path):
    def write(**columns):
        rows = [columns, *zip(*columns.values(), strict=True)]
        path = tmp_path / "table.csv"
        path.write_text("".join(",".join(map(str, row)) + "\n" for row in rows))
        return path

    return write


@pytest.fixture
def facts(capsys):
    def ask(command, path, options=""):
        assert main([command, str(path), *options.split(), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return ask


def logistic(x, label):
    fitted = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-13).fit(x, label)
    return np.r_[fitted.intercept_, fitted.coef_[0]]


def test_classify_by_one_column_with_words_for_labels(table, facts):
    points = overlapping()
    path = table(size=points.x, age=points.y, kind=np.where(points.label, "ill", "well"))
    expected = logistic(matrix(points, 1), points.label)
    found = facts("classify", path, "--x size --label kind --positive ill")
    assert (found["status"], found["m"]) == ("converged", 60)
    assert found["theta"] == pytest.approx(expected, rel=1e-6)
    assert found["correct"] == ((expected[0] + expected[1] * points.x > 0) == points.label).sum()
    flipped = facts("classify", path, "--x size --label kind --positive well")
    assert flipped["theta"] == pytest.approx(-expected, rel=1e-6)


def test_classify_converges_on_features_that_nearly_agree(table, facts):
    points = overlapping(300)
    twin = 6 * points.x + points.y / 50
    path = table(a=points.x, b=twin, label=points.label)
    found = facts("classify", path)
    assert found["status"] == "converged"
    assert found["theta"] == pytest.approx(logistic(np.c_[points.x, twin], points.label), rel=1e-5)


@pytest.mark.parametrize("gap", [2, 0.01, 0.0005])
def test_separable_classes_end_all_correct_however_narrow_the_gap(table, facts, gap):
    size = np.r_[np.linspace(0, 3, 12), np.linspace(3 + gap, 20, 30)]
    found = facts("classify", table(size=size, label=(size > 3) * 1), "--x size --label label")
    assert (found["status"], found["correct"], found["separable"]) == ("stopped", 42, True)


def test_the_svm_counts_as_libsvm_does(table, facts):
    points = overlapping(150)
    path = table(a=points.x, b=points.y, label=points.label)
    found = facts("classify", path, "--x a --y b --label 3 --svm --c 2 --gamma 0.02 --no-scaling")
    oracle = SVC(C=2, gamma=0.02, tol=1e-8).fit(matrix(points), points.label)
    assert found["correct"] == (oracle.predict(matrix(points)) == points.label).sum()
    assert "theta" not in found and found["status"] == "converged"


def test_each_held_out_point_is_scored_once(table, facts, monkeypatch):
    points, scored, score = overlapping(150), [], Svm.scores_of

    def noting(svm, moment, columns):
        scored.append(len(columns[0]))
        return score(svm, moment, columns)

    monkeypatch.setattr(Svm, "scores_of", noting)
    path = table(a=points.x, b=points.y, label=points.label)
    found = facts("classify", path, "--x a --y b --label 3 --svm --hold-out 0.2")
    assert sum(scored) == found["test_m"] == 30


def test_a_document_brings_its_own_settings(facts):
    assert facts("classify", sample_path("rings"))["correct"] == 150
    assert len(facts("classify", sample_path("wisconsin-radius-and-texture"))["theta"]) == 3
    assert len(facts("cluster", sample_path("market-segments"))["centres"]) == 5


@pytest.mark.parametrize("seed", range(3))
def test_cluster_finds_the_best_centres_whatever_the_seed(facts, seed):
    x = matrix(points_in(sample("old-faithful")))
    found = facts("cluster", sample_path("old-faithful"), f"--k 3 --no-scaling --seed {seed}")
    oracle = KMeans(3, n_init=100, tol=0, random_state=0).fit(x)
    order = oracle.cluster_centers_[:, 0].argsort()
    assert found["centres"] == pytest.approx(oracle.cluster_centers_[order])
    assert found["sizes"] == list(np.bincount(oracle.labels_)[order])


def test_the_plain_output_reads_well(capsys):
    main(["classify", str(sample_path("wisconsin-radius"))])
    main(["cluster", str(sample_path("old-faithful")), "--no-scaling"])
    text = capsys.readouterr().out
    assert "h(x) = g(−15.24587 + 1.033589 x)" in text and "500 of 569 right (87.9%)" in text
    assert "100 points around Eruption (min) = 2.09433, Wait for the next (min) = 54.75" in text


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("cluster --x a --y b --k 4", "4 different points"),
        ("cluster --x a --y b", "--k"),
        ("cluster --x a --y b --k 0", "from 1 to 50"),
        ("cluster --x a --y b --k 2 --starts 0", "--starts"),
        ("classify --x a --label label --gamma 2", "add --svm"),
        ("classify --x a --label label --svm --alpha 2", "for logistic regression"),
        ("classify --x a --label label --svm --c 0", "C must be"),
    ],
)
def test_what_cannot_be_used_gets_one_line(table, capsys, words, cause):
    command, *options = words.split()
    assert main([command, str(table(a=[1, 2, 3], b=[5, 3, 4], label=[0, 1, 0])), *options]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


def test_the_steps_of_two_methods_are_counted_together(table, facts, capsys):
    path = table(size=[1, 2, 3, 4, 5, 6, 7, 1e6], kind=[0, 0, 1, 0, 1, 1, 1, 1])
    found = facts("classify", path, "--seed 0")
    main(["classify", str(path), "--seed", "0"])
    said = capsys.readouterr().out
    assert "Newton’s method took over after step 1,000" in said
    assert f"Converged after {found['steps']:,} steps" in said


def test_classify_uses_newtons_method_unless_told_how_to_descend(table, facts, capsys):
    path = table(size=[1, 2, 3, 4, 5, 6, 7, 9], kind=[0, 0, 1, 0, 1, 0, 1, 1])
    quick, batch = facts("classify", path), facts("classify", path, "--method batch")
    assert quick["status"] == batch["status"] == "converged"
    assert quick["theta"] == pytest.approx(batch["theta"], rel=1e-7)
    assert 0 < quick["steps"] < 10 < batch["steps"]
    main(["classify", str(path)])
    assert "Using Newton’s method." in capsys.readouterr().out


@pytest.mark.parametrize(("middle", "separable"), [(4, False), (3.9, True)])
def test_classes_that_do_not_overlap_stop_by_themselves(table, facts, middle, separable):
    path = table(hours=[1, 2, middle, 4, 5, 9], passed=[0, 0, 0, 1, 1, 1])
    found = facts("classify", path)
    assert (found["separable"], found["correct"]) == (separable, 5 + separable)
    assert found["steps"] < 2_000


def test_a_run_left_to_us_is_not_stopped_short_by_a_small_cap(table, facts, monkeypatch):
    chance = np.random.default_rng(3)
    a, b = chance.normal(size=(2, 300)) + chance.normal(size=300)
    path = table(a=a, b=b, y=a - b + chance.standard_t(2, 300))
    plain = facts("fit", path, options := "--x a --x b --y y --loss huber")
    monkeypatch.setattr("model.labs.housing.command.step_cap", lambda fit: plain["steps"] - 10)
    hurried = facts("fit", path, options)
    assert hurried["status"] == "converged" and hurried["steps"] < plain["steps"]
    assert hurried["theta"] == pytest.approx(plain["theta"], abs=1e-6)
    assert facts("fit", path, f"{options} --method batch")["status"] == "stopped"


def test_starts_that_are_judged_early_still_end_where_no_point_moves(table, facts):
    x = np.random.default_rng(4).lognormal(0, 0.5, (60_000, 2)).round(4)
    found = facts("cluster", table(a=x[:, 0], b=x[:, 1]), "--k 9 --no-scaling")
    again = KMeans(9, init=np.array(found["centres"]), tol=0).fit(x)
    assert found["steps"] > 100 and again.cluster_centers_ == pytest.approx(
        np.array(found["centres"])
    )
    assert found["cost"] < 1.005 * KMeans(9, n_init=3, random_state=0).fit(x).inertia_ / len(x)
