"""A lab whose points are clicked onto a canvas, or read from a table."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from gui.canvas.canvas import Canvas
from gui.labs.lab import Lab
from gui.state.document import Document
from model.content import Content
from model.data.dataset import Dataset
from model.data.points import Box
from model.labs.spec import Build


class PointLab(Lab):
    canvas: Canvas

    def __init__(
        self,
        document: Document,
        home: Callable[[], Box],
        cost: str = "J(θ)",
        build: Build[Any] | None = None,
    ) -> None:
        """`home` gives the view of an empty canvas."""
        # The canvas comes first, so that a new run's start is chosen to cross the new view.
        canvas = Canvas(document, home)
        super().__init__(document, lambda: canvas.view, cost, build)
        self.canvas = canvas

    @property
    def labelled(self) -> bool:
        return bool(self.document.axes.classes)

    @property
    def features(self) -> int:
        """How many numbers each point has, whether or not all are in use."""
        return 2

    def from_table(self, table: Dataset, features: int) -> Content:
        """A new document for a table that was made from this many columns of numbers."""
        return replace(self.document.spec.blank, table=table)

    def import_file(self, path: Path) -> None:
        from gui.importing.tables import import_table

        import_table(self, path)
