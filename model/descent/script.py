"""An algorithm as lines of numpy, for the script that a student takes away."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from textwrap import dedent, fill, indent
from typing import Any, NamedTuple

import numpy as np

from model.data.terms import Feature
from model.descent import lecture
from model.descent.descent import Descent

Function = Callable[..., Any]


class Variable(NamedTuple):
    name: str
    feature: Feature
    """Where in the table it comes from."""
    values: np.ndarray


class Listing(NamedTuple):
    title: str
    variables: Sequence[Variable]
    """The points, as the code needs them."""
    code: str


_JITTER = "# Once this method jitters round the minimum, rounding decides which side it is on.\n"


def source(*functions: Function) -> str:
    """The text of these functions and of those that they call, without the type annotations."""
    return "\n\n".join(dict.fromkeys(text for each in functions for text in _texts(each)))


def _texts(function: Function) -> Iterator[str]:
    for name in function.__code__.co_names:
        if inspect.isfunction(called := function.__globals__.get(name)):
            yield from _texts(called)
    yield f"def {_call(function)}:\n{_body(function)}"


def _call(function: Function) -> str:
    return f"{function.__name__}({', '.join(inspect.signature(function).parameters)})"


@cache
def _body(function: Function) -> str:
    return dedent(inspect.getsource(function)).split(":\n", 1)[1]


def array(values: Iterable[float]) -> str:
    """Write numbers exactly."""
    text = ", ".join(repr(float(value)).removesuffix(".0") for value in values)
    if len(text) > 45:
        text = f"\n{indent(fill(text, 84, break_on_hyphens=False), '    ')}\n"
    return f"np.array([{text}], dtype=float)"


def scaling(name: str, prefix: str = "", constant: bool = False, centred: bool = True) -> str:
    """Define the `mean` and the `deviation` of each column of the variable `name`, with a prefix.

    `constant` is whether one of them may never vary.
    """
    mean, deviation = f"{prefix}mean", f"{prefix}deviation"
    if not centred:
        return (
            "# Without an intercept nothing is centred, so a deviation is measured from 0.\n"
            f"{deviation} = np.sqrt(np.mean({name}**2, axis=0))\n"
            f"{mean}, {deviation}[{deviation} == 0] = np.zeros_like({deviation}), 1\n"
        )
    return f"{mean}, {deviation} = {name}.mean(axis=0), {name}.std(axis=0)\n" + constant * (
        f"same = np.ptp({name}, axis=0) <= 1e-15 * np.abs({name}[0])\n"
        f"{mean}[same], {deviation}[same] = {name}[0, same], 1  # What never varies becomes 0.\n"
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
