"""The hypothesis, the cost and the gradient as lines of numpy."""

from model.labs.housing.cost import LineCost

_MODEL = """\
def h(theta, X):
    return X @ theta  # θ₀ + θ₁x


def J(theta, X, y):
    e = h(theta, X) - y
    return np.sum({cost}) / len(y)


def gradient(theta, X, y):
    e = h(theta, X) - y
    return X.T @ {slope} / len(y)
"""
_HESSIAN = """

def hessian(theta, X, y):
    e = h(theta, X) - y
    e[e == 0] = 1e-300
    return X.T * ({slope} / e) @ X / len(y)
"""


def model_code(cost: LineCost, curved: bool) -> str:
    loss = cost.loss
    code = (_MODEL + _HESSIAN * curved).format(cost=loss.cost_code, slope=loss.slope_code)
    if loss.widths is None:
        return code
    return f"# {loss.title}. {loss.about}\nwidth = {float(cost.width)!r}\n\n\n{code}"
