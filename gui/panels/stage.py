"""The card around the canvas: a headline, the tools, and the data's credit."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QBoxLayout, QWidget

from gui.canvas.canvas import Canvas
from gui.canvas.strokes import TOOLS
from gui.panels.document import Credit, UndoButtons
from gui.widgets.buttons import Switch, icon_button
from gui.widgets.layout import Part, card, column, group, row
from gui.widgets.passages import Headline

MARGINS = 24


class Stage(QWidget):
    def __init__(
        self, canvas: Canvas, *extras: Part, role: str = "equation", under: Sequence[Part] = ()
    ) -> None:
        """`extras` go above the canvas, and `under` below it. `role` styles the headline."""
        super().__init__()
        document = canvas.document
        self.headline = Headline("Model", role)
        self.credit = Credit(document)
        self.tools = Switch(
            *(icon_button(t.name, f"{t.tip} ({t.key})", None, t.icon) for t in TOOLS)
        )
        self.tools.switched.connect(canvas.choose_tool)
        canvas.tool_changed.connect(self.tools.choose)
        fit = icon_button("Fit to data", "Show all the points. (F)", canvas.fit, "frame-corners")
        self.toolbar = group(row(self.tools, 8, UndoButtons(document), fit, spacing=1))
        self._heading = row(self.headline, self.toolbar, spacing=2)
        self._heading.setAlignment(self.toolbar, Qt.AlignmentFlag.AlignLeft)
        self._card = card(self._heading, *extras, canvas, *under, self.credit)
        self._card.installEventFilter(self)
        self.setLayout(column(self._card))
        self.headline.lengthened.connect(self._make_room)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """It is the card that is watched, as an exported picture resizes that alone."""
        if event.type() == QEvent.Type.Resize:
            self._make_room()
        return False

    def _make_room(self) -> None:
        """The tools go under a headline that needs the whole width."""
        beside = self._card.width() - self.toolbar.sizeHint().width() - MARGINS
        ways = QBoxLayout.Direction
        fits = beside >= self.headline.usual_width
        self._heading.setDirection(ways.LeftToRight if fits else ways.TopToBottom)
