"""A lab's points, axes and settings, with their file and their undo stack."""

from collections.abc import Callable
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from gui.widgets.guard import guarded
from model.arrays import Bools, Ints
from model.content import Content
from model.data import held_out
from model.data.change import NO_ROWS, Change
from model.data.dataset import Column, Dataset
from model.data.nouns import point_noun
from model.data.points import (
    Axes,
    Points,
    axes_of,
    by_column,
    points_of,
    renamed,
    rows_for,
    usual_others,
)
from model.display import plural
from model.files.draft import Stamp
from model.running.runs import Runs
from model.spec import LabSpec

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
    sliced = Signal()
    """A feature that the canvas does not show is now held at another value."""
    filed = Signal()
    """The name, the path or `modified` may have changed."""

    def __init__(self, spec: LabSpec[Any]) -> None:
        """Begin with what New gives."""
        super().__init__()
        self.spec, self.lab, self.table = spec, spec.key, spec.table
        self.settings: Any = spec.settings
        self.note = ""
        self.name = UNTITLED
        self.path: Path | None = None
        self.stamps: dict[Path, Stamp] = {}
        """How each file was when this document last read or wrote it."""
        self.selection = NO_ROWS
        self._held_at: dict[int, float] = {}
        self.runs: Callable[[], Runs] = Runs
        """Gives the runs on screen, which are saved with the document."""
        self.undo = QUndoStack(self)
        self._clean: Dataset | None = self.table
        self._clean_work = self.settings.own_work

    @property
    def columns(self) -> tuple[Column, ...]:
        return self.table.columns

    @columns.setter
    def columns(self, columns: tuple[Column, ...]) -> None:
        self.table = Dataset(columns, self.table.values)

    @property
    def marked(self) -> Dataset:
        """The table, for an edit that leaves every point where it is, and so keeps the runs."""
        return self.table

    @marked.setter
    def marked(self, table: Dataset) -> None:
        self.table = table

    @property
    def points(self) -> Points:
        """The table as a canvas shows it, in a lab that has one."""
        return points_of(self.table, self.settings.roles)

    @property
    def axes(self) -> Axes:
        return axes_of(self.table, self.settings.roles)

    @property
    def others(self) -> dict[int, float]:
        """Where each feature that is not on show is held: as typed, or else at its middle."""
        usual = usual_others(self.table, self.settings.roles)
        return {place: self._held_at.get(place, value) for place, value in usual.items()}

    def hold_at(self, place: int, value: float | None) -> None:
        """Like a zoom, it changes only what is seen. None is the middle value again."""
        self._held_at.pop(place, None)
        if value is not None:
            self._held_at[place] = value
        self.sliced.emit()

    @property
    def noun(self) -> str:
        return point_noun(self.axes) if len(self.settings.roles.used) > 1 else "row"

    @property
    def marked_unsaved(self) -> bool:
        """Whether it stays `modified` whatever is undone."""
        return self._clean is None

    @property
    def modified(self) -> bool:
        """Whether there is work to lose. Trying settings on a sample or a table is not work."""
        if self.undo.isClean():
            return False
        if self.path or self._clean is None or self.settings.own_work != self._clean_work:
            return True
        edited = self.table.values is not self._clean.values and len(self.table) > 0
        return edited or self.columns != self._clean.columns

    def content(self) -> Content:
        return Content(self.lab, self.table, asdict(self.settings), None, self.note)

    def content_with_runs(self) -> Content:
        present, kept = self.runs()
        return replace(self.content(), run=present, kept=kept)

    def add(self, new: Points, gesture: object = None) -> None:
        self.add_rows(rows_for(new, self.table, self.settings.roles, self.others), gesture)

    def add_rows(self, rows: Dataset, gesture: object = None) -> None:
        self._edit("add", Change.adding(self.table, rows), gesture)

    def append(self, rows: Dataset, held: Bools) -> None:
        """Add rows that may bring a class's name, or the first held-out points, as one edit."""
        self.undo.beginMacro(text := f"add {plural(len(rows), self.noun)}")
        try:
            if rows.columns != self.columns:
                self.assign(text, columns=rows.columns)
            if held.any() and (roles := self.settings.roles).held is None:
                table, wider = held_out.marked(self.table, roles, np.zeros(len(self.table), bool))
                self.assign(text, marked=table, settings=replace(self.settings, roles=wider))
                rows = held_out.marked(rows, roles, held)[0]
            self.add_rows(rows)
        finally:
            self.undo.endMacro()
        self.filed.emit()

    def replace_rows(self, rows: Dataset) -> None:
        """Put these in place of all the rows, as an edit, so that the run goes on."""
        change = Change(np.arange(len(self.table)), self.table, np.arange(len(rows)), rows)
        self._edit("change", change, None)

    def remove(self, rows: Ints, gesture: object = None) -> None:
        self._edit("remove", Change.removing(self.table, rows), gesture)

    def remove_selected(self) -> None:
        self.remove(self.selection)

    def clear(self) -> None:
        self.remove(np.arange(len(self.table)))

    def move(self, rows: Ints, new: Points, gesture: object = None) -> None:
        self.overwrite(rows, by_column(new, self.columns, self.settings.roles), gesture)

    def overwrite(self, rows: Ints, new: dict[int, np.ndarray], gesture: object = None) -> None:
        """Give these rows other values in some columns."""
        moved = self.table[rows].overwritten(new)
        change = Change.moving(self.table, rows, moved)
        if change.new != change.old:
            self._edit("move", change, gesture)

    def hold_out(self, marks: Bools, text: str) -> None:
        """Hold out these rows and no others."""
        if not np.array_equal(marks, held_out.marks(self.table, self.settings.roles)):
            table, roles = held_out.marked(self.table, self.settings.roles, marks)
            self.assign(text, marked=table, settings=replace(self.settings, roles=roles))

    def adjust(self, gesture: object = None, **settings: object) -> None:
        """Change some settings. Their dataclass raises `Refusal` for an impossible one."""
        if (new := replace(self.settings, **settings)) != self.settings:
            self.assign("change a setting", gesture, settings=new)

    def rename(self, text: str, axes: Axes) -> None:
        if axes != self.axes:
            self.assign(text, columns=renamed(self.columns, axes, self.settings.roles))

    def assign(self, text: str, gesture: object = None, **fields: object) -> None:
        """Give new values to any of table, columns, settings, note, name and path, as one edit."""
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
        self._clean, self._clean_work = self.table, self.settings.own_work
        self.undo.setClean()
        self.filed.emit()

    def mark_unsaved(self) -> None:
        self._clean = None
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
        settings = self.spec.settings_for(content.table, content.settings)
        return {"table": content.table, "settings": settings, "note": content.note}

    def _edit(self, verb: str, change: Change, gesture: object) -> None:
        if count := max(len(change.old), len(change.new)):
            what = plural(count, self.noun) if gesture is None else f"{self.noun}s"
            self._push(_Edit(self, f"{verb} {what}", gesture, change, {}))

    def _push(self, edit: "_Edit") -> None:
        self.undo.push(edit)
        self.filed.emit()

    def _apply(self, change: Change | None, fields: dict[str, Any], runs: Runs) -> None:
        if "table" in fields or (change and not change.keeps_rows):
            self.select(NO_ROWS)
        if "table" in fields and fields["table"].columns[: len(self.columns)] != self.columns:
            self._held_at = {}
        for name, value in fields.items():
            setattr(self, name, value)
        if change:
            self.table = change.apply(self.table)
            self.edited.emit(change)
        elif "table" in fields:
            self.replaced.emit(runs)
        if fields and "table" not in fields:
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
        if "table" in fields:
            self._runs = self.document.runs()
        self.document._apply(change, fields, runs)

    def id(self) -> int:
        return -1 if self.gesture is None else 1

    def mergeWith(self, later: QUndoCommand) -> bool:
        if not isinstance(later, _Edit) or later.gesture is not self.gesture:
            return False
        if later.change:
            self.change = self.change.then(later.change) if self.change else later.change
        self.before, self.after = later.before | self.before, self.after | later.after
        return True
