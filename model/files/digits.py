"""Arrays of numbers as text, exactly and quickly."""

import struct
from collections.abc import Iterator, Sequence

import msgspec
import numpy as np
from numpy.typing import NDArray

from model.arrays import Floats, Ints, blocks

NUMBERS, FEWEST_ROWS = 2_048, 64
TENS = np.array([float(10**power) for power in range(23)])
"""The powers of ten that a float holds exactly."""


def pieces(rows: int, columns: int) -> Iterator[slice]:
    """The rows to write at once: so few that the window never waits long for Python's lock."""
    return blocks(rows, max(NUMBERS // max(columns, 1), FEWEST_ROWS))


def to_lines(columns: Sequence[np.ndarray]) -> bytes:
    """Write a line of comma-separated numbers for each row, each in its shortest exact form.

    A number that is not finite is written as `null`.
    """
    # One flat list: a list for each row would set off the garbage collector, which stops
    # every thread.
    numbers = np.column_stack(columns).astype(np.float64, copy=False).ravel()
    text = msgspec.json.encode(numbers.tolist())[1:-1] + b","
    text = text.replace(b".0,", b",").replace(b"-0,", b"-0.0,")
    codes = np.frombuffer(text, np.uint8).copy()
    codes[np.flatnonzero(codes == ord(","))[len(columns) - 1 :: len(columns)]] = ord("\n")
    return codes.tobytes()


def from_commas(text: bytes | memoryview) -> Floats:
    """Read JSON numbers that have commas between them."""
    numbers = msgspec.json.decode(b"".join([b"[", text, b"]"]), type=list[float])
    packed = struct.Struct(f"{len(numbers)}d").pack(*numbers)  # Twice as quick as numpy's way.
    return np.frombuffer(packed).copy()


def whole(figures: NDArray[np.uint8]) -> Floats:
    """Read each row of up to 15 ASCII digits as a whole number."""
    worths = TENS[: figures.shape[1]][::-1].copy()
    return np.asarray((figures & 15).astype(np.float64) @ worths)


def scaled(figures: NDArray[np.uint8], power: int | Ints) -> Floats:
    """The float nearest to each row of ASCII digits × 10^power."""
    count = figures.shape[1]
    if count <= 15 and np.abs(power).max() < len(TENS):
        # Both sides are exact, so there is one rounding (Clinger, 1990).
        return np.asarray(whole(figures) * TENS[np.maximum(power, 0)] / TENS[-np.minimum(power, 0)])
    exponent = np.clip(np.add(power, count), -999, 999)
    template = b"0.%be%+04d," % (bytes(count), exponent.flat[0])
    text = np.frombuffer(bytearray(template * len(figures)), np.uint8).reshape(len(figures), -1)
    text[:, 2:-6] = figures
    if exponent.ndim:
        text[:, -5] = np.where(exponent < 0, ord("-"), ord("+"))
        text[:, -4:-1] = np.abs(exponent)[:, None] // [100, 10, 1] % 10 + ord("0")
    try:
        return from_commas(text.tobytes()[:-1])
    except msgspec.ValidationError:  # JSON has no infinity.
        return np.array([float(number) for number in text.tobytes()[:-1].split(b",")])
