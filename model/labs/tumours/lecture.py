"""Logistic regression and the support vector machine, as in the lecture.

X has a row (1, x₁, x₂, …) for each of the m points, and y has their classes, 0 or 1. The exported
script is made from this text, and the faster code beside it is tested against it. What λ adds is in
`model/descent/lecture.py`.
"""

import numpy as np


def g(z: np.ndarray) -> np.ndarray:
    """The logistic function: 1 / (1 + e⁻ᶻ), in a form that cannot overflow"""
    return np.exp(-np.logaddexp(0, -z))


def h(theta: np.ndarray, X: np.ndarray) -> np.ndarray:
    """The hypothesis, which is the chance of class 1: g(θ₀ + θ₁x₁ + θ₂x₂ + …)"""
    return g(X @ theta)


def J(theta: np.ndarray, X: np.ndarray, y: np.ndarray) -> float:
    """The cost: −1/m · Σ [y·log h(x) + (1 − y)·log(1 − h(x))], without ever taking log 0"""
    return np.sum(np.logaddexp(0, X @ theta) - y * (X @ theta)) / len(y)


def gradient(theta: np.ndarray, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """∂J/∂θⱼ = 1/m · Σ (h(x) − y)·xⱼ"""
    return X.T @ (h(theta, X) - y) / len(y)


def update(theta: np.ndarray, X: np.ndarray, y: np.ndarray, alpha: float) -> np.ndarray:
    """One step of gradient descent: θⱼ ← θⱼ − α·∂J/∂θⱼ, for every j at once"""
    return theta - alpha * gradient(theta, X, y)


def hessian(theta: np.ndarray, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """How J curves, for Newton's method"""
    return X.T * (h(theta, X) * (1 - h(theta, X))) @ X / len(y)


def one_against_rest(thetas: np.ndarray, X: np.ndarray) -> np.ndarray:
    """With more classes, each learns a θ from y == its class. The highest h gives the answer."""
    return np.argmax([h(theta, X) for theta in thetas], axis=0)


# The support vector machine. Its points have no 1 in front, y is −1 or +1, and each has a weight a.


def kernel(U: np.ndarray, V: np.ndarray, gamma: float | None) -> np.ndarray:
    """K(u, v) for every pair of rows: exp(−γ‖u − v‖²), or with no γ the plain u·v"""
    return np.exp(-gamma * np.sum((U[:, np.newaxis] - V) ** 2, axis=2)) if gamma else U @ V.T


def f(a: np.ndarray, b: float, K: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The score: b + Σ aᵢ·yᵢ·K(xᵢ, x), where K is kernel(places, points, γ)"""
    return b + K @ (a * y)


def svm_J(a: np.ndarray, b: float, K: np.ndarray, y: np.ndarray, C: float) -> float:
    """The cost: ½‖w‖² + C·Σ max(0, 1 − y·f(x)), where K is kernel(points, points, γ)"""
    return (a * y) @ K @ (a * y) / 2 + C * np.sum(np.maximum(0, 1 - y * f(a, b, K, y)))
