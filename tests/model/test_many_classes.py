"""Up to ten classes, one against the rest each; the threshold; and a linear machine's w and b."""

import json

import numpy as np
import pytest
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC

from model.cli import main
from model.data.points import Points
from model.errors import Refusal
from model.labs.tumours import explain, lecture
from model.running.status import State
from tests.model.classes import classes_table, last, learn, learn_table, overlapping
from tests.model.lines import run, status, theta


def thetas_of(oracle):
    return np.array([[*each.intercept_, *each.coef_[0]] for each in oracle.estimators_])


@pytest.mark.parametrize("method", ["batch", "newton"])
@pytest.mark.parametrize("k", [3, 10])
def test_logistic_regression_agrees_with_scikit_learn(k, method):
    table, x, y = classes_table(k)
    stepper = run(learn_table(table, method=method))
    one = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12)
    oracle, end = OneVsRestClassifier(one).fit(x, y), last(stepper)
    assert status(stepper).state is State.CONVERGED
    assert end.problem.thetas_at(end) == pytest.approx(thetas_of(oracle), rel=1e-6, abs=1e-7)
    answers = lecture.one_against_rest(thetas_of(oracle), np.column_stack([np.ones(len(x)), x]))
    assert np.array_equal(answers, oracle.predict(x))
    expected = metrics.confusion_matrix(y, answers)
    assert end.problem.confusion(end).counts == expected.tolist()


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize("k", [2, 4])
def test_the_machines_agree_with_libsvm(k, kernel):
    table, x, y = classes_table(k)
    stepper = run(learn_table(table, learner="svm", kernel=kernel, scaling=False, gamma=0.1))
    oracle = OneVsRestClassifier(SVC(kernel=kernel, gamma=0.1, tol=1e-3)).fit(x, y)
    svm, end = stepper.problem, last(stepper)
    scores = oracle.decision_function(x + 0.3).reshape(len(x), -1).T
    assert svm.scores_of(end, (x + 0.3).T) == pytest.approx(scores, abs=0.02)
    own = svm.scores(end, slice(None))
    clear = np.diff(np.sort(own if k > 2 else [own[0], 0 * own[0]], axis=0), axis=0)[-1] > 0.05
    assert np.array_equal(svm.answers(own)[clear], oracle.predict(x)[clear]) and clear.mean() > 0.5
    assert status(stepper).state is State.CONVERGED


@pytest.mark.parametrize("scaling", [True, False])
def test_w_and_b_are_in_the_units_of_the_points(scaling):
    table, x, y = classes_table(2)
    end = last(run(learn_table(table, learner="svm", kernel="linear", scaling=scaling)))
    mean, deviation = x.mean(axis=0), x.std(axis=0) if scaling else 1
    oracle = SVC(kernel="linear", tol=1e-5).fit((x - mean) / deviation, y)
    w = oracle.coef_[0] / deviation
    expected = [oracle.intercept_[0] - w @ mean, *w]
    assert end.problem.thetas_at(end)[0] == pytest.approx(expected, rel=5e-3, abs=1e-3)


def test_a_class_with_no_points_has_no_model_and_is_never_the_answer():
    table, _, y = classes_table(4)
    end = last(stepper := run(learn_table(table[y != 1])))
    assert (stepper.ending, end.problem.learnt) == (State.CONVERGED, (0, 2, 3))
    assert end.problem.confusion(end).given(1) == 0


def test_a_class_that_lies_apart_is_named():
    table, x, y = classes_table(3)
    stepper = run(learn_table(table.overwritten({0: x[:, 0] + 100 * (y == 2)})), 300)
    assert "can separate “kind 2” and the rest" in status(stepper).sentence


def test_eleven_classes_are_refused():
    with pytest.raises(Refusal, match="limit is 10"):
        learn_table(classes_table(11)[0])


@pytest.mark.parametrize("threshold", [0.1, 0.5, 0.8])
def test_the_threshold_trades_precision_for_recall_and_moves_no_theta(threshold):
    points = overlapping()
    stepper = run(learn(points, threshold=threshold))
    assert theta(stepper) == pytest.approx(theta(run(learn(points))))
    answers = 1 / (1 + np.exp(-np.polyval(theta(stepper)[::-1], points.x))) >= threshold
    found = stepper.problem.confusion(last(stepper))
    assert found.precision() == pytest.approx(metrics.precision_score(points.label, answers))
    assert found.recall() == pytest.approx(metrics.recall_score(points.label, answers))


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("settings", [{}, {"learner": "svm", "kernel": "linear"}])
def test_rounding_decides_no_answer_on_the_corners_of_xor(seed, settings):
    corners = Points.of([0, 0, 1, 1], [0, 1, 0, 1], [0, 1, 1, 0])
    end = last(run(learn(corners, seed=seed, features=2, **settings)))
    said = "\n".join(explain.report(end, confusion := end.problem.confusion(end)))
    assert "0 + 0 x₁ + 0 x₂" in said
    assert confusion.counts == [[0, 2], [0, 2]]


@pytest.fixture
def command(tmp_path, capsys):
    path = tmp_path / "points.csv"
    path.write_text("a,b,kind\n1,0,0\n2,1,1\n3,0,0\n4,1,1\n9,0,1\n10,1,1\n", encoding="utf-8")

    def called(name, *words):
        code = main([name, str(path), "--x", "a", *map(str, words), "--json"])
        out, err = capsys.readouterr()
        return err if code else json.loads(out)

    return called


def test_the_commands_take_a_start_and_a_place_to_predict(command):
    found = command("classify", "--label", "kind", "--start", -3, 1, "--steps", 0, "--predict", 4)
    assert found["theta"] == pytest.approx([-3, 1])
    assert (found["prediction"], found["answer"]) == (
        pytest.approx(1 / (1 + np.exp(-1))),
        "1",
    )
    start = "--y", "b", "--k", 2, "--no-scaling", "--start"
    found = command("cluster", *start, 9, 0, 1, 0, "--predict", 8, 0)
    assert (found["centres"], found["prediction"]) == ([[2.5, 0.5], [9.5, 0.5]], 1)
    assert "needs 4 numbers" in command("cluster", *start, 9, 0)
    assert "needs 2 numbers" in command("classify", "--label", "kind", "--start", 1)
    assert "--predict needs 1 value" in command("classify", "--label", "kind", "--predict", 1, 2)
