"""Curves, λ and several features in the housing lab."""

import runpy

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication
from scipy import stats

from gui.files.exports import copy_points
from model.content import Content
from model.data.dataset import Column, Dataset
from model.files.document import save
from tests.gui.screen_text import watch_painting
from tests.gui.user import numbers


def test_a_degree_and_a_penalty_give_the_ridge_fit(user):
    user.add()
    user.tab("Model")
    user.type("Degree", "2")
    user.type("Regularisation λ", "0.5")
    moment = user.finish()
    x, y = np.transpose(user.points)
    z = (x - x.mean()) / x.std()
    terms = np.column_stack([z, z * z])
    terms = (terms - terms.mean(axis=0)) / terms.std(axis=0)
    ridge = np.linalg.solve(terms.T @ terms + 0.5 * np.eye(2), terms.T @ y)
    assert user.find("θ bars").values == pytest.approx(ridge, rel=1e-4)
    assert np.polyval(moment.position[::-1], x) == pytest.approx(y.mean() + terms @ ridge)


@pytest.fixture
def homes(user, tmp_path):
    """Synthetic: a number, a count, a word and a date, and a price made of them."""
    chance = np.random.default_rng(3)
    size, beds = chance.uniform(800, 4000, 40).round(), chance.integers(1, 6, 40)
    kind, day = chance.integers(0, 3, 40), chance.integers(0, 700, 40)
    price = 100 * size + 9000 * beds + 30_000 * kind + 50 * day + chance.normal(0, 9000, 40)
    columns = [
        Column("Size", "ft²"),
        Column("Beds"),
        Column("Kind", classes=("flat", "house", "villa")),
        Column("Sold", origin="2022-03-01"),
        Column("Price", "$"),
    ]
    table = Dataset.of(columns, [size, beds, kind, day, price])
    roles = {"features": [0, 1, 2, 3], "target": 4}
    save(tmp_path / "homes.descent", Content("housing", table, {"roles": roles}))
    user.open(tmp_path / "homes.descent")
    matrix = np.column_stack([np.ones(40), size, beds, kind == 1, kind == 2, day])
    return matrix, price


def test_predict_takes_numbers_words_and_dates(user, homes):
    matrix, price = homes
    theta, (squares,), *_ = np.linalg.lstsq(matrix, price)
    user.finish()
    user.type("Predict", "1650")
    user.type("Predict with Beds", "3")
    user.choose("Predict with Kind", "villa")
    user.type("Predict with Sold", "2022-03-11")
    asked = np.array([1, 1650, 3, 0, 1, 10])
    assert numbers(user.read("Prediction")) == pytest.approx([asked @ theta], rel=1e-4)
    user.type("Predict with Sold", "2023-03-01")
    user.press("95% band")
    asked[-1] = 365
    spread = np.sqrt(squares / 34 * (1 + asked @ np.linalg.solve(matrix.T @ matrix, asked)))
    ends = asked @ theta + stats.t.ppf([0.025, 0.975], 34) * spread
    assert numbers(user.read("About the prediction"))[1:] == pytest.approx(ends, rel=1e-3)
    assert user.find("Predicted against actual").dots.y == pytest.approx(matrix @ theta, rel=1e-5)


def test_a_click_takes_the_held_values_and_the_export_has_them(user, homes):
    user.tab("Model")
    user.choose("Shown across", "Beds")
    user.type("Hold Size at", "1234")
    user.choose("Hold Kind at", "villa")
    user.type("Hold Sold at", "2022-04-01")
    user.click(2.5, 300_000)
    copy_points(user.lab)
    header, *_, last = QApplication.clipboard().text().splitlines()
    assert header.split("\t") == ["Size (ft²)", "Beds", "Kind", "Sold", "Price ($)"]
    size, beds, kind, sold, _ = last.split("\t")
    assert (float(size), round(2 * float(beds)), kind, sold) == (1234, 5, "villa", "2022-04-01")


def test_too_many_terms_are_refused_and_nothing_changes(user, homes):
    user.tab("Model")
    user.type("Degree", "12")
    assert "more than 200 terms" in user.read("About the degree")
    assert user.lab.document.settings.degree == 1


def test_a_click_on_the_map_moves_the_chosen_pair_alone(user, homes):
    user.pause()
    user.press("Contours")
    user.choose("Parameter up", "θ′₂: Beds")
    plot = user.find("Cost map")
    place = plot.view.left + plot.view.width / 3, plot.view.bottom + plot.view.height / 3
    user.click(*place, plot=plot)
    matrix, price = homes
    scaled = np.column_stack([matrix[:, 0], stats.zscore(matrix[:, 1:])])
    wanted = np.linalg.lstsq(scaled, price)[0]
    wanted[[0, 2]] = place
    assert matrix @ user.moment.position == pytest.approx(scaled @ wanted, abs=plot.view.width / 50)


