"""The way between a document's points and their places on the canvas."""

from gui.state.document import Document
from model.arrays import Floats, Ints
from model.data.points import Box, Points

FEW_WORDS = 8
"""Along more words than this, the view is free to zoom and pan."""


class Lens:
    """This one shows each point at its own x and y."""

    def __init__(self, document: Document) -> None:
        self.document = document

    @property
    def rows(self) -> tuple[str, ...]:
        """The names of the rows at heights 0, 1…, if points are in rows and not at their y."""
        return ()

    @property
    def points(self) -> Points:
        return self.shown(self.document.points)

    @property
    def symbols(self) -> tuple[str, str]:
        """What the lab's equation calls the two axes."""
        return "x", "y"

    @property
    def across_title(self) -> str:
        return self.document.axes.x.title

    @property
    def up_ticks(self) -> dict[float, str]:
        """What to write in place of numbers."""
        return {}

    @property
    def up_title(self) -> str:
        return self.document.axes.y.title

    def shown(self, points: Points) -> Points:
        return points

    def framed(self, view: Box) -> Box:
        """The nearest view that makes sense. An axis of words has room for each of them."""
        words = len(self.document.axes.x.classes)
        return view._replace(left=-0.6, right=words - 0.4) if 0 < words <= FEW_WORDS else view

    def add(self, new: Points, gesture: object = None) -> None:
        """Add points that are to be shown at these places."""
        self.document.add(new, gesture)

    def move(self, rows: Ints, x: Floats, y: Floats, gesture: object = None) -> None:
        """Edit these points so that they are shown at x and y."""
        self.document.move(rows, Points.of(x, y, self.document.points[rows].label), gesture)
