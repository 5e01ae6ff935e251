"""What has been typed without Enter counts as entered, as soon as anything else is asked for."""

from PySide6.QtWidgets import QWidget

from model.errors import Refusal


class Entry:
    """Mix in before the class of any widget that holds typing until Enter is pressed."""

    def commit(self) -> None:
        """Do what Enter would. Raise `Refusal` for what cannot be used, but not twice."""
        raise NotImplementedError


def commit_focused(source: QWidget) -> None:
    """Enter what is being typed, before a command from `source`: the window, or a button."""
    part: QWidget | None = source.window().focusWidget()
    while part and not part.isAncestorOf(source):
        parent = part.parentWidget()
        if isinstance(part, Entry):
            part.commit()
        part = parent


def commit_all(within: QWidget) -> None:
    """Enter all that is typed, wherever the keyboard has gone since."""
    for part in within.findChildren(QWidget):
        if isinstance(part, Entry):
            part.commit()


def unusable(entry: QWidget, refusal: Refusal) -> Refusal:
    name = entry.accessibleName()
    return Refusal(f"What you typed in “{name}” cannot be used, so nothing was done. {refusal}")
