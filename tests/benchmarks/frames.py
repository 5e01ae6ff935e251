"""The share of frames that are painted: while a run plays, and then while the user acts."""

import math

from tests.benchmarks.bench import Bench, circling


def housing(m):
    bench = Bench()
    bench.load("housing", bench.data.houses(m), scaling=False)
    return _playing(bench, math.inf), _dragging(bench)


def race(m):
    bench = Bench()
    from gui.panels.compare import RacePanel
    from model.descent.races import RACES

    bench.load("housing", bench.data.houses(m), alpha=0.003).page("Explore")
    bench.lab.findChild(RacePanel)._race(RACES["Race the methods"])
    return _playing(bench), _dragging(bench)


def curve(m, degree):
    bench = Bench()
    bench.load("housing", bench.data.houses(m), degree=degree).page("Model")
    return _playing(bench), _dragging(bench)


def many_features(m, n):
    bench = Bench()
    bench.open(bench.data.content("housing", m, n))
    return _playing(bench), _dragging(bench)


def tumours(m, features, learner):
    bench = Bench()
    bench.load("tumours", bench.data.tumours(m), features=features, learner=learner)
    return _playing(bench), _dragging(bench)


def clusters(m, seed):
    """The seed places the clouds, and so decides how long a run is."""
    bench = Bench()
    bench.load("clusters", bench.data.blobs(m, seed=seed), k=5)
    return _playing(bench), _dragging(bench)


def checkers():
    """It practises, and then looks as far ahead as it can. The board is asked for every frame."""
    bench = Bench()
    from model.labs.checkers.match import MOST_DEPTH
    from tests.benchmarks.tours import move_a_piece

    bench.menu("View", "Checkers")
    board, opponent = bench.lab.stage.board, bench.lab.opponent
    bench.screen.idle(0.3)
    bench.player.play()
    practising = bench.frame_rate(lambda _: board.redraw(), board)
    bench.player.play(False)
    opponent.seat(True)
    opponent.look_ahead(MOST_DEPTH)
    opponent.be_frank(True)
    return practising, bench.frame_rate(lambda _: (board.redraw(), move_a_piece(opponent)), board)


def _playing(bench, speed=60):
    """There is a new start whenever the run ends."""
    player = bench.player
    player.set_speed(speed)
    return bench.frame_rate(
        lambda _: player.settled and player.moment.ending and player.new_start()
    )


def _dragging(bench):
    bench.player.set_speed(20)
    bench.mouse("press", 0.9, 0.9)
    return bench.frame_rate(lambda n: bench.mouse("move", *circling(n)))
