"""Hiding what has been learnt, so that a class can guess it first."""

from PySide6.QtWidgets import QWidget

from gui.canvas.canvas import Canvas, Overlay
from gui.labs.lab import Lab
from gui.panels.stage import Stage


class Curtain:
    """It covers all that a lab draws among the points, and the equation above them."""

    def __init__(self) -> None:
        self._covered: tuple[Canvas, Overlay, QWidget] | None = None

    @property
    def closed(self) -> bool:
        return self._covered is not None

    def close(self, lab: Lab) -> None:
        if (canvas := lab.canvas) and isinstance(lab.stage, Stage) and not self.closed:
            headline = lab.stage.headline
            self._covered = canvas, canvas.overlay, headline
            policy = headline.sizePolicy()
            policy.setRetainSizeWhenHidden(True)
            headline.setSizePolicy(policy)
            headline.hide()
            canvas.overlay = Overlay()
            canvas.redraw()

    def open(self) -> None:
        if self._covered:
            (canvas, overlay, headline), self._covered = self._covered, None
            canvas.overlay = overlay
            headline.show()
            canvas.redraw()
