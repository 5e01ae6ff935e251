from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from gui import theme
from gui.labs.tumours import svm_overlay
from gui.panels.point_table import PointTable
from model.content import Content
from model.files.document import save
from model.labs.tumours.machine import Machine
from tests.gui.test_canvas import colour_at, near
from tests.gui.user import RIGHT, numbers
from tests.model.classes import matrix, overlapping
from tests.plain import TUMOURS, table_of

MIXED = [(1, 0.1), (2, 0.4), (4, -0.1), (3, 0.6), (5, 0.9), (6, 1.1)]
CELLS = "True negatives", "False positives", "False negatives", "True positives"


@pytest.fixture
def user(user):
    user.tab("Tumours")
    return user


def labels(user):
    return user.lab.document.points.label.tolist()


def logistic(user, features):
    points = user.lab.document.points
    return LogisticRegression(C=np.inf, tol=1e-10).fit(matrix(points, features), points.label)


def machine(user, **settings):
    points = user.lab.document.points
    oracle = make_pipeline(StandardScaler(), SVC(tol=1e-9, **settings))
    return oracle.fit(matrix(points), points.label)


def open_points(user, tmp_path, points, axes=TUMOURS, **settings):
    save(tmp_path / "own.descent", Content("tumours", table_of(points, axes), settings))
    user.open(tmp_path / "own.descent")


def test_a_click_lands_on_the_nearer_row(user):
    assert user.lab.canvas.up.names == {0: "benign\n0%", 0.5: "50%", 1: "malignant\n100%"}
    user.add(MIXED[:3])
    assert "Every point is “benign”" in user.status
    assert colour_at(user.lab.canvas, user.points[0][0], 0) == QColor(theme.now.series[0])
    user.add(MIXED[3:])
    assert labels(user) == [0, 0, 0, 1, 1, 1]


def test_only_tumours_are_said_to_be_no_diagnosis_and_only_once(user):
    user.press("Two features")
    caution = user.find("Caution")
    assert caution.isVisible() and user.read("Caution") == "For teaching, not diagnosis."
    user.sample("Wisconsin: radius")
    assert user.read("Source of the data").startswith("For teaching, not diagnosis.")
    assert not caution.isVisible()
    user.sample("Palmer penguins")
    assert not caution.isVisible()
    user.menu("File", "New")
    assert caution.isVisible()


def test_the_penguins_settle_as_they_open(user):
    user.sample("Palmer penguins")
    assert user.finish().iteration < 100 and user.status.startswith("Converged")


def test_zooming_keeps_both_rows_in_view(user):
    view = user.lab.canvas.view
    user.menu("View", "Zoom In")
    assert user.lab.canvas.view.width < view.width and user.lab.canvas.view[2:] == view[2:]


def test_the_curve_the_counts_and_the_prediction_agree_with_scikit_learn(user):
    user.sample("Wisconsin: radius")
    user.finish()
    oracle, points = logistic(user, 1), user.lab.document.points
    assert numbers(user.read("Model")) == pytest.approx([-15.2459, 1.0336], rel=5e-4)
    assert user.read("Accuracy") == "500 of 569, 87.9%"
    counts = confusion_matrix(points.label, oracle.predict(matrix(points, 1))).ravel()
    assert [int(user.read(cell)) for cell in CELLS] == counts.tolist()
    user.type("Predict", "16")
    assert user.read("Prediction") == f"{100 * oracle.predict_proba([[16]])[0, 1]:.1f}%"


def test_separable_classes_get_their_sentence_and_a_finite_cost(user):
    user.pause()
    user.add([(1, 0), (2, 0), (5, 1), (6, 1)])
    assert user.moment.problem.objective.separable
    user.lab.player.seek(3000)
    assert "θ grows for ever" in user.status
    assert 0 < user.moment.cost < 0.01


def test_the_maths_panel_gives_the_step_that_is_then_taken(user):
    user.pause()
    user.sample("Wisconsin: radius and")
    user.tab("Maths")
    user.step()
    lines = user.read("Worked mathematics").splitlines()
    promised = [numbers(line)[-1] for line in lines if line[:5] in ("θ′₀ ←", "θ′₁ ←", "θ′₂ ←")]
    assert user.step().record.states[-1] == pytest.approx(promised, rel=1e-6)


