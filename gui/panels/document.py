"""What every lab's stage shows of its document: Undo and Redo, and the data's credit."""

from PySide6.QtWidgets import QWidget

from gui.state.document import Document
from gui.widgets.buttons import icon_button
from gui.widgets.layout import row
from gui.widgets.passages import Passage


class UndoButtons(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._stack = document.undo
        self._undo = icon_button(
            "Undo", "Undo the last edit.", document.step_back, "arrow-u-up-left"
        )
        self._redo = icon_button(
            "Redo", "Make it again.", document.step_forward, "arrow-u-up-right"
        )
        self.setLayout(row(self._undo, self._redo, spacing=1))
        document.filed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self._undo.setEnabled(self._stack.canUndo())
        self._redo.setEnabled(self._stack.canRedo())


class Credit(Passage):
    """It takes no room while the document has no note."""

    def __init__(self, document: Document) -> None:
        super().__init__("Source of the data", "small")
        self._document = document
        self.hide()
        document.filed.connect(self._refresh)

    def _refresh(self) -> None:
        self.setText(" ".join(self._document.note[:10_000].split()))
        self.setVisible(bool(self._document.note))
