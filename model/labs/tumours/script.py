"""Logistic regression as lines of numpy."""

MODEL = """\
def h(theta, X):
    return np.exp(-np.logaddexp(0, -X @ theta))  # 1 / (1 + e⁻ᶻ), safe from overflow


def J(theta, X, y):
    z = X @ theta
    return np.sum(np.logaddexp(0, z) - y * z) / len(y)  # −y log h − (1 − y) log(1 − h)


def gradient(theta, X, y):
    return X.T @ (h(theta, X) - y) / len(y)
"""
HESSIAN = """

def hessian(theta, X, y):
    return X.T * (h(theta, X) * (1 - h(theta, X))) @ X / len(y)
"""