def test_editing_in_rows_keeps_the_hidden_feature(user):
    user.sample("Tumour sizes")
    before = user.points
    user.drag((before[0][0], 0), (0.5, 0.4), (0.4, 0.8))
    assert labels(user)[0] == 1 and user.points[0] == (near(user, 0.4, 0)[0], before[0][1])
    user.click(before[-1][0], 1, RIGHT)
    assert user.points[1:] == before[1:-1]
    user.click(7.6, 0)
    assert user.points[-1][1] == np.median([age for _, age in before[:-1]])
    user.click(7.6, 0)
    user.keys("Up")
    assert labels(user)[-1] == 1


def test_switching_features_loses_nothing(user):
    user.sample("Wisconsin: radius and")
    points = user.lab.document.points
    user.keys("K")
    user.press("One feature")
    assert len(user.moment.position) == 2 and not user.lab.comparison.runs
    user.press("Two features")
    assert user.lab.document.points == points
    assert user.lab.canvas.view.holds(points.box.right, points.box.top)
    oracle = logistic(user, 2)
    assert user.finish().position == pytest.approx([*oracle.intercept_, *oracle.coef_[0]], rel=1e-4)
    user.menu("Edit", "Undo")
    assert user.find("One feature").isChecked() and user.lab.canvas.up.names


def test_a_new_second_feature_does_not_give_the_answer_away(user):
    user.add(MIXED)
    before = user.lab.document.points
    user.press("Two features")
    assert len({age for _, age in user.points}) == 1 and labels(user) == before.label.tolist()
    assert not user.moment.problem.objective.separable
    user.menu("Edit", "Undo")
    assert user.lab.document.points == before and user.lab.canvas.up.names


def test_the_picker_chooses_the_class_and_the_shading_follows(user):
    user.press("Two features")
    user.add([(1, 30), (2, 60), (5.5, 45)])
    user.press("Add malignant")
    user.add([(6, 30), (7, 65), (2.5, 45)])
    user.keys("1")
    user.click(3, 70)
    assert labels(user) == [0, 0, 0, 1, 1, 1, 0]
    user.finish()
    left, right = (colour_at(user.lab.canvas, x, 37) for x in (0.3, 7.7))
    assert left.blue() > left.red() and right.red() > right.blue()


def test_the_rbf_kernel_parts_rings_that_a_line_cannot(user):
    user.sample("Rings")
    user.choose("Kernel", "Linear (straight)")
    user.finish()
    assert "the linear machine gives every point the class “benign”" in user.status
    user.press("Use the RBF kernel")
    user.finish()
    oracle = machine(user, gamma=0.5)
    assert user.read("Accuracy").endswith("100%")
    assert user.read("Model") == f"{len(oracle[-1].support_)} support vectors"
    user.type("Predict", "0.2")
    user.type("Predict x₂", "-0.7")
    score = oracle.decision_function([[0.2, -0.7]])[0]
    assert numbers(user.read("About the prediction")) == pytest.approx([score], abs=0.01)
    assert user.read("Prediction") == TUMOURS.classes[int(score > 0)]


def test_a_finished_machine_is_retrained_at_once_but_replayed_step_by_step(user):
    user.sample("Moons")
    user.finish()
    QTest.keyClick(user.find("Speed"), Qt.Key.Key_Home)
    user.type("Strictness C", "3")
    assert user.moment.ending
    assert user.moment.position[0] == len(machine(user, C=3, gamma=0.5)[-1].support_)
    user.press("Replay")
    assert not user.moment.ending


def test_a_machine_that_crawls_plays_at_the_frame_rate(user, monkeypatch):
    monkeypatch.setattr("model.labs.tumours.svm.CRAWL", 3)
    user.sample("Moons")
    user.pause()
    user.step(2)
    assert user.lab.player.pace == 20
    user.step()
    assert user.lab.player.pace == 60


def test_a_narrow_axis_has_more_than_one_number(user):
    for pixels in range(180, 600, 10):
        assert len(user.lab.canvas.across.ticks(-4.7, 4.7, pixels)) > 1


def test_the_machines_written_cost_adds_up(user):
    user.sample("Tumour sizes")
    user.choose("Learner", "Support vector machine")
    user.finish()
    user.tab("Maths")
    lines = user.read("Worked mathematics").splitlines()
    margin, c, hinges, total = numbers(next(x for x in lines if x[:3] == "J =" and "×" in x))
    assert margin + c * hinges == pytest.approx(total, rel=1e-6)


