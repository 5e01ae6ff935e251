"""The checkers lab, through its real widgets."""

import csv
import json
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gui import theme
from gui.files.animation import film
from gui.state.player import STEPS_A_COPY
from model.files import draft
from model.files.exports.replay import whole_run
from model.labs.checkers import problem, rules
from model.labs.checkers.match import Match
from tests.gui.checkers import calm, click, make_a_move, pixel
from tests.gui.test_recovery import crash, drafts
from tests.gui.user import LEFT, numbers

Key = Qt.Key


@pytest.fixture
def user(launch):
    user = launch()
    user.tab("Checkers")
    return user


def practise(user, games):
    user.type("Games to play", str(games))
    user.finish()
    calm(user)


def after(user, *moves):
    document = user.lab.document
    match = Match(moves=moves, weights=(0.0,) * 9)
    document.assign("set up", settings=replace(document.settings, match=match))


def test_it_opens_ready_to_be_played_with_t_e_and_p_by_name(user):
    assert user.status == "Paused. It knows nothing yet: every weight is 0."
    names = "Task T", "Experience E", "Measure P"
    assert [user.read(name) for name in names] == ["Play checkers", "0 games", "Not tested"]
    assert user.find("Board").pick.inviting == {9, 10, 11, 12}


def test_a_whole_game_by_mouse(user):
    while not (match := make_a_move(user)).outcome:
        assert user.find("Board").shown.position == match.play.position
    ending = {"won": "You win", "lost": "It wins", "drawn": "It is a draw"}[match.outcome]
    assert user.read("On the board").startswith(ending)
    user.press("New game")
    assert user.find("Board").shown.position == rules.START


def test_a_piece_can_be_dragged_or_moved_by_keys_and_taken_back(user):
    board = user.find("Board")
    QTest.mousePress(board.viewport(), LEFT, pos=pixel(user, 11))
    QTest.mouseMove(board.viewport(), pixel(user, 15))
    QTest.mouseRelease(board.viewport(), LEFT, pos=pixel(user, 15))
    assert calm(user).moves[0] == "11-15"
    user.press("Take back")
    assert calm(user).moves == ()
    for key in (Key.Key_Up, Key.Key_Return, Key.Key_Up, Key.Key_Left):
        QTest.keyClick(board, key)
    assert board.accessibleDescription() == "Square 14, empty"
    QTest.keyClick(board, Key.Key_Return)
    played = calm(user)
    assert (played.moves[0], len(played.moves)) == ("9-14", 2)
    user.keys("Ctrl+Z")
    assert calm(user).moves == ()
    user.keys("Ctrl+Y")
    assert calm(user) == played


def test_a_forced_capture_is_explained(user):
    after(user, "11-15", "22-18")
    assert "You must capture" in user.read("On the board")
    click(user, 9)
    assert user.read("On the board").endswith("Jump with your piece on 15.")
    click(user, 15, 22)
    assert calm(user).moves[2] == "15x22"


def test_with_white_it_moves_first_and_says_what_it_thinks(user):
    practise(user, 3)
    user.tab("Opponent")
    user.choose("Your colour", "White")
    user.choose("It looks ahead", "4 moves")
    user.press("Show what it thinks")
    match = calm(user)
    assert (len(match.moves), match.black, match.depth, match.games) == (1, False, 4, 3)
    assert pixel(user, 32).y() > pixel(user, 1).y()
    listed = [line.split(":")[0] for line in user.read("What it thinks").splitlines()]
    assert sorted(listed) == sorted(map(str, match.play.legal))


def test_any_earlier_version_can_be_played_and_a_move_leaves_the_run_alone(user):
    practise(user, 4)
    user.menu("Run", "Step Back")
    moment = user.moment
    user.press("Play against it")
    match = make_a_move(user)
    assert (match.games, list(match.weights)) == (3, moment.position[:9].tolist())
    assert user.moment.problem is moment.problem
    user.step()
    assert user.read("Game on show") == "You against the program after 3 games"


