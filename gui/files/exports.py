"""Results out of a lab, into files and onto the clipboard."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QApplication, QWidget

from gui import dialogs
from gui.files.figures import Figure
from gui.files.file_actions import FileActions
from gui.labs.lab import Lab
from gui.tasks import run_in_turns, run_task
from model.data.dataset import Dataset
from model.data.held_out import HELD
from model.data.points import points_of
from model.display import decimal_mark
from model.errors import Refusal
from model.files.exports import replay, script
from model.files.exports.spreadsheet import (
    TABLES,
    point_columns,
    table_columns,
    table_text,
    write_table,
)
from model.progress import Progress
from model.running.timeline import Moment

PICTURES = {".png": "Picture", ".pdf": "Vector drawing"}
MOST_COPIED = 1_000_000


def save_points(lab: Lab, file_actions: FileActions) -> None:
    path = _ask(lab, file_actions, lab.document.spec.data, TABLES)
    columns = _columns(lab, lab.document.table)
    run_task(
        lab, f"Saving “{path.name}”…", lambda progress: write_table(path, *columns(), progress)
    )


def copy_points(lab: Lab) -> None:
    """Copy the selected points, or else all of them, as cells for a spreadsheet."""
    document = lab.document
    points = document.table[document.selection] if len(document.selection) else document.table
    data = document.spec.data
    if len(points) > MOST_COPIED:
        raise Refusal(f"The clipboard takes {MOST_COPIED:,} {data} at most. Export them as CSV.")
    columns = _columns(lab, points)

    def cells(progress: Progress) -> str:
        text = table_text(*columns(), "\t", "." if decimal_mark() == "point" else ",")
        progress(1)
        return text

    QApplication.clipboard().setText(run_task(lab, f"Copying the {data}…", cells))


def save_history(lab: Lab, file_actions: FileActions) -> None:
    moment, path = _moment(lab), _ask(lab, file_actions, "history", TABLES)
    run_task(
        lab,
        f"Saving “{path.name}”…",
        lambda progress: write_table(path, *lab.document.spec.history(moment), progress),
    )


def save_picture(parent: QWidget, file_actions: FileActions, name: str, figure: Figure) -> None:
    figure.save(_ask(parent, file_actions, name.lower(), PICTURES))


def copy_picture(figure: Figure) -> None:
    QApplication.clipboard().setImage(figure.image())


def save_animation(lab: Lab, file_actions: FileActions) -> None:
    from gui.files.animation import film
    from gui.files.image_files import save_gif

    path = _ask(lab, file_actions, "animation", {".gif": "Animation"})
    moment = _moment(lab)
    with lab.player.borrowed():  # A run that played on would slow the work.
        timeline = run_task(lab, "Finishing the run…", partial(replay.whole_run, moment))
        frames = run_in_turns(lab, "Drawing the animation…", partial(film, lab, timeline))
        run_task(lab, f"Saving “{path.name}”…", partial(save_gif, path, frames))


def save_script(lab: Lab, file_actions: FileActions) -> None:
    moment, table = _moment(lab), lab.document.table
    if moment.rewound:
        raise Refusal("This step came before your last change, so no script can reproduce it.")
    listing = lab.document.spec.script(moment.problem, moment.iteration - moment.first)
    if listing is None:
        raise Refusal("This kind of run cannot be written as a script.")
    if moment.iteration == moment.first > 0:
        raise Refusal(
            "No step has been taken since your last change, so the script would take none. "
            f"Press {'Replay' if moment.ending else 'Play'}, and then export it."
        )
    path = _ask(lab, file_actions, "script", {".py": "Python script"})
    write = partial(script.save_script, path, listing, table)
    if data := run_task(lab, f"Saving “{path.name}”…", write):
        lab.noticed.emit(f"“{path.name}” reads its points from “{data.name}”: keep them together.")


def _columns(lab: Lab, rows: Dataset) -> Callable[[], tuple[list[str], list[np.ndarray]]]:
    """Work for another thread. Points that have no second feature get no y column."""
    document = lab.document
    points = points_of(rows, roles := document.settings.roles)
    held = [] if roles.held is None else [roles.held]
    if not lab.canvas or len(rows.columns) > len(points.columns) + len(held):
        return partial(table_columns, rows)
    axes, every = (
        document.axes,
        2 if not document.points.has_y and document.settings.features == 1 else 1,
    )

    def work() -> tuple[list[str], list[np.ndarray]]:
        header, columns = point_columns(points, axes)
        header, columns = header[::every], columns[::every]
        for place in held:
            names, marks = table_columns(Dataset((HELD,), (rows.values[place],)))
            header, columns = header + names, columns + marks
        return header, columns

    return work


def _ask(parent: QWidget, file_actions: FileActions, what: str, kinds: dict[str, str]) -> Path:
    suggestion = file_actions.suggest(f" {what}{next(iter(kinds))}")
    return dialogs.path_to_save(parent, "Export", suggestion, kinds)


def _moment(lab: Lab) -> Moment:
    """The moment on screen, once it has caught up with the last edit."""

    def wait(progress: Progress) -> None:
        while not lab.player.settled:
            progress(0)
            time.sleep(0.005)

    run_task(lab, "Waiting for the run…", wait)
    if lab.player.moment is None:
        raise Refusal("There is no run to export yet.")
    return lab.player.moment
