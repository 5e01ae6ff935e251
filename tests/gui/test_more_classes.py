"""The tumours and clusters labs with more classes, more features and curves."""

import csv
from dataclasses import asdict

import numpy as np
import pytest
from PySide6.QtGui import QImage
from sklearn.cluster import KMeans
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, precision_score, recall_score
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.svm import SVC

from gui import theme
from gui.canvas.density import Density
from gui.plots.sketch import Sketch
from model.content import Content
from model.data.settings import Roles
from model.files.document import save
from model.labs.clusters.regions import regions
from tests.gui.user import numbers
from tests.model.classes import classes_table


@pytest.fixture
def opened(user, tmp_path):
    def open_table(k, n, lab="tumours", m=200, shown=(), **settings):
        table, path = classes_table(k, n, m)[0], tmp_path / "more.descent"
        roles = Roles(tuple(range(n)), n if lab == "tumours" else None, shown=shown)
        usual = {"features": n, "method": "newton"} if lab == "tumours" else {}
        save(path, Content(lab, table, usual | settings | {"roles": asdict(roles)}))
        user.open(path)
        user.settle()
        return np.column_stack(table.values[:n]), table.values[n]

    return open_table


def exact():
    return LogisticRegression(C=np.inf, tol=1e-10, solver="newton-cholesky")


def boundary(user, monkeypatch):
    """The places in view that the model's thick line goes through."""
    found = []
    for name in ("curve", "stroke"):

        def watch(sketch, x, y, colour, width=1, *rest, **named):
            if colour == theme.now.model and width > 2:
                found.append(np.column_stack([x, y]))

        monkeypatch.setattr(Sketch, name, watch)
    user.lab.canvas.grab()
    places = found[-1][np.isfinite(found[-1]).all(axis=1)]
    assert len(places) > 20
    return places


@pytest.mark.parametrize("learner", ["logistic", "svm"])
@pytest.mark.parametrize(("k", "n", "features"), [(10, 2, 2), (3, 2, 1), (2, 4, 4), (4, 3, 3)])
def test_every_page_draws(user, opened, learner, k, n, features):
    opened(k, n, m=60, features=features, learner=learner)
    user.finish()
    user.type("Predict", "5")
    for page in ("Model", "Explore", "Maths", "Points", "Train"):
        user.tab(page)
        user.window.grab()
    assert numbers(user.read("Accuracy"))[1] == 60


def test_ten_classes_have_their_matrix_and_borders(user, opened, monkeypatch):
    x, y = opened(10, 2)
    user.finish()
    oracle = OneVsRestClassifier(exact()).fit(x, y)
    assert user.find("Confusion matrix").counts == confusion_matrix(y, oracle.predict(x)).tolist()
    second, best = np.sort(oracle.decision_function(boundary(user, monkeypatch)))[:, -2:].T
    assert (best - second).max() < 0.02


def test_a_class_is_added_named_clicked_and_undone(user):
    user.tab("Tumours")
    user.press("Two features")
    user.add([(1, 30)])
    user.tab("Points")
    user.press("Add a class")
    user.type("Class 2 name", "cyst")
    user.choose("Class to add", "cyst")
    user.add([(5, 60)])
    assert user.lab.document.points.label.tolist() == [0, 2]
    assert not user.find("Remove the last").isEnabled()
    user.press("One feature")
    user.click(3, 1.2)
    user.click(7, 1.9)
    assert user.lab.document.points.label.tolist() == [0, 2, 1, 2]
    for _ in range(6):
        user.menu("Edit", "Undo")
    assert user.lab.document.axes.classes == ("benign", "malignant")


def test_the_density_picture_has_every_class(user, opened):
    opened(5, 2, m=6000)
    centres = Density(user.lab.document.points, user.lab.canvas.frame).cells()[1]
    assert set(centres.label) == set(range(5))


def test_a_curved_boundary_follows_the_threshold(user, opened, monkeypatch):
    x, y = opened(2, 2)
    user.tab("Model")
    user.type("Degree", "2")
    user.type("Threshold", "0.3")
    user.finish()
    oracle = make_pipeline(PolynomialFeatures(2, include_bias=False), exact()).fit(x, y)
    answers = oracle.predict_proba(x)[:, 1] >= 0.3
    assert numbers(user.read("Precision")) == [round(100 * precision_score(y, answers), 1)]
    assert numbers(user.read("Recall")) == [round(100 * recall_score(y, answers), 1)]
    chances = oracle.predict_proba(boundary(user, monkeypatch))[:, 1]
    assert chances == pytest.approx(0.3, abs=0.002)


@pytest.mark.parametrize("learner", ["logistic", "svm"])
def test_the_canvas_is_a_cut_at_the_typed_values(user, opened, monkeypatch, learner):
    x, y = opened(2, 3, shown=(2, 0), learner=learner)
    user.finish()
    user.type(f"Predict with {user.lab.document.columns[1].name}", "6")
    model = SVC(tol=1e-9, gamma=0.33) if learner == "svm" else exact()
    oracle = make_pipeline(StandardScaler(), model).fit(x, y)
    across, up = boundary(user, monkeypatch).T
    places = np.column_stack([up, np.full(len(up), 6), across])
    assert oracle.decision_function(places) == pytest.approx(0, abs=0.02)
    assert "One more feature is held fixed" in user.read("About the canvas")
    user.type("Predict", "4")
    user.type("Predict x₂", "7")
    if learner == "logistic":
        assert user.read("Prediction") == f"{100 * oracle.predict_proba([[7, 6, 4]])[0, 1]:.1f}%"