def test_a_game_is_watched_move_by_move_across_a_change_of_alpha(user):
    practise(user, 3)
    user.type("Learning rate α", "0.01")
    practise(user, 5)
    user.tab("Maths")
    for game in (5, 4, 3, 2):
        user.lab.player.seek(game)
        calm(user)
        assert user.lab.bars.weights == tuple(user.moment.position[:9])
        QTest.keyClick(user.find("Move"), Key.Key_Home)
        user.press("Move on")
        assert user.read("Game on show").startswith(f"Game {game} against itself, after 1 of")
        assert user.find("Board").shown.position in rules.successors(rules.START)
        value, target, surprise = numbers(user.read("On the board"))[-3:]
        assert target - value == pytest.approx(surprise, abs=0.016)
    QTest.keyClick(user.find("Move"), Key.Key_End)
    assert "+ 0.002 ·" in user.find("Worked mathematics").text()


def test_the_first_games_are_slow_unless_the_user_chooses_a_speed(user):
    paces = [numbers(user.step() and user.read("Steps a second"))[0] for _ in range(4)]
    assert paces[0] < paces[1] < 1 < paces[2] < paces[3]
    user.keys("]")
    assert user.read("Steps a second") == "30 / s"


def test_too_large_an_alpha_is_diagnosed_and_mended(user):
    user.sample("Too large")
    practise(user, 10)
    assert user.status.startswith("Overshooting. α is too large")
    user.press("Begin again with α = 0.002")
    user.pause()
    assert user.lab.document.settings.alpha == 0.002 and not user.moment.position.any()


def test_a_feature_that_is_off_learns_nothing_and_runs_can_be_compared(user):
    practise(user, 3)
    user.press("Keep this run to compare")
    user.press("Men")
    assert user.finish().position[0] == 0 != user.lab.comparison.runs[0].curve.record.states[-1, 0]
    assert user.find("Legend").accessibleDescription().startswith("α = 0.002, explores 30%, 1 off;")


def test_an_old_game_points_to_the_practised_program_and_borrows_no_update(user):
    make_a_move(user)
    assert "New game" not in user.read("On the board")
    practise(user, 2)
    user.tab("Maths")
    assert "The surprise" in user.find("Worked mathematics").text()
    user.press("Play against it")
    assert "press New game" in user.read("On the board")
    assert "The surprise" not in user.find("Worked mathematics").text()
    user.press("New game")
    assert user.read("Game on show") == "You against the program after 2 games"
    assert "New game" not in user.read("On the board")


def test_a_lesson_with_no_timeline_keeps_its_opponent_for_a_new_game(user):
    user.menu("Lessons", "14")
    for _ in range(5):
        user.press("Skip")
    weights = make_a_move(user).weights
    user.press("New game")
    assert (calm(user).moves, calm(user).weights) == ((), weights)
    user.choose("Your colour", "White")
    assert (calm(user).games, calm(user).weights) == (500, weights)


def test_a_lesson_fits_a_narrow_window(user):
    user.window.resize(1024, 740)
    user.menu("Lessons", "1")
    user.press("Skip")
    assert user.read("Task T") and user.window.width() == 1024


def test_presenting_and_exports_give_p_and_the_game(user, tmp_path):
    practise(user, 3)
    measure = user.read("Measure P")
    user.will(path := tmp_path / "history.csv")
    user.menu("File", "Export", "History")
    rows = list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))
    assert [row["Game"] for row in rows] == ["0", "1", "2", "3"] and not rows[0]["Score P"]
    assert float(rows[-1]["Score P"]) == pytest.approx(numbers(measure)[0], abs=0.0051)
    assert float(rows[-1]["Kings"]) == user.moment.position[1]
    user.keys("F5")
    assert user.read("Present cost") == f"P = {measure}"
    assert user.read("Present iteration") == "Game 3"


def test_each_frame_of_an_animation_has_its_own_game(user):
    practise(user, 3)
    lab, shown = user.lab, []
    lab.watcher.changed.connect(lambda: shown.append(lab.watcher.standing.games))
    film(lab, whole_run(user.moment))
    assert {0, 1, 2, 3} == set(shown) and shown[-1] == 3


