"""Linear regression, as in the lecture.

X has a row (1, x) for each of the m points, and y has their answers. For a curve or several
features the row is longer, such as (1, x, x²), and nothing here changes. What λ adds is `penalty`
in `model/descent/lecture.py`. The exported script is made from this text, and the faster code
beside it is tested against it.
"""

import numpy as np


def h(theta: np.ndarray, X: np.ndarray) -> np.ndarray:
    """The hypothesis: θ₀ + θ₁x₁ + θ₂x₂ + …"""
    return X @ theta


def J(theta: np.ndarray, X: np.ndarray, y: np.ndarray) -> float:
    """The cost: 1/(2m) · Σ (h(x) − y)²"""
    return np.sum((h(theta, X) - y) ** 2) / (2 * len(y))


def gradient(theta: np.ndarray, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """∂J/∂θⱼ = 1/m · Σ (h(x) − y)·xⱼ"""
    return X.T @ (h(theta, X) - y) / len(y)


def update(theta: np.ndarray, X: np.ndarray, y: np.ndarray, alpha: float) -> np.ndarray:
    """One step of gradient descent: θⱼ ← θⱼ − α·∂J/∂θⱼ, for every j at once"""
    return theta - alpha * gradient(theta, X, y)


def hessian(theta: np.ndarray, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """How J curves, for Newton's method. It is the same at every θ."""
    return X.T @ X / len(y)