@pytest.mark.parametrize("feature", ["Size (ft²)", "Kind", "Sold"])
@pytest.mark.parametrize(
    "settings",
    [{}, {"degree": 2, "scaling": False}, {"intercept": False, "roots": True}, {"loss": "huber"}],
)
def test_every_view_draws_any_model(user, homes, feature, settings):
    user.lab.overlay.shown |= {"squares", "band", "words"}
    user.step(3)
    user.lab.comparison.keep()
    user.lab.document.adjust(**settings)
    user.tab("Model")
    user.choose("Shown across", feature)
    user.press("Use Beds")
    user.step(3)
    for page, view in zip(
        ("Train", "Maths", "Points", "Explore"),
        ("Contours", "3D bowl", "Residuals", "Predicted"),
        strict=True,
    ):
        user.tab(page)
        user.press(view)
        user.window.grab()
    user.press("Move the line myself")
    user.window.grab()
    assert user.lab.overlay.handles() and not user.faults


def test_a_kept_curve_keeps_its_own_terms_through_a_save(user, tmp_path):
    user.add()
    user.lab.document.adjust(degree=2, method="newton")
    user.finish()
    user.lab.comparison.keep()
    user.lab.document.adjust(degree=1, roots=True)
    user.save_as(tmp_path / "kept.descent")
    user.open(tmp_path / "kept.descent")
    profile, (run,) = user.lab.overlay.profile(user.moment.problem), user.lab.comparison.runs
    wanted = np.polyval(np.polyfit(*np.transpose(user.points), 2), profile.x)
    _, heights = profile.kept_course(run.terms, run.curve.rows[-1, 2:])
    assert heights == pytest.approx(wanted, abs=20)
    assert user.lab.comparison.shown() and not user.lab.comparison.alike()


def test_a_handle_bends_the_curve_and_the_others_stay(user):
    user.add()
    user.lab.document.adjust(degree=3)
    user.tab("Explore")
    user.press("Move the line myself")
    user.settle()
    x, y = np.transpose([handle[:2] for handle in user.lab.overlay.handles()])
    user.drag((x[1], y[1]), (x[1], 700_000))
    y[1] = 700_000
    assert len(x) == 4
    assert np.polyval(user.moment.position[::-1], x) == pytest.approx(y, abs=3000)


def test_a_typed_point_takes_a_word(user, homes):
    user.tab("Model")
    user.choose("Shown across", "Kind")
    user.tab("Points")
    user.type("New x", "villa")
    user.type("New y", "250000")
    assert user.points[40:] == [(2, 250_000)]


def test_a_curve_of_several_features_is_exported(user, homes, tmp_path):
    user.lab.document.adjust(degree=2, penalty=1.0)
    user.pause()
    moment = user.step(4)
    for name, file in ("Script", "fit.py"), ("History", "steps.csv"):
        user.will(tmp_path / file)
        user.menu("File", "Export", name)
    last = np.loadtxt(tmp_path / "steps.csv", delimiter=",", skiprows=1, encoding="utf-8")[-1]
    assert last[2:] == pytest.approx(moment.position)
    assert runpy.run_path(str(tmp_path / "fit.py"))["theta"] == pytest.approx(moment.position)


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (0.12345678901234566, "0.1234568"),
        (-1234.5678901234567, "−1,234.568"),
        (1234.56789, "1,234.56789"),
        (123456789012.34567, "123,456,789,012"),
        (1.2345678901234567e-120, "1.234568e-120"),
    ],
)
def test_a_long_value_to_predict_with_is_rounded_and_never_cut_off(user, homes, value, shown):
    user.finish()
    user.lab.document.hold_at(1, value)
    box = user.find("Predict with Beds")
    assert box.text() == shown
    assert box.fontMetrics().horizontalAdvance(shown) < box.width() - 12
    box.setFocus()
    user.keys("Return")
    assert user.lab.document.others[1] == value


def test_the_values_held_still_are_told_beside_the_held_out_key(user, homes, monkeypatch):
    user.tab("Model")
    user.type("Percent held out", "30")
    user.finish()
    painted = watch_painting(monkeypatch)
    user.lab.canvas.grab()
    assert "held out" in painted and any(text.startswith("Drawn with") for text in painted)