def test_practice_after_the_last_edit_is_recovered(launch, user, tmp_path):
    user.type("Games to play", "3")
    make_a_move(user)
    folder = tmp_path / "recovery"

    def kept():
        return [draft.load(path)[0].run.iteration for path in drafts(folder)]

    user.wait(lambda: kept() == [0], False)
    user.finish()
    user.wait(lambda: kept() == [3], False)
    crash(user, folder)
    assert launch().read("Experience E") == "3 games"


def test_practice_alone_is_work_until_it_is_saved(launch, user, tmp_path):
    user.type("Games to play", "3")
    assert not user.window.isWindowModified()
    user.finish()
    user.will("Cancel")
    assert not user.window.close() and user.messages == ["Save the changes to “Untitled”?"]
    user.save_as(tmp_path / "three.descent")
    user.lab.player.seek(1)
    user.step(2)
    assert not user.window.isWindowModified()
    user.type("Games to play", "4")
    user.finish()
    user.menu("Edit", "Undo")
    assert user.window.isWindowModified()
    folder = tmp_path / "recovery"
    user.wait(lambda: [draft.load(path)[0].run.iteration for path in drafts(folder)] == [4], False)
    crash(user, folder)
    assert launch().read("Experience E") == "4 games"


def test_practice_is_copied_while_it_goes_on(user, tmp_path):
    def kept():
        return max((draft.load(path)[0].run.iteration for path in drafts(folder)), default=0)

    folder, player = tmp_path / "recovery", user.lab.player
    player.set_speed(10)
    user.press("Play")
    user.wait(kept)
    first = kept()
    user.wait(lambda: player.furthest > first + STEPS_A_COPY)
    user.wait(lambda: kept() > first, False)
    assert player.running


def test_a_new_program_waits_to_be_played(user):
    practise(user, 1)
    user.will("Discard")
    user.menu("File", "New")
    assert user.status == "Paused. It knows nothing yet: every weight is 0."
    assert not user.window.isWindowModified()


def seen(user):
    match, moment = calm(user), user.moment
    rows = problem.rows_of(moment).tolist()
    return match, rows, user.lab.player.furthest, user.read("Measure P"), user.read("On the board")


def test_it_reopens_and_recovers_with_no_game_played_again(launch, user, tmp_path, monkeypatch):
    practise(user, 2)
    user.press("Kings")
    practise(user, 6)
    end = user.moment.position
    user.lab.player.seek(4)
    user.press("Play against it")
    make_a_move(user)
    before = seen(user)
    monkeypatch.delattr(problem, "self_play")
    crash(user, tmp_path / "recovery")
    again = launch()
    assert seen(again) == before
    again.save_as(tmp_path / "game.descent")
    opened = launch(tmp_path / "game.descent")
    assert seen(opened) == before and not opened.window.isWindowModified()
    assert np.array_equal(opened.step(2).position, end)
    opened.lab.player.seek(1)
    opened.press("Watch")
    calm(opened)
    assert opened.read("Game on show").startswith("Game 1 against itself")


def test_an_edited_document_is_refused_or_tells_no_lie(user, tmp_path):
    practise(user, 3)
    user.save_as(path := tmp_path / "game.descent")
    good = json.loads(path.read_bytes())
    path.write_text(json.dumps(good | {"settings": {"match": {"moves": ["11-15", "1-2"]}}}))
    user.open(path, "OK")
    assert "Move 2 of the game, “1-2”, is not legal" in user.messages[-1]
    good["run"]["steps"][3][2] += 1
    path.write_text(json.dumps(good))
    user.open(path)
    calm(user)
    assert "cannot be played again" in user.read("On the board")


@pytest.mark.parametrize("choice", ["Light", "Dark"])
def test_every_page_and_view_draws(user, choice):
    user.menu("View", "Theme", choice)
    for _ in range(2):
        for page, view in (("Opponent", 1), ("Maths", 1), ("Train", 0)):
            user.tab(page)
            user.lab.second_plot.switch.choose(view)
            user.window.grab()
        board = user.find("Board")
        corner = board.grab().toImage().pixelColor(board.squares.cell(0, 0).center().toPoint())
        assert corner.name() == theme.THEMES[choice.lower()].board[0]
        practise(user, 2)
