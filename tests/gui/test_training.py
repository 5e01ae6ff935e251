import threading

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gui.state.document import Document
from gui.state.player import Player
from model.data.points import Box, Points
from model.labs.housing.problem import Fit
from model.labs.housing.spec import SPEC
from model.running.status import State
from tests.gui.sight import controls
from tests.gui.user import HOUSES, RIGHT, least_squares, numbers
from tests.model.workers import own_threads


def errors(user, theta):
    x, y = np.transpose(user.points)
    return theta[0] + theta[1] * x - y


def test_clicked_houses_are_fitted_and_every_readout_agrees(user):
    user.add()
    user.finish()
    best = least_squares(user.points)
    e, y = errors(user, best), np.transpose(user.points)[1]
    assert user.status.startswith("Converged.")
    assert numbers(user.read("Model")) == pytest.approx(best, rel=1e-3)
    assert user.read("m") == "5"
    assert numbers(user.read("Cost J")) == pytest.approx([np.mean(e**2) / 2], rel=1e-3)
    assert numbers(user.read("Typical error, RMSE")) == pytest.approx([np.mean(e**2) ** 0.5], abs=1)
    assert numbers(user.read("R²")) == pytest.approx([1 - e.var() / y.var()], abs=1e-3)


def test_the_ames_sample_gives_the_published_line(user):
    user.sample("Ames")
    assert user.finish().position == pytest.approx([13_289.634, 111.694], abs=1e-3)
    assert "De Cock" in user.read("Source of the data")
    assert not user.window.isWindowModified()


def test_it_starts_by_itself_from_a_visible_line_unless_paused(user):
    user.add(HOUSES[:2])
    user.wait(lambda: user.moment and user.moment.iteration > 1)
    theta_0, theta_1 = user.lab.player.origin
    assert 0 < theta_0 < 800_000 and 0 < theta_0 + 5000 * theta_1 < 800_000
    user.keys("Space")
    before = user.moment
    user.add(HOUSES[2:])
    assert user.status.startswith("Paused.")
    assert user.moment.iteration == before.iteration
    assert user.moment.position == pytest.approx(before.position)


def test_equal_sizes_have_no_line(user):
    user.add([(1650, 100_000), (1650, 300_000), (1650, 500_000)])
    assert "same Size" in user.status
    assert not controls(user, {"Cost J", "Predict", "Pause"})


def test_no_iteration_is_skipped_at_a_watchable_speed(user):
    user.pause()
    user.add()
    user.keys("]")
    user.keys("]")
    assert user.read("Steps a second") == "60 / s"
    painted, canvas = [], user.lab.canvas
    draw = canvas.draw
    canvas.draw = lambda sketch: (painted.append(user.lab.player.moment.iteration), draw(sketch))
    user.press("Play")
    user.wait(lambda: painted and painted[-1] >= 25)
    assert set(range(1, 26)) <= set(painted)


def test_a_step_is_painted_even_if_the_next_tick_comes_first(user):
    user.pause()
    user.add()
    painted, canvas, player = [], user.lab.canvas, user.lab.player
    draw = canvas.draw
    canvas.draw = lambda sketch: (painted.append(player.moment.iteration), draw(sketch))
    user.step()
    QApplication.processEvents()
    painted.clear()
    canvas.redraw()
    for _ in range(2):
        player._frames.beat.emit(1)
    assert painted == [1]


def test_hundreds_of_rapid_edits_leave_no_stale_line(user):
    user.hasty = True
    chance = np.random.default_rng(2)
    for _ in range(300):
        if chance.random() < 0.3 and user.points:
            user.click(*user.points[chance.integers(len(user.points))], RIGHT)
        else:
            user.click(chance.uniform(100, 4900), chance.uniform(2e4, 7.8e5))
        if chance.random() < 0.2:
            user.settle()
    assert user.finish().position == pytest.approx(least_squares(user.points), rel=1e-6)


