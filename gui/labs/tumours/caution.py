"""The words that keep a model of tumours from being taken for a doctor."""

from gui.state.document import Document
from gui.widgets.passages import Passage

WORDS = "For teaching, not diagnosis."


class Caution(Passage):
    """It shows for tumours alone, unless the data's own note has the same words."""

    def __init__(self, document: Document) -> None:
        super().__init__("Caution", "small")
        self._document = document
        self.setText(WORDS)
        document.changed.connect(self._refresh)

    def _refresh(self) -> None:
        of_tumours = "malignant" in map(str.casefold, self._document.axes.classes)
        self.setVisible(of_tumours and WORDS not in self._document.note)
