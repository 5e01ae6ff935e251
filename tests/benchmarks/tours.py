"""What a user does. A tour yields each action's name and its turns, which come a frame apart."""

import math
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QLineEdit, QTableView

from gui.plots.plot import Plot
from model.labs import LABS
from tests.benchmarks import synthetic
from tests.benchmarks.bench import circling

FRAMES = 12
WATCH = [bool] * FRAMES


def window(bench, _):
    """Every lab as it comes, with its samples and pages, and all that surrounds the labs."""
    menu = partial(partial, bench.menu)
    yield from _dress(bench, "one lab open")
    for entry in LABS.values():
        yield f"{entry.title}: open the lab", [menu("View", entry.title)]
        for sample in bench.lab.document.spec.samples.values():
            yield f"{entry.title}: “{sample.title}”", [menu("File", "Open Sample", sample.title)]
        for name, turns in _pages(bench):
            yield f"{entry.title}: {name}", turns
    yield from _dress(bench, "every lab open")
    yield "Open the Lessons menu", [lambda: bench.window.library]
    from model.lessons.reading import built_in

    for number, path in enumerate(built_in(), 1):
        yield f"Open lesson {number}", [partial(bench.window.open, path)]
    yield "Leave a lesson", [menu("Lessons", "Leave")]
    for page in ("Manual", "Keys"):
        yield f"Help, {page}", [menu("Help", page)]