def test_an_edit_goes_on_from_the_line_on_screen_and_reset_returns(user):
    user.pause()
    user.add()
    start = user.moment.position
    before = user.step(6)
    user.type("Learning rate α", "0.5")
    after = user.step()
    assert after.iteration == 7
    best = least_squares(user.points)
    assert after.position == pytest.approx((before.position + best) / 2)
    assert after.earlier.steps.tolist() == list(range(7))
    user.press("Reset")
    assert (user.moment.iteration, user.moment.earlier.size) == (0, 0)
    assert user.moment.position == pytest.approx(start)
    user.press("New start")
    assert user.moment.position != pytest.approx(start)


def test_divergence_names_the_limit_and_its_button_mends_it(user):
    user.add()
    user.type("Learning rate α", "2.5")
    assert user.finish().ending is State.DIVERGED
    assert "largest stable α here is 2." in user.status
    assert user.find("α: diverges above 2")
    user.press("Use α = 0.1")
    assert user.finish().position == pytest.approx(least_squares(user.points))


def test_crawling_counts_the_steps_left_and_its_button_mends_it(user):
    user.pause()
    user.add()
    user.press("Scale the feature")
    user.step(3)
    user.press("Play")
    assert user.status.startswith("Crawling.") and "illion steps remain" in user.status
    user.press("Turn scaling on")
    assert user.finish().position == pytest.approx(least_squares(user.points))


@pytest.mark.parametrize("typed", ["0", "-1", "fast", "1e999"])
def test_an_impossible_rate_is_refused_and_changes_nothing(user, typed):
    user.add()
    user.type("Learning rate α", typed)
    assert user.find("Learning rate α").property("wrong")
    assert user.moment.problem.alpha == 0.1


def test_the_slider_sets_the_rate_and_auto_takes_it_back(user):
    user.add()
    QTest.keyClick(user.find("Learning rate α slider"), Qt.Key.Key_Home)
    assert user.moment.problem.alpha == 0.001 and not user.find("Auto").isChecked()
    user.press("Auto")
    assert user.read("Learning rate α") == "0.1"


def test_a_prediction_is_on_the_line_and_warns_outside_the_data(user):
    user.add()
    theta_0, theta_1 = user.finish().position
    user.type("Predict", "1,650")
    assert user.read("Prediction") == f"${theta_0 + theta_1 * 1650:,.0f}"
    assert user.read("About the prediction") == ""
    user.type("Predict", "9000")
    assert user.read("About the prediction").startswith("Outside the data")


def test_closing_in_the_middle_of_a_run_leaves_no_thread(user):
    user.add()
    user.press("Scale the feature")
    QTest.keyClick(user.find("Speed"), Qt.Key.Key_End)
    user.wait(lambda: user.moment.iteration > 1000)
    assert any(thread.name == "descent-run" for thread in own_threads())
    user.will("Discard")
    assert user.window.close()
    user.wait(lambda: not any(thread.name == "descent-run" for thread in own_threads()))


def played(qtbot, problem):
    document = Document(SPEC)
    document.add(Points.of(*np.transpose(HOUSES)))
    player = Player(document, lambda: problem, SPEC.status, lambda: Box(0, 5000, 0, 800_000))
    player.set_speed(float("inf"))
    qtbot.waitUntil(lambda: bool(player.moment and player.moment.ending))
    player.close()
    return player


def test_every_step_is_taken_off_the_window_s_thread(qtbot):
    threads = set()

    class Watched(Fit):
        def states(self):
            for state in super().states():
                threads.add(threading.current_thread())
                yield state

    assert played(qtbot, Watched).status.state is State.CONVERGED
    assert threads and threading.main_thread() not in threads


def test_an_error_in_the_worker_reaches_the_status(qtbot):
    class Faulty(Fit):
        def states(self):
            yield next(super().states())
            raise ZeroDivisionError("on purpose")

    status = played(qtbot, Faulty).status
    assert status.state is State.FAILED and "on purpose" in status.sentence
