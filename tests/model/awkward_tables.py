"""Seeded awkward points, and a way to hold a status to what it says."""

import os
import re

import numpy as np


def seeds(count):
    """For a long run, set DESCENT_LAB_CLAIMS to a range such as 100-2000."""
    first, last = map(int, os.environ.get("DESCENT_LAB_CLAIMS", f"0-{count - 1}").split("-"))
    return range(first, last + 1)


def spoil(rng, table):
    """Give each column of a table of numbers near 1 its own kinds of trouble."""
    table = table.copy()
    for column in table.T:
        if rng.random() < 0.4:
            column[:] = np.round(column * rng.choice([1, 3]))
        column *= rng.choice([1, 1, 1, 1e-3, 1e4])
        column += rng.choice([0, 0, 0, 2000, 1e9])
        if rng.random() < 0.15:
            column[rng.choice(len(column), 3)] = rng.choice([-999, 0, 99_999, 9.97e36])
        if rng.random() < 0.15:
            column[rng.integers(len(column))] = rng.choice([1e3, -1e6, 1e12, 1e20])
    return table


def claim(sentence, checks):
    """Run the check whose pattern is the whole sentence. # is a number, and @ any words."""
    for pattern, check in checks.items():
        regex = pattern.replace(".", r"\.").replace("#", r"([\d,.]+(?: × 10[⁻⁰¹²³⁴-⁹]+)?)")
        if found := re.fullmatch(regex.replace("@", "(.+)"), sentence):
            assert check(*map(_read, found.groups())), sentence
            return pattern
    raise AssertionError(f"No check knows this sentence: {sentence}")


def _read(text):
    plain = text.replace(" × 10", "e").translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789", ","))
    try:
        return float(plain)
    except ValueError:
        return text
