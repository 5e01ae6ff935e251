"""Changes against the same edits made to a plain list."""

from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from model.arrays import BLOCK
from model.data.change import Change
from model.data.dataset import Column, Dataset
from model.data.points import Points, points_of
from model.data.settings import Roles
from model.labs.housing.sums import Sums

point = st.tuples(st.integers(0, 999), st.integers(0, 999), st.integers(0, 1))


def as_points(rows, width):
    return Dataset.of([Column("x")] * width, np.reshape(rows, (-1, 3)).T[:width])


def some_rows(draw, count):
    return [row for row in range(count) if draw(st.booleans())]


def edit(draw, before, width):
    """Draw a change, and make the list that it should give."""
    points = as_points(before, width)
    kind = draw(st.sampled_from(["add", "remove", "move", "splice"]))
    if kind == "add":
        new = draw(st.lists(point, max_size=4))
        return Change.adding(points, as_points(new, width)), before + new
    rows = some_rows(draw, len(before))
    chosen = np.array(rows, np.int64)
    if kind == "move":
        new = {row: draw(point) for row in rows}
        after = [new.get(row, old) for row, old in enumerate(before)]
        return Change.moving(points, chosen, as_points(list(new.values()), width)), after
    after = [old for row, old in enumerate(before) if row not in rows]
    if kind == "remove":
        return Change.removing(points, chosen), after
    places = some_rows(draw, len(after) + 1)
    for place in places:
        after.insert(place, draw(point))
    new = as_points([after[place] for place in places], width)
    return Change(chosen, points[chosen], np.array(places, np.int64), new), after


@st.composite
def histories(draw):
    """Changes, and the points before, between and after them."""
    width, lists, changes = draw(st.integers(2, 3)), [draw(st.lists(point, max_size=8))], []
    for _ in range(draw(st.integers(2, 5))):
        change, after = edit(draw, lists[-1], width)
        changes.append(change)
        lists.append(after)
    return changes, [as_points(rows, width) for rows in lists]


@given(histories())
def test_a_change_edits_as_a_list_does_and_its_inverse_undoes_it(history):
    changes, states = history
    for change, before, after in zip(changes, states, states[1:], strict=False):
        assert change.apply(before) == after
        assert change.inverse.apply(after) == before
        assert [c.dtype for c in change.apply(before).values] == [c.dtype for c in after.values]


@given(histories())
def test_joined_changes_do_and_undo_all_their_parts(history):
    (whole, *later), states = history
    for change, after in zip(later, states[2:], strict=True):
        whole = whole.then(change)
        assert whole.apply(states[0]) == after
        assert whole.inverse.apply(after) == states[0]
        assert (np.diff(whole.old_rows) > 0).all()
        assert (np.diff(whole.new_rows) > 0).all()


@given(histories())
def test_changes_can_be_joined_from_the_last_backwards(history):
    (*earlier, whole), states = history
    for change in reversed(earlier):
        whole = change.then(whole)
    assert whole.apply(states[0]) == states[-1]


def test_a_drag_keeps_only_the_dragged_point():
    points, row = as_points(np.repeat(range(1000), 3), 2), np.array([7])
    drag = Change.moving(points, row, as_points([0, 0, 0], 2))
    for place in range(1, 20):
        drag = drag.then(Change.moving(drag.apply(points), row, as_points([place] * 3, 2)))
    assert (drag.old, drag.new) == (as_points([7] * 3, 2), as_points([19] * 3, 2))


def test_tables_that_grow_from_one_another_never_change_each_other():
    chance, columns = np.random.default_rng(5), [Column("x")]
    first = chance.random(640).tolist()
    tables = [(Dataset.of(columns, [first]), first)]
    for _ in range(200):
        table, values = tables[-1 if chance.random() < 0.7 else chance.integers(len(tables))]
        new = chance.random(chance.integers(1, 5)).tolist()
        change = Change.adding(table, Dataset.of(columns, [new]))
        tables.append((change.apply(table), values + new))
    assert all(table.values[0].tolist() == values for table, values in tables)
    assert any(np.shares_memory(a.values[0], b.values[0]) for (a, _), (b, _) in pairwise(tables))


LINE = Roles((0,), 1)


def test_after_any_edits_the_sums_are_those_of_the_points_that_are_left():
    chance, columns = np.random.default_rng(8), [Column("x"), Column("y")]
    table, changes = Dataset.of(columns, chance.normal(size=(2, 3 * BLOCK))), []
    for _ in range(60):
        edge = BLOCK * chance.integers(4) + chance.integers(-2, 2, 2)
        rows = np.unique(edge.clip(0, len(table) - 1))
        wild = Dataset.of(columns, chance.normal(size=(2, len(rows))) * 10.0 ** chance.integers(12))
        options = [
            Change.adding(table, wild),
            Change.removing(table, rows),
            Change.moving(table, rows, wild),
            *(change.inverse for change in changes[-1:]),
        ]
        changes.append(options[chance.integers(len(options))])
        table = changes[-1].apply(table)
        if chance.random() < 0.7:  # A quick drag leaves some tables unseen.
            (x, y), points = table.values, points_of(table, LINE)
            assert points.box == (x.min(), x.max(), y.min(), y.max())
            assert Sums.of(points) == Sums.of(Points(x, y))
            assert Sums.of(points).var_x == pytest.approx(x.var(), rel=1e-12)


def test_an_edit_has_only_its_own_block_visited_again():
    visits = []

    def count(x, y):
        visits.append(len(x))
        return [len(x)]

    table = Dataset.of([Column("x"), Column("y")], np.zeros((2, 3 * BLOCK + 5)))
    one = table[:1].overwritten({0: np.ones(1)})
    points_of(table, LINE).by_block(count)
    for change, visited in [
        (Change.adding(table, one), [6]),
        (Change.moving(table, np.array([BLOCK]), one), [BLOCK]),
    ]:
        visits.clear()
        edited = change.apply(table)
        assert points_of(edited, LINE).by_block(count).sum() == len(edited)
        assert visits == visited
    assert edited.values[1] is table.values[1]


def test_sums_from_several_blocks_keep_their_digits_far_from_zero():
    chance, m = np.random.default_rng(3), 2 * BLOCK + 9
    x = np.sort(chance.integers(0, 1000, m)) + 10**12
    y = x // 2 + chance.integers(0, 500, m)
    sums, xs, ys = Sums.of(Points.of(x, y)), x.tolist(), y.tolist()

    def exact(a, b):
        return float(Fraction(m * sum(map(int.__mul__, a, b)) - sum(a) * sum(b), m * m))

    found = sums.var_x, sums.var_y, sums.covariance
    assert found == pytest.approx((exact(xs, xs), exact(ys, ys), exact(xs, ys)), rel=1e-11)


def test_a_drag_uses_its_memory_again_but_never_under_a_column_or_a_slice_in_use():
    chance, columns = np.random.default_rng(2), [Column("x")]
    wanted = chance.random(BLOCK + 3)
    table, held, places = Dataset.of(columns, [wanted.copy()]), [], []
    for turn in range(300):
        rows, new = np.array([turn // 40, BLOCK]), chance.random(2)
        table = Change.moving(table, rows, Dataset.of(columns, [new])).apply(table)
        wanted[rows] = new
        assert np.array_equal(table.values[0], wanted)
        if chance.random() < 0.3:
            part = slice(chance.integers(2), None)
            held.append((table.values[0][part][:], wanted[part].copy()))
        if len(held) > 3:
            del held[chance.integers(4)]
        assert all(np.array_equal(*pair) for pair in held)
        places.append(table.values[0].base.obj)
    assert len({*map(id, places)}) < 150
