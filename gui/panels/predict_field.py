"""A field for a number that the model is asked about."""

from PySide6.QtCore import QTimer, Signal

from gui.state.document import Document
from gui.widgets.fields import NumberField
from model.data.dataset import LARGEST
from model.errors import Refusal

PAUSE_MILLISECONDS = 900


class PredictField(NumberField):
    """It asks at every key, and is emptied when the document is replaced."""

    changed = Signal()

    def __init__(self, document: Document, name: str, tip: str, letters: int = 8) -> None:
        super().__init__(name, tip, self._ask, letters)
        self.asked: float | None = None
        self.trouble = ""
        """Why what is typed cannot be asked about."""
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self._rest)
        self.textEdited.connect(lambda: self._pause.start())
        self.editingFinished.connect(self._rest)
        self.textChanged.connect(self._typing)
        document.replaced.connect(self._forget)

    @property
    def finished(self) -> float | None:
        """What is asked, unless more digits may be on their way."""
        return None if self._pause.isActive() else self.asked

    def _rest(self) -> None:
        self._pause.stop()
        self.changed.emit()

    def _ask(self, value: float | None) -> None:
        if value is not None and abs(value) > LARGEST:
            raise Refusal("That number is too large: the limit is 10¹⁵⁰.")
        self.asked, self.trouble = value, ""
        self.changed.emit()

    def _typing(self) -> None:
        try:
            self._ask(self.value())
        except Refusal as refusal:
            begun = not self.text().strip(" +-−.,$")
            self.asked, self.trouble = None, "" if begun else str(refusal)
            self.changed.emit()

    def _forget(self) -> None:
        self.setText("")
        self._ask(None)
