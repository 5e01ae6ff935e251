"""A typed start and Run exactly, in every lab."""

import numpy as np
import pytest
from scipy.special import expit

from tests.gui.disk import table


def run(user, steps, start):
    user.tab("Explore")
    for name, value in start.items():
        user.type(f"Start {name}", str(value))
    user.type("Steps", str(steps))
    return user.moment


@pytest.mark.parametrize("features", [1, 2])
def test_logistic_regression_takes_exactly_the_steps_of_the_textbook(user, tmp_path, features):
    data = np.array([[1, 3, 0], [2, 1, 1], [3, 4, 0], [4, 2, 1], [5, 3, 1], [6, 1, 0]])
    columns = [*range(features), 2]
    lines = [["a", "b", "kind"], *([str(a), str(b), ["no", "yes"][c]] for a, b, c in data)]
    text = "\n".join(",".join(line[j] for j in columns) for line in lines)
    user.tab("Tumours")
    user.open(table(tmp_path / "cases.csv", text))
    user.lab.document.adjust(scaling=False, alpha=0.1)
    theta = np.array([0.5, -0.25, 1.0])[: features + 1]
    moment = run(user, 7, dict(zip(["θ₀", "θ₁", "θ₂"], theta, strict=False)))
    x = np.column_stack([np.ones(6), data[:, :features]])
    for _ in range(7):
        theta = theta - 0.1 * x.T @ (expit(x @ theta) - data[:, 2]) / 6
    assert moment.iteration == 7
    assert moment.position == pytest.approx(theta)


def test_a_machine_has_no_start_to_type_but_runs_exactly(user):
    user.tab("Tumours")
    user.sample("Rings")
    user.lab.document.adjust(learner="svm")
    assert run(user, 3, {}).iteration == 3
    assert user.find("Run exactly").parent().fields == {}


def test_typed_centres_move_to_the_means_of_their_points(user, tmp_path):
    user.tab("Clusters")
    user.open(table(tmp_path / "p.csv", "Age,Pay\n0,0\n0,2\n10,8\n10,10\n"))
    user.lab.document.adjust(k=2)
    start = {"Centre 1 Age": 9, "Centre 1 Pay": 7, "Centre 2 Age": 1, "Centre 2 Pay": 3}
    assert run(user, 2, start).position == pytest.approx([10, 9, 0, 1])


def test_typed_angles_are_the_start_unless_they_give_one_sound_twice(user):
    user.tab("Cocktail party")
    assert run(user, 0, {"Angle φ₁ (°)": 10, "Angle φ₂ (°)": 70}).position == pytest.approx(
        [10, 70]
    )
    user.type("Start Angle φ₂ (°)", "190")
    assert user.find("Start Angle φ₂ (°)").property("wrong")
    assert user.moment.position == pytest.approx([10, 70])


def test_the_typed_angles_have_their_own_symbol_on_the_maths_page(user):
    user.tab("Cocktail party")
    run(user, 0, {"Angle φ₁ (°)": 45, "Angle φ₂ (°)": 90})
    user.tab("Maths")
    text = user.read("Worked mathematics")
    assert "φ₁ = 45°, φ₂ = 90°" in text and "θ₁ = 45" not in text


def test_a_long_start_is_listed_a_few_lines_at_a_time_and_each_line_works(user):
    user.tab("Clusters")
    user.pause()
    user.sample("Old Faithful")
    user.lab.document.adjust(k=12)
    user.tab("Explore")
    names = user.moment.problem.start_names()
    user.type(f"Start {names[-1]}", "61.5")
    assert user.moment.position[-1] == 61.5 and len(names) == 24
    shown = [float(user.read(f"{name} now")) for name in names]
    assert shown == pytest.approx(user.moment.position, rel=1e-6)
