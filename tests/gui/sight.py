"""What a window shows of a document or of a lesson's step, as values that JSON can hold.

tests/model/files/version-*/shown/ holds what each release showed, and is never changed. So a
control that gets another name keeps its first one there, through `RENAMED`. `version` is that of
the release's documents: a later one has more to show.
"""

from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QTableView,
    QWidget,
)

RENAMED = {}
"""From a control's accessible name today to its first name."""
REWORDED = {"Full speed": "Flat out"}
"""The same for what a control reads."""
PLAIN = {"Cost plot", "Timeline", "Spray", "Worked mathematics", "Canvas", "Room", "Predict"}
PLAIN |= {"Cost map", "Elbow plot", "Microphone scatter", "Centres", "Start θ₀"}
PLAIN |= {"Keep this run to compare", "Move the line myself", "Race the methods"}
PLAIN |= {"Mix two recordings…", "Save mixture"}
"""Controls of which it matters only whether they are there."""
SETTINGS = {"Learning rate α", "Auto", "Method", "Batch size", "Loss", "Width", "Learner"}
SETTINGS |= {"Kernel", "Strictness C", "Narrowness γ", "Clusters k", "Start", "Two features"}
SETTINGS |= {"Scale the feature", "Scale the features", "Scale the axes", "Samples a second"}
LAYERS = {"Errors", "Squares", "Best line", "Earlier lines", "95% band", "Shading", "Best fit"}
LAYERS |= {"Earlier steps", "Mistakes", "Margins", "Support vectors"}
LAYERS |= {"Regions", "Trails", "Distances"}
VIEWS = {"Contours", "3D bowl", "Residuals", "Scores", "Mics", "Outputs", "dB"}
WORDS = {"x name", "x unit", "y name", "y unit", "Class 0 name", "Class 1 name"}
FIGURES = {"Model", "Cost J", "Distortion J", "Accuracy", "Separation", "Length"}
"""Rounded on screen, to as many digits as a version sees fit."""
MODEL = {"Degree", "√x", "log x", "Regularisation λ", "Threshold", "Percent held out"}
MODEL |= {"Held-out points", "Shown across", "Shown up"}
"""Since version 2."""
IDLE = {"Shown across"}
"""Greyed out, these hold a place and no setting. Earlier versions hid them."""
PLAYER = {"Iteration", "Play", "Pause", "Replay"}
MOST_ROWS = 40


def controls(user, names, waiting=False):
    """What each of these controls holds, if it is on show. Two may share a name."""
    user.settle()
    QApplication.processEvents()
    found = {}
    for widget in user.window.findChildren(QWidget):
        name = RENAMED.get(widget.accessibleName(), widget.accessibleName())
        if name in IDLE and not widget.isEnabled():
            continue
        if name in names and (widget.isVisible() or (waiting and _waits(user, widget))):
            found.setdefault(name, []).append(True if name in PLAIN else _holds(widget))
    return {
        name: each[0] if len(each) == 1 else sorted(each, key=str) for name, each in found.items()
    }


def run(user):
    """θ and J in full, of which the screen has a few digits."""
    moment = user.moment
    return moment and {"θ": moment.position.tolist(), "J": float(moment.cost)}


def document(user, version):
    """Look at the pages, then take two steps to see the seed and press Reset to see the origin."""
    tabs = [tab.text() for tab in user.window.header.lab_bar.tabs.values()]
    (lab,) = (text.partition(": ")[2] for text in tabs if ": " in text)
    seen = {"lab": lab, "title": user.window.windowTitle()}
    seen["unsaved"] = user.window.isWindowModified()
    seen["points"] = _rows(user, MOST_ROWS)
    if seen["lab"] != "Cocktail party":
        user.tab("Points")
        seen["words"] = controls(user, WORDS | {"Points"})
    if version >= 2:
        seen |= _table_and_runs(user)
        if seen["lab"] != "Cocktail party":
            user.tab("Model")
            seen["model"] = controls(user, MODEL | {f"Use {name}" for name, *_ in seen["columns"]})
    user.tab("Train")
    seen["settings"] = controls(user, SETTINGS | {"Source of the data"})
    if user.moment and not controls(user, {"Play"}):
        user.finish()
        return seen | {"end": run(user)}
    seen |= {
        "player": _player(user),
        "figures": controls(user, FIGURES, waiting=True),
        "run": run(user),
    }
    if user.moment:
        user.step(2)
        seen["two steps on"] = run(user)
        user.press("Reset")
        seen["reset"] = run(user)
    return seen


def step(user, started, version):
    """`started` is whether the lesson says where the run stands, which is otherwise random."""
    seen = {
        "words": user.find("Step of the lesson").accessibleDescription(),
        "points": _rows(user, 2),
        "controls": controls(
            user, PLAIN | SETTINGS | LAYERS | VIEWS | WORDS | {"Steps a second"}, waiting=True
        ),
        "has figures": sorted(controls(user, FIGURES, waiting=True)),
    }
    if version >= 2:
        seen["model"] = controls(user, MODEL)
    return seen | {"run": run(user), "player": _player(user)} if started else seen


def answer(user):
    """A homework's step, with what the student typed or chose."""
    typed = controls(user, {"Your name", "Your number", "Your answer", "Noise", "Luck"})
    return step(user, True, 2) | {"typed": typed}


def _table_and_runs(user):
    """Every column, used or not, and the curves that are stored because they cannot be replayed."""
    table, moment = user.lab.document.table, user.moment
    return {
        "columns": [(each.name, each.unit, each.classes, each.origin) for each in table.columns],
        "values": [values[:MOST_ROWS].tolist() for values in table.values],
        "earlier": moment and _curve(moment.earlier),
        "kept": [(name, _curve(record)) for name, record, _ in user.lab.comparison.shown()],
    }


def _curve(record):
    return [record.steps.tolist(), record.costs.tolist(), record.states.tolist()]


def _waits(user, widget):
    """With nothing to learn, version 0.1.0 showed dashes in the panels that are empty today."""
    while widget and widget.objectName() not in ("fit", "predict"):
        widget = widget.parentWidget()
    return bool(widget and widget.isVisible() and not user.moment)


def _player(user):
    """Waiting for something to learn, version 0.1.0 offered Pause. Today Play is greyed out."""
    found = controls(user, PLAYER)
    if "Play" in found and not user.find("Play").isEnabled():
        found["Pause"] = found.pop("Play")
    return found


def _holds(widget):
    if isinstance(widget, QAbstractButton):
        return widget.isChecked() if widget.isCheckable() else True
    if isinstance(widget, QComboBox):
        return widget.currentText()
    if isinstance(widget, QTableView):
        cells = widget.model()
        columns = range(widget.horizontalHeader().count())
        rows = range(min(cells.rowCount(), MOST_ROWS))
        return [[cells.index(row, column).data() for column in columns] for row in rows]
    if widget.accessibleName() == "Your answer":
        return widget.toPlainText()
    text = widget.text() if hasattr(widget, "text") else "on show"
    return REWORDED.get(text, text)


def _rows(user, count):
    """The first points, and how many there are.

    Version 0.1.0 gave a point that has no second feature its label for a y. Today such points
    all have the same y, which says nothing, so their labels are compared.
    """
    points = user.lab.document.points
    y = points.y if points.has_y or not len(points) else points.label
    return list(zip(points.x[:count].tolist(), y[:count].tolist(), strict=True)), len(points)
