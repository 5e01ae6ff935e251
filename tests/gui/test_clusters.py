import threading

import numpy as np
import pytest
from PySide6.QtGui import QColor
from sklearn.cluster import KMeans
from sklearn.metrics import pairwise_distances_argmin

from gui import theme
from model.content import Content
from model.data.points import Points
from model.errors import Refusal
from model.files.document import save
from model.labs.clusters.starts import STARTS
from tests.gui.test_canvas import colour_at, near
from tests.gui.user import numbers
from tests.plain import PLAIN, table_of

BLOBS = [
    (x + dx, y + dy) for x, y in ((2, 2), (2, 7), (8, 2)) for dx, dy in ((0, 0), (1, 0), (0, 1))
]


@pytest.fixture
def user(user):
    user.tab("Clusters")
    user.pause()
    return user


def centres(user):
    return user.moment.position.reshape(-1, 2)


def place(user, places):
    table = user.find("Centres")
    for j, place in enumerate(places):
        for column, value in enumerate(place, start=1):
            user.settle()
            table.item(j, column).setText(str(value))


def test_it_asks_for_enough_different_points(user):
    assert "none yet" in user.status
    user.tab("Points")
    for x in "112":
        user.type("New x", x)
        user.type("New y", "5")
    assert "3 clusters need 3 different points, and there are only 2" in user.status
    user.will("OK")
    user.menu("File", "Export", "Points with Their Clusters")
    assert "no clusters to export" in user.messages[-1]


def test_the_step_button_names_each_half_step(user):
    user.sample("Old Faithful")
    points, start = np.array(user.points), centres(user)
    spread = points.std(axis=0)
    user.press("Assign points")
    assert np.array_equal(centres(user), start)
    user.press("Move centres")
    nearest = pairwise_distances_argmin(points / spread, start / spread)
    assert centres(user) == pytest.approx(np.array([points[nearest == j].mean(0) for j in (0, 1)]))
    assert user.find("Assign points")

    user.finish()
    oracle = KMeans(2, init=start / spread, n_init=1, tol=0).fit(points / spread)
    assert centres(user) == pytest.approx(oracle.cluster_centers_ * spread)
    assert numbers(user.read("Distortion J")) == pytest.approx([oracle.inertia_ / 272], rel=1e-3)


def test_the_step_button_does_not_flicker_in_fast_play(user):
    user.sample("Old Faithful")
    button, names = user.find("Assign points"), set()
    user.lab.player.set_speed(60)
    user.lab.player.moved.connect(lambda: names.add(button.text()))
    user.press("Play")
    user.wait(lambda: user.moment.ending)
    assert names == {"Step"}


def test_points_are_grey_until_they_are_assigned(user):
    user.add(BLOBS)
    place(user, [(1, 1), (1, 9), (9, 1)])
    user.settle()
    assert colour_at(user.lab.canvas, *user.points[4]) == QColor(theme.now.faint)
    user.step()
    assert colour_at(user.lab.canvas, *user.points[4]) == QColor(theme.now.series[1])


def test_a_poor_optimum_is_named_and_escaped_by_dragging_a_centre(user):
    user.add(BLOBS)
    place(user, [(2.5, 5), (8, 2.5), (9, 2)])
    poor = user.finish().cost
    assert "local optimum" in user.status
    user.lab.player.play(False)
    points = user.points
    user.drag(centres(user)[2], (5, 5), (2, 9))
    assert tuple(centres(user)[2]) == near(user, 2, 9) and user.points == points
    assert user.finish().cost < poor / 5
    assert "local optimum" not in user.status


def test_a_click_on_a_centre_still_adds_a_point(user):
    user.add(BLOBS)
    place(user, [(5, 5)])
    user.click(*centres(user)[0])
    assert user.points[-1] == near(user, 5, 5)


def test_a_centre_with_no_points_is_given_one(user):
    user.add(BLOBS)
    place(user, [(2, 4), (8, 2), (90, 90)])
    user.step()
    assert "a centre with no points" in user.status
    assert user.find("Centres").item(2, 3).text() == "0"
    user.step()
    assert any(np.allclose(centres(user)[2], point) for point in user.points)


@pytest.mark.parametrize("text", ["far", "1e140"])
def test_a_centre_that_cannot_be_used_changes_nothing(user, text):
    user.add(BLOBS)
    before = centres(user)
    place(user, [(text,)])
    assert np.array_equal(centres(user), before)
    assert user.find("Centres").item(0, 1).text() != text


def test_axes_are_scaled_unless_they_share_a_unit(user):
    user.sample("Market")
    assert user.find("Scale the axes").isChecked()
    user.tab("Points")
    user.type("y unit", "years")
    user.tab("Train")
    assert not user.find("Scale the axes").isChecked() and not user.moment.problem.scaled
    user.press("Scale the axes")
    assert user.moment.problem.scaled


def test_the_elbow_follows_the_points_and_a_click_on_it_chooses_k(user):
    user.sample("Market")
    elbow, points = user.find("Elbow plot"), np.array(user.points)
    user.wait(lambda: elbow.ready)
    fits = [KMeans(k, n_init=10, random_state=0).fit(points / points.std(0)) for k in range(1, 6)]
    assert elbow.costs[:5] == pytest.approx([fit.inertia_ / len(points) for fit in fits], rel=0.1)
    user.click(7, 1, plot=elbow)
    assert len(centres(user)) == 7 and user.read("Clusters k") == "7"
    user.menu("Edit", "Clear All")
    user.wait(lambda: elbow.ready)
    assert not len(elbow.costs)


