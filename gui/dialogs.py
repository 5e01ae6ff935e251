"""Questions and messages. Their text is always plain, because it may hold the user's words."""

import os
import sys
from pathlib import Path

from PySide6.QtCore import QSettings, QSize, QStandardPaths, Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox, QWidget

from gui import icons, theme
from model.progress import Cancelled

Role = QMessageBox.ButtonRole
WORK, EXPORTS = "folders/work", "folders/exports"
"""The two folders that are remembered: of what is opened and saved, and of what is exported."""
SYSTEM_ASKS = sys.platform == "darwin"
"""Whether the save dialog itself asks before replacing a file, whatever it is told."""

_preferences: QSettings | None = None


def keep_folders_in(preferences: QSettings) -> None:
    global _preferences
    _preferences = preferences


def remember(folder: Path, purpose: str = WORK) -> None:
    if _preferences is not None:
        _preferences.setValue(purpose, str(folder))


def remembered(purpose: str = WORK) -> Path | None:
    """The folder that was last used for a purpose, if it is still there."""
    name = _preferences and _preferences.value(purpose)
    return Path(name) if isinstance(name, str) and os.path.isdir(name) else None  # noqa: PTH112


def usual_folder(otherwise: Path | None = None) -> Path:
    """Where work was last opened or saved, or else `otherwise`, or else the user's Documents."""
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    own = Path(documents) if os.path.isdir(documents) else Path.home()  # noqa: PTH112
    return remembered() or otherwise or own


def tell(parent: QWidget, text: str, details: str = "") -> None:
    box = _box(parent, text)
    box.setDetailedText(details)
    okay = box.addButton("OK", Role.AcceptRole)
    box.setDefaultButton(okay)
    box.setEscapeButton(okay)
    if details:
        copy = box.addButton("Copy details", Role.ActionRole)
        copy.clicked.connect(lambda: QApplication.clipboard().setText(details))
    box.exec()
    box.deleteLater()


def ask(parent: QWidget, question: str, safe: str, risky: str) -> bool:
    """Whether the user chose the `safe` button rather than the `risky` one. Cancel raises."""
    box = _box(parent, question)
    safely, riskily = (
        box.addButton(safe, Role.AcceptRole),
        box.addButton(risky, Role.DestructiveRole),
    )
    box.setEscapeButton(box.addButton("Cancel", Role.RejectRole))
    box.setDefaultButton(safely)
    box.exec()
    chosen = box.clickedButton()
    box.deleteLater()
    if chosen not in (safely, riskily):
        raise Cancelled
    return chosen is safely


def may_replace_changed(parent: QWidget, path: Path) -> bool:
    """Whether to save over a file that something else has written to. Cancel raises."""
    question = f"“{path.name}” has changed on disk since it was opened here."
    return not ask(parent, question, "Save under another name", "Replace it")


def paths_to_open(
    parent: QWidget, title: str, folder: Path, kinds: list[str], several: bool = False
) -> list[Path]:
    """`kinds` are filters such as "Tables (*.csv *.tsv)". Cancel raises.

    It begins in `folder` only until one has been remembered.
    """
    dialog = QFileDialog(parent.window(), title, str(usual_folder(folder)))
    dialog.setNameFilters(kinds)
    modes = QFileDialog.FileMode
    dialog.setFileMode(modes.ExistingFiles if several else modes.ExistingFile)
    paths = _chosen(dialog)
    remember(paths[0].parent)
    return paths


def path_to_save(
    parent: QWidget, title: str, suggestion: Path, kinds: dict[str, str], purpose: str = EXPORTS
) -> Path:
    """`kinds` names each suffix on offer, and the answer has one of them. Cancel raises.

    An export begins where the last one went. Work begins where it is suggested.
    """
    if purpose == EXPORTS and (folder := remembered(EXPORTS)):
        suggestion = folder / suggestion.name
    filters = {f"{name} (*{suffix})": suffix for suffix, name in kinds.items()}
    while True:
        dialog = QFileDialog(parent.window(), title, str(suggestion))
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
        dialog.setNameFilters(list(filters))
        path = typed = _chosen(dialog)[0]
        # The suffix is added, never swapped, so that a file of another kind is never written over.
        if path.suffix.lower() not in kinds:
            suffix = filters.get(dialog.selectedNameFilter(), next(iter(kinds)))
            path = path.with_name(path.name + suffix)
        question = f"“{path.name}” already exists. Replace it?"
        free = not os.path.lexists(path) or (SYSTEM_ASKS and path == typed)
        if free or not ask(parent, question, "Choose another name", "Replace"):
            remember(path.parent, purpose)
            return path
        suggestion = path


def _chosen(dialog: QFileDialog) -> list[Path]:
    accepted = dialog.exec()
    dialog.deleteLater()
    if not accepted:
        raise Cancelled
    return [Path(name) for name in dialog.selectedFiles()]


def _box(parent: QWidget, text: str) -> QMessageBox:
    """The system's own sign and standard buttons are slow to load their icons."""
    box, size = QMessageBox(parent.window()), QSize(theme.px(40), theme.px(40))
    sign = icons.icon("warning", theme.now.warning, theme.now.faint)
    box.setIconPixmap(sign.pixmap(size, box.devicePixelRatio()))
    box.setWindowTitle("Descent Lab")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    return box
