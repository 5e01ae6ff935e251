"""What is worked out from two tracks alone is kept for as long as they are."""

import weakref
from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from model.data.points import Points

T = TypeVar("T")


def remembered(work: Callable[[Points], T]) -> Callable[[Points], T]:
    """So a drag in the room, or an undo, does not go through the sound again."""
    answers: dict[int, T] = {}

    @wraps(work)
    def recall(points: Points) -> T:
        if id(points) not in answers:
            answers[id(points)] = work(points)
            weakref.finalize(points, answers.pop, id(points), None)
        return answers[id(points)]

    return recall
