"""Everything else that a user does, and the longest that each keeps the window from painting."""

import math
from functools import partial
from itertools import pairwise
from pathlib import Path

from tests.benchmarks.timing import now
from tests.benchmarks.window import Bench, circling

MOVES = 24


def holds(m):
    """For each piece of work, the longest hold in milliseconds and the whole time in seconds."""
    bench = Bench(m, alpha=0.001)
    return {name: _watch(bench, turns) for name, turns in _work(bench)}


def _watch(bench, turns):
    """Take one turn a frame, while a 2 ms pulse notes its own longest delay."""
    from PySide6.QtCore import Qt, QTimer

    beats, pulse = [now()], QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
    pulse.timeout.connect(lambda: beats.append(now()))
    pulse.start()
    for turn in turns:
        turn()
        bench.screen.idle(0.016)
    bench.wait(lambda: bench.player.settled)
    took = now() - beats[0]
    bench.screen.idle(0.25)
    pulse.stop()
    return 1000 * max(b - a for a, b in pairwise(beats)), took


def _work(bench):
    from gui.panels.compare import RacePanel
    from model.descent.optimisers import METHODS
    from model.descent.races import RACES

    lab, canvas, player, document = bench.lab, bench.canvas, bench.player, bench.lab.document
    moves = [partial(bench.mouse, "move", *circling(2 * n)) for n in range(MOVES)]

    def stroke(tool, plot=None):
        canvas.choose_tool(tool)
        ends = (partial(bench.mouse, what, *circling(0), plot) for what in ("press", "release"))
        return [next(ends), *(partial(move, plot) for move in moves), next(ends)]

    def running(**settings):
        return [partial(document.adjust, **settings), player.reset, player.play, *[bool] * MOVES]

    yield "Pan", stroke(4)
    yield "Zoom", [partial(canvas.zoom, 1.1)] * 8 + [canvas.fit]
    canvas.choose_tool(0)
    yield "Hover", moves
    yield "Box selection, Delete", [*stroke(1), document.remove_selected]
    yield "Spray", stroke(2)
    yield "Erase", stroke(3)
    yield "Undo", [document.step_back] * 3
    yield "Points table", _table(bench)
    yield "Maths panel", [partial(lab.tabs.setCurrentIndex, 2), *running()]
    lab.tabs.setCurrentIndex(1)
    yield "Scrub", [partial(player.seek, 4000 * (n % 5)) for n in range(MOVES)]
    views = lab.second_plot
    yield "Residuals", [partial(views.switch.choose, 2), *running()]
    yield "3D bowl", [partial(views.switch.choose, 1), *running()]
    yield "Turn the bowl", stroke(0, views.stack.currentWidget().findChild(type(canvas).__base__))
    views.switch.choose(0)
    for loss in ("huber", "tukey"):
        yield f"{loss.title()}, with its map", running(loss=loss, alpha=None)
    player.set_speed(math.inf)
    for key, method in METHODS.items():
        yield f"{method.title}, full speed", running(loss="squared", method=key, scaling=False)
    player.set_speed(20)
    document.adjust(method="batch", scaling=True)
    bench.wait(lambda: player.settled)
    race = partial(lab.findChild(RacePanel)._race, RACES["Race the methods"])
    yield "Race the methods", [race, *[bool] * MOVES]
    yield from _files(bench)


def _table(bench):
    from gui.panels.point_table import PointTable

    def scroll(share):
        bar = bench.lab.tabs.currentWidget().findChild(PointTable).verticalScrollBar()
        bar.setValue(round(share * bar.maximum()))

    bench.canvas.choose_tool(0)
    show = partial(bench.lab.tabs.setCurrentIndex, 3)
    return [
        show,
        *(partial(scroll, n / 8) for n in range(9)),
        partial(bench.mouse, "click", 0.9, 0.9),
    ]


def _files(bench):
    """File dialogs are answered at once, and the import dialog as soon as it is ready."""
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication, QPushButton

    from gui import dialogs
    from gui.files import exports
    from gui.files.figures import figures

    lab, file_actions = bench.lab, bench.window.file_actions

    def saving(name, act, *arguments):
        dialogs.path_to_save = lambda *_: Path(name).absolute()
        return [partial(act, *arguments)]

    def accept():
        if dialog := QApplication.activeModalWidget():
            for button in dialog.findChildren(QPushButton):
                if button.text() == "Import":
                    button.click()

    yield "Recovery write", [partial(bench.mouse, "click", 0.8, 0.9), partial(bench.screen.idle, 2)]
    yield "Save", saving("houses.descent", file_actions.save_as)
    yield "Open", [partial(file_actions.open, Path("houses.descent"))]
    yield "Export points", saving("points.csv", exports.save_points, lab, file_actions)
    yield "Export history", saving("history.csv", exports.save_history, lab, file_actions)
    yield "Export script", saving("run.py", exports.save_script, lab, file_actions)
    for kind in ("png", "pdf"):
        everything = list(figures(lab).values())[-1]
        yield (
            f"Export {kind.upper()}",
            saving(f"all.{kind}", exports.save_picture, lab, file_actions, "", everything),
        )
    yield "Export GIF", saving("run.gif", exports.save_animation, lab, file_actions)

    points = lab.document.points
    rows = (f"{x:,.0f} sq ft;$ {y:,.0f};\n" for x, y in zip(points.x, points.y, strict=True))
    Path("untidy.csv").write_text(f"Sales\n\nSize;Price;Note\n{''.join(rows)}n/a;-;\n")
    answering = QTimer(interval=50)
    answering.timeout.connect(accept)
    answering.start()
    yield "Untidy import", [partial(file_actions.open, Path("untidy.csv"))]
