"""Held-out points, their cost, and the plots against degree, λ and m."""

import threading

import numpy as np
import pytest
from PySide6.QtGui import QColor
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.svm import SVC

from gui import theme
from gui.panels.held_out import HeldPanel, SweepsPanel
from gui.state.naming import suggest
from model.data.dataset import Dataset
from model.data.held_out import marks
from model.files.document import load
from model.labs.tumours.svm import Svm
from tests.gui.user import least_squares, numbers

CURVE = "A curve, with held-out"


def held(user):
    document = user.lab.document
    return marks(document.table, document.settings.roles)


def parts(user):
    points = np.array(user.points)
    return points[~held(user)], points[held(user)]


def costs(training, tested, degree):
    curve = np.polynomial.Polynomial.fit(*training.T, degree)
    return [np.mean((curve(x) - y) ** 2) / 2 for x, y in (training.T, tested.T)]


def with_newton(user, sample):
    user.sample(sample)
    user.lab.document.adjust(method="newton")
    user.tab("Model")


def swept(user, name):
    plot = user.find(f"Cost against {name}")
    user.wait(lambda: plot.ready, playing=False)
    return plot


def plotted(user, name):
    user.press(f"Plot cost against {name}")
    return swept(user, name)


def click_at(user, plot, place):
    user.click(place, (plot.view.bottom + plot.view.top) / 2, plot=plot)


@pytest.mark.parametrize(
    ("lab", "sample"), [("Housing prices", "A neighbourhood"), ("Tumours", "Tumour sizes")]
)
def test_dragging_a_held_out_point_changes_no_theta(user, lab, sample):
    user.tab(lab)
    user.sample(sample)
    user.tab("Model")
    user.press("Hold out 30%")
    user.pause()
    user.press("Reset")
    before, tested = user.step(5).position.tolist(), user.read("Held-out cost")
    training, canvas = parts(user)[0], user.lab.canvas
    point = canvas.lens.points[np.flatnonzero(held(user))[-1:]]
    x, y = point.x[0], point.y[0]
    user.drag(
        (x, y), (x - 20 * canvas.frame.pixel[0], y), (canvas.view.left + canvas.view.width / 50, y)
    )
    assert np.array_equal(parts(user)[0], training)
    assert user.moment.position == pytest.approx(before, rel=1e-12)
    user.press("Reset")
    assert user.step(5).position.tolist() == before
    assert user.read("Held-out cost") != tested


def test_a_share_is_held_out_undone_and_saved_and_the_view_stays(user, tmp_path):
    user.add()
    user.tab("Model")
    user.pause()
    user.step(3)
    columns = user.lab.document.columns
    user.lab.canvas.zoom(0.8)
    view = user.lab.canvas.view
    user.type("Percent held out", "40")
    assert user.read("Held-out points") == "3 for training, 2 held out."
    assert (user.lab.canvas.view, user.moment.iteration) == (view, 0)
    assert user.finish().position == pytest.approx(least_squares(parts(user)[0]), rel=1e-3)
    user.type("Percent held out", "100")
    assert held(user).sum() == 2
    user.keys("Escape")
    user.menu("Edit", "Undo")
    assert user.lab.document.columns == columns
    user.menu("Edit", "Redo")
    user.click(500, 100_000)
    assert (held(user).sum(), held(user)[-1]) == (2, False)
    user.save_as(tmp_path / "held.descent")
    assert np.array_equal(load(tmp_path / "held.descent").table.values[2], held(user))
    user.press("Hold out none")
    assert not held(user).any()


def test_selected_points_are_marked_by_hand_and_are_hollow(user):
    def middle():
        canvas = user.lab.canvas
        at = canvas.frame.point(*user.points[3]).toPoint()
        picture = canvas.grab().toImage()
        return picture.pixelColor(at * picture.devicePixelRatio())

    user.add()
    user.tab("Model")
    user.finish()
    user.lab.document.select(np.array([3]))
    user.press("Hold out selected")
    assert np.flatnonzero(held(user)).tolist() == [3]
    user.finish()
    assert middle() == QColor(theme.now.card)
    user.tab("Points")
    table = user.find("Points")
    assert [table.text(row, 2) for row in (2, 3)] == ["no", "yes"]
    user.tab("Model")
    user.press("Train on selected")
    user.finish()
    assert middle() == QColor(theme.now.point)


