"""The name that a save dialog begins with."""

import re
from pathlib import Path

from gui.state.document import Document

FORBIDDEN = re.compile(r'\s*[<>:"/\\|?*\x00-\x1f]+\s*')
"""What Windows refuses in a file's name, with the spaces around it."""


def suggest(document: Document, ending: str, otherwise: Path) -> Path:
    """A file named after a document, and beside it. One never saved has the folder `otherwise`."""
    folder = document.path.parent if document.path else otherwise
    return folder / FORBIDDEN.sub(" ", document.name + ending).strip()
