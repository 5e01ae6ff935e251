"""The terms can change during a run."""

import numpy as np
import pytest


def test_descent_goes_on_from_the_curve_on_screen(user):
    user.add()
    user.pause()
    user.step(5)
    line = user.moment.position
    user.lab.document.adjust(degree=2)
    assert user.moment.position == pytest.approx([*line, 0])
    user.tab("Maths")
    user.step(5)
    x = user.lab.document.points.x
    nearest = np.polyfit(x, np.polyval(user.moment.position[::-1], x), 1)[::-1]
    user.lab.document.adjust(degree=1)
    assert user.moment.position == pytest.approx(nearest)
    user.lab.document.adjust(intercept=False)
    user.tab("Explore")
    user.step(2)
    assert user.moment.position[0] == 0


def test_reset_goes_back_to_the_first_line_under_new_terms(user):
    user.add()
    user.finish()
    first = user.lab.player.origin
    user.lab.document.adjust(degree=3)
    user.pause()
    user.settle()
    user.lab.player.reset()
    assert user.moment.position == pytest.approx([*first, 0, 0])
