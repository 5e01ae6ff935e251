"""What the checkers lab learns and says, against its `lecture.py` and plain counting."""

import json
from dataclasses import asdict, replace

import numpy as np
import pytest

from model.cli import main
from model.content import Content
from model.files import document
from model.labs.checkers import explain, games, lecture, problem, standing
from model.labs.checkers.features import FEATURES
from model.labs.checkers.problem import CheckersSettings, Practice
from model.labs.checkers.score import Score, margin
from model.labs.checkers.score import tests_by as planned_by
from model.labs.checkers.spec import SPEC
from model.labs.checkers.standing import Standing
from model.running.curve import Curve
from model.running.runs import Bookmark
from model.running.status import State
from model.running.stepper import Stepper
from tests.gui.user import numbers
from tests.model.test_checkers_rules import finished


def practised(seed=0, tested=False, start=None, **changes):
    settings = CheckersSettings(**{"games": 8} | changes)
    stepper = Stepper(Practice(SPEC.table, settings, start, seed, tested=tested))
    stepper.finish(settings.games)
    return stepper


def turns_of(stepper, game):
    return list(standing.game_of(stepper.record.states[: game + 1], stepper.problem.seed))


@pytest.mark.parametrize("changes", [{}, {"alpha": 0.3, "exploration": 0, "off": ("men", "room")}])
def test_every_update_is_the_lectures_and_any_game_can_be_played_again(changes):
    stepper = practised(3, **changes)
    theta, alpha = np.zeros(9), stepper.problem.settings.alpha
    for game in range(1, 9):
        turns = turns_of(stepper, game)
        for turn in turns:
            assert turn.value == pytest.approx(lecture.V(theta, np.array(turn.x)), abs=1e-9)
            theta = lecture.update(theta, np.array(turn.x), turn.target, alpha)
        assert stepper.record.states[game, :9] == pytest.approx(theta, abs=1e-9)
        assert turns[-1].target in (0, -1)
        assert "exploration" not in changes or not any(turn.random for turn in turns)
    assert [key for key, w in zip(FEATURES, theta, strict=True) if not w] == [
        *changes.get("off", ())
    ]


@pytest.mark.parametrize("alpha", [0.002, 0.05, 1])
@pytest.mark.parametrize("seed", range(3))
def test_each_status_is_true(alpha, seed):
    stepper, shares, states = practised(seed, alpha=alpha), [], set()
    for game in range(9):
        if turns := turns_of(stepper, game):
            after = [lecture.V(np.array(t.after), np.array(t.x)) for t in turns]
            gaps = [(t.target - v) * t.surprise for t, v in zip(turns, after, strict=True)]
            shares.append(100 * np.mean(np.array(gaps) < -1e-12))
        record = stepper.record.until(game)
        status = explain.status(stepper.problem, record, None)
        states.add(status.state)
        if status.sentence.startswith("α is too large"):
            assert numbers(status.sentence) == [pytest.approx(max(shares), abs=0.06)]
            assert status.fix.changes["alpha"] < alpha
        elif status.sentence.startswith("It knows nothing"):
            assert not record.states[-1, :9].any()
        else:
            assert status.sentence.startswith(f"It has played {game} game")
            assert (status.state is State.FINISHED) == (game == 8)
    assert (State.OVERSHOOTING in states) == (alpha == 1)


def test_it_says_when_it_cannot_learn_and_when_new_settings_have_yet_to_be_tried():
    def said(stepper):
        return explain.status(stepper.problem, stepper.record, stepper.ending).sentence

    blind = practised(off=tuple(FEATURES), games=2)
    assert "learn nothing" in said(blind) and not blind.record.states[:, :9].any()
    end = practised(games=2).record.states[-1]
    assert "Replay" in said(practised(start=end, games=2, alpha=0.01))
    assert "Replay" not in said(practised(start=end, games=2))


def test_the_maths_page_adds_up():
    for turn in turns_of(practised(), 8)[::7]:
        value, surprise, update, _ = explain.sections(turn, 0.002)
        *terms, (total, v) = map(numbers, value.workings)
        assert sum(w * x for w, x in terms) == pytest.approx(total, abs=1e-3)
        assert np.tanh(total) == pytest.approx(v, abs=1e-3)
        assert numbers(surprise.workings[0])[-1] == pytest.approx(turn.target - v, abs=1e-3)
        for old, alpha, miss, x, new in map(numbers, update.workings):
            assert old + alpha * miss * x == pytest.approx(new, abs=1e-5)


