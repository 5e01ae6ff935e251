"""An algorithm as lines of numpy, for the script that a student takes away."""

from collections.abc import Iterable
from textwrap import fill, indent
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from model.data.points import Points

if TYPE_CHECKING:
    from model.descent.descent import Descent


class Listing(NamedTuple):
    title: str
    columns: tuple[str, ...]
    """The variable that holds each column of the points, or "" if the code has no use for it."""
    code: str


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
_WHOLE_GRADIENT = "g = gradient(theta, X, y)"
_SAMPLED_GRADIENT = """\
epoch, place = divmod(step - 1, m // batch_size)
if place == 0:  # Shuffle the points for each pass through them.
    order = np.random.default_rng([seed, epoch]).permutation(m)
rows = order[place * batch_size : (place + 1) * batch_size]
g = gradient(theta, X[rows], y[rows])"""
_JITTER = "# Once this method jitters round the minimum, rounding decides which side it is on.\n"


def array(values: Iterable[float]) -> str:
    """Write numbers exactly."""
    text = ", ".join(repr(float(value)).removesuffix(".0") for value in values)
    if len(text) > 45:
        text = f"\n{indent(fill(text, 84, break_on_hyphens=False), '    ')}\n"
    return f"np.array([{text}], dtype=float)"


def features(names: tuple[str, ...], points: Points, scaled: bool) -> str:
    """Define `features`, one column each, and if they are scaled their `mean` and `deviation`."""
    code = f"features = np.column_stack([{', '.join(names)}])\n"
    if not scaled:
        return code
    constant = any(np.ptp(column) == 0 for column in points.columns[: len(names)])
    return f"{code}\n{_STANDARDISE}{_CONSTANT * constant}"


def descending(
    descent: "Descent", steps: int, points: Points, names: tuple[str, ...], model: str
) -> str:
    """Descend from the features `names` and `y`. `model` defines `J` and `gradient`."""
    method, scaled = descent.method, descent.settings.scaling
    remembered = [f"{name} = np.zeros_like(theta)\n" for name in method.rule if name != "θ"]
    loop = f"{_SAMPLED_GRADIENT if descent.noisy else _WHOLE_GRADIENT}\n{method.code}"
    return "".join(
        [
            "m = len(y)\n",
            features(names, points, scaled),
            _SCALED if scaled else "X = np.column_stack([np.ones(m), features])\n",
            f"\n\n{model}\n\n",
            f"theta = {array(descent.start)}  # The start\n",
            _TO_SCALED * scaled,
            f"\n# {method.title}. {method.about}\n",
            _JITTER * method.adaptive,
            f"alpha = {float(descent.alpha)!r}\n",
            f"batch_size, seed = {descent.settings.batch_size}, {descent.seed}\n" * descent.noisy,
            *remembered,
            f"for step in range(1, {steps} + 1):\n{indent(loop, '    ')}\n\n",
            'print("J =", J(theta, X, y))\n',
            _TO_USER * scaled,
            'print("theta =", theta.tolist())\n',
        ]
    )
