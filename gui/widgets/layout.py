"""Rows, columns and cards, so that a panel reads as it looks."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QSizePolicy,
    QSplitter,
    QSplitterHandle,
    QVBoxLayout,
    QWidget,
)
from shiboken6 import isValid

LAYOUT_PASSES = 5
"""A change of size climbs one level of nested layouts at each pass."""

Part = QWidget | QLayout | int | None
"""A number is a gap of that many pixels, and None is a gap that stretches."""
Box = TypeVar("Box", bound=QBoxLayout)
Widget = TypeVar("Widget", bound=QWidget)


def row(*parts: Part, spacing: int = 6) -> QHBoxLayout:
    return _fill(QHBoxLayout(), parts, spacing)


def column(*parts: Part, spacing: int = 6) -> QVBoxLayout:
    return _fill(QVBoxLayout(), parts, spacing)


def group(layout: QLayout) -> QWidget:
    """Parts that can be hidden together."""
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def styled(widget: Widget, role: str) -> Widget:
    """Give a widget one of the roles in resources/style.qss."""
    widget.setProperty("role", role)
    return widget


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Change a property that the style sheet looks at."""
    if (widget.property(name) or False) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)
        widget.update()


def card(*parts: Part, kind: type[QFrame] = QFrame) -> QFrame:
    frame = styled(kind(), "card")
    layout = column(*parts, spacing=2)
    layout.setContentsMargins(11, 7, 7, 7)
    frame.setLayout(layout)
    return frame


def page(*parts: Part) -> QScrollArea:
    """A column for the side panel, which scrolls if the window is short."""
    layout = column(*parts, spacing=10)
    layout.setContentsMargins(0, 8, 4, 0)
    area = styled(QScrollArea(widgetResizable=True), "page")
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(styled(group(layout), "page"))
    return area


def split(way: Qt.Orientation, sizes: dict[QWidget, int]) -> QSplitter:
    splitter = _Splitter(way, childrenCollapsible=False, handleWidth=8)
    for place, (part, size) in enumerate(sizes.items()):
        splitter.addWidget(part)
        splitter.setStretchFactor(place, size // 10)
    splitter.setSizes(list(sizes.values()))
    return splitter


class _Splitter(QSplitter):
    def createHandle(self) -> QSplitterHandle:
        return _Gap(self.orientation(), self)


class _Gap(QSplitterHandle):
    def paintEvent(self, event: QPaintEvent) -> None:
        """The gap between two cards has no grip drawn on it."""


def _fill(layout: Box, parts: tuple[Part, ...], spacing: int) -> Box:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, int):
            layout.addSpacing(part)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


@contextmanager
def laid_out_once(*holders: QWidget) -> Iterator[None]:
    """Qt lays out all that is round a part whenever one is shown. These wait until the end."""
    layouts = [layout for holder in holders if (layout := holder.layout()) and layout.isEnabled()]
    for layout in layouts:
        layout.setEnabled(False)
    try:
        yield
    finally:
        for layout in filter(isValid, layouts):
            layout.setEnabled(True)
            layout.invalidate()


def lay_out_now() -> None:
    for _ in range(LAYOUT_PASSES):
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


def show_measured(widget: QWidget) -> None:
    """Out of sight its parts keep their old sizes, and the window must not grow to suit those."""
    policy = widget.sizePolicy()
    widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
    widget.show()
    for part in reversed([widget, *widget.findChildren(QWidget)]):
        if part.isVisible() and (layout := part.layout()):
            layout.activate()
    widget.setSizePolicy(policy)
