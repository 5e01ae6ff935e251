"""The pictures explain themselves, and no words on screen are cut."""

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication, QLabel

from gui.labs.tumours.predict import PredictPanel
from gui.plots.step_arrow import StepArrow
from model.data.points import Points
from model.display import alike
from tests.gui.screen_text import watch_painting
from tests.gui.sight import controls
from tests.gui.user import least_squares, numbers, sample_titles


@pytest.fixture
def paused(user):
    user.pause()
    user.add()
    return user


@pytest.fixture
def written_on(monkeypatch):
    painted = watch_painting(monkeypatch)

    def look(plot):
        painted.clear()
        plot.grab()
        return {" ".join(text.split()) for text in painted}

    return look


def shown(readout):
    """The words that are on screen, if every row of them fits."""
    QApplication.processEvents()
    label = readout.findChild(QLabel)
    rows = label.text().split("\n")
    assert max(map(label.fontMetrics().horizontalAdvance, rows)) <= label.width()
    assert len(rows) * label.fontMetrics().lineSpacing() <= label.height()
    return " ".join(rows)


def test_the_first_screen_offers_lesson_1_and_no_empty_figures(user):
    assert not controls(user, {"Pause", "Cost J", "Predict"})
    user.press("New here? Begin lesson 1")
    assert user.window.lab_tabs.in_lesson


def test_the_invitation_goes_with_the_first_house(user):
    user.click(1000, 200_000)
    assert not controls(user, {"New here? Begin lesson 1"})


def test_the_map_is_in_the_user_s_words_and_units(paused):
    plot, (x, y) = paused.find("Cost map"), np.transpose(paused.points)
    assert plot.across.title == "Price at the average size ($)"
    assert plot.up.title == "θ₁: price per ft² ($)"
    for place, text in plot.up.ticks(*plot.view[2:], plot.frame.height).items():
        if plot.view.holds(y.mean(), place, 0.02):
            paused.click(y.mean(), place, plot=plot)
            theta_0, theta_1 = paused.moment.position
            assert theta_1 == pytest.approx(numbers(text)[0], abs=5)
            assert theta_0 + theta_1 * x.mean() == pytest.approx(y.mean(), rel=0.03)
            return
    raise AssertionError("No tick is in view")


def test_marks_are_named_where_they_are_drawn(paused, written_on):
    paused.step(3)
    assert "best line" in written_on(paused.lab.canvas)
    assert "least cost" in written_on(paused.find("Cost plot"))
    names = written_on(paused.find("Cost map"))
    assert "optimum" in names and any(name.startswith("next step") for name in names)
    assert any(name.startswith("J = ") for name in names)


def test_the_map_says_when_its_axes_bend_right_angles(paused, written_on):
    def says():
        paused.settle()
        return any("different scales" in name for name in written_on(paused.find("Cost map")))

    assert not says()
    paused.press("Scale the feature")
    assert says()


@pytest.mark.parametrize("lab", ["Housing prices", "Tumours", "Clusters"])
def test_no_headline_is_cut_in_a_small_window(user, lab):
    user.window.resize(1024, 700)
    user.tab(lab)
    user.pause()
    for title in sample_titles(user.lab)[:3]:
        user.sample(title)
        assert user.read("Model") == shown(user.find("Model"))


def test_digits_never_move_the_canvas(paused):
    headline, places = paused.find("Model"), set()
    for coefficient in ("2", "1,234.5", "1.234 × 10⁻¹²"):
        headline.setText("h(x) = 1" + "".join(f" + {coefficient} x{n}" for n in range(12)))
        QApplication.processEvents()
        assert shown(headline) == headline.text()
        places.add(paused.lab.canvas.geometry().getRect())
    assert len(places) == 1


def test_the_equation_can_be_read_in_words(paused):
    paused.finish()
    paused.press("In words")
    text = paused.read("Model")
    assert text.startswith("Price = ") and text.endswith(" × Size")
    assert numbers(text) == pytest.approx(least_squares(paused.points), rel=1e-3)


