"""A long table's plain numbers are read in bulk, and give what reading each style gives."""

import random

import numpy as np
import pytest

from model.errors import Refusal
from model.files.extraction import columns
from model.files.extraction.choice import choose
from model.files.tables import sources
from model.files.tables.text import whole_lines

STYLES = "{!r}", "{:.3f}", "{:.1f}", "{:.0f}", "{:.6e}", "{:.4g}"
ODD = [
    *("", "NA", "-", "007", ".5", "5.", "+3", " 4.5", "4.5 ", "1 200", "1.2.3", "1e999", "-0"),
    *("$5", "3 kg", '"1,5"', '"1,500"', "2020-01-02", "1" * 30, "1" * 200, "1e-400", "1.250"),
    *("1,5", "null", "true", "[1]", "NaN", '"4\n"', "1_000", "0x10"),
]


def outcome(text):
    table = sources.parse_table(text)
    try:
        read = columns.read_columns(table, choose(table, "c", "a", None, more=["d"], fitted=True))
    except Refusal as refusal:
        return str(refusal)
    return {i: values.tolist() for i, values in read.values.items()}, read.report, read.units


@pytest.mark.parametrize("seed", range(90))
def test_reading_in_bulk_changes_nothing(seed, monkeypatch):
    chance = random.Random(seed)
    styles, separator = chance.choices(STYLES, k=4), chance.choice(",,;\t")
    rows = [[style.format(chance.gauss(9, 20)) for style in styles] for _ in range(600)]
    for _ in range(chance.choice([0, 2, 9])):
        chance.choice(rows)[chance.randrange(4)] = chance.choice(ODD)
    for row in chance.sample(rows[9:], chance.choice([0, 2])):
        row[:] = (row * 2)[: chance.choice([1, 3, 5])]
    text = "\n".join(map(separator.join, ["abcd", *rows]))
    monkeypatch.setattr(sources, "CHUNK", 4000)
    quick = outcome(text)
    monkeypatch.setattr(columns, "_surely_points", lambda *_, **__: False)
    assert quick == outcome(text)


@pytest.mark.parametrize("word", ["", "word", "A12" * 30])
def test_plain_numbers_are_not_read_by_style(word, monkeypatch):
    values, starts, read = [n / 7 for n in range(4000)], set(), columns.NumberColumn.read
    monkeypatch.setattr(sources, "CHUNK", 4000)
    monkeypatch.setattr(
        columns.NumberColumn, "read", lambda *given: starts.add(given[2]) or read(*given)
    )
    found, *_ = outcome("a,b,c,d\n" + "".join(f"{v},{word},{-v},{v * 1e-9}\n" for v in values))
    assert (found[0], found[3], starts) == (values, [v * 1e-9 for v in values], set())


@pytest.mark.parametrize("style", ["{!r}", "{:.17g}", "{:.25e}", "{:.6g}"])
def test_a_table_of_nothing_but_numbers_is_read_to_the_nearest_float(style, monkeypatch):
    chance = np.random.default_rng(3)
    values = chance.normal(size=(900, 4)) * 10.0 ** chance.integers(-30, 30, (900, 4))
    rows = [[style.format(value) for value in row] for row in values.tolist()]
    monkeypatch.setattr(sources, "CHUNK", 4000)
    found, report, _ = outcome("\n".join(map(",".join, ["abcd", *rows])))
    assert found == {i: [float(row[i]) for row in rows] for i in (0, 2, 3)} and not report


@pytest.mark.parametrize("ends", [["\r\n"], ["\r"], ["\r\n", "\n"], ["\r\n", "\r", "\n", "\r\r"]])
@pytest.mark.parametrize("size", [1, 7, 50])
def test_every_line_ending_becomes_one_newline_wherever_the_text_is_cut(ends, size):
    chance = random.Random(size)
    text = "".join(f"{n},1{chance.choice(ends)}" for n in range(200)).encode()
    lines = whole_lines(text[at : at + size] for at in range(0, len(text), size))
    assert b"".join(lines) == b"\n".join([*text.splitlines(), b""])
