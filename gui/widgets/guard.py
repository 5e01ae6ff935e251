"""An exception that leaves an overridden Qt method can crash PySide, so none is let out."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import ParamSpec

from PySide6.QtCore import QObject, QTimer

P = ParamSpec("P")

_waiting = False


def guarded(method: Callable[P, None]) -> Callable[P, None]:
    """Hand any exception to `sys.excepthook`, as happens for a slot."""

    @wraps(method)
    def safely(*arguments: P.args, **keywords: P.kwargs) -> None:
        try:
            method(*arguments, **keywords)
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)

    return safely


def soon(owner: QObject, action: Callable[[], None]) -> None:
    """Act once the present event is over. Qt makes the call from within the owner's `event`."""
    QTimer.singleShot(0, owner, guarded(lambda: soon(owner, action) if _waiting else action()))


@contextmanager
def not_yet_over() -> Iterator[None]:
    """Other events are handled meanwhile, but the present one goes on afterwards."""
    global _waiting
    before, _waiting = _waiting, True
    try:
        yield
    finally:
        _waiting = before
