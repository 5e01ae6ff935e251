"""Names for the array types, and ways through a large array."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]
Labels = NDArray[np.int8]

BLOCK = 32_768
"""Numbers worked on at once: few enough that the temporaries stay in the processor's cache."""


def blocks(count: int, size: int = BLOCK) -> Iterator[slice]:
    """Cover `count` items with consecutive slices."""
    return (slice(start, start + size) for start in range(0, count, size))


@contextmanager
def uncopied() -> Iterator[None]:
    """Within this, numpy does not copy short rows to make long ones, and warns of nothing."""
    with np.errstate(all="ignore"):
        np.setbufsize(256)
        yield


def picked(columns: Sequence[np.ndarray], rows: Ints | Bools | slice) -> list[np.ndarray]:
    """Some rows of each column. Marks are searched once, which is several times quicker."""
    if isinstance(rows, np.ndarray) and rows.dtype == bool:
        rows = np.flatnonzero(rows)
    return [column[rows] for column in columns]


def sample(count: int, most: int) -> Ints:
    """Choose at most `most` of `count` rows, in order, and the same ones every time."""
    if count <= most:
        return np.arange(count)
    # One row from each stretch, at an irregular place in it: an even stride could fall in
    # step with a pattern in the table.
    stretch = np.arange(most)
    turns = stretch * 0.6180339887498949
    places: Floats = (stretch + (turns - np.floor(turns))) * (count / most)
    return places.astype(np.int64)
