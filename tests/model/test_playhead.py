"""The playhead, with frames given by hand and no Qt."""

import math
import threading
from itertools import count

import numpy as np
import pytest

from model.errors import Refusal
from model.running.history import WHOLE
from model.running.playhead import Playhead
from model.running.problem import Problem
from model.running.status import State, Status
from tests.model.workers import join_workers


class Walk(Problem):
    """Goes `stride` a step, and has arrived at 100."""

    def __init__(self, stride, start, seed):
        if not stride:
            raise Refusal("There is no stride.")
        self.stride, self.start = stride, np.array([seed % 7.0]) if start is None else start

    def states(self):
        return ([self.start[0] + n * self.stride] for n in count())

    def measure(self, states):
        return 100 - states[:, 0], np.where(states[:, 0] < 100, 2.0, 0.0)

    def positions(self, states):
        return states


class Frames(Playhead):
    def __init__(self):
        self.stride, self.launches, self.needed = 1, 0, True
        super().__init__(
            lambda start, seed: lambda stride=self.stride: Walk(stride, start, seed),
            lambda walk, record, ending: Status(ending or State.DESCENDING, f"At {record.size}."),
        )
        self.start_from(np.zeros(1))
        self.settle()

    def on_launched(self):
        self.launches += 1

    def frame(self, seconds=0.0):
        """The worker is waited for, so that no test depends on its pace."""
        self._launcher.run.want(self._wanted() + 200, math.inf)
        self._launcher.run.reaches(self._wanted() + 200, 30)
        self.needed = self.tick(seconds)

    def settle(self):
        self.frame()
        while not self.settled:
            self.frame()
        return self.moment

    def at(self):
        return self.settle().iteration, self.moment.position[0]


@pytest.fixture
def head():
    frames = Frames()
    yield frames
    frames.close()
    join_workers()


def test_below_the_frame_rate_every_step_is_shown_at_the_chosen_pace(head):
    head.set_speed(16)
    seen = []
    for _ in range(64):
        head.frame(1 / 64)
        seen.append(head.moment.iteration)
    assert sorted(set(seen)) == list(range(17))


def test_at_full_speed_it_ends_and_asks_for_no_more_frames(head):
    head.set_speed(math.inf)
    head.frame(0.01)
    assert (head.at(), head.status.state, head.needed) == ((100, 100), State.CONVERGED, False)
    head.toggle()
    assert head.at() == (0, 0) and head.playing


def test_stepping_pauses_and_goes_either_way(head):
    head.step()
    head.step()
    head.step()
    assert head.at() == (3, 3)
    head.step_back()
    assert (head.at(), head.status.state, head.furthest) == ((2, 2), State.PAUSED, 3)
    assert head.upcoming() == [3]


def test_a_change_goes_on_from_the_screen_and_the_past_can_be_rewound(head):
    head.seek(10)
    head.settle()
    head.stride = 5
    head.branch()
    head.settle()
    head.seek(12)
    assert head.at() == (12, 20)
    head.seek(4)
    assert (head.at(), head.status.state) == ((4, 4), State.REWOUND)
    head.reset()
    assert head.at() == (0, 0)


def test_many_changes_within_a_frame_start_at_most_two_runs(head):
    before = head.launches
    for head.stride in range(1, 30):
        head.branch()
    assert head.settle().problem.stride == 29
    assert head.launches - before <= 2


def test_a_held_run_takes_no_step(head):
    head.hold(True)
    head.frame(0.1)
    assert (head.at(), head.needed) == ((0, 0), False)


@pytest.mark.parametrize("iteration", [3, 15])
def test_a_bookmark_leads_back_to_the_same_moment(head, iteration):
    head.seek(10)
    head.settle()
    head.stride = 2
    head.branch()
    head.settle()
    head.seek(iteration)
    there, mark = head.at(), head.bookmark()
    head.new_start()
    head.settle()
    head.restore(mark)
    assert (head.at(), head.playing, list(head.origin)) == (there, False, [0])


def test_a_refusal_becomes_the_status(head):
    head.stride = 0
    head.branch()
    assert head.settle() is None
    assert head.status == Status(State.REFUSED, "There is no stride.")


def test_borrowing_it_changes_nothing(head):
    head.seek(2)
    early = head.settle()
    head.seek(9)
    late = head.settle()
    with head.borrowed() as show:
        show(early)
        assert (head.moment, head.furthest) == (early, 2)
    assert (head.moment, head.furthest) == (late, 9)


def test_a_next_step_that_comes_late_is_shown_though_the_run_is_paused(head, monkeypatch):
    gate, states, moves = threading.Event(), Walk.states, []

    def slow(walk):
        for taken, state in enumerate(states(walk)):
            assert not taken or gate.wait(30)
            yield state

    head.play(False)
    head.settle()
    monkeypatch.setattr(Walk, "states", slow)
    head.reset()
    head._launcher.run.reaches(0, 30)
    assert head.tick(0) and not head.settled and head.upcoming() is None
    monkeypatch.setattr(head, "on_moved", lambda: moves.append(head.upcoming()))
    gate.set()
    head.settle()
    assert moves == [[1]]


def test_a_run_that_is_still_being_built_is_not_said_to_descend(head, monkeypatch):
    gate, states = threading.Event(), Walk.states
    monkeypatch.setattr(Walk, "states", lambda walk: gate.wait(30) and states(walk))
    head.restore(None)
    assert head.status.state is State.PREPARING
    gate.set()
    head.settle()
    assert head.status.state is State.DESCENDING


@pytest.mark.parametrize("stop", [Frames.step, lambda head: head.play(False)])
def test_step_moves_by_one_after_a_long_run_at_full_speed(head, stop):
    head.stride = 1e-9
    head.reset()
    head.settle()
    head.hurry(5 * WHOLE)
    head.settle()
    head.play()
    stop(head)
    head._launcher.run.want(40 * WHOLE, math.inf)  # The worker has not yet heard of the pause.
    assert head._launcher.run.reaches(40 * WHOLE, 30)
    first = head.settle().iteration
    for taken in range(1, 6):
        head.step()
        assert head.settle().iteration == first + taken


def test_an_early_step_stays_on_screen_while_later_ones_are_thinned(head):
    head.stride = 1e-9
    head.reset()
    head.settle()
    head.seek(50)
    head.settle()
    head._launcher.run.want(3 * WHOLE, math.inf)
    assert head._launcher.run.reaches(3 * WHOLE, 30)
    assert head.settle().iteration == 50


def test_a_saved_run_says_how_far_it_has_to_go(head, monkeypatch):
    head.seek(60)
    head.settle()
    gate, states = threading.Event(), Walk.states

    def held_up(walk):
        return (state for state in states(walk) if state[0] < 1 or gate.wait(30))

    monkeypatch.setattr(Walk, "states", held_up)
    head.restore(head.bookmark())
    assert head._launcher.run.reaches(0, 30)
    head.tick(0)
    assert head.status.state is State.PREPARING and "iteration 60" in head.status.sentence
    gate.set()
    assert head.settle().iteration == 60 and head.status.state is State.PAUSED
