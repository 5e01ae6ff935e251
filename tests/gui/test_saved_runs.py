"""A document reopens as it was seen: its run, the runs before it, and its kept runs."""

import json

import numpy as np
import pytest

from model.descent.optimisers import METHODS
from model.labs import LABS
from model.running.history import WHOLE
from tests.gui.test_recovery import crash
from tests.gui.user import sample_titles


def seen(user):
    moment, lab = user.moment, user.lab
    curves = [moment.earlier, *(trace for _, trace, _ in lab.comparison.shown())]
    return (
        (moment.iteration, f"{moment.cost:.8g}", moment.position.tolist(), user.status),
        [name for name, _, _ in lab.comparison.shown()],
        [(c.steps.tolist(), c.costs.tolist(), c.states.tolist()) for c in curves],
    )


def work_up(user, key="housing"):
    """Keep a run, then edit the points at iteration 4 of another, and go on to 6."""
    user.tab(LABS[key].title)
    user.pause()
    user.sample(next(iter(sample_titles(user.lab))))
    user.step(3)
    user.menu("Run", "Keep This Run")
    user.step(4)
    if user.lab.document.columns:
        user.lab.document.remove(np.arange(2))
    else:
        user.type("Learning rate α", "0.01")
    user.step(2)


def rewind(user, steps):
    for _ in range(steps):
        user.wait(lambda: user.lab.player.settled)
        user.menu("Run", "Step Back")


@pytest.mark.parametrize("key", LABS)
@pytest.mark.parametrize("back", [0, 4])
def test_it_reopens_as_it_was_seen(launch, user, tmp_path, key, back):
    work_up(user, key)
    rewind(user, back)
    assert user.moment.rewound == (back > 0 and user.moment.problem.goes_on)
    outdated = user.lab.comparison.shown()[0][0].endswith(
        f"(earlier {user.lab.document.spec.data})"
    )
    assert outdated == bool(user.lab.document.columns)
    user.save_as(tmp_path / "run.descent")
    again = launch(tmp_path / "run.descent")
    assert seen(again) == seen(user)
    assert not again.window.isWindowModified()
    for each in (user, again):
        each.step(4)
    assert seen(again) == seen(user)


def test_the_runs_are_recovered_and_come_back_after_a_discard(launch, user, tmp_path):
    work_up(user)
    rewind(user, 4)
    user.menu("Run", "Clear Kept Runs")
    user.step(4)
    user.tab("Explore")
    user.press("Race the methods")
    user.pause()
    user.step(2)
    user.lab.document.remove(np.arange(1))
    before = seen(user)
    assert len(before[1]) == len(METHODS) - 1
    crash(user, tmp_path / "recovery")
    again = launch()
    assert seen(again) == before
    again.press("Discard")
    assert again.lab.comparison.runs == ()
    again.keys("Ctrl+Z")
    assert seen(again) == before


def test_kept_runs_with_two_features_survive_opening(launch, user, tmp_path):
    user.tab("Tumours")
    user.sample("Wisconsin: radius and texture")
    user.step(3)
    user.menu("Run", "Keep This Run")
    user.save_as(tmp_path / "run.descent")
    assert len(launch(tmp_path / "run.descent").lab.comparison.shown()) == 1


@pytest.mark.parametrize("command", ["Keep This Run", "Clear Kept Runs", "New Start"])
def test_changing_the_runs_of_a_saved_document_is_a_change(user, tmp_path, command):
    work_up(user)
    user.save_as(tmp_path / "run")
    user.menu("Run", "Reset")
    assert not user.window.isWindowModified()
    user.menu("Run", command)
    assert user.window.isWindowModified()


@pytest.mark.parametrize(
    ("method", "alpha"), [("Batch", "1e-7"), ("Stochastic", "0.01"), ("Momentum", "1e-7")]
)
def test_a_run_too_long_to_replay_reopens_as_it_was(launch, user, tmp_path, method, alpha):
    def around(user):
        """The status, and θ at the step on screen, the one before, and the one after."""
        player, said, thetas = user.lab.player, [], []
        for move in (user.settle, player.step_back, player.step, player.step):
            move()
            said.append((user.status, user.moment.first, user.moment.iteration))
            thetas.append(user.moment.position)
        return said, np.array(thetas)

    user.pause()
    user.add()
    user.choose("Method", method)
    user.type("Learning rate α", alpha)
    user.settle()
    user.lab.player.seek(WHOLE + 50)
    costs = user.moment.record.costs[:100].tolist()
    user.save_as(tmp_path / "run.descent")
    said, thetas = around(user)
    again = launch(tmp_path / "run.descent")
    again.save_as(tmp_path / "again.descent")
    again = launch(tmp_path / "again.descent")
    assert again.moment.record.costs[:100].tolist() == costs
    said_again, thetas_again = around(again)
    assert said_again == said and thetas_again == pytest.approx(thetas, rel=1e-12)


def test_a_long_run_that_was_rewound_reopens_at_the_step_on_screen(launch, user, tmp_path):
    user.pause()
    user.add()
    user.type("Learning rate α", "1e-7")
    user.settle()
    user.lab.player.seek(20 * WHOLE)
    for place in (10 * WHOLE + 7, WHOLE // 2):  # Neither is among the steps that are kept.
        user.settle()
        user.lab.player.seek(place)
        there = user.moment
        user.save_as(path := tmp_path / f"{place}.descent")
        user = launch(path)
        assert there.iteration == user.moment.iteration < place
        assert user.moment.position == pytest.approx(there.position, rel=1e-12)


@pytest.mark.parametrize("key", LABS)
def test_runs_that_do_not_suit_the_lab_cost_nothing_else(user, tmp_path, key):
    work_up(user, key)
    user.save_as(path := tmp_path / "run.descent")
    points, good = user.points, json.loads(path.read_bytes())
    width = len(user.moment.position)

    def curve(position):
        return [[0, 1e308, *position], [2, -1e308, *position]]

    runs = []
    for odd in ([1] * 7, [1e308] * width):
        runs += [{"origin": odd}, {"start": odd}]
        runs += [{"earlier": curve(odd), "rewound": 1}] * user.moment.problem.goes_on
    runs += [{"origin": [], "start": []}, {"start": [0] * width}]
    kept = [{"name": "Odd", "curve": curve(odd)} for odd in ([1], [1] * 7, [1e308] * width)]
    for run in runs:
        path.write_text(json.dumps(good | {"run": good["run"] | run, "kept": kept}))
        user.open(path, *["Discard"] * user.lab.document.modified)
        assert user.moment, run
        user.window.grab()
        user.menu("Run", "Reset")
        assert user.step().iteration == 1, run
        assert (user.points, user.faults) == (points, [])
