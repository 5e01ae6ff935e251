"""The window without a mouse, without sight of it, and with a decimal comma."""

import re
from collections import Counter
from itertools import pairwise, product

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QShortcut
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QLineEdit,
    QSlider,
    QTabBar,
    QWidget,
)

from gui import theme
from gui.lessons.prose import Prose
from model.display import use_decimal_mark
from model.labs import LABS
from tests.gui.user import least_squares, sample_titles

CONTROLS = QAbstractButton | QComboBox | QLineEdit | QSlider | QTabBar | QAbstractItemView
TITLES = [entry.title for entry in LABS.values()]


def scenes(user, title):
    """Show each page of a lab with each of two samples, and then a lesson in that lab."""
    user.tab(title)
    lab = user.lab
    for sample in (
        next(iter(sample_titles(lab))),
        list(sample_titles(lab))[-1 if lab.canvas else 1],
    ):
        user.will(*["Discard"] * lab.document.modified)
        user.sample(sample)
        user.pause()
        user.step()
        for page in lab.pages:
            user.tab(page)
            yield
    user.menu(
        "Lessons", {"housing": "2", "tumours": "8", "clusters": "9"}.get(lab.document.lab, "10")
    )
    assert user.moment
    QApplication.processEvents()
    yield


def controls(window):
    return [
        part
        for part in window.findChildren(QWidget)
        if (isinstance(part, CONTROLS) or part.focusPolicy() & Qt.FocusPolicy.TabFocus)
        and part.isVisible()
        and part.width()
        and not part.focusProxy()
        and not isinstance(part.parent(), QAbstractItemView)
    ]


def tab_from(part, key):
    """In a lesson's words, Tab stops at each term before it goes on."""
    for _ in range(10 if isinstance(part, Prose) else 1):
        if part.hasFocus():
            QTest.keyClick(part, key)


def tab_round(user, key=Qt.Key.Key_Tab):
    user.activate()
    user.find("Supervised").setFocus()
    stops = []
    while (focus := user.window.focusWidget()) not in stops:
        stops.append(focus)
        tab_from(focus, key)
    assert focus is stops[0], f"Tab is trapped at {focus.accessibleName()}"
    return stops


def menus(menu):
    yield menu
    for action in menu.actions():
        if submenu := action.menu():
            submenu.aboutToShow.emit()
            yield from menus(submenu)


@pytest.mark.parametrize("title", TITLES)
def test_every_control_has_a_name_and_a_tip(user, title):
    for _ in scenes(user, title):
        for part in controls(user.window):
            what = type(part).__name__, part.accessibleName()
            assert part.accessibleName(), what
            if isinstance(part, QTabBar):
                assert all(part.tabToolTip(n) for n in range(part.count())), what
            elif isinstance(part, CONTROLS):
                assert part.toolTip(), what
            else:  # A tip would cover what is being worked on.
                assert part.toolTip() or part.accessibleDescription(), what


@pytest.mark.parametrize("title", TITLES)
def test_tab_reaches_every_control_and_shift_tab_comes_back(user, title):
    for _ in scenes(user, title):
        stops = tab_round(user)
        assert tab_round(user, Qt.Key.Key_Backtab)[:0:-1] == stops[1:]
        for part in controls(user.window):
            # Tab stops once in a row of choices, and the arrows go along it.
            row = part.group().buttons() if getattr(part, "group", bool)() else [part]
            assert not part.isEnabled() or set(row) & set(stops), part.accessibleName()


def test_tab_goes_in_reading_order(user):
    user.add()
    stops = tab_round(user)
    names = [stop.accessibleName() for stop in stops]
    landmarks = ["Supervised", "Open", "Undo", "Canvas", "Side panel", "Method", "Predict", "Speed"]
    assert [name for name in names if name in landmarks] == landmarks
    tops = [s.mapTo(user.window, QPoint()).y() for s in stops if user.lab.side.isAncestorOf(s)]
    assert all(later > earlier - 10 for earlier, later in pairwise(tops))


@pytest.mark.parametrize("title", TITLES)
def test_the_focus_can_be_seen_wherever_tab_takes_it(user, title):
    def picture(part):
        """With its card, since a plot's focus is drawn there."""
        while part.parentWidget() and part.property("role") != "card":
            part = part.parentWidget()
        return part.grab().toImage()

    seen = set()
    for _ in scenes(user, title):
        for stop in tab_round(user):
            if stop.accessibleName() in seen:
                continue
            seen.add(stop.accessibleName())
            stop.setFocus()
            tab_from(stop, Qt.Key.Key_Tab)
            tab_from(user.window.focusWidget(), Qt.Key.Key_Backtab)
            assert stop.hasFocus()
            focused = picture(stop)
            stop.clearFocus()
            assert picture(stop) != focused, stop.accessibleName()


def test_keys_choose_a_view_and_turn_the_side_pages(user):
    user.add()
    user.find("Contours").setFocus()
    user.keys("Right")
    assert user.lab.second_plot.switch.chosen == 1
    user.keys("Ctrl+PgDown")
    assert user.find("Degree")
    user.keys("Ctrl+PgUp")
    user.keys("Ctrl+PgUp")
    assert user.lab.pages["Points"].isVisible()
    user.keys("Ctrl+Tab")
    assert user.lab.pages["Train"].isVisible()


@pytest.mark.parametrize("title", TITLES)
def test_no_keys_collide(user, title):
    user.tab(title)
    keys = [key for each in user.window.findChildren(QShortcut) for key in each.keys()]  # noqa: SIM118
    for menu in menus(user.window.menuBar()):
        texts = " ".join(action.text().replace("&&", "") for action in menu.actions())
        letters = re.findall("&(.)", texts.lower())
        assert len(letters) == len(set(letters)), texts
        keys += [key for action in menu.actions() for key in action.shortcuts()]
    assert len(keys) > 40
    assert [key for key, n in Counter(key.toString() for key in keys).items() if n > 1] == []


def contrast(*colours):
    """As WCAG 2 defines it."""

    def luminance(colour):
        parts = QColor(colour).getRgbF()[:3]
        r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts)
        return 0.2126 * r + 0.7152 * g + 0.0722 * b

    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("name", theme.THEMES)
def test_text_stands_out_from_its_background(name):
    assert contrast("black", "white") == pytest.approx(21)
    plain = ["window", "card", "grid", "tint"]
    pairs = [
        *product(["text", "muted"], [*plain, "good_tint", "warning_tint", "danger_tint"]),
        *product(["accent"], plain),
        *product(["model_text", "danger"], ["card"]),
        ("on_accent", "accent"),
    ]
    colours = vars(theme.THEMES[name])
    assert [pair for pair in pairs if contrast(*map(colours.get, pair)) < 4.5] == []


def test_typed_numbers_follow_a_comma_locale(user):
    use_decimal_mark("comma")
    user.add()
    user.type("Learning rate α", "0,25")
    assert user.lab.document.settings.alpha == 0.25
    assert user.read("Learning rate α") == "0,25"
    user.finish()
    user.type("Predict", "1.650,5")
    price = least_squares(user.points) @ [1, 1650.5]
    assert user.lab.overlay.asked == 1650.5
    assert float(re.sub(r"\D", "", user.read("Prediction"))) == pytest.approx(price, abs=10)


def test_a_notice_stays_with_its_lab(user):
    user.tab("Tumours")
    user.add([(2, 0), (6, 1)])
    user.press("Two features")
    notice = user.window.notice
    assert notice.isVisible()
    user.tab("Clusters")
    assert not notice.isVisible()
    user.tab("Tumours")
    assert notice.isVisible()
    assert "start level" in notice.message.text()
