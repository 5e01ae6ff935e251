"""Where a student types a number or a sentence. Every key counts at once, without Enter."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from gui import theme
from gui.widgets.buttons import button
from gui.widgets.labels import explain, label
from gui.widgets.layout import column, group, row
from model.display import decimal_mark, exact
from model.errors import Refusal
from model.files.numbers import parse_typed
from model.lessons.lesson import Step


class AnswerForm(QWidget):
    edited = Signal()
    submitted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._numeric = False
        self._number, self._sentence = QLineEdit(maxLength=200), QPlainTextEdit()
        explain(self._number, "Your number", "Type your answer, and press Enter.")
        explain(self._sentence, "Your answer", "Write your answer in your own words.")
        self._number.setPlaceholderText("Your number")
        self._sentence.setPlaceholderText("Your answer")
        self._sentence.setTabChangesFocus(True)
        self._unit, self._reading = label(), label(role="muted", wrap=True)
        self._submit = button("", "", self.submitted.emit)
        self._number_row = group(row(self._number, self._unit))
        last = row(self._reading, self._submit)
        last.setStretchFactor(self._reading, 1)
        self.setLayout(column(self._number_row, self._sentence, last))
        self._number.textChanged.connect(self._follow)
        self._number.returnPressed.connect(self.submitted)
        self._sentence.textChanged.connect(self._follow)

    @property
    def answer(self) -> float | str | None:
        """What cannot be read as a number is kept as it was typed."""
        if not self._numeric:
            return self._sentence.toPlainText().strip() or None
        try:
            return self.number()
        except Refusal:
            return self._number.text().strip() or None

    def number(self) -> float:
        return parse_typed(self._number.text(), decimal_mark())

    def ask(self, step: Step, answer: float | str | None) -> None:
        question, self._numeric = step.number, step.number is not None
        self.setVisible(self._numeric or step.sentence)
        self._number_row.setVisible(self._numeric)
        self._sentence.setVisible(step.sentence)
        self._sentence.setFixedHeight(theme.px(110))
        self._unit.setText(question.unit if question else "")
        judged = question and question.value is not None
        text, tip = ("Check", "See if it is right.") if judged else ("Done", "Give this answer.")
        self._submit.setText(text)
        explain(self._submit, text, tip)
        typed = exact(answer) if isinstance(answer, float) else answer or ""
        self.blockSignals(True)
        self._number.setText(typed if self._numeric else "")
        self._sentence.setPlainText(typed if step.sentence else "")
        self._sentence.moveCursor(QTextCursor.MoveOperation.End)
        self.blockSignals(False)
        if not self.isHidden():  # Or the letters would be taken as shortcuts.
            (self._number if self._numeric else self._sentence).setFocus()

    def _follow(self) -> None:
        """A comma means one thing or another, so the student is shown which."""
        answer, typed = self.answer, self._number.text().strip().replace("-", "−")
        differs = isinstance(answer, float) and exact(answer) != typed
        self._reading.setText(f"Read as {exact(self.number())}" if differs else "")
        self.edited.emit()