def test_costs_that_stand_together_share_a_form():
    assert alike(2.159e10, 648_154_572) == ["21,590,000,000", "648,154,572"]
    assert alike(2e20, 648_154_572) == ["2 × 10²⁰", "6.482 × 10⁸"]
    assert alike(0.5, 2e-7, 0) == ["5 × 10⁻¹", "2 × 10⁻⁷", "0"]


def test_dragging_the_middle_of_a_hand_held_line_moves_it(paused):
    paused.tab("Explore")
    paused.type("Start θ₀", "500,000")
    paused.type("Start θ₁", "40")
    paused.press("Move the line myself")
    paused.drag((2500, 600_000), (2500, 550_000), (2500, 500_000))
    assert len(paused.points) == 5
    assert paused.moment.position == pytest.approx([400_000, 40], rel=0.02)


@pytest.mark.parametrize(
    "race", ["Too small, good and too large α", "Scaled against unscaled", "Race the methods"]
)
def test_a_race_leaves_the_user_s_settings_alone(paused, race):
    paused.type("Learning rate α", "0.37")
    settings = paused.lab.document.settings
    paused.tab("Explore")
    paused.press(race)
    assert paused.lab.comparison.runs and paused.lab.document.settings == settings


def test_steps_too_small_to_see_go_at_the_frame_rate(paused):
    player = paused.lab.player
    for iteration, speed, pace in ((8, 20, 20), (120, 20, 60), (120, 2, 2)):
        player.seek(iteration)
        paused.settle()
        player.set_speed(speed)
        player.play()
        assert paused.read("Steps a second") == f"{pace} / s"


@pytest.mark.parametrize(
    ("typed", "said"),
    [("big", "not a number"), ("4,500", "Outside the data"), ("-1e6", "below 0"), ("1e9", "Far")],
)
def test_predict_answers_bad_and_absurd_input(paused, typed, said):
    paused.finish()
    paused.type("Predict", typed)
    assert said in paused.read("About the prediction")


def test_digits_follow_the_bulk_of_the_data(user):
    x = 1.7e9 + np.arange(10.0)
    y = 1e9 + np.arange(10) / 8
    user.lab.document.add(Points.of(x, y))
    user.lab.canvas.fit()
    user.press("New start")
    user.finish()
    user.type("Predict", "1,700,000,012")
    assert numbers(user.read("Prediction")) == pytest.approx([1e9 + 1.5], abs=1e-3)
    assert numbers(user.read("About the prediction")) == [x[0], x[-1]]


def test_a_notice_goes_with_its_data(user):
    user.tab("Tumours")
    user.add([(2, 0), (6, 1)])
    user.press("Two features")
    assert "start level" in user.window.notice.message.text() and user.window.notice.isVisible()
    user.press("Undo")
    user.wait(user.window.notice.isHidden)


def test_a_random_start_in_tumours_leaves_a_descent_to_watch(user):
    user.tab("Tumours")
    user.pause()
    user.sample("Tumour sizes")
    for _ in range(12):
        user.press("New start")
        assert user.moment.cost > np.log(2) > 1.5 * user.moment.problem.floor


@pytest.fixture
def slope_alone(user):
    user.pause()
    user.lab.document.add(Points.of([1, 2, 3], [2, 3, 7]))
    user.lab.canvas.fit()
    user.press("Scale the feature")
    user.tab("Explore")
    user.press("Learn the intercept θ₀")
    user.type("Start θ₁", "1")
    return user


def test_without_an_intercept_the_map_is_a_parabola_with_its_tangent(slope_alone, written_on):
    slope_alone.settle()
    names = written_on(slope_alone.find("Parabola"))
    tangent = next(name for name in names if "tangent" in name)
    x, y = np.transpose(slope_alone.points)
    assert numbers(tangent) == pytest.approx([np.mean((x - y) * x)], rel=1e-2)
    assert {"optimum", "next step"} <= names
    slope_alone.press("Learn the intercept θ₀")
    assert controls(slope_alone, {"Cost map", "Parabola"}).keys() == {"Cost map"}


