"""Lists, formulas and terms in a lesson's words, and text that only looks like them."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QLabel

from gui.lessons.prose import Prose
from model.lessons.figures import filled
from model.lessons.markup import flowed


def shown(qtbot, written):
    qtbot.addWidget(prose := Prose())
    prose.setText(flowed(written))
    return prose


def drawn(prose):
    assert prose.textFormat() == Qt.TextFormat.RichText
    document = QTextDocument()
    document.setHtml(QLabel.text(prose))
    return " ".join(document.toPlainText().split())


@pytest.mark.parametrize(
    "written",
    [
        "From $100 to $200, or $$ and $$$, *not* _this_ [or](that)",
        "<b>bold</b> <img src='a.png'> &amp;",
        "The error is h\n- y, and the next is h\n- z.",
        "It rose in\n1. case, and fell in\n2. cases.",
        "- One dash",
        "The matrix [[1, 2], [3, 4]] and [[5]]",
    ],
)
def test_ordinary_writing_is_shown_as_it_is(qtbot, written):
    prose = shown(qtbot, written)
    assert prose.textFormat() == Qt.TextFormat.PlainText
    assert QLabel.text(prose) == written.replace("\n", " ")


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ("Do this:\n- one\n  more\n- two", "Do this: • one more • two"),
        ("1. one\n2. two", "1. one 2. two"),
        (r"So $$\theta_1 \gets \frac{a - b}{2m} \lambda$$.", "So θ1 ← (a − b)/(2m) λ."),
        (r"$$J = \frac{1}{2m} \sum e^2$$", "J = 1 Σ e2 2m"),
        (r"$$\unknown{x} }$$", r"\unknownx }"),
        ("- <b>a</b>\n- $$<i>$$ [[b<u>|<img src='x'>]]", "• <b>a</b> • <i> <img src='x'>"),
    ],
)
def test_marks_are_set_and_the_rest_stays_text(qtbot, written, words):
    assert drawn(shown(qtbot, written)) == words


def test_a_formula_may_be_nested_without_end(qtbot):
    assert drawn(shown(qtbot, "$$" + "^{" * 990 + "x$$")).endswith("x")


def test_braces_in_a_formula_are_not_figures():
    assert filled(r"{k}: $$\frac{1}{k}$$", ["k"], lambda name: 3) == r"3: $$\frac{1}{k}$$"


def test_a_click_on_a_term_names_it(qtbot):
    prose = shown(qtbot, "[[learning rate|Learning rates]] matter.")
    prose.resize(300, prose.heightForWidth(300))
    prose.show()
    with qtbot.waitSignal(prose.term_clicked) as clicked:
        qtbot.mouseClick(prose, Qt.MouseButton.LeftButton, pos=QPoint(20, prose.height() // 2))
    assert clicked.args == ["learning rate"]
    assert prose.text() == "Learning rates matter."
