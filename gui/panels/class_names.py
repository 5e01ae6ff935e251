"""The classes' names, where a class is also added or taken away."""

from dataclasses import replace
from functools import partial
from itertools import count

from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from gui.state.document import Document
from gui.widgets.buttons import button
from gui.widgets.fields import Field
from gui.widgets.labels import label
from gui.widgets.layout import column, group, row
from gui.widgets.live import Live
from model.errors import Refusal


class ClassNames(Live, QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.fields = [
            Field(f"Class {n} name", f"What to call class {n}.", partial(self._rename, n))
            for n in range(document.spec.most_classes)
        ]
        grid, self._cells = QGridLayout(), []
        for n, field in enumerate(self.fields):
            field.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            line = row(label(f"y = {n}", "muted"))
            line.addWidget(field, 1)
            self._cells.append(group(line))
            grid.addWidget(self._cells[-1], n // 2, n % 2)
        grid.setSpacing(4)
        self._add = button("Add a class", "Add one more class to tell apart.", self._append)
        self._remove = button(
            "Remove the last", "Remove the last class, once it has no points.", self._drop
        )
        self.setLayout(column(grid, row(self._add, self._remove), spacing=4))
        self.follow(document.changed)

    def refresh(self) -> None:
        names, labels = self._document.axes.classes, self._document.points.label
        for n, cell in enumerate(self._cells):
            cell.setVisible(n < len(names))
        for field, name in zip(self.fields, names, strict=False):
            field.display(name)
        self._add.setEnabled(len(names) < len(self.fields))
        self._remove.setVisible(len(names) > 2)
        self._remove.setEnabled(labels is not None and bool(labels.max(initial=0) < len(names) - 1))

    def _append(self) -> None:
        names = self._document.axes.classes
        taken = {name.casefold() for name in names}
        new = next(name for n in count(len(names)) if (name := f"class {n}") not in taken)
        self._use("add a class", (*names, new))

    def _drop(self) -> None:
        self._use("remove a class", self._document.axes.classes[:-1])

    def _rename(self, n: int, text: str) -> None:
        names, text = self._document.axes.classes, " ".join(text.split())
        if not text or text.casefold() in map(str.casefold, names[:n] + names[n + 1 :]):
            raise Refusal("Each class needs a name of its own.")
        self._use("rename a class", (*names[:n], text, *names[n + 1 :]))

    def _use(self, edit: str, names: tuple[str, ...]) -> None:
        self._document.rename(edit, replace(self._document.axes, classes=names))
