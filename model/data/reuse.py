"""Editing a long column without copying it. No column that anyone still holds is changed."""

from collections import deque
from typing import NamedTuple
from weakref import WeakValueDictionary, finalize

import numpy as np

from model.arrays import BLOCK, Ints


class _Drag(NamedTuple):
    """What some columns share that differ only in these rows."""

    rows: Ints
    spare: deque[np.ndarray]
    """The memory of one that nobody holds any more."""


_growing: WeakValueDictionary[int, np.ndarray] = WeakValueDictionary()
"""By their ids, the columns that have unused room straight after them."""
_dragged: dict[int, _Drag] = {}
"""By the id of each such column."""


def appended(column: np.ndarray, new: np.ndarray) -> np.ndarray:
    """A column keeps room to grow.

    That room is given out once. The older columns that share its memory end before it.
    """
    size = len(column) + len(new)
    room = column.base if _growing.pop(id(column), None) is column else None
    if room is None or size > len(room):
        room = np.empty(size + size // 64, column.dtype)
        room[: len(column)] = column
    room[len(column) : size] = new
    longer: np.ndarray = room[:size]
    _growing[id(longer)] = longer
    return longer


def overwritten(column: np.ndarray, rows: Ints, new: np.ndarray) -> np.ndarray:
    """A drag changes the same rows again and again, so it takes turns with a few copies."""
    if np.array_equal(column[rows], new):
        return column
    drag = _dragged.get(id(column))
    if drag is None or not np.array_equal(drag.rows, rows):
        drag = _Drag(rows, deque(maxlen=1))
    memory = drag.spare.pop() if drag.spare else column.copy()
    memory[rows] = new
    if len(column) <= BLOCK or column.dtype == object:
        return memory
    # An array made this way lives for as long as any slice of it does.
    moved = np.frombuffer(memory.data, memory.dtype)
    _dragged[id(moved)] = drag
    finalize(moved, _let_go, id(moved), memory)
    return moved


def _let_go(key: int, memory: np.ndarray) -> None:
    _dragged.pop(key).spare.append(memory)
