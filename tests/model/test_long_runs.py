"""A descent that is too long to replay goes on from the states that its document keeps."""

import json

import numpy as np
import pytest

from model.cli import main
from model.data.points import Points
from model.descent.optimisers import METHODS
from model.running.stepper import Stepper
from tests.model.classes import classes_table, learn_table
from tests.model.lines import fit, houses, run

PROBLEMS = {
    "line": lambda **more: fit(houses(), **more),
    "crawl": lambda **more: fit(houses(), alpha=1e-7, **more),
    "curve": lambda **more: fit(houses(), degree=3, penalty=0.5, intercept=False, **more),
    "Huber": lambda **more: fit(houses(), loss="huber", **more),
    "three classes": lambda **more: learn_table(classes_table(3)[0], **more),
}


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("kind", PROBLEMS)
@pytest.mark.parametrize("kept", [[0, 1, 5], [0, 17, 18, 76, 77]])
def test_it_goes_on_as_if_it_had_never_stopped(kind, method, kept):
    whole = run(PROBLEMS[kind](method=method, seed=3), 200, exactly=True).record
    again = Stepper(PROBLEMS[kind](method=method, seed=3), 200, whole.rows(np.array(kept)))
    assert again.taken == kept[-1]
    again.finish(200)
    steps = [*kept, *range(kept[-1] + 1, 201)]
    assert again.record.steps.tolist() == steps
    assert np.allclose(again.record.states, whole.states[steps], 1e-9, 1e-9 * whole.states.max())


def test_a_run_that_was_saved_at_its_end_has_ended():
    whole = run(fit(houses(), method="momentum"))
    again = Stepper(whole.problem, whole.taken, whole.record.rows(np.array([0, -2, -1])))
    assert (again.ending, again.taken) == (whole.ending, whole.taken) and whole.ending


def test_states_that_cannot_be_the_runs_own_are_left_out():
    points, stored = houses(), run(fit(houses()), 20).record
    moved = Points.of(points.x, points.y + 50_000 * (np.arange(len(points)) == 0))
    assert Stepper(fit(points), stored=stored).taken == 20
    for other in (fit(moved), fit(points, scaling=False), fit(points, method="momentum")):
        assert Stepper(other, stored=stored).taken == 0
    assert Stepper(fit(points), stored=stored.rows(np.array([0, 5, 5]))).taken == 0


def test_a_state_is_written_as_the_manual_says(tmp_path, capsys):
    """The sizes have mean 2 and deviation 1, so θ′ = (5, 2) is the line 1 + 2x, and J = 2."""
    far = 10**12
    rows = [[0, 26.5, 0, 0, 0, 0], [far, 2, 5, 2, 10, -10]]
    document = {
        "format": "descent-lab",
        "version": 2,
        "lab": "housing",
        "axes": {"x": {"name": "Size"}, "y": {"name": "Price"}},
        "settings": {"method": "momentum", "alpha": 0.1},
        "run": {"origin": [0, 0], "start": [0, 0], "iteration": far + 1, "steps": rows},
        "points": [[1, 5], [3, 9]],
    }
    (path := tmp_path / "long.descent").write_text(json.dumps(document))
    assert main(["show", str(path), "--json"]) == 0
    (shown,) = json.loads(capsys.readouterr().out)["files"]
    # v = 0.9 × (10, −10) + (−2, 0), so θ′ = (4.3, 2.9).
    assert shown["steps"] == far + 1
    assert shown["theta"] == pytest.approx([4.3 - 2 * 2.9, 2.9])