def housing(bench, m):
    from gui.panels.compare import RacePanel
    from model.descent.optimisers import METHODS
    from model.descent.races import RACES

    bench.load("housing", synthetic.houses(m), alpha=0.001)
    lab, player = bench.lab, bench.player
    yield from _canvas(bench)
    yield from _pages(bench)
    yield from _run(bench, 4000)
    yield from _views(bench)
    for loss in ("huber", "tukey"):
        yield f"the {loss.title()} cost", _running(bench, loss=loss, alpha=None)
    player.set_speed(math.inf)
    for key, method in METHODS.items():
        yield (
            f"{method.title} at full speed",
            _running(bench, loss="squared", method=key, scaling=False),
        )
    player.set_speed(20)
    yield "feature scaling", _running(bench, method="batch", scaling=True)
    bench.page("Explore")
    yield (
        "race the methods",
        [partial(lab.findChild(RacePanel)._race, RACES["Race the methods"]), *WATCH],
    )
    yield from _files(bench, "Points as", "Script", "Animation")
    yield from _model(bench)
    rows = (f"{x:,.0f} sq ft;$ {y:,.0f};\n" for x, y in zip(*synthetic.houses(m), strict=True))
    Path("untidy.csv").write_text(f"Sales\n\nSize;Price;Note\n{''.join(rows)}n/a;-;\n")
    yield "import an untidy table", [partial(bench.window.open, Path("untidy.csv"))]
    wide = synthetic.written(
        Path(), np.column_stack(synthetic.features(max(m // 100, 300), 200)), 6
    )
    yield "import 200 columns", [partial(bench.window.open, wide)]
    for name, turns in _pages(bench):
        yield f"{name}, with 200 columns", turns


def tumours(bench, m):
    bench.load("tumours", synthetic.tumours(m))
    yield "two features", _running(bench, features=2)
    yield from _canvas(bench)
    yield from _pages(bench)
    yield from _run(bench, 15)
    yield from _views(bench)
    yield from _model(bench)
    yield from _files(bench)
    bench.open(synthetic.content("tumours", m, 4, classes=5))
    for actions in (_run(bench, 5), _pages(bench)):
        for name, turns in actions:
            yield f"{name}, with five classes", turns


def svm(bench, m):
    bench.load("tumours", synthetic.tumours(m), features=2)
    yield "choose it", _running(bench, learner="svm")
    yield from _run(bench, 30)
    yield from _pages(bench)
    yield from _canvas(bench)
    yield from _files(bench)
    yield "the linear kernel", _running(bench, kernel="linear")


def clusters(bench, m):
    from gui.labs.clusters.elbow import Elbow

    bench.load("clusters", synthetic.blobs(m))
    yield "another k, and the elbow", [*_running(bench, k=8), partial(bench.screen.idle, 1.5)]
    assert bench.lab.findChild(Elbow).isVisible()
    yield from _run(bench, 4)
    yield from _canvas(bench)
    yield from _pages(bench)
    yield from _files(bench)
    bench.open(synthetic.content("clusters", m, 12))
    for name, turns in _run(bench, 4):
        yield f"{name}, with 12 features", turns


def news(bench, m):
    _enter(bench, "News")
    lab = bench.lab
    yield "import", [partial(bench.window.open, synthetic.headline_file(Path(), m))]
    yield from _run(bench, 30)
    yield "select", [partial(lab.desk.select, n * m // 7) for n in range(7)]
    box = lab.stage.findChild(QLineEdit)
    yield "type", [partial(box.insert, letter) for letter in "Rain again"]
    yield "add a headline", [partial(lab.desk.add, "Rain again"), *WATCH]
    yield from _pointing(bench)
    yield from _pages(bench)
    yield from _files(bench, "Headlines with", "Animation")


def ratings(bench, m):
    _enter(bench, "Film ratings")
    audience = bench.lab.audience
    yield "import", [partial(bench.window.open, synthetic.rating_file(Path(), m))]
    yield from _run(bench, 3)
    yield "rate", [partial(audience.rate, n, 1 + n % 5) for n in range(7)]
    yield (
        "select",
        [partial(act, n) for n in range(4) for act in (audience.choose, audience.turn_to)],
    )
    yield from _pointing(bench)
    yield from _pages(bench)
    yield from _files(bench, "Ratings as", "The Whole List", "Everyone", "Animation")


def checkers(bench, games):
    from model.labs.checkers.match import MOST_DEPTH

    _enter(bench, "Checkers")
    lab, opponent = bench.lab, bench.lab.opponent
    yield from _run(bench, games // 4)
    yield (
        "watch a game",
        [partial(opponent.seat, False), *(partial(lab.watcher.go_to, n) for n in range(7))],
    )
    yield from _views(bench)
    yield from _pages(bench)
    opponent.seat(True)
    opponent.look_ahead(MOST_DEPTH)
    opponent.be_frank(True)
    yield "play against it", [partial(move_a_piece, opponent), *WATCH] * 4
    yield from _files(bench, "Animation")


def cocktail(bench, seconds):
    yield "import", [partial(bench.window.open, synthetic.sound_file(Path(), seconds))]
    yield from _run(bench, 3)
    yield from _pages(bench)
    yield from _files(bench)


def move_a_piece(opponent):
    if opponent.match.outcome:
        opponent.begin()
    elif opponent.match.users_turn and opponent.settled:
        opponent.play(opponent.match.play.legal[0])


def _dress(bench, when):
    menu = partial(partial, bench.menu, "View")
    yield f"Switch the theme, {when}", [menu("Theme", "Dark"), menu("Theme", "Light")]
    yield f"Presentation mode, {when}", [menu("Presentation"), *WATCH, menu("Presentation")]


def _running(bench, **settings):
    player = bench.player
    return [partial(bench.lab.document.adjust, **settings), player.reset, player.play, *WATCH]


def _run(bench, apart):
    yield "play", _running(bench)
    yield "scrub", [partial(bench.player.seek, apart * (n % 5)) for n in range(FRAMES + 3)]


def _stroke(bench, plot=None):
    steps = ("press", 0), *(("move", 4 * n) for n in range(FRAMES)), ("release", 0)
    return [partial(bench.mouse, what, *circling(n), plot) for what, n in steps]


def _pointing(bench):
    for plot in bench.lab.findChildren(Plot):
        if plot.isVisible():
            yield f"drag on “{plot.name}”", _stroke(bench, plot)


def _canvas(bench):
    canvas, document = bench.lab.canvas, bench.lab.document

    def using(tool):
        return [partial(canvas.choose_tool, tool), *_stroke(bench), partial(canvas.choose_tool, 0)]

    yield "pan", using(4)
    yield "zoom", [partial(canvas.zoom, 1.1)] * 4 + [canvas.fit]
    yield "hover", _stroke(bench)[1:-1]
    yield "select and delete", [*using(1), document.remove_selected]
    yield "spray", using(2)
    yield "erase", using(3)
    yield "undo", [document.step_back] * 3


def _pages(bench):
    def scroll():
        for table in bench.lab.tabs.currentWidget().findChildren(QTableView):
            table.scrollToBottom()

    for title in reversed(bench.lab.pages):
        yield f"the {title} page", [partial(bench.page, title), bench.player.step, scroll]


def _views(bench):
    views = bench.lab.second_plot
    for place, button in reversed(list(enumerate(views.switch.buttons))):
        if button.isVisible():
            yield (
                f"the view “{button.text()}”",
                [partial(views.switch.choose, place), *_running(bench)],
            )
            if views.ids[place] == "bowl":
                yield "turn the bowl", _stroke(bench, views.stack.currentWidget().findChild(Plot))


def _model(bench):
    from gui.panels.held_out import HeldPanel, SweepsPanel

    bench.page("Model")
    lab, adjust = bench.lab, bench.lab.document.adjust
    yield "raise the degree", [*(partial(adjust, degree=d) for d in (2, 5, 10, 3)), *WATCH]
    yield "change λ", [partial(adjust, penalty=10.0**n) for n in range(-3, 4)]
    yield "hold out points", [lab.findChild(HeldPanel).quick.click, *WATCH]
    for button in lab.findChild(SweepsPanel).findChildren(type(lab.findChild(HeldPanel).quick)):
        yield f"the sweep “{button.text()}”", [button.click, partial(bench.screen.idle, 1)]
    lab.second_plot.switch.choose(0)


def _files(bench, *exports):
    export = partial(partial, bench.menu, "File", "Export")
    yield "the recovery copy", [bench.lab.document.mark_unsaved, partial(bench.screen.idle, 1.5)]
    yield "save", [partial(bench.menu, "File", "Save As")]
    yield "open", [partial(bench.window.open, bench.lab.document.path)]
    yield "export a picture", [export("Picture as", "All plots")]
    for text in ("History", *exports):
        yield f"export “{text}…”", [export(text)]


def _enter(bench, title):
    """The tour `window` times the opening of a lab, so these wait until it is over."""
    bench.menu("View", title)
    bench.screen.idle(0.3)
