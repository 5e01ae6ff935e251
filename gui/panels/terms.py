"""The terms of the hypothesis: its degree, and whether it has roots and logs."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QLabel

from gui.panels.settings import Setting
from gui.state.document import Document
from gui.widgets.buttons import check_box
from gui.widgets.fields import NumberField, Slider, whole
from gui.widgets.labels import label
from gui.widgets.layout import column, restyle, row
from model.data.held_out import split
from model.data.terms import MOST_DEGREE, features_in, terms_of
from model.descent.supervised import Supervised
from model.errors import Refusal


def refusal_label(document: Document, name: str) -> QLabel:
    """Says why a change was not made, until the next one that is."""
    made = label(wrap=True)
    made.setAccessibleName(name)
    made.setContentsMargins(8, 4, 8, 4)
    restyle(made, "tone", "warning")
    made.hide()
    document.changed.connect(made.hide)
    return made


def change_terms(
    document: Document, trouble: QLabel, gesture: object = None, **changes: object
) -> None:
    """Change some settings, unless that would take the terms past their limit."""
    try:
        new = replace(document.settings, **changes)
        if _within_limit(document):
            _count_terms(document, new)
    except Refusal as refusal:
        trouble.setText(str(refusal))
        trouble.show()
    else:
        document.adjust(gesture, **changes)


def _count_terms(document: Document, settings: object) -> None:
    if isinstance(settings, Supervised):
        training = split(document.table, settings.roles)[0]
        terms_of(features_in(training, settings.feature_places), settings.form)


def _within_limit(document: Document) -> bool:
    """A document that is already past it may need several changes to come back."""
    try:
        _count_terms(document, document.settings)
    except Refusal:
        return False
    return True


class DegreePanel(Setting):
    def __init__(self, document: Document) -> None:
        super().__init__(document, "degree")
        tip = "The highest power of x. 1 is straight, and each degree more allows one more bend."
        self.field = NumberField("Degree", tip, lambda value: self._set(whole(value)), 3)
        self.slider = Slider("Degree slider", tip, MOST_DEGREE)
        self.slider.setMinimum(1)
        self.slider.valueChanged.connect(self._set)
        self.trouble = refusal_label(document, "About the degree")
        line = row(label("Degree", "heading"), self.slider, self.field)
        line.setStretchFactor(self.slider, 1)
        self.setLayout(column(line, self.trouble))
        self.slider.sliderReleased.connect(self.refresh)

    def refresh(self) -> None:
        degree = self.document.settings.degree
        self.field.display(str(degree))
        self.slider.display(degree)

    def _set(self, degree: int) -> None:
        change_terms(self.document, self.trouble, self.slider.gesture, degree=degree)
        self.refresh()


class TermsPanel(Setting):
    def __init__(self, document: Document) -> None:
        super().__init__(document, "terms")
        self.boxes = {
            "roots": check_box("√x", "Add the square root of each feature. It needs x ≥ 0."),
            "logs": check_box("log x", "Add the natural log of each feature. It needs x above 0."),
        }
        for name, box in self.boxes.items():
            box.clicked.connect(partial(self._toggle, name))
        self.trouble = refusal_label(document, "About the terms")
        line = row(label("More terms", "muted"), None, *self.boxes.values(), spacing=12)
        self.setLayout(column(line, self.trouble))

    def refresh(self) -> None:
        for name, box in self.boxes.items():
            box.setChecked(getattr(self.document.settings, name))

    def _toggle(self, name: str, *_: object) -> None:
        change_terms(self.document, self.trouble, None, **{name: self.boxes[name].isChecked()})
        self.refresh()
