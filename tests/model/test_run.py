import threading

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from model.data.points import Points
from model.errors import Refusal
from model.running.history import EMPTY, WHOLE, History, Record
from model.running.run import Run
from model.running.status import State
from model.running.timeline import MOST_EARLIER, Timeline
from tests.model.lines import fit, houses, run
from tests.model.workers import join_workers


def counting(first, size):
    steps = np.arange(first, first + size)
    return Record(steps, np.column_stack([steps, -steps]) * 1.0, steps * 2.0, steps * 3.0)


@pytest.mark.parametrize("slice_size", [200, 4999])
def test_history_is_bounded_and_keeps_the_opening_whole(slice_size):
    history = History()
    for first in range(0, 2_000_000, slice_size):
        history.extend(counting(first, slice_size))
        assert history.record.size <= 1.6 * WHOLE
    steps, states, costs, _ = history.record
    assert np.array_equal(steps[: WHOLE + 1], np.arange(WHOLE + 1))
    assert np.array_equal(states[:, 0], steps) and np.array_equal(costs, 2 * steps)
    assert np.diff(steps).min() == 1 and np.diff(steps).max() < 1000
    assert list(steps[-2:]) == [first + slice_size - 2, first + slice_size - 1]


def test_a_record_in_hand_never_changes():
    history = History()
    history.extend(counting(0, 10))
    held = history.record
    for first in range(10, 400_000, 5000):
        history.extend(counting(first, 5000))
    assert np.array_equal(held.costs, np.arange(10) * 2.0)


@given(st.integers(1, 20_000))
def test_thinning_keeps_the_ends_and_the_zig_zag(size):
    steps = counting(0, size).thinned(400).steps
    assert len(steps) <= 400 and steps[0] == 0 and steps[-1] == size - 1
    gaps = np.diff(steps)
    assert (gaps > 0).all() and not ((gaps[1:] > 1) & (gaps[:-1] > 1)).any()


def test_the_worker_goes_as_far_as_asked_on_its_own_thread():
    threads = []

    def build():
        threads.append(threading.current_thread())
        return fit(houses())

    worker = Run(build)
    worker.want(7, 60)
    assert worker.reaches(7, 60)
    worker.stop()
    join_workers()
    assert threads != [threading.current_thread()] and not threads[0].is_alive()
    assert np.array_equal(worker.snapshot.record.states, run(fit(houses()), 7).record.states)


@pytest.mark.parametrize(
    ("build", "state"),
    [
        (lambda: fit(Points.of()), State.NEEDS_POINTS),
        (lambda: fit(Points.of([0, 1e-200], [1, 2])), State.REFUSED),
        (lambda: 1 / 0, State.FAILED),
    ],
)
def test_trouble_becomes_a_state(build, state):
    worker = Run(build)
    assert worker.reaches(0, 60) and worker.snapshot.trouble.state is state
    worker.stop()


def timeline(steps, first=0, earlier=EMPTY, **settings):
    stepper = run(fit(houses(), **settings), steps)
    return Timeline(stepper.problem, first, stepper.record, earlier, stepper.ending)


def test_a_branch_keeps_only_what_led_to_it():
    fork = timeline(50).at(20)
    branch = timeline(5, 20, fork.past(), start=fork.position, alpha=0.5)
    assert (branch.oldest, branch.newest) == (0, 25)
    assert branch.at(7).rewound and not branch.at(20).rewound
    assert np.array_equal(branch.at(7).position, timeline(50).at(7).position)
    assert [branch.after(k) for k in (7, 19, 20, 25)] == [8, 20, 21, 26]


def test_earlier_runs_are_bounded():
    earlier, first = EMPTY, 0
    for _ in range(8):
        moment = timeline(9000, first, earlier, scaling=False).at(10**9)
        earlier, first = moment.past(), moment.iteration
    assert earlier.size <= MOST_EARLIER and earlier.steps[-1] == 72_000


def test_a_run_is_built_only_once_the_one_before_has_stopped(monkeypatch):
    monkeypatch.setattr("model.running.run.HANDOVER_SECONDS", 30)
    release, order = threading.Event(), []

    def build(name, wait):
        wait()
        order.append(name)
        raise Refusal("There is nothing to learn.")

    first = Run(lambda: build("first", release.wait))
    second = Run(lambda: build("second", bool), after=first)
    assert not second.reaches(0, 0.02)
    release.set()
    assert second.reaches(0, 30) and order == ["first", "second"]
