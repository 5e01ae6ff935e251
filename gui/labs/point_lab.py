"""A lab whose points are clicked onto a canvas, or read from a table."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from gui.canvas.canvas import Canvas
from gui.labs.lab import Lab
from gui.state.document import Document
from gui.state.player import Build
from model.content import Content
from model.data.points import Axes, Box, Points
from model.errors import Refusal


class PointLab(Lab):
    canvas: Canvas

    def __init__(
        self, document: Document, build: Build, home: Callable[[], Box], cost: str = "J(θ)"
    ) -> None:
        """`home` gives the view of an empty canvas."""
        # The canvas comes first, so that a new run's start is chosen to cross the new view.
        canvas = Canvas(document, home)
        super().__init__(document, build, lambda: canvas.view, cost)
        self.canvas = canvas

    @property
    def labelled(self) -> bool:
        return self.document.blank.points.label is not None

    @property
    def features(self) -> int:
        """How many numbers each point has, whether or not all are in use."""
        return 2

    def from_table(self, points: Points, axes: Axes, features: int) -> Content:
        """A new document for points that were made from this many columns of numbers."""
        return self.adapt(replace(self.document.blank, points=points, axes=axes))

    def adapt(self, content: Content) -> Content:
        if self.labelled and content.points.label is None:
            raise Refusal("These points have no classes, and this lab needs them.")
        return (
            content
            if self.labelled
            else replace(content, points=replace(content.points, label=None))
        )

    def import_file(self, path: Path) -> None:
        from gui.importing.tables import import_table

        import_table(self, path)