def test_the_score_counts_the_recent_tests_and_they_teach_nothing():
    stepper = practised(tested=True, games=4)
    rows = stepper.record.states
    assert np.array_equal(rows[:, :9], practised(games=4).record.states[:, :9])
    points = [
        finished(games.trial(tuple(rows[game - 1, :9].tolist()), 0, test))
        for game in (3, 4)
        for test in range(planned_by(game - 1), planned_by(game))
    ]
    score = standing.score(rows)
    assert (score.games, score.share) == (len(points), np.mean(points))
    assert standing.score(rows[:1]) is None and standing.score(rows[:2]).share < 0.2


@pytest.mark.parametrize("chances", [(0.02, 0.02, 0.96), (0.3, 0.4, 0.3), (0.7, 0.25, 0.05)])
def test_the_band_holds_the_true_score_about_19_times_in_20(chances):
    wins, draws, _ = np.random.default_rng(0).multinomial(36, chances, 4000).T
    misses = np.abs((wins + draws / 2) / 36 - chances[0] - chances[1] / 2)
    assert np.mean(misses <= margin(np.array(36), wins, draws)) > 0.93


def test_a_run_goes_on_from_stored_steps_unless_they_cannot_be_its_own():
    whole = practised()
    rows = whole.record.states
    damaged, elsewhere = rows[:5].copy(), rows[1:5]
    damaged[3, standing.ALPHA] = -1
    for states, kept in ((rows[:5], 4), (damaged, 0), (elsewhere, 0), (rows[[0, 2]], 0)):
        stored = whole.record.rows(slice(len(states)))._replace(states=states)
        stepper = Stepper(whole.problem, stored=stored)
        assert stepper.taken == kept
        stepper.finish(8)
        assert np.array_equal(stepper.record.states, rows)


def said(capsys, words):
    code = main(words.split())
    out, err = capsys.readouterr()
    return json.loads(out) if code == 0 else err


def test_show_reports_a_saved_run_without_playing_it_again(tmp_path, capsys, monkeypatch):
    record, start = practised().record, Standing().row
    mark = Bookmark(start, start, iteration=6, steps=Curve.of(record))
    content = Content("checkers", SPEC.table, asdict(CheckersSettings()), mark)
    monkeypatch.chdir(tmp_path)
    document.save("saved.descent", content)
    document.save("bare.descent", replace(content, run=replace(mark, steps=None, iteration=0)))
    monkeypatch.delattr(problem, "self_play")
    saved, bare = said(capsys, "show saved.descent bare.descent --json")["files"]
    assert (saved["steps"], saved["theta"]) == (6, record.states[6, :9].tolist())
    assert bare["theta"] == [0] * 9


def test_the_command_learns_what_the_window_does_and_beats_the_counter(capsys):
    facts = said(capsys, "checkers --games 40 --seed 5 --json")
    assert facts["weights"] == practised(5, games=40).record.states[-1, :9].tolist()
    assert facts["score"] == (facts["wins"] + facts["draws"] / 2) / 200 > 0.55
    assert facts["wins"] + facts["draws"] + facts["losses"] == 200


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("--games -1", "0 to 2,000"),
        ("--alpha nan", "α must"),
        ("--exploration 2", "from 0 to 1"),
        ("--off queens", "no feature “queens”"),
        ("--seed -1", "--seed"),
        ("--perft 0", "depth from 1"),
        ("--perft 2 --games 3", "cannot go with --games"),
        ("--fen B:W5:B9", "for --perft"),
        ("--perft 1 --fen B:W5:B5", "more than once"),
    ],
)
def test_the_command_refuses_in_one_line(capsys, words, complaint):
    error = said(capsys, f"checkers {words}")
    assert complaint in error and error.count("\n") == 1


@pytest.mark.parametrize(
    ("wins", "text"), [(0, "0 (0 to 0.07)"), (18, "0.5 ± 0.15"), (36, "1 (0.93 to 1)")]
)
def test_the_interval_of_a_score_stays_between_0_and_1(wins, text):
    assert str(Score(36, wins, 0)) == text
