"""An algorithm as lines of numpy, for the script that a student takes away."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from textwrap import dedent, fill, indent
from types import CodeType
from typing import Any, NamedTuple

import numpy as np

from model.data.points import Points
from model.descent import lecture
from model.descent.descent import Descent

Function = Callable[..., Any]


class Variable(NamedTuple):
    name: str
    meaning: str
    """For a comment, so it has no line break."""
    values: np.ndarray


class Listing(NamedTuple):
    title: str
    columns: tuple[str, ...]
    """The variable that holds each column of the points, or "" if the code has no use for it."""
    code: str
    variables: Sequence[Variable] = ()
    """What the code needs in place of `columns`, where that is not the points on show."""


_STANDARDISE = """\
# Feature scaling
mean, deviation = features.mean(axis=0), features.std(axis=0)
"""
_CONSTANT = """\
same = np.ptp(features, axis=0) == 0  # A feature that never varies becomes 0.
mean[same], deviation[same] = features[0, same], 1
"""
_SCALED = """\
X = np.column_stack([np.ones(m), (features - mean) / deviation])
"""
_TO_SCALED = """\
theta[0] += theta[1:] @ mean  # The same start, for the scaled features
theta[1:] *= deviation
"""
_TO_USER = """\
theta[1:] /= deviation  # Back to the units of the points
theta[0] -= theta[1:] @ mean
"""
_JITTER = "# Once this method jitters round the minimum, rounding decides which side it is on.\n"


def source(*functions: Function) -> str:
    """The text of these functions and of those that they call, without the type annotations."""
    return "\n\n".join(dict.fromkeys(text for each in functions for text in _texts(each)))


def _texts(function: Function) -> Iterator[str]:
    for name in function.__code__.co_names:
        if inspect.isfunction(called := function.__globals__.get(name)):
            yield from _texts(called)
    yield f"def {_call(function)}:\n{_body(function.__code__)}"


def _call(function: Function) -> str:
    return f"{function.__name__}({', '.join(inspect.signature(function).parameters)})"


@cache
def _body(code: CodeType) -> str:
    return dedent(inspect.getsource(code)).split(":\n", 1)[1]


def array(values: Iterable[float]) -> str:
    """Write numbers exactly."""
    text = ", ".join(repr(float(value)).removesuffix(".0") for value in values)
    if len(text) > 45:
        text = f"\n{indent(fill(text, 84, break_on_hyphens=False), '    ')}\n"
    return f"np.array([{text}], dtype=float)"


def features(names: tuple[str, ...], columns: Sequence[np.ndarray], scaled: bool) -> str:
    """Define `features`, one column each, and if they are scaled their `mean` and `deviation`."""
    code = f"features = np.column_stack([{', '.join(names)}])\n"
    if not scaled:
        return code
    constant = any(np.ptp(column) == 0 for column in columns[: len(names)])
    return f"{code}\n{_STANDARDISE}{_CONSTANT * constant}"


def descending(
    descent: Descent, steps: int, points: Points, names: tuple[str, ...], model: str
) -> str:
    """Descend from the features `names` and `y`. `model` is the `source` of the lab's `J` and
    `gradient`, and for Newton's method of its `hessian`."""
    scaled = descent.settings.scaling
    start = f"theta = {array(descent.start)}  # The start\n{_TO_SCALED * scaled}"
    return "".join(
        [
            "m = len(y)\n",
            features(names, points.columns, scaled),
            _SCALED if scaled else "X = np.column_stack([np.ones(m), features])\n",
            stepping(descent, steps, model, start),
            _TO_USER * scaled,
            'print("theta =", theta.tolist())\n',
        ]
    )


def stepping(descent: Descent, steps: int, model: str, start: str) -> str:
    """Given X and y: the functions, the lines that set the `start`, the steps, and the cost."""
    method = descent.method
    remembered = [name for name in method.rule if name != "θ"]
    functions, loop = [method.update], f"for step in range(1, {steps} + 1):\n"
    update = _call(method.update).replace(" g,", " grad,")  # A lab may have a function called g.
    if descent.noisy:
        functions.append(lecture.batches)
        loop = f"shuffled = {_call(lecture.batches)}\n{loop}    rows = next(shuffled)\n"
    return "".join(
        [
            f"\n\n{model}\n\n{source(*functions)}\n\n",
            start,
            f"\n# {method.title}. {method.about}\n",
            _JITTER * method.adaptive,
            f"alpha = {float(descent.alpha)!r}\n",
            f"batch_size, seed = {descent.settings.batch_size}, {descent.seed}\n" * descent.noisy,
            *(f"{name} = np.zeros_like(theta)\n" for name in remembered),
            loop,
            f"    grad = gradient(theta, {'X[rows], y[rows]' if descent.noisy else 'X, y'})\n",
            f"    {', '.join(['theta', *remembered])} = {update}\n\n",
            'print("J =", J(theta, X, y))\n',
        ]
    )