def test_the_held_out_cost_is_drawn_at_each_iteration(user):
    user.sample(CURVE)
    user.pause()
    user.press("Reset")
    x, y = parts(user)[1].T
    lines = [user.moment.position, *(user.step().position for _ in range(4))]
    steps, drawn = user.lab.cost.plot.held.at(user.moment)
    assert steps.tolist() == [0, 1, 2, 3, 4]
    assert drawn == pytest.approx([np.mean((a + b * x - y) ** 2) / 2 for a, b in lines])


def test_the_degree_plot_matches_numpy_picks_on_a_click_and_is_never_stale(user):
    with_newton(user, CURVE)
    plot = plotted(user, "degree")
    for degree in range(1, 10):
        shown = plot.sweep.training[degree - 1], plot.sweep.held[degree - 1]
        assert shown == pytest.approx(costs(*parts(user), degree), rel=1e-6)
    click_at(user, plot, 4)
    assert (user.lab.document.settings.degree, plot.ready) == (4, True)
    user.lab.document.remove(np.array([0]))
    assert not plot.ready
    assert swept(user, "degree").sweep.held[1] == pytest.approx(costs(*parts(user), 2)[1])
    user.press("Plot cost against degree")
    assert not plot.isVisible()


def test_a_click_picks_lambda_or_m(user):
    with_newton(user, CURVE)
    click_at(user, plotted(user, "λ"), -1)
    assert user.lab.document.settings.penalty == 0.1
    user.menu("Edit", "Undo")
    plot = plotted(user, "m")
    promised = plot.sweep.training[plot.sweep.values == 6]
    click_at(user, plot, np.log10(6))
    assert len(parts(user)[0]) == 6
    assert user.finish().cost == pytest.approx(promised[0])


@pytest.mark.parametrize(
    ("lab", "sample"), [("Housing prices", CURVE), ("Tumours", "Tumour sizes")]
)
def test_points_that_become_held_out_leave_no_trace_in_theta(user, lab, sample):
    user.tab(lab)
    with_newton(user, sample)
    user.pause()
    learnt = user.step(6).position.tolist()
    user.type("Percent held out", "70")
    fresh = user.moment.position.tolist()
    assert user.moment.iteration == 0 and fresh != learnt
    user.step(2)
    user.keys("Escape")
    user.menu("Edit", "Undo")
    user.step(6)
    user.menu("Edit", "Redo")
    assert (user.moment.iteration, user.moment.position.tolist()) == (0, fresh)


def test_the_m_plot_stays_readable_after_a_click_and_has_a_way_back(user):
    with_newton(user, CURVE)
    user.type("Degree", "10")
    before = held(user)
    click_at(user, plotted(user, "m"), np.log10(4))
    plot = swept(user, "m")
    assert len(parts(user)[0]) == 4
    assert plot.sweep.values[-1] == 12 and plot.view.bottom > 0
    click_at(user, plot, np.log10(12))
    assert np.array_equal(held(user), before)


def test_the_degree_in_use_is_in_view(user):
    with_newton(user, CURVE)
    plot = plotted(user, "degree")
    for degree in (2, 11, 12):
        user.type("Degree", str(degree))
        assert plot.view.bottom < np.log10(plot.sweep.held[degree - 1]) < plot.view.top


def test_the_newton_button_is_quick_and_another_method_does_not_inherit_its_alpha(user):
    user.sample(CURVE)
    user.pause()
    user.lab.document.adjust(degree=8, method="batch")
    before = user.step(2).iteration
    user.press("Use Newton’s method")
    assert user.finish().iteration <= before + 3
    user.choose("Method", "Batch")
    assert user.lab.document.settings.alpha is None


def test_a_log_that_cannot_be_taken_has_a_button(user):
    user.sample(CURVE)
    user.lab.document.overwrite(np.flatnonzero(~held(user))[:1], {0: np.zeros(1)})
    user.lab.document.adjust(logs=True)
    user.settle()
    user.press("Turn the log off")
    assert not user.lab.document.settings.logs and user.moment


def test_a_suggested_name_is_one_that_windows_takes(user, tmp_path):
    user.lab.document.name = 'Penguins: a/b "c"?'
    assert suggest(user.lab.document, " plot.gif", tmp_path).name == "Penguins a b c plot.gif"