def test_each_points_share_averages_to_the_distortion(user):
    user.add(BLOBS)
    place(user, [(1, 1), (3, 4), (9, 9)])
    user.tab("Maths")
    for _ in range(4):
        cost = user.step().cost
        if "jumped" not in user.status:
            assert user.find("Each point’s share").values[:, 3].mean() == pytest.approx(cost)


@pytest.mark.parametrize("m", [30, 20_000])
def test_the_export_gives_each_point_its_cluster(user, tmp_path, m):
    points = np.random.default_rng(0).normal(size=(m, 2)) * (1, 1000)
    save(
        tmp_path / "own.descent",
        Content("clusters", table_of(Points.of(*points.T), PLAIN), {"k": 12}),
    )
    user.open(tmp_path / "own.descent")
    user.step(3)
    user.window.grab()
    user.will(tmp_path / "out.csv")
    user.menu("File", "Export", "Points with Their Clusters")
    header, *lines = (tmp_path / "out.csv").read_text("utf-8-sig").splitlines()
    table, spread = np.loadtxt(lines, delimiter=","), points.std(axis=0)
    assert header == "x₁,x₂,Cluster" and np.array_equal(table[:, :2], points)
    nearest = pairwise_distances_argmin(points / spread, centres(user) / spread)
    assert np.array_equal(table[:, 2], nearest + 1)


def groups_found(user):
    ends = user.finish().position.reshape(-1, 2)
    means = np.reshape(user.points, (3, -1, 2)).mean(axis=1)
    return np.allclose(ends[pairwise_distances_argmin(means, ends)], means)


IN_A_ROW = [
    (x + dx, y + dy)
    for x, y in ((1, 1), (7, 8), (8.5, 6))
    for dx, dy in ((0, 0), (0.5, 0), (0, 0.5))
]


@pytest.mark.parametrize("playing", [False, True])
def test_groups_clicked_one_after_another_are_found(user, playing):
    for place in IN_A_ROW:
        user.click(*place)
        if playing and user.moment:
            user.finish()
    assert groups_found(user)
    user.press("Reset")
    assert groups_found(user)


def test_a_poor_start_of_the_users_own_is_kept(user):
    user.add(IN_A_ROW)
    place(user, [(1, 1), (1.5, 1), (8, 7)])
    assert not groups_found(user)
    user.click(1.2, 1.2)
    user.finish()
    assert "local optimum" in user.status


def test_the_row_of_a_deleted_point_cannot_be_chosen_before_the_run_catches_up(user):
    user.add(BLOBS)
    user.tab("Maths")
    user.step()
    table, document = user.find("Each point’s share"), user.lab.document
    for left in (8, 7, 6):
        table.selectRow(table.model().rowCount() - 1)
        assert document.selection.tolist() == [left]
        user.menu("Edit", "Delete Selected")


def test_no_row_of_shares_is_left_once_the_points_are_gone(user):
    user.add(BLOBS)
    user.tab("Maths")
    user.step()
    table = user.find("Each point’s share")
    user.tab("Points")
    user.press("Clear all")
    assert user.moment is None
    user.tab("Maths")
    table.selectRow(2)
    assert not len(user.lab.document.selection)


def test_the_better_start_that_is_offered_is_better(user):
    user.add(BLOBS)
    place(user, [(2.5, 5), (8, 2.5), (9, 2)])
    poor, (saved,) = user.finish().cost, numbers(user.status)[-1:]
    user.press("Use that start")
    assert user.finish().cost <= poor * (1 - saved / 100)
    assert "local optimum" not in user.status


def test_the_elbow_is_painted_again_only_when_this_run_moves_on_it(user, monkeypatch):
    user.add(BLOBS)
    place(user, [(1, 1), (1, 9), (9, 1)])
    elbow, costs = user.find("Elbow plot"), []
    user.wait(lambda: elbow.ready)
    user.press("Assign points")
    monkeypatch.setattr(elbow, "redraw", lambda: costs.append(user.lab.player.moment.cost))
    user.step(2)
    assert len(costs) == 1 and costs[0] == user.moment.cost


def test_a_new_start_is_got_ready_by_the_last_one_and_is_that_of_its_seed(user, monkeypatch):
    user.sample("Old Faithful")
    user.press("New start")
    user.finish()
    chosen, choose = [], STARTS["k-means++"]
    monkeypatch.setitem(STARTS, "k-means++", lambda *given: chosen.append(1) or choose(*given))
    user.lab.player.play(False)
    user.press("New start")
    problem, seed = user.moment.problem, user.lab.player.seed
    assert chosen == []
    centres = choose(problem.finder, problem.settings.k, np.random.default_rng(seed))
    assert np.array_equal(problem.start, problem.features.to_user(centres).ravel())


def test_quitting_waits_for_neither_the_run_nor_the_elbow(user, monkeypatch):
    user.sample("Old Faithful")
    user.wait(lambda: user.lab.elbow.ready)
    busy, release, finished = set(), threading.Event(), []

    def endless(*_):
        busy.add(threading.current_thread().name)
        release.wait(20)
        finished.append(True)
        raise Refusal("Too late.")

    monkeypatch.setattr("model.labs.clusters.problem.first_centres", endless)
    monkeypatch.setattr("gui.labs.clusters.elbow.elbow", endless)
    user.lab.document.adjust(k=15)
    user.wait(lambda: len(busy) == 2)
    user.window.close()
    assert not finished and not user.window.isVisible()
    release.set()
