"""w, b and f(x), everywhere that can be read."""

import re

from PySide6.QtWidgets import QApplication, QWidget

from gui.plots.plot import Plot
from gui.widgets.notation import tip_of
from tests.gui.screen_text import readouts, watch_painting
from tests.gui.user import sample_titles


def newer(user):
    user.menu("View", "Notation", "w, b")


def in_lecture_symbols(user, painted):
    user.settle()
    QApplication.processEvents()
    painted.clear()
    user.window.grab()
    shown = [widget for widget in user.window.findChildren(QWidget) if widget.isVisible()]
    axes = [axis for plot in shown if isinstance(plot, Plot) for axis in (plot.across, plot.up)]
    texts = [*readouts(user.window), *painted, *(widget.toolTip() for widget in shown)]
    texts += [axis.labelText for axis in axes]
    return {text for text in texts if re.search(r"θ|\bh\(", text)}


def test_no_page_or_view_keeps_the_old_symbols_and_they_all_come_back(user, monkeypatch):
    painted = watch_painting(monkeypatch)
    for title in ("Housing prices", "Tumours"):
        user.tab(title)
        user.pause()
        user.sample(next(iter(sample_titles(user.lab))))
        for page in ("Train", "Explore", "Maths"):
            user.tab(page)
            before = in_lecture_symbols(user, painted)
            newer(user)
            for view in reversed(range(len(user.lab.second_plot.ids))):
                user.lab.second_plot.switch.choose(view)
                assert in_lecture_symbols(user, painted) == set()
            user.menu("View", "Notation", "θ")
            assert in_lecture_symbols(user, painted) >= before > set()


def test_it_is_remembered_reaches_lessons_and_spares_the_angles(launch, monkeypatch):
    first = launch()
    newer(first)
    first.window.close()
    user, painted = launch(), watch_painting(monkeypatch)
    assert user.lab.equation.text() == "f(x) = b + wx"
    user.tab("Cocktail party")
    user.tab("Maths")
    assert "cos θ₁" in user.find("Worked mathematics").text()
    user.menu("Lessons", "2")
    for _ in range(3):
        assert in_lecture_symbols(user, painted) == set()
        user.keys("Alt+Right")


def test_the_users_names_stay(user):
    newer(user)
    user.add()
    user.tab("Points")
    user.type("x name", "θ₁ of h(x)")
    assert user.lab.canvas.across.labelText.startswith("θ₁ of h(x)")
    assert user.lab.equation.text().startswith("f(x) =")


def test_the_tooltip_of_a_plot_follows_the_switch_both_ways(user):
    newer(user)
    user.lab.canvas.setToolTip("The slope θ₁")
    assert (user.lab.canvas.toolTip(), tip_of(user.lab.canvas)) == ("The slope w", "The slope θ₁")
    user.menu("View", "Notation", "θ")
    assert user.lab.canvas.toolTip() == "The slope θ₁"


def test_w_and_b_each_have_a_rule_and_a_slope(user):
    user.pause()
    user.add()
    user.menu("View", "Notation", "w, b")
    user.tab("Maths")
    user.settle()
    text = user.read("Worked mathematics")
    assert {"w′ ← w′ − α · g_w", "b′ ← b′ − α · g_b"} <= set(text.splitlines())
    assert not {"ⱼ", "₀", "₁"} & set(text)