def test_columns_are_ticked_during_a_run(user, opened):
    x, y = opened(2, 3)
    user.tab("Model")
    first, second, _, _ = (f"Use {column.name}" for column in user.lab.document.columns)
    for tick, used in ((first, [1, 2]), (second, [2]), (first, [2, 0])):
        user.press(tick)
        oracle = exact().fit(x[:, used], y)
        theta = np.r_[oracle.intercept_, oracle.coef_[0]]
        assert user.finish().position == pytest.approx(theta, rel=1e-3)


def test_a_linear_machine_shows_w_and_b(user, opened):
    x, y = opened(2, 3, learner="svm", kernel="linear", scaling=False)
    user.finish()
    oracle = SVC(kernel="linear", tol=1e-9).fit(x, y)
    expected = [*oracle.coef_[0], *oracle.intercept_]
    assert numbers(user.read("w and b")) == pytest.approx(expected, abs=2e-3)


def test_clusters_go_by_every_feature(user, opened, tmp_path):
    x, _ = opened(3, 4, "clusters", shown=(3, 1), scaling=False)
    centres = user.finish().position.reshape(3, 4)
    oracle = KMeans(3, init=centres, n_init=1).fit(x)
    assert centres == pytest.approx(oracle.cluster_centers_)
    user.window.grab()
    assert user.lab.canvas.lens.points.label.tolist() == oracle.labels_.tolist()
    assert user.find("Centres").columnCount() == 6
    user.will(path := tmp_path / "clusters.csv")
    user.menu("File", "Export", "Points with Their")
    _, *rows = csv.reader(path.read_text("utf-8-sig").splitlines())
    assert np.array([row[:4] for row in rows], float) == pytest.approx(x)
    assert [int(row[-1]) - 1 for row in rows] == oracle.labels_.tolist()
    user.lab.player.play(False)
    user.drag(centres[0, [3, 1]], centres[0, [3, 1]] + 1)
    user.settle()
    moved = user.moment.problem.start.reshape(3, 4) - centres
    assert moved[0] == pytest.approx([0, 1, 0, 1], abs=0.1)


def test_regions_of_a_cut_go_by_the_whole_distance():
    rng = np.random.default_rng(0)
    centres, heights = rng.uniform(0, 1, (8, 2)), rng.uniform(0, 0.2, 8)
    outlines = regions(centres, np.array([[0, 0], [1, 0], [1, 1], [0, 1.0]]), heights)
    area = 0
    for j, outline in enumerate(outlines):
        apart = np.square(outline[:, np.newaxis] - centres).sum(axis=2) + heights
        assert apart[:, j] == pytest.approx(apart.min(axis=1))
        x, y = outline.T
        area += (x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2
    assert area == pytest.approx(1)


@pytest.mark.parametrize(
    ("lab", "learner"), [("clusters", ""), ("tumours", "logistic"), ("tumours", "svm")]
)
def test_changes_during_a_run_can_be_undone(user, opened, lab, learner):
    opened(3, 4, lab, m=45, **({"learner": learner} if learner else {}))
    document = user.lab.document
    names, before = [column.name for column in document.columns], document.settings
    user.tab("Model")
    user.pause()
    changes = [
        lambda: user.choose("Shown up", names[2]),
        lambda: user.press(f"Use {names[0]}"),
        lambda: user.press(f"Use {names[3]}"),
        lambda: user.choose("Shown across", names[1]),
        lambda: user.press(f"Use {names[0]}"),
    ]
    for change in changes:
        user.step(2)
        change()
        user.window.grab()
        user.settle()
        user.window.grab()
        user.lab.player.reset()
        user.settle()
        user.window.grab()
    while document.undo.canUndo():
        user.menu("Edit", "Undo")
        user.window.grab()
    assert document.settings == before


def test_a_table_of_four_classes_opens_with_each(user, tmp_path):
    path = tmp_path / "kinds.csv"
    rows = (f"{i % 4 + i / 50},{i * 7 % 11},{'abcd'[i % 4]}\n" for i in range(40))
    path.write_text("width,height,kind\n" + "".join(rows))
    user.tab("Tumours")
    user.open(path)
    user.settle()
    assert user.find("Confusion matrix").names == tuple("abcd")


def test_three_classes_of_three_features_are_exported(user, opened, tmp_path):
    x, _ = opened(3, 3, m=60, degree=2, penalty=1.0)
    user.finish()
    for command, name in ((["Points"], "points.csv"), (["Picture", "Canvas"], "picture.png")):
        user.will(tmp_path / name)
        user.menu("File", "Export", *command)
    _, *rows = csv.reader((tmp_path / "points.csv").read_text("utf-8-sig").splitlines())
    assert np.array([row[:3] for row in rows], float) == pytest.approx(x)
    assert not QImage(str(tmp_path / "picture.png")).isNull()