@pytest.mark.parametrize(("degree", "word"), [(1, "underfitting"), (10, "overfitting")])
def test_the_status_names_a_misfit_and_its_button_mends_it(user, degree, word):
    with_newton(user, CURVE)
    user.type("Degree", str(degree))
    user.finish()
    assert word in user.status
    before = numbers(user.read("Held-out cost"))[0]
    user.press(user.lab.status_bar.fix.text())
    user.finish()
    assert "fitting" not in user.status
    assert numbers(user.read("Held-out cost"))[0] < before / 2


def test_the_tumours_lab_tests_both_learners(user):
    user.tab("Tumours")
    user.sample("Moons")
    user.type("Narrowness γ", "50")
    user.tab("Model")
    user.type("Percent held out", "40")
    user.finish()
    x, out, y = np.array(user.points), held(user), user.lab.document.points.label
    x = (x - x[~out].mean(axis=0)) / x[~out].std(axis=0)
    right = SVC(C=10, gamma=50).fit(x[~out], y[~out]).score(x[out], y[out])
    assert numbers(user.read("Held-out accuracy"))[0] == pytest.approx(100 * right, abs=2)
    sweeps = user.lab.findChild(SweepsPanel)
    cost = user.lab.findChild(HeldPanel).facts.values[1]
    assert not sweeps.isVisible() and not cost.isVisible()
    user.lab.document.adjust(learner="logistic")
    assert user.find("Held-out cost") is cost
    sweep = plotted(user, "λ").sweep
    chances = LogisticRegression(C=1, tol=1e-10).fit(x[~out], y[~out]).predict_proba(x[out])
    assert sweep.held[sweep.values == 1] == pytest.approx(log_loss(y[out], chances), rel=1e-4)


def test_a_large_machine_is_tested_outside_the_windows_thread(user, monkeypatch):
    def noting(*given):
        threads.add(threading.current_thread())
        return judge(*given)

    threads, judge = set(), Svm.held_out_confusion
    monkeypatch.setattr(Svm, "held_out_confusion", noting)
    monkeypatch.setattr("gui.labs.tumours.held_panel.MOST_PAIRS", 1)
    user.tab("Tumours")
    user.sample("Moons")
    user.tab("Model")
    for share in ("40", "90"):
        user.type("Percent held out", share)
        user.finish()
        user.wait(lambda: "%" in user.read("Held-out accuracy"), False)
        x, out, y = np.array(user.points), held(user), user.lab.document.points.label
        x = (x - x[~out].mean(axis=0)) / x[~out].std(axis=0)
        right = (
            SVC(C=10, gamma=user.moment.problem.gamma).fit(x[~out], y[~out]).score(x[out], y[out])
        )
        assert numbers(user.read("Held-out accuracy"))[0] == pytest.approx(100 * right, abs=2)
    assert threads and threading.main_thread() not in threads


def test_in_a_crowd_a_lone_held_out_point_is_hollow(user):
    user.sample(CURVE)
    document, chance = user.lab.document, np.random.default_rng(0)
    crowd = chance.normal([[2500], [500_000]], [[100], [20_000]], (2, 20_000))
    document.add_rows(Dataset.of(document.columns, [*crowd, chance.random(20_000) < 0.3]))
    user.finish()
    canvas = user.lab.canvas
    picture, at = canvas.grab().toImage(), canvas.frame.point(770, 161_000).toPoint()
    assert picture.pixelColor(at * picture.devicePixelRatio()) == QColor(theme.now.card)


def test_nothing_of_the_model_is_drawn_across_the_key(user):
    user.tab("Tumours")
    user.sample("Moons")
    user.tab("Model")
    user.type("Percent held out", "40")
    user.finish()
    canvas, keys = user.lab.canvas, []

    def flood(sketch):
        keys.append(sketch.names.taken[0])
        sketch.painter.fillRect(sketch.frame.rect, QColor("black"))

    canvas.overlay.over = flood
    picture = canvas.grab().toImage()
    inside = keys[-1].adjusted(4, 4, -4, -4).topRight() * picture.devicePixelRatio()
    assert picture.pixelColor(inside.toPoint()).lightness() > 230
