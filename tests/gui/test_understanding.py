"""The linked views: the timeline, the maps, the worked maths, and comparisons."""

import re

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from scipy import stats

from model.descent.optimisers import METHODS
from model.labs.housing.losses import LOSSES
from tests.gui.user import LEFT, least_squares, numbers


@pytest.fixture
def paused(user):
    user.pause()
    user.sample("A neighbourhood")
    user.wait(lambda: user.moment)
    return user


def scaled(user, theta):
    x = np.transpose(user.points)[0]
    return np.array([theta[0] + theta[1] * x.mean(), theta[1] * x.std()])


def calculate(working):
    """Do what a student with a calculator does with the middle of "θ₀ ← … = …"."""
    sum_ = re.search("← (.*) =", working)[1].replace(",", "")
    plain = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
    sum_ = re.sub("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda power: f"**{power[0].translate(plain)}", sum_)
    sum_ = re.sub(r"√([\d.]+)", r"√(\1)", sum_)
    return eval(sum_.replace("−", "-").replace("×", "*").replace("√", "sqrt"), {"sqrt": np.sqrt})


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("loss", LOSSES)
def test_the_maths_panel_s_numbers_give_the_next_step(paused, method, loss):
    paused.choose("Method", METHODS[method].title)
    paused.choose("Loss", LOSSES[loss].title)
    paused.tab("Explore")
    paused.type("Start θ₀", "100,000")
    paused.type("Start θ₁", "100")
    paused.tab("Maths")
    paused.step(3)
    lines = paused.read("Worked mathematics").splitlines()
    workings = [line for line in lines if re.match(r"\w′?[₀₁] ←", line)]
    assert len(workings) == 2 * len(METHODS[method].rule)
    for working in workings:
        assert calculate(working) == pytest.approx(numbers(working)[-1], rel=1e-5)
    cells = paused.find("Each point’s share").model()
    shares = [[numbers(cells.index(i, j).data())[0] for j in (3, 4)] for i in range(24)]
    slope = [numbers(line)[0] for line in lines if re.fullmatch(r"g[₀₁] = [^θ]*", line)]
    assert np.sum(shares, axis=0) == pytest.approx(slope, abs=1e-3 * np.abs(shares).sum())
    worked = [calculate(working) for working in workings if working[0] == "θ"]
    assert worked == pytest.approx(scaled(paused, paused.step().position), rel=1e-5)


def test_selecting_a_row_of_shares_lights_its_point(paused):
    paused.tab("Maths")
    paused.find("Each point’s share").selectRow(3)
    assert paused.lab.document.selection.tolist() == [3]


@pytest.mark.parametrize("method", ["Batch", "Stochastic", "Adam"])
def test_scrubbing_shows_what_playing_showed(paused, method):
    paused.choose("Method", method)
    paused.tab("Maths")

    def seen():
        names = "Model", "Iteration", "Worked mathematics"
        return [paused.read(name) for name in names], paused.lab.canvas.grab().toImage()

    paused.step(7)
    played = seen()
    paused.step(33)
    timeline = paused.find("Timeline")
    at = QPoint(8 + round((timeline.width() - 16) * 7 / 40), timeline.height() // 2)
    QTest.mouseClick(timeline, LEFT, pos=at)
    assert seen() == played
    paused.press("Step back")
    assert paused.read("Iteration") == "Iteration 6"


def test_a_change_while_rewound_branches_from_there(paused):
    fourth = paused.step(4).position
    paused.step(6)
    for _ in range(6):
        paused.keys("Ctrl+Left")
    paused.type("Learning rate α", "1")
    assert paused.moment.position == pytest.approx(fourth)
    assert paused.find("Timeline").maximum() == 4
    assert paused.step().position == pytest.approx(least_squares(paused.points))


def test_the_map_of_a_cost_with_several_valleys_can_be_rewound_past_a_change(paused):
    paused.choose("Loss", "Tukey’s biweight")
    paused.step(3)
    paused.type("Learning rate α", "0.05")
    paused.step()
    for _ in range(3):
        paused.menu("Run", "Step Back")
    assert paused.moment.rewound
    assert paused.find("Cost map").view.width > 0
    assert paused.faults == []


def test_exactly_n_steps_from_a_typed_start_match_the_textbook_loop(user, tmp_path):
    chance = np.random.default_rng(3)
    x = chance.uniform(5, 20, 90).round(3)
    y = (1.2 * x - 4 + chance.normal(0, 3, 90)).round(3)
    np.savetxt(tmp_path / "exercise.txt", np.column_stack([x, y]), "%.4f", ",")
    theta = np.zeros(2)
    for _ in range(1500):
        e = theta[0] + theta[1] * x - y
        theta -= 0.01 * np.array([e.mean(), (e * x).mean()])

    user.open(tmp_path / "exercise.txt")
    user.press("Scale the feature")
    user.type("Learning rate α", "0.01")
    user.tab("Explore")
    user.wait(lambda: user.moment)
    user.type("Start θ₀", "0")
    user.type("Start θ₁", "0")
    user.type("Steps", "1500")
    assert user.read("Iteration") == "Iteration 1,500"
    assert numbers(f"{user.read('θ₀ now')}; {user.read('θ₁ now')}") == pytest.approx(theta, 1e-6)


@pytest.mark.parametrize("scaling", [True, False])
def test_the_cost_map_frames_the_start_and_the_optimum_and_sets_the_line(paused, scaling):
    if not scaling:
        paused.press("Scale the feature")
    plot, there = paused.find("Cost map"), (scaled if scaling else lambda _, theta: theta)
    for _ in range(5):
        paused.press("New start")
        for theta in (paused.moment.position, least_squares(paused.points)):
            assert plot.view.holds(*there(paused, theta))
    wide, high = plot.frame.pixel
    assert (wide == pytest.approx(high, rel=0.01)) == scaling
    place = plot.view.left + 0.3 * plot.view.width, plot.view.bottom + 0.6 * plot.view.height
    paused.click(*place, plot=plot)
    assert (np.abs(there(paused, paused.moment.position) - place) <= [wide, high]).all()


def test_the_bowl_turns_when_dragged(paused):
    paused.press("3D bowl")
    bowl = paused.find("3D bowl", paused.lab.second_plot.stack)
    before = bowl.grab().toImage()
    assert bowl.grab().toImage() == before
    paused.drag((0, 0), (0.5, 0), plot=bowl)
    assert bowl.grab().toImage() != before


@pytest.mark.parametrize("kind", ["benign", "cyst"], ids=["the ground", "the heights"])
def test_the_bowl_is_drawn_where_a_huge_start_rounds_its_shape_away(user, kind):
    user.tab("Tumours")
    user.pause()
    user.tab("Points")
    user.press("Add a class")
    user.type("Class 2 name", "cyst")
    user.add([(1, 0), (3, 1), (7, 2)])  # With no optimum, the bowl lies about the start.
    user.tab("Explore")
    user.type(f"Start θ₀ of {kind}", "-1e150")
    user.press("3D bowl")
    bowl = user.find("3D bowl", user.lab.second_plot.stack)
    before = bowl.grab().toImage()
    user.drag((0, 0), (0.5, 0), plot=bowl)
    assert user.moment.cost > 1e149 and bowl.grab().toImage() != before


def test_a_line_fitted_by_hand_is_where_descent_goes_on_from(paused):
    paused.tab("Explore")
    paused.press("Move the line myself")
    for side, y in enumerate((200_000, 600_000)):
        paused.settle()
        handle = paused.lab.overlay.handles()[side]
        paused.drag((handle.x, handle.y), (handle.x + 100, y / 2), (handle.x, y))
    theta = paused.moment.position
    assert theta[0] + theta[1] * np.array([750, 4250]) == pytest.approx([2e5, 6e5], abs=2000)
    x, y = np.transpose(paused.points)
    assert len(x) == 24
    cost = np.mean((theta[0] + theta[1] * x - y) ** 2) / 2
    assert numbers(paused.read("This line’s cost")) == pytest.approx([cost], rel=1e-3)
    paused.press("Let descent go on")
    assert paused.finish().problem.start == pytest.approx(theta)
    assert paused.lab.overlay.handles() == []


def test_a_kept_run_stays_while_another_begins_from_the_same_start(paused):
    start = paused.moment.position
    paused.finish()
    paused.press("Keep this run to compare")
    paused.choose("Method", "Momentum")
    assert paused.finish().problem.start == pytest.approx(start)
    assert paused.find("Legend").accessibleDescription() == "Momentum, α = 0.02; Batch, α = 0.1"
    paused.click(500, 700_000)
    assert "earlier points" in paused.find("Legend").accessibleDescription()
    paused.press("Clear")
    assert paused.lab.cost.legend.entries == []


@pytest.mark.parametrize(
    ("race", "names"),
    [
        ("Too small, good and too large α", ["α = 0.1", "α = 0.01", "α = 2.06"]),
        ("Scaled against unscaled", ["α = 0.1", "unscaled"]),
        ("Race the methods", [method.title for method in METHODS.values()]),
    ],
)
def test_each_race_runs_its_rivals_from_one_start(paused, race, names):
    start = paused.moment.position
    paused.tab("Explore")
    paused.press(race)
    paused.finish()
    legend = paused.find("Legend").accessibleDescription().split("; ")
    assert all(name in entry for name, entry in zip(names, legend, strict=True))
    for run in paused.lab.comparison.runs:
        assert run.curve.record.states[0] == pytest.approx(start)


def test_two_markets_have_two_optima_under_tukey_s_loss(user):
    user.sample("Two markets")
    user.tab("Explore")
    user.wait(lambda: user.moment)
    slopes, sentences = [], []
    for slope in ("40", "200"):
        user.type("Start θ₀", "50,000")
        user.type("Start θ₁", slope)
        slopes.append(user.finish().position[1])
        sentences.append(user.status)
    assert slopes[1] > 1.5 * slopes[0]
    assert sorted("local optimum" in sentence for sentence in sentences) == [False, True]


def test_residuals_and_the_band_match_the_textbook(paused):
    x, y = np.transpose(paused.points)
    theta = paused.finish().position
    paused.press("Residuals")
    residuals = y - theta[0] - theta[1] * x
    plot = paused.find("Residuals", paused.lab.second_plot.stack)
    assert plot.dots.y == pytest.approx(residuals)
    paused.press("95% band")
    paused.type("Predict", "2000")
    leverage = 1 / len(x) + (2000 - x.mean()) ** 2 / (len(x) * x.var())
    half = stats.t.ppf(0.975, len(x) - 2) * residuals.std(ddof=2) * np.sqrt(1 + leverage)
    middle = theta[0] + theta[1] * 2000
    ends = numbers(paused.read("About the prediction"))[1:]
    assert ends == pytest.approx([middle - half, middle + half], abs=2)


def test_theta_on_the_maths_page_is_always_the_equation_s(paused):
    paused.tab("Maths")
    paused.step()
    text = paused.read("Worked mathematics")
    plain = [numbers(line)[-1] for line in text.splitlines() if re.match("θ[₀₁] [=←]", line)]
    assert plain[::-1] == pytest.approx(paused.moment.position, rel=1e-6)
    assert "θ′₀ ←" in text
