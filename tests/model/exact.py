"""Oracles in exact or 60-digit arithmetic, which no wild value or offset can upset."""

from decimal import Decimal, localcontext
from fractions import Fraction
from itertools import combinations

import numpy as np


def decimals(values):
    return np.array([Decimal(float(v)) for v in np.ravel(values)]).reshape(np.shape(values))


def _solve(matrix, vector):
    rows = np.column_stack([matrix, vector])
    for i in range(len(rows)):
        rows[i] = rows[i] / rows[i, i]
        for j in set(range(len(rows))) - {i}:
            rows[j] = rows[j] - rows[j, i] * rows[i]
    return rows[:, -1]


def way_to_the_bottom(design, y, theta, pull_and_bend):
    """By Newton's rule from θ: how far θ is from where the gradient is 0, and each score too."""
    with localcontext(prec=60):
        design, y, start = map(decimals, (design, y, theta))
        theta = start
        for _ in range(4):
            pulls, bends = np.transpose(list(map(pull_and_bend, design @ theta, y)))
            theta = theta - _solve(design.T * bends @ design, design.T @ pulls)
        return (theta - start).astype(float), (design @ (theta - start)).astype(float)


def logistic(z, y):
    h = 1 / (1 + (-max(min(z, Decimal(5000)), Decimal(-5000))).exp())
    return h - y, h * (1 - h)


def line_loss(loss, width):
    w = Decimal(width)

    def pull_and_bend(h, y):
        e = h - y
        if loss == "squared" or (loss == "huber" and abs(e) <= w):
            return e, Decimal(1)
        if abs(e) > w:
            return (w.copy_sign(e) if loss == "huber" else Decimal(0)), Decimal(0)
        u = (e / w) ** 2
        return e * (1 - u) ** 2, (1 - u) * (1 - 5 * u)

    return pull_and_bend


def _on_a_line(places, labels):
    zeros, ones = ([p for p, k in zip(places, labels, strict=True) if k == n] for n in (0, 1))
    if not zeros or not ones or max(zeros) < min(ones) or max(ones) < min(zeros):
        return "apart"
    touch = max(zeros) == min(ones) or max(ones) == min(zeros)
    return "touch" if touch and len(set(places)) > 1 else "overlap"


def how_classes_lie(features, labels):
    """Try every line through two of the points, or with one feature every threshold."""
    places = [tuple(map(Fraction, row)) for row in features.tolist()]
    if len(places[0]) == 1:
        return _on_a_line(places, labels)
    found = "overlap"
    for (ax, ay), (bx, by) in combinations(set(places), 2):
        sides = [(x - ax) * (by - ay) - (y - ay) * (bx - ax) for x, y in places]
        if not any(sides):
            return _on_a_line(places, labels)
        if len({(side > 0) == k for side, k in zip(sides, labels, strict=True) if side}) == 1:
            on = [(p, k) for p, k, side in zip(places, labels, sides, strict=True) if not side]
            if _on_a_line(*zip(*on, strict=True)) == "apart":
                return "apart"
            found = "touch"
    return found