def test_among_many_points_the_weights_move_together(user, tmp_path):
    open_points(user, tmp_path, overlapping(5001), learner="svm", features=2)
    user.step(2)
    assert "points at once" in user.status
    user.tab("Maths")
    assert "weights moved at once" in user.read("Worked mathematics")
    user.finish()
    assert "The boundary rests on" in user.status


def test_a_crowd_of_support_vectors_is_thinned_until_the_view_is_close(user, tmp_path, monkeypatch):
    open_points(user, tmp_path, overlapping(5001), learner="svm", features=2)
    user.finish()
    canvas = user.lab.canvas
    support = canvas.lens.points[Machine.at(user.moment).support]
    rings, remarks = [], []
    monkeypatch.setattr(svm_overlay, "_ring", lambda _, points, size: rings.append(points))
    monkeypatch.setattr(svm_overlay.Sketch, "remark", lambda _, text, ink: remarks.append(text))

    def ringed_and_seen():
        remarks.clear()
        canvas.grab()
        seen = {at for at in zip(support.x, support.y, strict=True) if canvas.view.holds(*at)}
        return set(zip(rings[-1].x, rings[-1].y, strict=True)), seen

    ringed, seen = ringed_and_seen()
    assert ringed < seen and 20 < len(ringed) < len(seen) / 3
    assert "Only some support vectors have a ring." in remarks
    canvas.zoom(30)
    ringed, seen = ringed_and_seen()
    assert ringed == seen and seen and not remarks


def test_past_its_limit_the_machine_refuses_and_offers_a_way_on(user, tmp_path):
    open_points(user, tmp_path, overlapping(50_001), learner="svm", features=2)
    assert "at most 50,000 points" in user.status
    user.press("Use logistic regression")
    assert len(user.moment.position) == 3


@pytest.mark.parametrize(
    ("text", "features"),
    [
        ("hours,passed\n1,no\n2,yes\n3,no\n4,yes\n", 1),
        ("hours,sleep,passed\n1,8,no\n2,6,yes\n3,7,no\n4,9,yes\n", 2),
    ],
)
def test_a_tables_columns_decide_the_number_of_features(user, tmp_path, text, features):
    (tmp_path / "exam.csv").write_text(text)
    user.open(tmp_path / "exam.csv")
    assert user.lab.document.settings.features == features
    assert user.lab.document.axes.classes == ("no", "yes") and labels(user) == [0, 1, 0, 1]


def test_a_document_without_class_names_opens(user, tmp_path):
    open_points(user, tmp_path, overlapping(), replace(TUMOURS, classes=()), features=2)
    assert user.find("Add class 1") and len(user.moment.position) == 3


def test_the_points_page_has_no_y_while_there_is_one_feature(user):
    user.sample("Tumour sizes")
    user.tab("Points")
    age, cells = user.points[0][1], user.lab.findChild(PointTable).cells
    assert cells.headers == ["Tumour size (cm)", "Class"]
    cells.setData(cells.index(0, 1), "m")
    assert labels(user)[0] == 1 and user.points[0][1] == age
    user.choose("New class", "malignant")
    user.type("New x", "3.25")
    assert (user.points[-1][0], labels(user)[-1]) == (3.25, 1)
    user.type("Class 1 name", "<b>ill")
    assert user.lab.canvas.up.names[1] == "<b>ill\n100%"
    user.type("Class 0 name", "<b>ILL")
    assert user.lab.document.axes.classes == ("benign", "<b>ill")


@pytest.mark.parametrize("features", [1, 2])
def test_a_large_set_can_be_edited_and_learnt(user, tmp_path, features):
    open_points(user, tmp_path, overlapping(20_000), features=features)
    user.window.grab()
    user.click(3, 0.9 if features == 1 else 50)
    assert len(labels(user)) == 20_001
    oracle = logistic(user, features)
    assert user.finish().position == pytest.approx([*oracle.intercept_, *oracle.coef_[0]], rel=1e-4)
    user.window.grab()


def test_a_pasted_name_is_kept_to_one_line(user):
    user.tab("Points")
    user.type("x name", "Tumour\n\tsize")
    user.type("Class 1 name", "very\nbad")
    axes = user.lab.document.axes
    assert (axes.x.name, axes.classes[1]) == ("Tumour size", "very bad")
