"""What the housing lab draws on the canvas: the line, its errors and its companions."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from gui import theme
from gui.canvas.canvas import Canvas, Overlay
from gui.canvas.strokes import Handle
from gui.labs.housing.hand import Hand
from gui.labs.housing.profile import Profile
from gui.plots.batch import Batch
from gui.plots.marks import SHAPES
from gui.plots.sketch import Sketch
from gui.state.comparison import Comparison
from gui.state.document import Document
from gui.state.player import Player
from model.arrays import Bools, Floats, sample
from model.data.held_out import marks
from model.data.points import points_of
from model.data.terms import Feature, Form, Recipe
from model.labs.housing.band import band
from model.labs.housing.problem import Fit
from model.labs.housing.status import shape
from model.running.timeline import Moment

MOST_ERRORS = 300
MOST_SQUARES = 60
"""A larger set shows the errors, or the squares, of this many of its points."""
TRAIL = 10
MOST_NAMED = 4
PLAIN_LINE = Recipe((Feature(0),), Form())
"""The terms of a kept run that does not give its own."""

LAYERS = {
    "errors": ("Errors", "How far each point is from its prediction. A large set shows a sample."),
    "squares": ("Squares", "Each error, squared. Squared-error cost is half their mean area."),
    "best": ("Best line", "The exact answer, dashed. Descent never looks at it."),
    "trail": ("Earlier lines", "The last few lines, fading."),
    "band": (
        "95% band",
        "Where 19 in 20 new points should fall, round the least-squares fit. There is none with λ, "
        "nor for a curve with another loss.",
    ),
    "words": ("In words", "Write the equation with the names of the axes."),
}

_SQUARES = Batch(QRectF, 4)


class LineOverlay(Overlay):
    def __init__(
        self, canvas: Canvas, player: Player[Fit], comparison: Comparison, hand: Hand
    ) -> None:
        self._canvas, self._player, self._comparison, self._hand = canvas, player, comparison, hand
        self.redraw = canvas.redraw
        self.shown = {"errors", "best", "trail"}
        self.asked: float | None = None
        """The x whose prediction is marked."""
        self._profile: tuple[object, Profile] | None = None
        comparison.changed.connect(canvas.redraw)

    def handles(self) -> list[Handle]:
        return self._hand.handles()

    def grip(self, at: QPointF) -> Handle | None:
        return self._hand.grip(at)

    def profile(self, fit: Fit) -> Profile:
        document, view = self._canvas.document, self._canvas.view
        key = fit, view, document.settings.roles, document.others
        if self._profile is None or self._profile[0] != key:
            self._profile = key, Profile(document, fit, view)
        return self._profile[1]

    def under(self, sketch: Sketch) -> None:
        moment = self._player.moment
        if moment is None:
            return
        fit, document = moment.problem, self._canvas.document
        profile, theta = self.profile(fit), fit.theta_at(moment)
        if "band" in self.shown:
            key = fit.objective, profile.place, document.others
            sketch.still("band", key, lambda still: _band(still, profile))
        if "trail" in self.shown and (trail := self._trail(moment)):
            fading = [theme.faded(theme.now.model, 0.3 * 0.8**age) for age in range(len(trail))]
            profile.draw_each(sketch, np.array(trail[::-1]), fading)
        if "squares" in self.shown:
            x, y, guesses = self._errors(fit, theta, MOST_SQUARES)
            near = profile.matrix(np.r_[x, x + sketch.frame.pixel[0]]) @ theta
            _squares(sketch, x, y, guesses, near[len(x) :] > near[: len(x)])
        if "errors" in self.shown:
            several = bool(document.others)
            x, y, guesses = self._errors(fit, theta, MOST_SQUARES if several else MOST_ERRORS)
            sketch.segments(x, y, x, guesses, theme.now.faint, smooth=False)
            if several:  # A point's own features take its prediction off the curve on show.
                sketch.dots(x, guesses, theme.now.model, 4)

    def over(self, sketch: Sketch) -> None:
        moment = self._player.moment
        if moment is None:
            return
        fit = moment.problem
        profile, theta, best = self.profile(fit), fit.theta_at(moment), fit.objective.best
        self._draw_kept(sketch, profile)
        if with_best := self._hand.revealed if self._hand.on else "best" in self.shown:
            profile.draw(sketch, best, theme.now.best, 1.6, dashed=True)
        profile.draw(sketch, theta, theme.now.model, 3)
        if held := _held_still(self._canvas.document):
            sketch.remark(held, theme.now.muted, left=True)
        if with_best:
            name = f"best {shape(fit)}"
            sketch.name_curve(profile.x, profile.heights(best), name, theme.now.best, 0.97)
        if (x := self.asked) is not None:
            y, view = profile.at(theta, x), sketch.view
            guide = theme.faded(theme.now.model, 0.5)
            sketch.segments([x, view.left], [view.bottom, y], x, y, guide, smooth=False)
            sketch.dots(x, y, theme.now.card, 11, "diamond", theme.now.model, 2)
        for handle in self.handles():
            sketch.dots(handle.x, handle.y, theme.now.card, 17, edge=theme.now.model, edge_width=3)

    def _draw_kept(self, sketch: Sketch, profile: Profile) -> None:
        """Each is drawn with its own terms, so that one degree can be seen beside another."""
        runs = zip(self._comparison.runs, self._comparison.shown(), strict=True)
        for place, (run, (_, trace, colour)) in enumerate(runs, start=1):
            for kept in trace.states[-1:]:
                course = profile.kept_course(run.terms or PLAIN_LINE, kept)
                sketch.curve(*course, colour, 1.3, SHAPES[place], place / 7)

    def _errors(self, fit: Fit, theta: Floats, most: int) -> tuple[Floats, Floats, Floats]:
        """x, y and h of some of the points that the cost counts."""
        document = self._canvas.document
        roles = document.settings.roles
        few = document.table[sample(len(document.table), most)]
        few = few[~marks(few, roles)]
        points = points_of(few, roles)
        return points.x, points.y, fit.predict(theta, few.values)

    def _trail(self, moment: Moment[Fit]) -> list[Floats]:
        fit = moment.problem
        if self._hand.on:
            tries = (each for each in self._hand.tries if each.shape == fit.start.shape)
            return list(map(fit.objective.from_user, tries))
        if moment.ending and not fit.diverged(moment.record.rows(slice(-1, None))).any():
            return []
        return [] if moment.rewound else list(fit.thetas(moment.record.states[-TRAIL - 1 : -1]))


def _held_still(document: Document) -> str:
    held = [
        f"{document.columns[place].name[:24]} = {document.columns[place].written(value, 6)[:24]}"
        for place, value in document.others.items()
    ]
    if len(held) > MOST_NAMED:
        held[MOST_NAMED - 1 :] = [f"and {len(held) - MOST_NAMED + 1} more"]
    return "\n".join(["Drawn with", *held]) if held else ""


def _band(sketch: Sketch, profile: Profile) -> None:
    if ends := band(profile.fit, profile.columns(profile.values)):
        x, view = profile.x, sketch.view
        reach = view.bottom - 10 * view.height, view.top + 10 * view.height
        low, high = (np.broadcast_to(end, x.shape).clip(*reach) for end in ends)
        known = np.flatnonzero(np.isfinite(x + low + high))
        outlines = [
            np.column_stack([np.r_[x[run], x[run[::-1]]], np.r_[high[run], low[run[::-1]]]])
            for run in np.split(known, np.flatnonzero(np.diff(known) > 1) + 1)
        ]
        sketch.area(outlines, theme.faded(theme.now.best, 0.12))


def _squares(sketch: Sketch, x: Floats, y: Floats, guesses: Floats, rising: Bools) -> None:
    """Each stands on its error, on the side away from the line."""
    frame = sketch.frame
    px, py, guess = (p.clip(-1e4, 1e4) for p in (frame.px(x), frame.py(y), frame.py(guesses)))
    side = np.abs(guess - py)
    left = np.where((py < guess) == rising, px - side, px)
    squares = np.column_stack([left, np.minimum(py, guess), side, side])
    painter = sketch.painter
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setPen(theme.faded(theme.now.model, 0.35))
    painter.setBrush(theme.faded(theme.now.model, 0.07))
    painter.drawRects(*_SQUARES.of(squares))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