def test_a_click_on_the_parabola_starts_from_that_slope(slope_alone):
    slope_alone.click(2.8, 1, plot=slope_alone.find("Parabola"))
    assert slope_alone.moment.position == pytest.approx([0, 2.8], abs=0.03)


def test_without_an_intercept_a_hand_turns_the_line_about_the_origin(slope_alone):
    slope_alone.press("Move the line myself")
    slope_alone.drag((2.4, 2.4), (2.4, 4), (2.4, 6))
    assert slope_alone.moment.position == pytest.approx([0, 2.5], abs=0.03)


def test_with_scaling_the_parabola_says_how_its_slope_gives_the_step(slope_alone, written_on):
    slope_alone.tab("Train")
    slope_alone.press("Scale the feature")
    slope_alone.settle()
    said = next(name for name in written_on(slope_alone.find("Parabola")) if "tangent" in name)
    slope, scale = numbers(said)[0], numbers(said)[-1]
    before, alpha = slope_alone.moment.position[1], slope_alone.moment.problem.alpha
    slope_alone.step()
    moved = slope_alone.moment.position[1] - before
    assert "scaled" in said and moved == pytest.approx(-alpha * slope / scale**2, rel=0.01)


def test_a_steady_step_is_never_drawn_past_the_optimum(paused, monkeypatch):
    arrows = []
    monkeypatch.setattr(StepArrow, "draw", lambda arrow, sketch: arrows.append(arrow))
    for _ in range(8):
        paused.step(4)
        paused.find("Cost map").grab()
    x, y = np.transpose(paused.points)
    best = np.array([y.mean(), np.polyfit(x, y, 1)[0] * x.std()])
    assert any("longer" in arrow.name for arrow in arrows)
    for arrow in arrows:
        assert np.hypot(arrow.dx, arrow.dy) < np.hypot(*(best - (arrow.x, arrow.y)))


def test_a_paused_run_that_hovers_always_tells_of_its_next_step(paused, written_on):
    paused.choose("Method", "Stochastic")
    paused.settle()
    paused.lab.player.seek(3000)
    paused.settle()
    said = set()
    for _ in range(25):
        paused.step()
        [name] = [name for name in written_on(paused.find("Cost map")) if "next step" in name]
        said.add(name)
    assert "the next step is too short to see" in said


@pytest.mark.parametrize(
    ("pixels", "names"), [(600, ["−1", "0", "+1"]), (220, ["−1", "+1"]), (60, ["−1"])]
)
def test_named_ticks_that_are_bunched_do_not_run_together(user, pixels, names):
    axis = user.find("Cost plot").across
    axis.names = {-1.0: "−1", 0.0: "0", 1.0: "+1"}
    assert list(axis.ticks(-8, 8, pixels).values()) == names


def test_an_axis_that_was_renamed_while_hidden_has_room_for_its_ticks(user):
    plot = user.find("Cost plot")
    plot.show_axes(True)
    plot.show_axes(False)
    plot.set_titles("Step", "J")
    plot.show_axes(True)
    assert plot.up.geometry().right() == plot.frame.left > 0
    assert plot.across.geometry().bottom() == plot.height()


def test_the_scaling_box_counts_the_features(user):
    user.sample("Ames, with more features")
    assert user.find("Scale the feature").text() == "Scale the features"
    user.sample("One mansion")
    assert user.find("Scale the feature").text() == "Scale the feature"
    user.tab("Tumours")
    assert user.find("Scale the features").text() == "Scale the feature"
    user.press("Two features")
    assert user.find("Scale the features").text() == "Scale the features"


def test_two_fields_for_a_prediction_are_told_apart(user):
    user.tab("Tumours")
    user.sample("Palmer penguins")
    fields = user.lab.findChild(PredictPanel).fields
    assert [field.placeholderText() for field in fields] == ["x₁", "x₂"]
