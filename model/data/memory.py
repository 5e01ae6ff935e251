"""What is worked out from immutable data is kept for as long as that data is."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

Data = TypeVar("Data")
Rest = ParamSpec("Rest")
T = TypeVar("T")
Notes = dict[tuple[object, int], Any]
"""What a function gave for a block of rows, by that function and the block's number."""


def remembered(work: Callable[Concatenate[Data, Rest], T]) -> Callable[Concatenate[Data, Rest], T]:
    """Keep the last answer on the first argument, with the other arguments that led to it.

    The answer must not refer to that argument, or both would wait for the garbage collector.
    """
    name = f"{work.__module__}.{work.__name__}"

    @wraps(work)
    def recall(data: Data, /, *rest: Rest.args, **named: Rest.kwargs) -> T:
        kept: tuple[object, T] | None = vars(data).get(name)
        if kept is None or kept[0] != (rest, named):
            kept = vars(data)[name] = (rest, named), work(data, *rest, **named)
        return kept[1]

    return recall
