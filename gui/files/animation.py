"""The descent as the frames of an animation.

With no dialog, for a lab that is on show: `save_gif(path, film(lab, whole_run(moment)))`.
"""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage

from gui.files.figures import ALL, figures, keeping_views
from gui.files.image_files import palette
from gui.labs.lab import Lab
from gui.tasks import run_task
from model.files.exports.replay import highlights
from model.progress import Progress, unwatched
from model.running.timeline import Moment, Timeline

SIZE = QSize(1280, 720)
MOST_FRAMES = 60


def film(
    lab: Lab, timeline: Timeline, progress: Progress = unwatched, size: QSize = SIZE
) -> list[QImage]:
    """Show the lab each moment in turn, and draw all its plots."""
    moments, figure = highlights(timeline, MOST_FRAMES), figures(lab)[ALL]

    def shoot(moment: Moment, done: int) -> QImage:
        turn = partial(progress, done / len(moments))
        turn()
        show(moment)
        lab.catch_up()
        turn()
        image = figure.image(size, turn)
        turn()
        return image

    with lab.player.borrowed() as show, keeping_views(lab):
        ends = [shoot(moment, 0) for moment in (moments[-1], moments[0])]
        colours = run_task(lab, "Choosing the colours…", lambda _: palette(ends))
        # A longer status takes room from the plots, but every frame must have the same size.
        frames = [
            shoot(moment, done)
            .scaled(ends[0].size(), mode=Qt.TransformationMode.SmoothTransformation)
            .convertToFormat(QImage.Format.Format_Indexed8, colours)
            for done, moment in enumerate(moments)
        ]
    progress(1)
    return frames
