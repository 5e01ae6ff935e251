"""Random use of every lab. DESCENT_LAB_MONKEY=100-150 runs those seeds, each at length."""

import os
import random
import sys

import pytest

from model.display import use_decimal_mark
from model.labs import LABS
from model.running.status import State
from tests.gui import screen_text
from tests.gui.keeper import Keeper
from tests.gui.monkey import Monkey

LONG = os.environ.get("DESCENT_LAB_MONKEY")
SEEDS = range(*map(int, LONG.split("-"))) if LONG else range(8)
ACTIONS = 500 if LONG else 150
LIVES = 8 if LONG else 3


@pytest.fixture(autouse=True)
def silence(monkeypatch):
    monkeypatch.setenv("DESCENT_LAB_SOUND", "null")


def work(document):
    return document.table, document.settings, document.note


def undo_and_redo_everything(monkey, start):
    document = monkey.lab.document
    monkey.menu("View", LABS[document.lab].title)  # Any command enters a half-typed value.
    steps, latest = document.undo.index(), work(document)
    for _ in range(steps):
        monkey.menu("Edit", "Undo")
    assert work(document) == start
    for _ in range(steps):
        monkey.menu("Edit", "Redo")
    assert work(document) == latest


@pytest.mark.qt_log_level_fail("WARNING")
@pytest.mark.qt_log_ignore("This plugin does not support", "Failed to create a precise timer")
@pytest.mark.parametrize("seed", SEEDS)
def test_no_use_breaks_the_window(launch, monkeypatch, tmp_path, seed):
    random.seed(seed)
    use_decimal_mark("comma" if seed % 5 == 3 else "point")
    painted = screen_text.watch_painting(monkeypatch)
    monkey = launch(kind=Monkey)
    monkey.begin(seed, tmp_path / "files")
    window, starts = monkey.window, {}
    monkey.tab(list(LABS.values())[seed % len(LABS)].title)
    try:
        for _ in range(ACTIONS):
            for lab in window.lab_tabs.labs.values():
                if not lab.document.undo.count():
                    starts[lab] = work(lab.document)
            monkey.act()
            shown = [*screen_text.readouts(window), *painted, *monkey.messages]
            assert screen_text.blemishes(shown, screen_text.entries(window)) == []
            assert monkey.faults == []
            assert monkey.lab.player.status.state is not State.FAILED
            painted.clear()
            monkey.messages.clear()
        for lab, start in starts.items():
            for _ in range(2):  # A typed value that cannot be used stops the first try.
                monkey.tab(LABS[lab.document.lab].title)
            assert monkey.lab is lab
            monkey.linger()
            monkey.lab.player.play(False)  # It may have asked for a billion steps.
            monkey.wait(lambda: monkey.lab.player.settled)
            if lab.document.undo.count():
                undo_and_redo_everything(monkey, start)
    finally:
        print(*monkey.diary, sep="\n", file=sys.stderr)


@pytest.mark.parametrize("seed", SEEDS if LONG else range(4))
def test_no_use_loses_work(launch, tmp_path, seed):
    """Each window is used for a while, then quit or killed, and the next finds its work."""
    random.seed(seed)
    keeper = launch(kind=Keeper)
    for life in range(LIVES):
        keeper.begin(seed * LIVES + life, tmp_path / "files")
        try:
            keeper.tab(keeper.chance.choice(list(LABS.values())).title)
            for _ in range(40):
                keeper.act()
                assert keeper.faults == []
            if keeper.chance.random() < 0.5:
                unsaved = keeper.be_killed(tmp_path / "recovery")
                (heir := launch(kind=Keeper)).find_recovered(unsaved)
            else:
                saved = keeper.quit_saving()
                (heir := launch(kind=Keeper)).find_saved(saved)
        finally:
            print(*keeper.diary, sep="\n", file=sys.stderr)
        keeper = heir


@pytest.mark.parametrize(
    "text", ["J = nan", "-inf", "0.30000000000000004", "2.9999999999999996", "1.5e+06", "3 + −2 x"]
)
def test_a_blemish_is_noticed(text):
    assert screen_text.blemishes([text, "J = 1.5 × 10⁹", "“nan” is not a number."]) == [text]
