"""The card around the canvas: a headline, the tools, and the data's credit."""

from PySide6.QtWidgets import QWidget

from gui.canvas.canvas import Canvas
from gui.canvas.strokes import TOOLS
from gui.panels.document import Credit, UndoButtons
from gui.widgets.buttons import Switch, icon_button
from gui.widgets.labels import Readout
from gui.widgets.layout import Part, card, column, group, row


class Stage(QWidget):
    def __init__(self, canvas: Canvas, *extras: Part, role: str = "equation") -> None:
        """`extras` go between the headline and the canvas. `role` styles the headline."""
        super().__init__()
        document = canvas.document
        self.headline = Readout("Model", role)
        self.credit = Credit(document)
        self.tools = Switch(
            *(icon_button(t.name, f"{t.tip} ({t.key})", None, t.icon) for t in TOOLS)
        )
        self.tools.switched.connect(canvas.choose_tool)
        canvas.tool_changed.connect(self.tools.choose)
        fit = icon_button("Fit to data", "Show all the points. (F)", canvas.fit, "frame-corners")
        self.toolbar = group(row(self.tools, 8, UndoButtons(document), fit, spacing=1))
        self.setLayout(column(card(row(self.headline, self.toolbar), *extras, canvas, self.credit)))
