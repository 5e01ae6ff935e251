"""The lines of a script that form and scale the terms, add λ, and turn θ back at the end."""

from textwrap import fill, indent

from model.data.dataset import Dataset
from model.data.design import Design
from model.data.terms import Term
from model.descent import lecture
from model.descent.descent import Descent
from model.descent.script import Variable, array, source, stepping
from model.descent.supervised import Supervised

_SCALING = '''\
def scaling(columns):
    """The mean and the deviation of each column. One that never varies becomes 0."""
    same = np.ptp(columns, axis=0) <= 1e-15 * np.abs(columns[0])
    return np.where(same, columns[0], columns.mean(axis=0)), np.where(same, 1, columns.std(axis=0))
'''
_UNCENTRED = '''\
def scaling(columns):
    """Without an intercept nothing is centred, so a deviation is measured from 0."""
    deviation = np.sqrt(np.mean(columns**2, axis=0))
    return np.zeros_like(deviation), np.where(deviation > 0, deviation, 1)
'''
_MULTIPLIED_OUT = """\
raw = dict.fromkeys([(), *powers], 0.0)  # Multiply out each product of (x − mean) / deviation.
for factors, value in zip([(), *powers], theta):
    for kept in itertools.product([False, True], repeat=len(factors)):
        parts = [(1 if k else -mean[i]) / deviation[i] for i, k in zip(factors, kept)]
        raw[tuple(itertools.compress(factors, kept))] += value * np.prod(parts)
theta[: len(raw)] = list(raw.values())
"""


def variables(training: Dataset, design: Design, target: int) -> list[Variable]:
    """The features and y, for the training rows."""
    features = design.terms.features
    found = [
        Variable(
            "x" if len(features) == 1 else f"x{i}",
            repr(each.label(training)),
            each.of(training.values[each.place]),
        )
        for i, each in enumerate(features, 1)
    ]
    return [*found, Variable("y", repr(training.columns[target].label), training.values[target])]


def descending(
    descent: Descent, settings: Supervised, design: Design, steps: int, names: list[str], model: str
) -> str:
    """Descend from the features `names` and `y`. `model` is as for `script.descending`."""
    terms, scaled = design.terms, settings.scaling
    code = f"m = len(y)\nfeatures = np.column_stack([{', '.join(names)}])\n"
    if scaled:
        code += f"\n\n{_UNCENTRED if design.first else _SCALING}\n\n"
    if scaled and not terms.straight:
        code += "mean, deviation = scaling(features)\nz = (features - mean) / deviation\n"
    code += "terms = features\n" if terms.straight else _terms(terms.each[1:], names, scaled)
    if scaled:
        code += "term_mean, term_deviation = scaling(terms)\n"
        code += "terms = (terms - term_mean) / term_deviation\n"
    code += "X = terms\n" if design.first else "X = np.column_stack([np.ones(m), terms])\n"
    if settings.penalty:
        model += f"\n\n{_penalised(descent, settings, design)}"
    start = array(descent.objective.from_user(descent.start))
    code += stepping(descent, steps, model, f"theta = {start}  # The start, for the columns of X\n")
    code += "theta = np.append(0, theta)  # There is no intercept, so θ₀ is 0.\n" * design.first
    if scaled:
        code += "theta[1:] /= term_deviation  # Back to the units of the points\n"
        code += "theta[0] -= theta[1:] @ term_mean\n"
    if scaled and not terms.straight:
        code = f"\nimport itertools\n\n{code}{_MULTIPLIED_OUT}"
    return code + 'print("theta =", theta.tolist())\n'


def _terms(each: tuple[Term, ...], names: list[str], scaled: bool) -> str:
    listed = ", ".join(str(term.factors).replace(" ", "") for term in each if not term.function)
    others = (f"np.{term.function}({names[term.factors[0]]})" for term in each if term.function)
    return (
        "# The features that are multiplied in each term, counted from 0\n"
        f"powers = [\n{indent(fill(listed, 84), '    ')}\n]\n"
        f"terms = [np.prod({'z' if scaled else 'features'}[:, list(f)], axis=1) for f in powers]\n"
        f"terms = np.column_stack([{', '.join(['*terms', *others])}])\n"
    )


def _penalised(descent: Descent, settings: Supervised, design: Design) -> str:
    parts = {"J": lecture.penalty, "gradient": lecture.penalty_gradient}
    if descent.method.curved:
        parts["hessian"] = lecture.penalty_hessian
    code = f"{source(*parts.values())}\n\nlam = np.full(X.shape[1], {settings.penalty!r})  # λ\n"
    code += "lam[0] = 0  # θ₀ is spared.\n" * (not design.first)
    code += f"{', '.join(f'plain_{name}' for name in parts)} = {', '.join(parts)}\n"
    for name, added in parts.items():
        code += f"\n\ndef {name}(theta, X, y):\n"
        code += f"    return plain_{name}(theta, X, y) + {added.__name__}(theta, lam, m)\n"
    return code
