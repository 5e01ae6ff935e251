"""The least chance that is answered as class 1, and the precision and recall that it gives."""

from gui.labs.tumours.overlay import ClassOverlay
from gui.panels.settings import Setting
from gui.state.player import Player
from gui.widgets.fields import NumberField, Slider
from gui.widgets.labels import Facts, label, remark
from gui.widgets.layout import column, group, row
from model.display import UNKNOWN, exact, percentage

NOTCHES = 100
TIP = "The least chance h that is given class 1. A lower one finds more, with more false alarms."


class ThresholdPanel(Setting):
    """It is there for logistic regression with two classes."""

    def __init__(self, overlay: ClassOverlay, player: Player) -> None:
        super().__init__(overlay.canvas.document, "threshold")
        self._overlay = overlay
        self.field = NumberField("Threshold", TIP, lambda h: self.choose(h or 0.0), 5)
        self.slider = Slider("Threshold slider", TIP, NOTCHES - 2)
        self.slider.valueChanged.connect(
            lambda notch: self.choose((notch + 1) / NOTCHES, self.slider.gesture)
        )
        self.facts = Facts(
            {
                "Precision": "Of the points that are given class 1, the share that have it.",
                "Recall": "Of the points that have class 1, the share that are given it.",
            }
        )
        self._about = remark("About the threshold")
        heading = row(label("Threshold", "heading"), None, self.field)
        self._body = group(column(heading, self.slider, self.facts, self._about, spacing=2))
        self.setLayout(column(self._body))
        self.follow(player.moved)

    def refresh(self) -> None:
        settings, classes = self.document.settings, self.document.axes.classes
        self._body.setVisible(applies := settings.learner == "logistic" and len(classes) == 2)
        self.field.display(exact(settings.threshold))
        self.slider.display(min(max(round(settings.threshold * NOTCHES) - 1, 0), NOTCHES - 2))
        shares, about = [UNKNOWN] * 2, f"Class 1 is “{classes[1]}”."
        if applies and (current := self._overlay.current):
            problem, moment = current
            confusion = problem.confusion(moment)
            shares = [percentage(confusion.precision()), percentage(confusion.recall())]
            if held := problem.held_out_confusion(moment):
                precision, recall = percentage(held.precision()), percentage(held.recall())
                about += f" Held out: precision {precision}, recall {recall}."
        self.facts.fill(*shares)
        self._about.setText(about)
