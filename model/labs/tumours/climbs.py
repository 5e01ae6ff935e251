"""Three ways up the dual objective in some of an SVM's weights, for the RBF kernel.

Each takes K among those points, their errors, and how far each weight may fall and rise. It gives
the change in the weights, which adds up to 0.
"""

import numpy as np

from model.arrays import Floats
from model.labs.tumours.search import balanced

MOST_ROUNDS = 200
"""Of the gradient."""

Room = tuple[Floats, Floats]


def by_pairs(
    kernel: Floats, errors: Floats, room: Room, gentle: float, most: int
) -> tuple[Floats, int]:
    """The change, and how many pairs it took. It stops at a `gentle` slope, or after `most`.

    It chooses as `Smo` does, but counts on K = 1 between a point and itself.
    """
    errors, change = errors.astype(kernel.dtype), [0.0] * len(errors)
    cannot_fall, cannot_rise = np.where(np.equal(room, 0), np.inf, 0).astype(kernel.dtype)
    low, high = room[0].tolist(), room[1].tolist()
    for pairs in range(most):
        i = (errors - cannot_rise).argmax()
        gains = errors[i] - errors
        gains -= cannot_fall
        gains /= np.sqrt(1.0001 - kernel[i])  # Rounding can lift K a little above 1.
        j = gains.argmax()
        slope = errors.item(i) - errors.item(j)
        if slope <= (gentle if pairs else 0) or cannot_rise[i] or cannot_fall[j]:
            break
        room_i, room_j = high[i] - change[i], change[j] - low[j]
        shift = min(slope / max(2 - 2 * kernel.item(i, j), 1e-12), room_i, room_j)
        change[i], cannot_fall[i] = change[i] + shift, 0
        change[j], cannot_rise[j] = change[j] - shift, 0
        if shift == room_i:
            change[i], cannot_rise[i] = high[i], np.inf
        if shift == room_j:
            change[j], cannot_fall[j] = low[j], np.inf
        errors -= shift * (kernel[i] - kernel[j])
    return np.array(change), pairs


def by_newton(kernel: Floats, errors: Floats, room: Room, ridge: float) -> Floats:
    """For weights between their bounds. One that meets its bound stays there, and the rest go on.

    The system is inverted once. Leaving a weight out takes a column's square from the inverse.
    """
    count = len(errors)
    system = np.ones((count + 1, count + 1))  # The last row keeps the sum of the weights.
    system[:-1, :-1], system[-1, -1] = kernel, 0
    system[range(count), range(count)] += ridge
    inverse = np.linalg.inv(system)[:-1, :-1]
    change, way, moving = np.zeros(count), inverse @ errors, np.ones(count)
    columns, pivots = np.empty((count, count)), np.empty(count)
    for out in range(count - 1):
        way[np.abs(way).argmax()] -= way.sum()
        ends = np.where(way > 0, room[1], room[0])
        shares = np.divide(ends - change, way, np.full(count, np.inf), where=way != 0)
        first = shares.argmin()
        if shares[first] >= 1:
            return change + way
        change += shares[first] * way
        change[first], moving[first] = ends[first], 0
        columns[out] = inverse[first] - columns[:out, first] / pivots[:out] @ columns[:out]
        pivots[out] = columns[out, first]
        way -= columns[out] * (way[first] / pivots[out])
        way *= moving * (1 - shares[first])
    return change


def by_gradient(
    kernel: Floats, errors: Floats, room: Room, left: float, least: float
) -> tuple[Floats, bool]:
    """The change, and whether it brought the gap down to the share `left`, or to `least`.

    This is the projected gradient with the lengths of Barzilai and Borwein, as Zanni, Serafini and
    Zanghirati (2006) use it. A round may lose ground, but none ends below all of the last ten.
    """
    change, heights, shorts = np.zeros(len(errors)), [0.0], []
    length, caution, enough = 1.0, 0.5, 0.0
    for _ in range(MOST_ROUNDS):
        shift, after = balanced(change + length * errors, room)
        errors -= shift / length
        gap = np.maximum(errors * (room[0] - change), errors * (room[1] - change)).sum()
        if gap < (enough := enough or max(left * gap, least)) and len(heights) > 1:
            return change, True
        way = after - change
        falls = (kernel @ way.astype(kernel.dtype)).astype(float)
        slope, curvature = float(errors @ way), float(falls @ way)
        if not (slope > 0 and curvature > 0):
            break
        share = 1.0
        if heights[-1] + slope - curvature / 2 < min(heights[-10:]):
            share = slope / curvature
        heights.append(heights[-1] + share * (slope - share * curvature / 2))
        change = after if share == 1 else change + share * way
        errors -= share * falls

        felt = falls[way != 0]
        felt -= felt.sum() / len(felt)
        long = float(way @ way) / curvature
        shorts.append(curvature / float(felt @ felt))
        if shorts[-1] < caution * long:
            length, caution = min(shorts[-3:]), 0.9 * caution
        else:
            length, caution = long, 1.1 * caution
    return change, False
