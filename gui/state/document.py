"""A lab's points, axes and settings, with their file and their undo stack."""

from collections.abc import Callable
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from gui.widgets.guard import guarded
from model.arrays import Ints
from model.content import Content, Runs
from model.data.change import NO_ROWS, Change
from model.data.nouns import point_noun
from model.data.points import Axes, Points
from model.display import plural
from model.files.document import read_settings
from model.files.draft import Stamp

UNTITLED = "Untitled"
NO_RUNS = Runs()


class Document(QObject):
    """Edits that are given the same `gesture` object one after another are undone as one."""

    edited = Signal(object)
    """Some points changed. It carries the `Change`."""
    adjusted = Signal()
    """The settings or the axes changed."""
    replaced = Signal(object)
    """Everything changed. It carries the `Runs` to bring back."""
    changed = Signal()
    """Follows each of the three above."""
    selected = Signal()
    filed = Signal()
    """The name, the path or `modified` may have changed."""

    def __init__(self, lab: str, points: Points, axes: Axes, settings: Any) -> None:
        """Begin with what New gives. `settings` is a frozen dataclass."""
        super().__init__()
        self.lab, self.points, self.axes, self.settings = lab, points, axes, settings
        self.note = ""
        self.name = UNTITLED
        self.path: Path | None = None
        self.stamps: dict[Path, Stamp] = {}
        """How each file was when this document last read or wrote it."""
        self.selection = NO_ROWS
        self.runs: Callable[[], Runs] = Runs
        """Gives the runs on screen, which are saved with the document."""
        self.conform: Callable[[Points], Points] = lambda points: points
        """Turns placed or moved points into what the lab keeps, such as by giving them a class."""
        self.blank = self.content()
        self.undo = QUndoStack(self)
        self._clean_data: tuple[Points, Axes] | None = points, axes

    @property
    def noun(self) -> str:
        return point_noun(self.axes)

    @property
    def modified(self) -> bool:
        """Whether there is work to lose. Trying settings on a sample or a table is not work."""
        if self.undo.isClean():
            return False
        if self.path or not self._clean_data:
            return True
        points, axes = self._clean_data
        return self.axes != axes or (self.points is not points and len(self.points) > 0)

    def content(self) -> Content:
        return Content(self.lab, self.points, self.axes, asdict(self.settings), None, self.note)

    def content_with_runs(self) -> Content:
        present, kept = self.runs()
        return replace(self.content(), run=present, kept=kept)

    def add(self, new: Points, gesture: object = None) -> None:
        self._edit("add", Change.adding(self.points, self.conform(new)), gesture)

    def remove(self, rows: Ints, gesture: object = None) -> None:
        self._edit("remove", Change.removing(self.points, rows), gesture)

    def remove_selected(self) -> None:
        self.remove(self.selection)

    def clear(self) -> None:
        self.remove(np.arange(len(self.points)))

    def move(self, rows: Ints, new: Points, gesture: object = None) -> None:
        change = Change.moving(self.points, rows, self.conform(new))
        if change.new != change.old:
            self._edit("move", change, gesture)

    def adjust(self, gesture: object = None, **settings: object) -> None:
        """Change some settings. Their dataclass raises `Refusal` for an impossible one."""
        if (new := replace(self.settings, **settings)) != self.settings:
            self.assign("change a setting", gesture, settings=new)

    def assign(self, text: str, gesture: object = None, **fields: object) -> None:
        """Give new values to any of points, axes, settings, note, name and path, as one edit."""
        self._push(_Edit(self, text, gesture, None, fields))

    def take(self, content: Content, name: str, text: str) -> None:
        """Put a sample or a table in place of everything. Undo brings back what was there."""
        self.assign(text, **self._fields(content), name=name, path=None)
        self.mark_saved(None)

    def open(self, content: Content, path: Path | None, name: str = UNTITLED) -> None:
        """Become another document, with nothing to undo."""
        fields = self._fields(content) | {"path": path, "name": path.stem if path else name}
        self.undo.clear()
        self._apply(None, fields, Runs(content.run, content.kept))
        self.mark_saved(path)

    def mark_saved(self, path: Path | None) -> None:
        """Note that there is nothing to lose: it is in `path`, a sample or a table, or let go."""
        if path:
            self.path, self.name = path, path.stem
        self._clean_data = self.points, self.axes
        self.undo.setClean()
        self.filed.emit()

    def mark_unsaved(self) -> None:
        self._clean_data = None
        self.undo.resetClean()
        self.filed.emit()

    def mark_runs_changed(self) -> None:
        """The start or the kept runs have changed. Like a setting, that is work only in a file."""
        if self.path:
            self.undo.resetClean()
        self.filed.emit()

    def step_back(self) -> None:
        self.undo.undo()
        self.filed.emit()

    def step_forward(self) -> None:
        self.undo.redo()
        self.filed.emit()

    def select(self, rows: Ints) -> None:
        if len(rows) or len(self.selection):
            self.selection = rows
            self.selected.emit()

    def _fields(self, content: Content) -> dict[str, Any]:
        settings = read_settings(type(self.settings), content.settings)
        return dict(points=content.points, axes=content.axes, settings=settings, note=content.note)  # noqa: C408

    def _edit(self, verb: str, change: Change, gesture: object) -> None:
        if count := max(len(change.old), len(change.new)):
            what = plural(count, self.noun) if gesture is None else f"{self.noun}s"
            self._push(_Edit(self, f"{verb} {what}", gesture, change, {}))

    def _push(self, edit: "_Edit") -> None:
        self.undo.push(edit)
        self.filed.emit()

    def _apply(self, change: Change | None, fields: dict[str, Any], runs: Runs) -> None:
        if "points" in fields or (change and not change.keeps_rows):
            self.select(NO_ROWS)
        for name, value in fields.items():
            setattr(self, name, value)
        if change:
            self.points = change.apply(self.points)
            self.edited.emit(change)
        elif "points" in fields:
            self.replaced.emit(runs)
        else:
            self.adjusted.emit()
        self.changed.emit()


class _Edit(QUndoCommand):
    def __init__(
        self,
        document: Document,
        text: str,
        gesture: object,
        change: Change | None,
        fields: dict[str, Any],
    ) -> None:
        super().__init__(text)
        self.document, self.gesture, self.change, self.after = document, gesture, change, fields
        self.before = {name: getattr(document, name) for name in fields}
        self._runs = NO_RUNS

    @guarded
    def redo(self) -> None:
        self._apply(self.change, self.after)

    @guarded
    def undo(self) -> None:
        # The document may have been saved under a name since, which redo must bring back.
        self.after = {name: getattr(self.document, name) for name in self.after}
        self._apply(self.change and self.change.inverse, self.before)

    def _apply(self, change: Change | None, fields: dict[str, Any]) -> None:
        """The runs go with the points that are replaced, and come back with them."""
        runs = self._runs
        if "points" in fields:
            self._runs = self.document.runs()
        self.document._apply(change, fields, runs)

    def id(self) -> int:
        return -1 if self.gesture is None else 1

    def mergeWith(self, later: QUndoCommand) -> bool:
        if not isinstance(later, _Edit) or later.gesture is not self.gesture:
            return False
        if self.change and later.change:
            self.change = self.change.then(later.change)
        self.before, self.after = later.before | self.before, self.after | later.after
        return True
