"""The smaller parts of a lab, which a step can hide."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from gui.labs.lab import Lab
from gui.panels.stage import Stage


def trimmings(lab: Lab, zones: Sequence[QWidget]) -> dict[str, list[QWidget]]:
    """By their ids. `zones` are among the side panel's controls."""
    transport, views = lab.transport, lab.second_plot
    buttons = dict(zip(views.ids, views.switch.buttons, strict=False)) if views else {}
    return {
        "advice": [lab.status_bar.sentence],
        "definition": list(lab.stage.findChildren(QWidget, "definition")),
        "equation": [lab.stage.headline] if isinstance(lab.stage, Stage) else [],
        "features": list(lab.stage.findChildren(QWidget, "features")),
        "hear": list(lab.stage.findChildren(QWidget, "hear")),
        "new_start": [transport.new_start],
        "play": [transport.play, transport.speed, transport.pace, transport.speed_title],
        "residuals": [buttons["residuals"]] if "residuals" in buttons else [],
        "tangent": [],  # It is drawn, and is no widget.
        "typing": list(lab.stage.findChildren(QWidget, "typing")),
        "zones": list(zones),
    }
