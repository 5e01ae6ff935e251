"""What a document holds."""

from dataclasses import dataclass
from typing import Any

from model.data.dataset import Dataset
from model.running.runs import Bookmark, KeptRun


@dataclass(frozen=True)
class Content:
    lab: str
    table: Dataset
    settings: dict[str, Any]
    """The fields of the lab's settings dataclass."""
    run: Bookmark | None = None
    note: str = ""
    """Where the data came from: a credit, or that it is synthetic."""
    kept: tuple[KeptRun, ...] = ()
