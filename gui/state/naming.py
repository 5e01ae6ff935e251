"""The name that a save dialog begins with."""

from pathlib import Path

from gui.state.document import Document


def suggest(document: Document, ending: str, otherwise: Path) -> Path:
    """A file named after a document, and beside it. One never saved has the folder `otherwise`."""
    folder = document.path.parent if document.path else otherwise
    return folder / (document.name.replace("/", " ") + ending)
